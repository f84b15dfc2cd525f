"""A group's league, which compares its members' first tries at the deal of the day."""

from dataclasses import dataclass

from cinquillo.protocol.daily import FirstTry, Line
from cinquillo.protocol.fields import Flag
from cinquillo.protocol.results import MemberId


@dataclass(kw_only=True)
class LeagueTry(FirstTry):
    """A member's first try, as the league stores and exports it."""

    member: MemberId
    has_compared: Flag = False
    """Whether the member has been shown another's cards for this day."""


@dataclass
class Contender:
    member: str
    name: str
    avatar: str


@dataclass
class DayScore(Contender):
    """A line of a day's table. It names no card, so anyone in the group may see it."""

    place: int
    points: int
    played: int
    """How many cards the member laid."""
    left: int
    gave_up: bool
    parted: int | None
    """The number, from 1, of the first card that differs from yours. Null if none does, or you have none."""


@dataclass
class MonthScore(Contender):
    place: int
    points: int
    days: int
    """How many days the member played, whether or not all of them count."""
    wins: int


@dataclass
class LeagueRule:
    win_bonus: int
    """The points for going out, on top of one for each card laid."""
    best_days: int
    """How many of a member's days count in a month."""


@dataclass
class LeagueState:
    """One day's table, and the standings of that day's month."""

    name: str
    me: str
    day: str
    scores: list[DayScore]
    waiting: list[Contender]
    """The members who have a device, and no try for the day."""
    can_compare: bool
    """Whether you have played the day, and so may see the others' cards."""
    uncounted: bool
    """Whether you have a try for the day that does not count, such as one made after deleting the first."""
    unasked: bool
    """Whether someone else made you a member, so that your tries are kept out until you answer `stay`."""
    standings: list[MonthScore]
    last_call: str
    """The last day on which a try for this month is taken from a phone that was offline."""
    closed: bool
    first_day: str
    """The first day of the league's earliest month."""
    rule: LeagueRule
    digest: int = 0


@dataclass
class Title:
    month: str
    """Such as 2027-01."""
    champions: list[MonthScore]
    """Members who are level at the top share the title."""
    last_call: str
    closed: bool
    """Until the month has closed, a late try may change its champions."""


@dataclass
class Champions:
    titles: list[Title]
    """The latest first."""
    more: bool


@dataclass
class Branch:
    card: str
    could_win: bool
    """Whether any way to win was left after this card, against the day's rivals."""


@dataclass
class Fork:
    """The position in which two members first chose different cards. Until then their rounds were alike."""

    number: int
    """Which of their cards it was, from 1."""
    table: list[list[str]]
    """The cards on the table, in a row for each suit that has been opened."""
    hand: list[str]
    yours: Branch
    theirs: Branch


@dataclass
class Parting:
    you: Line
    them: Line
    fork: Fork | None
    """Null if both laid the same cards, for as long as both went on."""
