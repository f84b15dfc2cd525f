"""A tournament as an immutable value."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from cinquillo import Rules
from cinquillo.game.picking import fitted
from cinquillo.groups.entries import counted
from cinquillo.groups.group import Group, Member
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.tournaments import Plan, Stage, Status
from cinquillo.table import tokens
from cinquillo.table.player import same_name

CODE_DIGITS = 8
"""A tournament's code has two more digits than a table's, so that one input box can take either."""
ENTRANT_SETTINGS = {name: (name,) for name in ("name", "member", "status")}

Result = tuple[tuple[int, int], ...]
"""Each seat's total and place."""


@dataclass(frozen=True)
class Entrant:
    id: int
    name: str
    avatar: str
    """A member's name and face are refreshed from the group before the tournament is shown or changed."""
    device: str | None = None
    member: str | None = None
    """The id of the member who gets this entrant's results.

    Someone new becomes a member only when first seated, so that a mistaken entry adds nobody to the group.
    """
    status: Status = "in"
    moved_from: str | None = None
    """The device that had this place before another took it, kept so that the first device can be told."""
    changes: Mapping[str, int] = field(default_factory=dict)
    """How often each of `ENTRANT_SETTINGS` has been changed."""

    @property
    def playing_on(self) -> str | None:
        return self.device if self.status == "in" else None


@dataclass(frozen=True)
class Claim:
    """A request from another browser to take over an entrant's place."""

    id: int
    device: str
    entrant: int
    refused: bool = False


@dataclass(frozen=True)
class Sitting:
    """One table in one round."""

    seats: tuple[int | None, ...]
    """The id of the entrant in each seat, or None for a computer player."""
    result: Result | None = None
    """Read from the group's result whenever that changes, as are `void` and `scorers`."""
    left_out: bool = False
    """Whether an organiser left the table out of the round before it finished."""
    void: bool = False
    """Whether a keeper voided the table's result afterwards."""
    result_id: str | None = None
    """The id of the table's result in the group. It is known once the table or the pad has been opened."""
    scorers: tuple[int | None, ...] | None = None
    """The entrant who gets each line of `result`, if a correction has made that differ from `seats`."""
    absent: tuple[int, ...] = ()
    """The entrants who were seated here and left before the match began."""
    changes: int = 0
    """How often the table has been left out, put back or seated again."""

    @property
    def is_over(self) -> bool:
        return self.left_out or self.void or self.result is not None


@dataclass(frozen=True)
class Round:
    sittings: tuple[Sitting, ...]
    resting: tuple[int, ...] = ()
    """The ids of the entrants who sit this round out."""
    seed: int | None = None
    """The seed that deals the cards, if every table gets the same ones."""
    id: str | None = None
    """Tells apart the rounds that two copies of the group dealt. None if release 1.1 dealt the round."""
    imported: bool = False
    """Whether another copy of the group dealt the round, which then has no online tables here."""

    @property
    def is_over(self) -> bool:
        return all(sitting.is_over for sitting in self.sittings)

    @property
    def entrants(self) -> list[int]:
        drawn = (id for each in self.sittings for id in (*each.seats, *each.absent))
        return [*self.resting, *(id for id in drawn if id is not None)]


