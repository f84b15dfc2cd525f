"""What the home screen says of other people."""

from dataclasses import dataclass


@dataclass
class NameAndFace:
    name: str
    avatar: str


@dataclass
class YourTurn:
    table: str
    others: list[NameAndFace]
    """The people at the table who play on other devices."""
    over: bool
    """Whether the match, which is at leisure, has ended and you have yet to see how."""
    to_deal: bool
    """Whether the table, which is at leisure, has company and waits for someone to deal."""


@dataclass
class OpenedTable:
    """A table that is waiting for players, and has a seat for you."""

    table: str
    game: str
    by: NameAndFace
    """Who calls the group to play, or else who has sat there longest."""
    called: bool
    leisure: bool


@dataclass
class GroupNews:
    id: str
    name: str
    me: NameAndFace
    """The name and face to sit down with, so that the match counts for you."""
    tables: list[OpenedTable]
    played: list[NameAndFace]
    """The other members who have played the day's deal."""
    at_door: list[NameAndFace]
    """Those who are waiting for an answer that you can give."""
    newcomers: int
    """How many devices have been let into your place by someone else."""
    added_by: NameAndFace | None
    """Who made you a member because you played together, until you answer with `stay`."""


@dataclass
class HomeNews:
    turns: list[YourTurn]
    groups: list[GroupNews]
    digest: int = 0


@dataclass
class Called:
    names: list[str]
    """The members who were called: those with a device, who are not at the table."""
