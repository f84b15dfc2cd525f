"""What a client may ask of a table. docs/protocol.md describes each."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictBool, StrictInt

from cinquillo.bots import LEVELS
from cinquillo.table.player import AVATARS, clean_name
from cinquillo.table.table import CUSTOM, PACES

PHRASES = ("hello", "your_turn", "well_played", "who_has_it", "lucky", "thanks", "one_moment", "again")
REACTIONS = ("laugh", "wow", "cry", "clap")
TURN_SECONDS = (20, 45, 90)


def one_of(*choices: str) -> Any:
    return Field(pattern=f"^({'|'.join(choices)})$")


Text = Annotated[str, Field(max_length=100)]
Count = Annotated[StrictInt, Field(ge=0, lt=2**31)]
Name = Annotated[str, Field(max_length=200), AfterValidator(clean_name)]
Avatar = Annotated[str, one_of(*AVATARS)]
Level = Annotated[str, one_of(*LEVELS, CUSTOM)]
Pace = Annotated[str, one_of(*PACES)]
House = Annotated[dict[Text, StrictBool | Count | Text | None], Field(max_length=12)]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Game(Message):
    game: Text = "classic"
    house: House = {}


class Guest(Message):
    name: Name = ""
    avatar: Avatar = AVATARS[0]


class NewTable(Game, Guest):
    kind: Literal["match", "child", "tutorial", "daily", "challenge"] = "match"
    """Only a match takes `game`, `house` and `shared`."""
    challenge: Annotated[str, Field(pattern="^[0-9a-f]{0,16}$")] = ""
    shared: StrictBool = False
    level: Level = "normal"
    pace: Pace = "normal"


class Play(Message):
    type: Literal["play"]
    step: Count
    move: Text


class TakeBack(Message):
    type: Literal["take_back"]
    to: Count


class Advance(Message):
    """Numbered like a move, so that a double tap deals once."""

    type: Literal["deal", "ready", "skip", "end_match"]
    step: Count


class Sit(Guest):
    type: Literal["sit"]
    same_device: StrictBool = False
    """Pass-and-play: one more person on a device that already has a seat."""


class Plain(Message):
    type: Literal["leave", "back", "new_link", "keep_seat", "withdraw"]


class AboutPlayer(Message):
    type: Literal["remove", "cover"]
    player: Count


class AddBot(Message):
    type: Literal["add_bot"]
    seat: Count


class Swap(Message):
    type: Literal["swap"]
    seats: tuple[Count, Count]


class SetRules(Game):
    type: Literal["set_rules"]


class SetOptions(Message):
    type: Literal["set_options"]
    hints: StrictBool | None = None
    level: Level | None = None
    pace: Pace | None = None
    turn_seconds: Annotated[StrictInt, Field(ge=0, le=600)] | None = None
    """0 turns the timer off."""


class Say(Message):
    type: Literal["say"]
    phrase: Annotated[str, one_of(*PHRASES, *REACTIONS)]


class UseLink(Message):
    type: Literal["use_link"]
    key: Text


class Ask(Guest):
    type: Literal["ask"]
    player: Count


class Answer(Message):
    type: Literal["answer"]
    ask: Count
    allow: StrictBool


Command = Annotated[
    Play
    | TakeBack
    | Advance
    | Sit
    | Plain
    | AboutPlayer
    | AddBot
    | Swap
    | SetRules
    | SetOptions
    | Say
    | UseLink
    | Ask
    | Answer,
    Field(discriminator="type"),
]
