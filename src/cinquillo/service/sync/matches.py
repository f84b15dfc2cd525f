"""Past matches as entries."""

from collections.abc import Collection, Mapping

from cinquillo.groups.entries import Kind, merge
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.kept import KeptMatch
from cinquillo.service.person import past_matches
from cinquillo.service.ports import Ports
from cinquillo.service.ports.person import OUTLINES_AT_ONCE, HistoryRow
from cinquillo.service.sync.source import Deletable, Outcome

QUOTA = 100_000
"""The number of matches beyond which a person takes none from elsewhere: three a day for ninety years.

Nothing is ever removed to meet it.
"""


def _rank(row: HistoryRow) -> tuple[int, bool, int, int]:
    """If two devices finished one match, the earlier finish stands. Then a version that has been studied
    does."""
    return (
        -row.played_ms,
        row.losses is not None,
        -1 if row.choices is None else row.choices,
        row.mistakes or 0,
    )


VERSIONS: Kind[HistoryRow] = Kind(lambda row: row.id, lambda some: [max(some, key=_rank)])


class MatchEntries(Deletable[KeptMatch]):
    name, value_type = "match", KeptMatch

    def __init__(self, ports: Ports) -> None:
        self._history = ports.store.history

    async def stamps(self, device: str) -> dict[str, str]:
        stamps: dict[str, str] = {}
        while True:
            outlines = await self._history.outlines(device, next(reversed(stamps), ""))
            for id, played_ms, choices, mistakes in outlines:
                stamps[id] = f"{played_ms:x}" + ("" if choices is None else f"-{choices}-{mistakes}")
            if len(outlines) < OUTLINES_AT_ONCE:
                return stamps

    async def read(self, device: str, ids: Collection[str]) -> dict[str, KeptMatch]:
        rows = await self._history.matches(device, [*ids])
        return {row.id: KeptMatch(it, row.game, row.won) for row in rows if (it := past_matches.read(row))}

    def check(self, id: str, value: KeptMatch) -> None:
        replayed = past_matches.replayed(value.match)
        said = (id, value.game, value.won)
        if said != (past_matches.id_of(value.match), replayed.game, replayed.won):
            raise Refusal("malformed", field="'match'")

    async def merge_all(self, device: str, values: Mapping[str, KeptMatch]) -> dict[str, Outcome]:
        theirs = [past_matches.row_of(device, each) for each in values.values()]
        added = dict(zip(values, await self._history.add(theirs, QUOTA), strict=True))
        known = [row for row in theirs if added[row.id] is False]
        mine = await self._history.matches(device, [row.id for row in known]) if known else []
        # A damaged copy gives way to any other.
        better = [row for row in merge(VERSIONS, filter(past_matches.read, mine), known) if row not in mine]
        for row in better:
            await self._history.replace(row)
        full = Refusal("history_full", limit=QUOTA)
        outcomes: dict[str, Outcome] = {
            id: full if new is None else "added" if new else "known" for id, new in added.items()
        }
        return outcomes | {row.id: "updated" for row in better}

    async def drop(self, device: str, id: str) -> None:
        await self._history.delete(device, id)
