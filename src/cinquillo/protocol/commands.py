"""What a client may ask of a table. docs/programmers/protocol.md describes each."""

from dataclasses import dataclass
from typing import Annotated, Literal

from cinquillo.protocol.fields import (
    PHRASES,
    REACTIONS,
    AutoPlay,
    ByType,
    ChildStep,
    Count,
    Flag,
    Level,
    Limit,
    Message,
    Pace,
    Rival,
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
    """Moves the match on. Like a move it quotes the table's `step`, so that a double tap deals only once."""

    type: Literal["deal", "ready", "skip", "end_match"]
    step: Count


@dataclass
class Sit(Guest):
    """Takes a seat. `same_device` seats one more person on a device that already has a seat."""

    type: Literal["sit"]
    same_device: Flag = False


@dataclass
class MySeat(Message):
    """A command about this device's own seat. On a device with several seats, `player` says which."""

    type: Literal["leave", "back", "new_link", "keep_seat", "its_me"]
    player: Count | None = None


@dataclass
class Say(Message):
    type: Literal["say"]
    phrase: Annotated[str, one_of(*PHRASES, *REACTIONS)]
    player: Count | None = None


@dataclass
class SetChildHelp(Message):
    """Sets a child's help, or removes it with null. The host may set anyone's, and others only their own."""

    type: Literal["set_child_help"]
    player: Count
    child_help: ChildStep | None


@dataclass
class UseLink(Message):
    type: Literal["use_link"]
    key: Text


@dataclass
class Ask(Guest):
    """Asks for the seat of `player`, or else for any free one. `same_device` works as in `Sit`."""

    type: Literal["ask"]
    player: Count | None = None
    same_device: Flag = False


@dataclass
class Noted(Message):
    """Acknowledges the news in `you.unseated`."""

    type: Literal["noted"]


@dataclass
class Seen(Message):
    """Acknowledges `you.missed`, as it was in the state with this `step`."""

    type: Literal["seen"]
    step: Count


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
    """Seats a computer player in an empty seat: `rival`, or else one of the table's level."""

    type: Literal["add_bot"]
    seat: Count
    rival: Rival | None = None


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
    """Changes the options that are sent. A `turn_seconds` of 0 turns the timer off."""

    type: Literal["set_options"]
    hints: Flag | None = None
    level: Level | None = None
    pace: Pace | None = None
    turn_seconds: Annotated[int, Limit(strict=True, ge=0, le=600)] | None = None
    auto_play: AutoPlay | None = None
    leisure: Flag | None = None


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
    | Seen
    | Withdraw
    | Answer
    | HostCommand
)


@dataclass
class Pong(Message):
    """The answer to a socket's ping. `looking` says whether someone is looking at the page."""

    looking: Flag


@dataclass
class Numbered(Message):
    """A command sent on a socket. The `Outcome` that answers it has the same `id`."""

    id: Count
    command: Annotated[Command, ByType()]
