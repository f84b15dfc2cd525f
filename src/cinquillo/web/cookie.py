"""A browser is identified by a random token in a cookie. Cookies ignore the port, so a new port loses
nothing."""

from random import SystemRandom

from starlette.requests import HTTPConnection
from starlette.responses import Response

from cinquillo.protocol.errors import Refusal
from cinquillo.table import tokens

COOKIE = "cinquillo_device"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers keep one


def browser_of(connection: HTTPConnection) -> str:
    token = connection.cookies.get(COOKIE, "")
    if not tokens.is_token(token):
        raise Refusal("no_device")
    return tokens.hashed(token)


def claimed_browser(connection: HTTPConnection) -> str:
    """A key for counting one browser's requests. It is the start of its cookie, and proves nothing."""
    return connection.cookies.get(COOKIE, "")[:32]


def welcome(request: HTTPConnection, response: Response, *, secure: bool) -> str:
    """Give the browser its cookie, or renew it."""
    token = request.cookies.get(COOKIE, "")
    if not tokens.is_token(token):
        token = tokens.new_token(SystemRandom())
    # With no path, the browser limits the cookie to our api/ folder, under any sub-path.
    response.set_cookie(
        COOKIE, token, COOKIE_SECONDS, path=None, secure=secure, httponly=True, samesite="lax"
    )
    return tokens.hashed(token)
