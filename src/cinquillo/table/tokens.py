"""Making secret tokens, ids and short codes. Outside tests, `random` must be the operating system's."""

import hashlib
import re
from base64 import urlsafe_b64encode
from random import Random

CODE_DIGITS = 6


def new_token(random: Random) -> str:
    """A new secret. It ends in a letter or digit, since chat programs cut a final "-" or "_" off a link."""
    token = urlsafe_b64encode(random.randbytes(24)).decode()
    return token if token[-1].isalnum() else new_token(random)


def is_token(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z0-9_-]{32}", text) is not None


def hashed(token: str) -> str:
    """The hash that is stored instead of a token. A token's 192 random bits need no salt or slow hash."""
    return hashlib.sha256(token.encode()).hexdigest()


def new_id(random: Random) -> str:
    return random.randbytes(8).hex()


def id_from(text: str) -> str:
    """An id derived from `text`, so that a repeated request finds what the first one created."""
    return hashed(text)[:16]


def is_id(text: str) -> bool:
    return re.fullmatch("[0-9a-f]{16}", text) is not None


def new_code(random: Random, digits: int = CODE_DIGITS) -> str:
    """A short code to join by. It has only digits, which are easy to read aloud in any language or accent."""
    return f"{random.randrange(10**digits):0{digits}}"
