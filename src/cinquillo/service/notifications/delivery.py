"""Sending each subscription's notifications when they are due.

A notification is stored before it is sent. So one that must wait, for the morning or for a push service that
is down, outlasts a restart, and any server may send it.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from math import ceil

from cinquillo.protocol.errors import Refusal
from cinquillo.service.notifications.message import is_night, is_wanted, message
from cinquillo.service.notifications.subscription import Notice, Subscription
from cinquillo.service.notifications.subscriptions import WAITING, Subscriptions
from cinquillo.service.person import settings as stored_settings
from cinquillo.service.person.people import People
from cinquillo.service.ports import Ports
from cinquillo.service.ports.pusher import Posted, Push, Pusher

log = logging.getLogger(__name__)

POSTS_AT_ONCE = 8
"""To each push service, so that a dead one holds up no other."""
LONGEST_KEPT_SECONDS = 28 * 24 * 3600
"""The most that every push service accepts as a time to live."""

Edit = Callable[[Subscription], Subscription]


class Delivery:
    def __init__(self, ports: Ports, people: People, subscriptions: Subscriptions, pusher: Pusher) -> None:
        self._store, self._clock = ports.store, ports.clock
        self._people, self._subscriptions, self._pusher = people, subscriptions, pusher
        self._slots = defaultdict[str, asyncio.Semaphore](lambda: asyncio.Semaphore(POSTS_AT_ONCE))
        self._sending: dict[str, bool] = {}
        """The browsers that are being sent to, each with whether to look at its subscription once more."""

    async def edit_all_of(self, devices: Collection[str], edit: Edit) -> None:
        """Changes these people's subscriptions, and starts sending whatever that makes due."""
        for device in devices:
            with _logged():
                for browser in await self._subscriptions.owned_by(device):
                    if (edited := await self._edit(browser, edit)) and edited.is_waiting:
                        self._start(browser)

    async def send_waiting(self) -> None:
        """Starts sending whatever has become due. Call this at start-up, and then twice a minute or so."""
        with _logged():
            for browser in await self._subscriptions.documents.ids(WAITING):
                self._start(browser)

    def _start(self, browser: str) -> None:
        if browser not in self._sending:
            self._clock.call_later(0, partial(self._send_all, browser))
        self._sending[browser] = True

    async def _send_all(self, browser: str) -> None:
        """A browser's messages go one at a time, so that an older one never replaces a newer."""
        try:
            with _logged():
                while self._sending[browser]:
                    self._sending[browser] = False
                    if found := await self._subscriptions.readable(browser):
                        async with self._slots[_service_of(found)]:
                            if await self._send_next(browser):
                                self._sending[browser] = True
        finally:
            del self._sending[browser]

    async def _send_next(self, browser: str) -> bool:
        """Deals with one notification, if any is due. Returns whether one was."""
        now = self._clock.now()
        if not (found := await self._edit(browser, lambda same: same)):
            return False
        if found.has_expired(now):
            await self._subscriptions.end(browser)
            return False
        # A lent browser would open the screen as the borrower, so its notifications wait until it is back.
        if not (due := found.due(now)) or await self._people.lender_of(browser):
            return False
        settings = stored_settings.read(await self._store.settings.get(await self._people.device_of(browser)))
        if is_night(now, found.zone, settings):
            return False
        tag, notice = due[0], found.notices[due[0]]
        assert notice.unsent
        if not is_wanted(notice.unsent, settings):
            await self._edit(browser, lambda each: each.settled(tag, notice))
        elif await self._claim(browser, tag, notice):
            text = message(tag, notice, settings, found.lang)
            seconds = min(LONGEST_KEPT_SECONDS, ceil(notice.until - now))
            keys, topic = await self._subscriptions.signing_keys(), found.topic_of(tag)
            push = Push(found.endpoint, found.p256dh, found.auth, text, topic, seconds, keys, found.site)
            await self._record(browser, push, tag, notice, await self._pusher.post(push))
        return True

    async def _claim(self, browser: str, tag: str, notice: Notice) -> bool:
        """Whether this server is the one to try. The subscription's version decides between two."""
        is_ours = False

        def claim(found: Subscription) -> Subscription:
            nonlocal is_ours
            is_ours = found.notices.get(tag) == notice
            return found.trying(tag, self._clock.now()) if is_ours else found

        return await self._edit(browser, claim) is not None and is_ours

    async def _record(self, browser: str, push: Push, tag: str, notice: Notice, posted: Posted) -> None:
        if posted.outcome == "gone":
            # The browser may have subscribed afresh while the old address was being tried.
            if (found := await self._subscriptions.readable(browser)) and found.endpoint == push.endpoint:
                await self._subscriptions.end(browser)
        elif posted.outcome != "later":
            await self._edit(browser, lambda each: each.settled(tag, notice))
        elif posted.wait:
            await self._edit(browser, lambda each: replace(each, not_before=self._clock.now() + posted.wait))

    async def _edit(self, browser: str, edit: Edit) -> Subscription | None:
        """Returns None if the subscription has ended."""
        now = self._clock.now()
        try:
            return await self._subscriptions.documents.edit(browser, lambda it: edit(it.tidied(now)))
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise
            return None


def _service_of(subscription: Subscription) -> str:
    """A push service's domain. Some services have many hosts."""
    return ".".join(subscription.endpoint.split("/")[2].split(".")[-2:])


@contextmanager
def _logged() -> Iterator[None]:
    """Nobody is waiting for an answer, so a fault of the store can only be logged."""
    try:
        yield
    except Refusal as refusal:
        log.warning("a notification was held up or lost: %s", refusal.code)
