"""A table without its match, as stored. These keys are part of the database's format."""

import json
from functools import lru_cache
from typing import Any

from cinquillo import Rules
from cinquillo.table.player import Player
from cinquillo.table.table import Table

_PLAIN = (
    "code",
    "kind",
    "hints",
    "challenger",
    "challenger_left",
    "level",
    "pace",
    "turn_seconds",
    "arrivals",
    "seed",
    "first_step",
)
_PLAYER = ("id", "name", "avatar", "level", "devices", "link", "covered", "ready", "wins")


def differs(before: Table, after: Table) -> bool:
    return (before.match is None) != (after.match is None) or any(
        getattr(before, name) != getattr(after, name)
        for name in ("is_playing", "seats", "rules", "removed", *_PLAIN)
    )


@lru_cache(maxsize=256)
def _house_rules(rules: Rules) -> dict[str, Any]:
    return rules.house_rules


def dump(table: Table) -> str:
    seating = {name: getattr(table, name) for name in _PLAIN} | {
        "game": table.rules.game,
        "house": _house_rules(table.rules),
        "seats": [player and {name: getattr(player, name) for name in _PLAYER} for player in table.seats],
        "removed": table.removed,
        "has_match": table.match is not None,
    }
    return json.dumps(seating, separators=(",", ":"))


def load(id: str, text: str) -> tuple[Table, bool]:
    """The table, and whether it has a match to replay."""
    seating = json.loads(text)
    table = Table(
        id,
        Rules.preset(seating["game"], **seating["house"]),
        tuple(seat and Player(**seat | {"devices": tuple(seat["devices"])}) for seat in seating["seats"]),
        removed=tuple(seating["removed"]),
        **{name: seating[name] for name in _PLAIN},
    )
    return table, seating["has_match"]