@dataclass(frozen=True)
class Tournament:
    id: str
    origin: str
    """The id that the tournament had where it was played. An import recognises a copy by it."""
    group: str
    plan: Plan
    house: Mapping[str, Any]
    made_ms: int
    touched_ms: int
    code: str | None = None
    founder: str | None = None
    """The id of the member who created the tournament."""
    entrants: tuple[Entrant, ...] = ()
    claims: tuple[Claim, ...] = ()
    arrivals: int = 0
    """The last id given to an entrant or a claim."""
    rounds: tuple[Round, ...] = ()
    ended: bool = False
    """Whether the tournament was ended outright, which can happen before its last round."""
    aligned: str = ""
    """A digest of the tournament as it was when its tables were last brought up to date with it."""
    dropped: tuple[int, ...] = ()
    """The ids of the entrants who left before they were ever seated."""
    deleted: bool = False
    """A deleted tournament is kept empty, so that an older export does not bring it back."""
    merges: Mapping[str, str] = field(default_factory=dict)
    """The part of `Group.merged` that concerns the entrants, as it was when the results were last read."""
    stale: bool = False
    """Whether all the results must be read again."""

    @property
    def stage(self) -> Stage:
        if self.playing and not self.ended:
            return "playing"
        if self.ended or self.deleted or len(self.rounds) >= self.plan.rounds:
            return "over"
        return "between" if self.rounds else "entering"

    @property
    def sittings(self) -> Iterator[tuple[int, int, Sitting]]:
        """Every sitting, each after the numbers of its round and its table."""
        for number, round in enumerate(self.rounds, 1):
            yield from ((number, table, each) for table, each in enumerate(round.sittings, 1))

    @property
    def is_sealed(self) -> bool:
        """Whether the latest round's cards are hidden, because some tables have yet to play them."""
        return self.plan.medium == "same_cards" and self.stage == "playing"

    @property
    def listed_as(self) -> dict[int, int]:
        """For each entrant's id, the id under which that person is listed, scored and seated.

        The two differ if one member has two entries, after a merge of members or an import.
        """
        first: dict[str | int, int] = {}
        return {
            each.id: first.setdefault(self.merges.get(each.member or "") or each.member or each.id, each.id)
            for each in sorted(self.entrants, key=lambda each: (each.status != "in", not each.device))
        }

    @property
    def people(self) -> list[Entrant]:
        """The entrants, with each person once."""
        listed_as = self.listed_as
        return [entrant for entrant in self.entrants if listed_as[entrant.id] == entrant.id]

    @property
    def latest_sittings(self) -> list[tuple[int, Sitting]]:
        """The latest round's sittings, each after its table's number."""
        return list(enumerate(self.rounds[-1].sittings, 1)) if self.rounds else []

    @property
    def playing(self) -> list[int]:
        """The numbers of the tables that are still playing."""
        return [number for number, sitting in self.latest_sittings if not sitting.is_over]

    @property
    def unenrolled(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if not entrant.member]

    @property
    def present(self) -> list[Entrant]:
        return [entrant for entrant in self.people if entrant.status == "in"]

    @property
    def rounds_over(self) -> tuple[Round, ...]:
        return self.rounds[:-1] if self.stage == "playing" else self.rounds

    def rules(self, players: int) -> Rules:
        """The rules for one table. They fix the number of hands and set no target, so that tables end
        together."""
        house = {**self.house, "players": players, "rounds": self.plan.hands, "target": None}
        if self.plan.medium == "same_cards":
            house["winner_starts"] = None  # Otherwise the winner would change who gets which cards.
        return fitted(self.plan.game, house)

    def table_id(self, round: int, table: int) -> str:
        """The id of one table in one round, or of its score pad if the tournament uses pads."""
        draw = self.rounds[round - 1].id
        return tokens.id_from(f"{self.id}/{draw or round}/{table}")

    def member_id(self, entrant: Entrant) -> str:
        """The id that an entrant gets as a new member. It is derived, so that a crash enrols nobody twice."""
        return tokens.id_from(f"{self.origin}/entrant/{entrant.id}")[:8]

    def sitting(self, round: int, table: int) -> Sitting:
        """One table in one round. Both numbers count from 1."""
        return self.rounds[round - 1].sittings[table - 1]

    def is_run_by(self, group: Group, member: Member | None) -> bool:
        return member is not None and (member.keeper or member == group.find(self.founder))

    def founders_devices(self, group: Group | None) -> tuple[str, ...]:
        founder = group.find(self.founder) if group else None
        return founder.devices if founder else ()

    def entrant(self, id: int) -> Entrant:
        for entrant in self.entrants:
            if entrant.id == id:
                return entrant
        raise Refusal("no_such_player")

    def named(self, name: str) -> Entrant | None:
        return next((entrant for entrant in self.people if same_name(entrant.name, name)), None)

    def entrant_for(self, group: Group, member: Member) -> Entrant | None:
        ids = {member.id, *(gone for gone, heir in group.merged.items() if heir == member.id)}
        return next((each for each in self.people if each.member in ids), None)

    def on_device(self, device: str) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.device == device), None)

    def with_entrant(self, entrant: Entrant, /, **changes: Any) -> "Tournament":
        entrants = (
            counted(each, changes, ENTRANT_SETTINGS) if each.id == entrant.id else each
            for each in self.entrants
        )
        return replace(self, entrants=tuple(entrants))

    def with_sitting(self, round: int, table: int, /, **changes: Any) -> "Tournament":
        rounds, sittings = list(self.rounds), list(self.rounds[round - 1].sittings)
        sittings[table - 1] = replace(sittings[table - 1], **changes)
        rounds[round - 1] = replace(rounds[round - 1], sittings=tuple(sittings))
        return replace(self, rounds=tuple(rounds))


def merges_among(members: Iterable[str | None], group: Group) -> dict[str, str]:
    """The part of `Group.merged` that concerns these members."""
    heirs = {group.merged.get(id, id) for id in members if id} if group.merged else ()
    return {gone: heir for gone, heir in group.merged.items() if heir in heirs}


def first_arrival(copy_id: str) -> int:
    """Each copy of a tournament numbers its entrants in a range of its own, so that no two share an id."""
    return (int(copy_id[:8], 16) + 1) << 20


def read_tournament(stored: Any) -> Tournament:
    """Build a tournament from its stored JSON. The field names are the stored keys, so must not
    be renamed."""
    # Release 1.1 marked every imported tournament as ended, whether it was or not.
    is_old_copy = "deleted" not in stored and stored["id"] != stored["origin"]
    mended = {"ended": False, "arrivals": first_arrival(stored["id"])} if is_old_copy else {}
    parts = {
        "plan": Plan(**stored["plan"]),
        "entrants": tuple(Entrant(**each) for each in stored["entrants"]),
        "claims": tuple(Claim(**each) for each in stored["claims"]),
        "rounds": tuple(_round(**{"imported": is_old_copy} | each) for each in stored["rounds"]),
        "dropped": tuple(stored.get("dropped", ())),
    }
    return Tournament(**stored | mended | parts)


def _round(sittings: list[Any], resting: list[int], **rest: Any) -> Round:
    return Round(tuple(_sitting(**each) for each in sittings), tuple(resting), **rest)


def _sitting(
    seats: list[int | None],
    result: list[list[int]] | None,
    scorers: list[int | None] | None = None,
    absent: Iterable[int] = (),
    **rest: Any,
) -> Sitting:
    lines = tuple((total, place) for total, place in result) if result else None
    return Sitting(
        tuple(seats), lines, scorers=tuple(scorers) if scorers else None, absent=tuple(absent), **rest
    )
