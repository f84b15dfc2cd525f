"""A table as an immutable value."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, NamedTuple

from cinquillo import Match, Rules
from cinquillo.bots import CAST
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import MIXED, AutoPlay
from cinquillo.protocol.state import InTournament
from cinquillo.table import tokens
from cinquillo.table.attempt import Attempt
from cinquillo.table.kinds import MATCH, Kind
from cinquillo.table.player import Departure, Player


class CallToPlay(NamedTuple):
    """Someone at a group's table has called the other members to it."""

    player: int
    at_ms: int
    first_step: int
    """The table's `first_step` at the time, so that the call ends with the next deal."""


class RatedSeat(NamedTuple):
    """Someone who began a rated match, with their rating then. It stays after they have left."""

    player: int
    seat: int
    mu: float
    sigma: float


@dataclass(frozen=True)
class Table:
    id: str
    rules: Rules
    seats: tuple[Player | None, ...]
    code: str | None = None
    """The short code to join by. A table without one is closed to all but its players."""
    code_until_ms: int = 0
    touched_ms: int = field(default=0, compare=False)
    """The time on the table's stored row, which is about that of its last change. 0 until it is known."""
    one_device: bool = False
    """Whether several people pass one device round. Such a table has a lobby, and no code."""
    kind: Kind = MATCH
    hints: bool = True
    challenger: str | None = None
    challenger_left: int = 0
    """How many cards the challenger was left with."""
    attempt: Attempt | None = None
    """How the challenger played the round. A challenge from release 1.0 has none."""
    day: date | None = None
    """The date whose deal of the day this table plays. A table from release 1.0 has none."""
    first_try: bool = False
    """Whether this is the player's first try at the deal of the day, which is the one that counts."""
    stop: str | None = None
    """The town whose stop of the journey this table plays."""
    group: str | None = None
    """The id of the group that gets this table's results, if any."""
    friendly: bool = False
    """Whether the table's results are left out of the group's standings."""
    call: CallToPlay | None = None
    tournament: InTournament | None = None
    rated: tuple[RatedSeat, ...] = ()
    level: str = "normal"
    pace: str = "normal"
    turn_seconds: int | None = None
    auto_play: AutoPlay = "none"
    """What the host chose to have played for people who have no choice. See `plays_for_people`."""
    leisure: bool = False
    """Whether people play whenever they can, so that the table goes on without them and never hurries
    them."""
    removed: tuple[str, ...] = ()
    """The devices that the host removed. They may still watch, or ask for a seat."""
    departures: tuple[Departure, ...] = ()
    """The people who have lost or left a seat here, oldest first."""
    chosen_rules: Rules | None = None
    """The rules as the host chose them, if the table has changed size since."""
    passed_around: tuple[str, ...] = ()
    """Devices that are down to one seat, but may still be in the hands of whoever left."""
    arrivals: int = 0
    """The id of the last person or bot to sit down. Ids count up from 1."""
    seed: int | None = None
    match: Match | None = None
    first_step: int = 0
    """The number of the log step that started `match`."""
    step: int = 0
    """The number of the log's last step. A move quotes it, so a repeated or late move is refused."""
    origin: str | None = None
    """What the match is known by on all of a person's devices. A table from release 1.1 has none."""
    choices: str = ""
    """At an own table, a mark for each choice that a person has made in the match. Two copies of the match
    have parted unless one's marks begin with the other's."""
    edits: int = 0
    """At an own table, how many changes have not been logged, such as a change of pace."""
    retired: bool = False
    """Whether this copy was closed because its match ended, or went further, on another device."""

    @property
    def match_id(self) -> str:
        return self.origin or tokens.id_from(f"{self.id}/{self.first_step}")

    def with_choice(self, text: str) -> "Table":
        return replace(self, choices=self.choices + tokens.id_from(text)[:5]) if self.is_own else self

    def edited(self) -> "Table":
        return replace(self, edits=self.edits + 1) if self.is_own else self

    @property
    def has_lobby(self) -> bool:
        """Whether people seat themselves here, and may come and go."""
        return self.code is not None or self.one_device

    @property
    def is_arranged(self) -> bool:
        """Whether people on several devices were given their seats, by a tournament or among strangers."""
        return self.tournament is not None or self.kind.traits.strangers

    @property
    def is_shared(self) -> bool:
        return self.has_lobby or self.is_arranged

    @property
    def is_own(self) -> bool:
        """Whether the table concerns one person's devices alone, so that each of them may hold its deal."""
        return self.code is None and not (self.group or self.is_arranged)

    @property
    def plays_for_people(self) -> AutoPlay:
        """At leisure every forced move is made, or the others would wait hours for it."""
        return "cards" if self.leisure else self.auto_play

    @property
    def is_sealed(self) -> bool:
        return self.tournament is not None and self.tournament.sealed

    @property
    def players(self) -> list[Player]:
        return [player for player in self.seats if player]

    @property
    def people(self) -> list[Player]:
        return [player for player in self.seats if player and player.level is None]

    @property
    def is_playing(self) -> bool:
        return (
            self.match is not None and not (self.match.round if self.kind.one_round else self.match).is_over
        )

    @property
    def rivals(self) -> str | None:
        """What one person plays alone against: the bots' level, or `MIXED`. None if there are more
        people."""
        if len(self.people) != 1:
            return None
        first, *others = {self.bot_for(player) for player in self.players if player.level} or {self.level}
        return MIXED if others or first in CAST else first

    def bot_for(self, player: Player) -> str:
        """The character or the level that chooses this player's moves whenever the computer does."""
        return player.character or player.level or self.level

    def rivals_of(self, seat: int) -> tuple[str, ...]:
        """The `bot_for` each of the other seats, or nothing if they are all the table's level."""
        bots = tuple(self.bot_for(each) for other, each in enumerate(self.players) if other != seat)
        return () if {*bots} == {self.level} else bots

    def held_by(self, device: str) -> list[Player]:
        return [player for player in self.seats if player and device in player.devices]

    def departure_behind(self, bot: Player) -> Departure | None:
        """The departure of the person whose cards this bot took over."""
        return next((each for each in self.departures if each.stand_in == bot.id), None)

    def kept_for(self, bot: Player) -> Departure | None:
        """The departure of the person who may take this bot's seat back without asking."""
        departure = self.departure_behind(bot)
        return (
            departure if departure and departure.reason == "left" and departure.person.own_devices else None
        )

    def vacated_by(self, device: str) -> list[Player]:
        """The bots whose seats are kept for this device."""
        kept = ((bot, self.kept_for(bot)) for bot in self.players) if self.departures else ()
        return [bot for bot, departure in kept if departure and device in departure.person.own_devices]

    def departures_of(self, device: str) -> list[Departure]:
        return [each for each in self.departures if device in each.person.devices]

    def news_for(self, device: str) -> list[Departure]:
        """The departures that this device has yet to acknowledge."""
        return [each for each in self.departures if device in each.untold]

    def is_passed_around(self, device: str) -> bool:
        held = len(self.held_by(device))
        return held > 1 or (held == 1 and device in self.passed_around)

    def player(self, id: int) -> Player:
        for player in self.players:
            if player.id == id:
                return player
        raise Refusal("no_such_player")

    def seat_of(self, player: Player) -> int:
        return [other and other.id for other in self.seats].index(player.id)

    def current_match(self) -> Match:
        if not self.match:
            raise Refusal("no_match")
        return self.match

    def to_move(self) -> Player | None:
        return self.seats[self.match.round.turn] if self.match and not self.match.round.is_over else None

    def with_seat(self, seat: int, player: Player | None) -> "Table":
        return replace(self, seats=(*self.seats[:seat], player, *self.seats[seat + 1 :]))

    def with_player(self, player: Player, /, **changes: Any) -> "Table":
        return self.with_seat(self.seat_of(player), replace(self.player(player.id), **changes))

    def with_everyone(self, players: list[Player], /, **changes: Any) -> "Table":
        ids = [player.id for player in players]
        return replace(
            self, seats=tuple(replace(p, **changes) if p and p.id in ids else p for p in self.seats)
        )
