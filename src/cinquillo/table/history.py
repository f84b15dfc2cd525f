"""A finished match as one player remembers it. It is also the unit of export and import."""

import time
from typing import Annotated, Any

from pydantic import Field, StrictInt

from cinquillo import Match, write_record
from cinquillo.game.record import MAX_BYTES
from cinquillo.table import tokens
from cinquillo.table.commands import Count, Level, Message, Name
from cinquillo.table.table import Table


class PastMatch(Message):
    played_ms: Annotated[StrictInt, Field(ge=0, lt=2**43)]
    seat: Count
    names: Annotated[list[Name], Field(max_length=8)]
    level: Level | None
    """None when other people played."""
    record: Annotated[str, Field(max_length=MAX_BYTES)]

    def row(self, device: str, match: Match) -> dict[str, Any]:
        record = write_record(match)
        return {
            "device": device,
            # From its contents, so that importing a match twice keeps one.
            "id": tokens.hashed(f"{self.played_ms}/{self.seat}/{record}")[:16],
            "played_ms": self.played_ms,
            "game": match.rules.game,
            "level": self.level,
            "won": self.seat in match.winners,
            "entry": self.model_copy(update={"record": record}).model_dump_json(),
        }


def rows_for(table: Table) -> list[dict[str, Any]]:
    """For each device with a seat of its own at a match that has just ended."""
    assert table.match
    names, now = [player.name for player in table.players], time.time_ns() // 1_000_000
    return [
        PastMatch(played_ms=now, seat=table.seat_of(person), names=names, level=table.rivals, record="").row(
            device, table.match
        )
        for person in table.people
        for device in person.devices
        if len(table.held_by(device)) == 1
    ]
