"""Secrets that hold seats, and the names of tables."""

import hashlib
import re
import secrets

CODE_DIGITS = 6


def new_token() -> str:
    return secrets.token_urlsafe(24)


def is_token(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z0-9_-]{32}", text) is not None


def hashed(token: str) -> str:
    """What is stored in a token's place. 192 random bits need no salt or slow hash."""
    return hashlib.sha256(token.encode()).hexdigest()


def new_table_id() -> str:
    return secrets.token_hex(8)


def new_code() -> str:
    """Digits, because they are read aloud alike in every language and accent."""
    return f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
