"""A person's achievements, from their past matches.

Each match is replayed once, and what it achieved is noted in the person's progress. The notes are never
synchronised or exported, since any device can work them out again.
"""

from contextlib import suppress
from functools import partial
from typing import Any

from cinquillo import read_record
from cinquillo.coach.achievements import ACHIEVEMENTS, EDITION, achieved
from cinquillo.game.errors import GameError
from cinquillo.protocol.journey import Achievement, Achievements
from cinquillo.service.calls import call
from cinquillo.service.pacing import paced
from cinquillo.service.person import past_matches
from cinquillo.service.ports import Ports
from cinquillo.service.ports.person import ACHIEVED, HistoryRow

AT_ONCE = 50
"""How many matches one call replays, so that a long history never holds up a move."""


class PastAchievements:
    def __init__(self, ports: Ports) -> None:
        self._store, self._aside = ports.store, ports.analyst.aside

    @call("achievements", "GET history/achievements", repeat="always", slow=True)
    async def listed(self, device: str) -> Achievements:
        """Returns every achievement, earned or not. It goes over a few more past matches each time."""
        ids = await self._store.history.ids(device)
        pages = await self._store.progress.of_kind(device, ACHIEVED)
        noted = {id: bits for key, page in pages.items() for id, bits in _notes(key, page).items()}
        unseen = [id for id in ids if id not in noted]
        if unseen:
            noted |= await self._go_over(device, unseen[:AT_ONCE], {*ids})
        achievements = []
        for bit, name in enumerate(ACHIEVEMENTS):
            having = [id for id in ids if noted.get(id, 0) >> bit & 1]
            achievements.append(Achievement(name, len(having), having[0] if having else None))
        return Achievements(achievements, len(unseen[AT_ONCE:]))

    async def _go_over(self, device: str, ids: list[str], existing: set[str]) -> dict[str, int]:
        rows = paced(await self._store.history.matches(device, ids), 1)
        # A match whose record has gone is noted too, or it would be pending for ever.
        found = dict.fromkeys(ids, 0) | {
            row.id: await self._aside(partial(_bits_of, row)) async for row in rows
        }

        def with_found(key: str, page: Any) -> dict[str, int]:
            kept = {id: bits for id, bits in _notes(key, page).items() if id in existing}
            return kept | {id: bits for id, bits in found.items() if _page_of(id) == key}

        await self._store.progress.edit_all(device, ACHIEVED, sorted({*map(_page_of, found)}), with_found)
        return found


def _page_of(id: str) -> str:
    """The notes are kept in pages, so that noting one match rewrites only a few others."""
    return f"{EDITION}.{id[:2]}"


def _notes(key: str, page: Any) -> dict[str, int]:
    """A page that is damaged, or of another edition, counts as empty."""
    is_good = key.startswith(f"{EDITION}.") and isinstance(page, dict)
    return {id: bits for id, bits in page.items() if isinstance(bits, int)} if is_good else {}


def _bits_of(row: HistoryRow) -> int:
    """A bit for each achievement in the match. A damaged match has none."""
    with suppress(GameError):
        if entry := past_matches.read(row):
            names = achieved(read_record(entry.record), entry.seat, entry.level)
            return sum(1 << bit for bit, name in enumerate(ACHIEVEMENTS) if name in names)
    return 0
