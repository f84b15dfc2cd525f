"""Asking for notifications in a browser. Which kinds a person wants, and when, is in their `Settings`."""

import re
from dataclasses import dataclass
from typing import Annotated

from cinquillo.protocol.fields import Limit, Message, Moment
from cinquillo.protocol.requests import Language
from cinquillo.protocol.zones import Zone

_PUSH_SERVICES = (
    r"fcm\.googleapis\.com",  # Chrome, and most browsers that are built on it
    r"jmt[0-9]+\.google\.com(?=/fcm/send/)",  # Chromium, and Chrome's test releases
    r"updates\.push\.services\.mozilla\.com",  # Firefox
    r"[a-z0-9-]+\.push\.apple\.com",  # Safari
    r"[a-z0-9-]+\.notify\.windows\.com",  # Edge on Windows
)
# The whole address is matched, and not parsed, so that no two parsers can disagree about its host.
_ENDPOINT = rf"https://(?:{'|'.join(_PUSH_SERVICES)})/(?!.*\.\.)[A-Za-z0-9_.~:/?=&%+-]+"


def is_push_service(endpoint: str) -> bool:
    """Whether an address belongs to a browser maker's push service. A server posts to no other."""
    return re.fullmatch(_ENDPOINT, endpoint) is not None


@dataclass
class Subscribe(Message):
    """The first three fields are those of the browser's `PushSubscription`."""

    endpoint: Annotated[str, Limit(max_length=2000)]
    p256dh: Annotated[str, Limit(pattern="^B[A-Za-z0-9_-]{86}$")]
    auth: Annotated[str, Limit(pattern="^[A-Za-z0-9_-]{22}$")]
    zone: Zone
    """The browser's time zone, by which its night is reckoned."""
    lang: Language
    """The language of the notifications, unless the person has chosen one in their settings."""
    expires_ms: Moment | None = None


@dataclass
class Subscribed:
    key: str
    """The server's public key, which a browser needs in order to subscribe."""
    endpoint: str | None
    """Where this browser's notifications are posted, if it has asked for them."""
    lang: str | None
    sign_outs: int
    """How often this browser has been signed out. Consent given before the last time was someone else's."""
