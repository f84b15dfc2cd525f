"""A tournament as an immutable value."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from cinquillo import Rules
from cinquillo.game.picking import fitted
from cinquillo.groups.group import Group, Member
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.tournaments import Plan, Stage, Status
from cinquillo.table import tokens
from cinquillo.table.player import same_name

CODE_DIGITS = 8
"""Two more than a table's, so that one box takes either."""

Result = tuple[tuple[int, int], ...]
"""Each seat's total and place."""


@dataclass(frozen=True)
class Entrant:
    id: int
    name: str
    avatar: str
    device: str | None = None
    member: str | None = None
    """Whose record their results go on. Someone new becomes a member only when first seated, so that a slip
    at the door adds nobody to the group."""
    status: Status = "in"
    moved_from: str | None = None
    """The device that had this place before another took it, so that it can be told."""

    @property
    def playing_on(self) -> str | None:
        return self.device if self.status == "in" else None


@dataclass(frozen=True)
class Claim:
    """Another browser says that it is this entrant's."""

    id: int
    device: str
    entrant: int
    refused: bool = False


@dataclass(frozen=True)
class Sitting:
    """One table in one round."""

    seats: tuple[int | None, ...]
    """Entrants, and None for a computer player."""
    result: Result | None = None
    left_out: bool = False
    """By an organiser, before it finished."""
    void: bool = False
    """By a keeper, afterwards."""
    result_id: str | None = None
    """In the group. It is known once the table or the pad has been opened."""

    @property
    def is_over(self) -> bool:
        return self.left_out or self.void or self.result is not None


@dataclass(frozen=True)
class Round:
    sittings: tuple[Sitting, ...]
    resting: tuple[int, ...] = ()
    seed: int | None = None
    """Of the cards, if every table has the same."""

    @property
    def is_over(self) -> bool:
        return all(sitting.is_over for sitting in self.sittings)

    @property
    def entrants(self) -> list[int]:
        return [*self.resting, *(id for each in self.sittings for id in each.seats if id is not None)]


@dataclass(frozen=True)
class Tournament:
    id: str
    origin: str
    """Its id where it was played, by which an import knows a copy of it."""
    group: str
    plan: Plan
    house: Mapping[str, Any]
    made_ms: int
    touched_ms: int
    code: str | None = None
    founder: str | None = None
    """The member who made it."""
    entrants: tuple[Entrant, ...] = ()
    claims: tuple[Claim, ...] = ()
    arrivals: int = 0
    """The last id given to an entrant or a claim."""
    rounds: tuple[Round, ...] = ()
    ended: bool = False
    """Before its last round."""
    aligned: str = ""
    """A digest of what its tables were last told."""

    @property
    def stage(self) -> Stage:
        if self.playing and not self.ended:
            return "playing"
        if self.ended or len(self.rounds) >= self.plan.rounds:
            return "over"
        return "between" if self.rounds else "entering"

    @property
    def is_copy(self) -> bool:
        """It was imported, and has no tables here."""
        return self.id != self.origin

    @property
    def latest_sittings(self) -> list[tuple[int, Sitting]]:
        """With their numbers."""
        return list(enumerate(self.rounds[-1].sittings, 1)) if self.rounds else []

    @property
    def playing(self) -> list[int]:
        return [number for number, sitting in self.latest_sittings if not sitting.is_over]

    @property
    def unenrolled(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if not entrant.member]

    @property
    def present(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.status == "in"]

    @property
    def rounds_over(self) -> tuple[Round, ...]:
        return self.rounds[:-1] if self.stage == "playing" else self.rounds

    def rules(self, players: int) -> Rules:
        """A number of hands and no target, so that tables end together."""
        house = {**self.house, "players": players, "rounds": self.plan.hands, "target": None}
        if self.plan.medium == "same_cards":
            house["winner_starts"] = None  # or who won would change who gets which cards
        return fitted(self.plan.game, house)

    def table_id(self, round: int, table: int) -> str:
        """Or its pad's."""
        return tokens.id_from(f"{self.id}/{round}/{table}")

    def member_id(self, entrant: Entrant) -> str:
        """The entrant's id as a new member. It is derived, so that a crash enrols nobody twice."""
        return tokens.id_from(f"{self.id}/entrant/{entrant.id}")[:8]

    def sitting(self, round: int, table: int) -> Sitting:
        """Both count from 1."""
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
        return next((entrant for entrant in self.entrants if same_name(entrant.name, name)), None)

    def entrant_for(self, group: Group, member: Member) -> Entrant | None:
        return next(
            (each for each in self.entrants if each.member and group.find(each.member) == member), None
        )

    def on_device(self, device: str) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.device == device), None)

    def with_entrant(self, entrant: Entrant, /, **changes: Any) -> "Tournament":
        entrants = (replace(each, **changes) if each.id == entrant.id else each for each in self.entrants)
        return replace(self, entrants=tuple(entrants))

    def with_sitting(self, round: int, table: int, /, **changes: Any) -> "Tournament":
        rounds, sittings = list(self.rounds), list(self.rounds[round - 1].sittings)
        sittings[table - 1] = replace(sittings[table - 1], **changes)
        rounds[round - 1] = replace(rounds[round - 1], sittings=tuple(sittings))
        return replace(self, rounds=tuple(rounds))


def read_tournament(stored: Any) -> Tournament:
    """The keys are part of the stored format."""
    rounds = (
        Round(tuple(_sitting(**each) for each in round["sittings"]), tuple(round["resting"]), round["seed"])
        for round in stored["rounds"]
    )
    parts = {
        "plan": Plan(**stored["plan"]),
        "entrants": tuple(Entrant(**each) for each in stored["entrants"]),
        "claims": tuple(Claim(**each) for each in stored["claims"]),
        "rounds": tuple(rounds),
    }
    return Tournament(**stored | parts)


def _sitting(seats: list[int | None], result: list[list[int]] | None, **rest: Any) -> Sitting:
    return Sitting(tuple(seats), tuple((total, place) for total, place in result) if result else None, **rest)
