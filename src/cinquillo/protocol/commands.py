"""What a client may ask of a table. docs/programmers/protocol.md describes each."""

from dataclasses import dataclass
from typing import Annotated, Literal

from cinquillo.protocol.fields import (
    PHRASES,
    REACTIONS,
    ByType,
    ChildStep,
    Count,
    Flag,
    Level,
    Limit,
    Message,
    Pace,
    Text,
    one_of,
)
from cinquillo.protocol.requests import Game, Guest


@dataclass
class Play(Message):
    type: Literal["play"]
    step: Count
    move: Text


@dataclass
class TakeBack(Message):
    type: Literal["take_back"]
    to: Count


@dataclass
class Advance(Message):
    """Numbered like a move, so that a double tap deals once."""

    type: Literal["deal", "ready", "skip", "end_match"]
    step: Count


@dataclass
class Sit(Guest):
    """`same_device` is for one more person on a device that already has a seat."""

    type: Literal["sit"]
    same_device: Flag = False


@dataclass
class MySeat(Message):
    """`player` says whose, on a device with several."""

    type: Literal["leave", "back", "new_link", "keep_seat", "its_me"]
    player: Count | None = None


@dataclass
class Say(Message):
    type: Literal["say"]
    phrase: Annotated[str, one_of(*PHRASES, *REACTIONS)]
    player: Count | None = None


@dataclass
class SetChildHelp(Message):
    """For a seat of this device, or by the host for anyone's. Null takes the help away."""

    type: Literal["set_child_help"]
    player: Count
    child_help: ChildStep | None


@dataclass
class UseLink(Message):
    type: Literal["use_link"]
    key: Text


@dataclass
class Ask(Guest):
    """For the seat of `player`, or else for any free one. `same_device` is as in `Sit`."""

    type: Literal["ask"]
    player: Count | None = None
    same_device: Flag = False


@dataclass
class Noted(Message):
    """This device has read the news in `you.unseated`."""

    type: Literal["noted"]


@dataclass
class Withdraw(Message):
    type: Literal["withdraw"]


@dataclass
class Answer(Message):
    type: Literal["answer"]
    ask: Count
    allow: Flag


@dataclass
class AboutPlayer(Message):
    type: Literal["remove", "cover"]
    player: Count


@dataclass
class AddBot(Message):
    type: Literal["add_bot"]
    seat: Count


@dataclass
class Swap(Message):
    type: Literal["swap"]
    seats: tuple[Count, Count]


@dataclass
class SetSeats(Message):
    type: Literal["set_seats"]
    count: Count


@dataclass
class SetRules(Game):
    type: Literal["set_rules"]


@dataclass
class SetOptions(Message):
    """A `turn_seconds` of 0 turns the timer off."""

    type: Literal["set_options"]
    hints: Flag | None = None
    level: Level | None = None
    pace: Pace | None = None
    turn_seconds: Annotated[int, Limit(strict=True, ge=0, le=600)] | None = None


HostCommand = Advance | AboutPlayer | AddBot | Swap | SetSeats | SetRules | SetOptions
Command = (
    Play
    | TakeBack
    | Sit
    | MySeat
    | Say
    | SetChildHelp
    | UseLink
    | Ask
    | Noted
    | Withdraw
    | Answer
    | HostCommand
)


@dataclass
class Pong(Message):
    """On a socket, the answer to a ping."""

    looking: Flag


@dataclass
class Numbered(Message):
    """On a socket, a command. Its `Outcome` has the same `id`."""

    id: Count
    command: Annotated[Command, ByType()]
