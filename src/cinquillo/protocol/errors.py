"""Refusals. The catalogues hold their words, under `error.<code>`."""

from dataclasses import dataclass
from typing import Any

from cinquillo.game.errors import GameError
from cinquillo.locales import Catalogue


class Refusal(Exception):
    def __init__(self, code: str, /, **params: Any) -> None:
        super().__init__(code)
        self.code = code
        self.params = params


class StoreError(Refusal):
    """The database could not be read or written. Nothing was changed."""

    @property
    def is_damaged_entry(self) -> bool:
        """Whether one stored match or document is damaged, while the database itself works."""
        return self.code in ("entry_damaged", "match_damaged")


@dataclass
class Problem:
    code: str
    params: dict[str, Any]
    message: str
    """The error in English. Clients use `code` and `params` to word it in another language."""

    @classmethod
    def of(cls, error: Refusal | GameError) -> "Problem":
        return cls(error.code, _params(error), Catalogue("en").error(error.code, error.params))


@dataclass
class ErrorReply:
    error: Problem


def _params(error: Refusal | GameError) -> dict[str, Any]:
    return {
        key: {"code": value.code, "params": _params(value)} if isinstance(value, GameError) else value
        for key, value in error.params.items()
    }
