"""What a device remembers between matches."""

from typing import Annotated, Any

from pydantic import Field, StrictBool, ValidationError

from cinquillo.table.commands import Game, Guest, Level, Name, Pace

MAX_SAVED_RULES = 20


class SavedRules(Game):
    name: Name


class Settings(Game, Guest):
    lang: Annotated[str, Field(pattern="^[a-z]{2}$")] | None = None
    level: Level = "normal"
    pace: Pace = "normal"
    confirm: StrictBool = False
    auto_pass: StrictBool = False
    sound: StrictBool = True
    large_cards: StrictBool = False
    clues: StrictBool = False
    saved_rules: Annotated[tuple[SavedRules, ...], Field(max_length=MAX_SAVED_RULES)] = ()

    @classmethod
    def or_default(cls, stored: dict[str, Any]) -> "Settings":
        try:
            return cls.model_validate(stored)
        except ValidationError:
            return cls()
