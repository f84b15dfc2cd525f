"""Refusals by a table or its store. The catalogues hold their words, under `error.<code>`."""

from typing import Any


class Refusal(Exception):
    def __init__(self, code: str, /, **params: Any) -> None:
        super().__init__(code)
        self.code = code
        self.params = params


class StoreError(Refusal):
    """The database could not be read or written. Nothing was changed."""
