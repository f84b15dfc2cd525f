"""Posting a message to a browser's push service. web/web_push.py is the server's side of this port."""

from typing import Literal, NamedTuple, Protocol


class Keys(NamedTuple):
    """The key pair with which a server signs its messages, in URL-safe base 64."""

    public: str
    private: str


class Push(NamedTuple):
    endpoint: str
    p256dh: str
    auth: str
    text: str
    topic: str
    """The push service keeps only the latest message of a topic for a browser that is offline."""
    seconds: int
    """How long the push service may keep it."""
    keys: Keys
    site: str | None
    """The origin of the game, if it has a lasting name."""


class Posted(NamedTuple):
    outcome: Literal["accepted", "gone", "refused", "later"]
    """The subscription is no more if it is "gone". A message that was "refused" would be refused again."""
    wait: float = 0
    """For how many seconds the push service asked to be left alone."""


class Pusher(Protocol):
    async def new_keys(self) -> Keys: ...

    async def post(self, push: Push) -> Posted:
        """Answers within `POST_SECONDS`, however slow the push service is."""


POST_SECONDS = 15
