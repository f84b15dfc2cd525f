"""A browser that has asked for notifications, with those that it has been sent or is waiting for."""

from base64 import urlsafe_b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any

from cinquillo.service.ports.notifier import Notification

MOST_NOTICES = 50
FIRST_RETRY_SECONDS, LAST_RETRY_SECONDS = 60, 3600


def _digest(text: str) -> str:
    """32 characters of URL-safe base 64, which is all that Web Push allows in a topic."""
    return urlsafe_b64encode(sha256(text.encode()).digest()[:24]).decode()


@dataclass(frozen=True)
class Notice:
    """The latest notification of one subject."""

    id: str
    """A hash of its kind and occasion."""
    until: float
    unsent: Notification | None = None
    """The notification, until it is sent. It is then dropped, so that nobody's name is kept."""
    tries: int = 0
    not_before: float = 0


@dataclass(frozen=True)
class Subscription:
    endpoint: str
    p256dh: str
    auth: str
    zone: str
    lang: str
    site: str | None = None
    expires_ms: int | None = None
    not_before: float = 0
    """Until when its push service has asked to be left alone."""
    notices: Mapping[str, Notice] = field(default_factory=dict)
    """By tag, which is a hash of the subject."""

    @property
    def is_waiting(self) -> bool:
        return any(notice.unsent for notice in self.notices.values())

    def has_expired(self, now: float) -> bool:
        return self.expires_ms is not None and self.expires_ms <= 1000 * now

    def due(self, now: float) -> list[str]:
        """The tags whose notifications may be tried now."""
        return [
            tag
            for tag, each in self.notices.items()
            if each.unsent and max(self.not_before, each.not_before) <= now < each.until
        ]

    def topic_of(self, tag: str) -> str:
        # A push service reads topics. The browser's secret keeps it from seeing who shares a table.
        return _digest(self.auth + tag)

    def told(self, notification: Notification) -> "Subscription":
        tag, id = _digest(notification.subject), _digest(notification.kind + notification.occasion)
        if (latest := self.notices.get(tag)) and latest.id == id:
            return self
        return self._with(tag, Notice(id, notification.until, notification))

    def withdrawn(self, subject: str) -> "Subscription":
        latest = self.notices.get(tag := _digest(subject))
        return self._with(tag, None) if latest and latest.unsent else self

    def trying(self, tag: str, now: float) -> "Subscription":
        """Books the next try before this one is made. That keeps other servers from making this one too, and
        has any of them make the next if this server dies."""
        notice = self.notices[tag]
        wait = min(LAST_RETRY_SECONDS, FIRST_RETRY_SECONDS * 2**notice.tries)
        return self._with(tag, replace(notice, tries=notice.tries + 1, not_before=now + wait))

    def settled(self, tag: str, notice: Notice) -> "Subscription":
        """Records that a notice needs no more tries, unless a later one has replaced it meanwhile."""
        is_latest = self.notices.get(tag, notice).id == notice.id
        return self._with(tag, Notice(notice.id, notice.until)) if is_latest else self

    def tidied(self, now: float) -> "Subscription":
        current = [(tag, each) for tag, each in self.notices.items() if each.until > now]
        return replace(self, notices=dict(current[-MOST_NOTICES:]))

    def _with(self, tag: str, notice: Notice | None) -> "Subscription":
        others = {name: each for name, each in self.notices.items() if name != tag}
        return replace(self, notices=others | ({tag: notice} if notice else {}))


def read_subscription(stored: dict[str, Any]) -> Subscription:
    notices = {
        tag: Notice(**each | {"unsent": each["unsent"] and Notification(**each["unsent"])})
        for tag, each in dict(stored["notices"]).items()
    }
    return replace(Subscription(**stored), notices=notices)
