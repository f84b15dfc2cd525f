"""Posting to browsers' push services: RFC 8030, encrypted as in RFC 8291 and signed as in RFC 8292.

The libraries take about 25 MB and a fifth of a second to import, so that is left until they are needed, and
done in a thread.
"""

import asyncio
import logging
import ssl
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache, lru_cache
from urllib.parse import urlsplit

from cinquillo.protocol.notifications import is_push_service
from cinquillo.service.ports.pusher import POST_SECONDS, Keys, Posted, Push

log = logging.getLogger(__name__)

SIGNED_SECONDS = 6 * 3600
"""How long one signature is used. It is valid for twice that, since Apple wants a new one at most hourly, and
refuses one that lasts over a day."""
DEFAULT_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 60, 24 * 3600
_NO_CONTACT = "https://example.com"
_PRIVATE_NAMES = (".local", ".localhost", ".internal", ".lan", ".home.arpa", ".test", ".invalid")


class WebPush:
    def __init__(self, reroute: Callable[[str], str] = str, seconds: float = POST_SECONDS) -> None:
        """`reroute` is for tests: it turns an allowed endpoint into the address of a stand-in."""
        self._reroute, self._seconds = reroute, seconds

    async def new_keys(self) -> Keys:
        return await asyncio.to_thread(_new_keys)

    async def post(self, push: Push) -> Posted:
        # The endpoint was checked when it was stored, but a restored database could hold anything.
        if not is_push_service(push.endpoint):
            return Posted("gone")
        try:
            body, headers, trusted = await asyncio.to_thread(_sealed, push)
        except ValueError:  # The browser's key is not a point on the curve.
            return Posted("gone")
        import aiohttp
        from yarl import URL

        # pywebpush's own `send` would follow a redirect to anywhere, and read an answer of any size.
        url, host = URL(self._reroute(push.endpoint), encoded=True), urlsplit(push.endpoint).hostname
        try:
            async with (
                asyncio.timeout(self._seconds),
                aiohttp.ClientSession() as session,
                session.post(url, data=body, headers=headers, allow_redirects=False, ssl=trusted) as answer,
            ):
                posted, said = _outcome(answer.status, answer.headers.get("retry-after")), str(answer.status)
        except (aiohttp.ClientError, TimeoutError) as error:
            posted, said = Posted("later"), type(error).__name__
        if posted.outcome in ("later", "refused"):
            # Only the host is logged, since the rest of an endpoint identifies a browser.
            log.warning("%s did not take a notification: %s", host, said)
        return posted


def _outcome(status: int, retry_after: str | None) -> Posted:
    if 200 <= status < 300:
        return Posted("accepted")
    if status in (404, 410):
        return Posted("gone")
    if status in (406, 429):  # Microsoft's service throttles with 406.
        return Posted("later", _seconds_in(retry_after) or DEFAULT_WAIT_SECONDS)
    return Posted("later", _seconds_in(retry_after)) if status >= 500 or status == 408 else Posted("refused")


def _seconds_in(retry_after: str | None) -> float:
    """Reads a Retry-After header, which is a number of seconds or a date. Anything else is 0."""
    with suppress(ValueError, OverflowError):
        text = retry_after or ""
        seconds = int(text) if text.isdecimal() else parsedate_to_datetime(text).timestamp() - time.time()
        return min(LONGEST_WAIT_SECONDS, max(0, seconds))
    return 0


def _sealed(push: Push) -> tuple[bytes, dict[str, str], ssl.SSLContext]:
    from pywebpush import WebPusher

    browser = WebPusher({"endpoint": push.endpoint, "keys": {"p256dh": push.p256dh, "auth": push.auth}})
    audience, period = f"https://{urlsplit(push.endpoint).hostname}", int(time.time()) // SIGNED_SECONDS
    headers = {
        "authorization": _signature(push.keys, audience, _contact(push.site), period),
        "content-encoding": "aes128gcm",
        "content-type": "application/octet-stream",
        "topic": push.topic,
        "ttl": str(push.seconds),
        "urgency": "high",  # Otherwise a sleeping Android phone may get it after the game is over.
    }
    return browser.encode(push.text.encode())["body"], headers, _trusted()


def _contact(site: str | None) -> str:
    """The `sub` claim. Apple refuses a message without one, or with a name that is not a public one."""
    name = urlsplit(site or "").hostname or ""
    return f"https://{name}" if "." in name and not name.endswith(_PRIVATE_NAMES) else _NO_CONTACT


@lru_cache(maxsize=64)
def _signature(keys: Keys, audience: str, contact: str, period: int) -> str:
    from py_vapid import Vapid

    claims = {"aud": audience, "sub": contact, "exp": (period + 2) * SIGNED_SECONDS}
    return str(Vapid.from_string(keys.private).sign(claims)["Authorization"])


@cache
def _trusted() -> ssl.SSLContext:
    """The system's certificates, and certifi's too, since Python on macOS may come with none."""
    import certifi

    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _new_keys() -> Keys:
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = ec.generate_private_key(ec.SECP256R1())
    public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    private = key.private_numbers().private_value.to_bytes(32)
    return Keys(*(urlsafe_b64encode(each).decode().rstrip("=") for each in (public, private)))
