"""A device's own past matches."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cinquillo import read_record, write_record
from cinquillo.coach.replay import finished_rounds, positions
from cinquillo.game.deal import check_seat
from cinquillo.game.errors import GameError
from cinquillo.protocol.errors import Problem, Refusal, StoreError
from cinquillo.protocol.replies import Accuracy, Added, Export, Imported, Overview, Rejected
from cinquillo.protocol.requests import PastMatch
from cinquillo.service import rows
from cinquillo.service.coaching import Coaching
from cinquillo.service.ports import HistoryRow, Ports
from cinquillo.service.tables import Tables

FORMAT = 1
LISTED = 100
ROUNDS_JUDGED = 12
QUOTA = 100_000
"""Three matches a day for ninety years. It limits only imports, and nothing is ever removed to meet it."""


class History:
    def __init__(self, ports: Ports, tables: Tables, coaching: Coaching) -> None:
        self._store, self._aside, self._tables, self._coaching = (
            ports.store,
            ports.analyst.aside,
            tables,
            coaching,
        )

    async def overview(self, device: str) -> Overview:
        return await self._store.overview(device, LISTED)

    async def export(self, device: str) -> Export:
        texts = await self._store.entries(device)
        return Export(FORMAT, await self._aside(lambda: list(_readable(texts))))

    async def one(self, device: str, id: str) -> PastMatch:
        if not (texts := await self._store.entries(device, id)):
            raise Refusal("not_found")
        for entry in _readable(texts):
            return entry
        raise StoreError("match_damaged")

    async def add(self, device: str, entry: PastMatch) -> Added:
        (added,) = await self._store.add_history([await self._aside(partial(_checked, device, entry))], QUOTA)
        if added is None:
            raise Refusal("history_full", limit=QUOTA)
        return Added(added)

    async def add_all(self, device: str, entries: Sequence[PastMatch | Refusal]) -> Imported:
        """Takes the good ones and lists the rest. A `Refusal` stands for one that could not be read."""
        good: dict[int, HistoryRow] = {}
        bad: dict[int, Refusal | GameError] = {}

        def sort() -> None:
            for index, entry in enumerate(entries):
                try:
                    if isinstance(entry, Refusal):
                        raise entry
                    good[index] = _checked(device, entry)
                except (Refusal, GameError) as error:
                    bad[index] = error

        await self._aside(sort)
        added = await self._store.add_history(list(good.values()), QUOTA) if good else []
        bad |= {
            n: Refusal("history_full", limit=QUOTA) for n, was in zip(good, added, strict=True) if was is None
        }
        return Imported(
            added.count(True), added.count(False), [Rejected(n, Problem.of(bad[n])) for n in sorted(bad)]
        )

    async def delete(self, device: str, id: str | None = None) -> None:
        self._tables.forget(await self._store.delete_history(device, id))

    async def accuracy(self, device: str, id: str) -> Accuracy:
        """Reviews the match's last rounds, and keeps the count of choices and mistakes."""
        entry = await self.one(device, id)
        match = await self._aside(partial(read_record, entry.record))
        played = [
            n for n, round in enumerate(finished_rounds(match), 1) if entry.seat not in round.deal.eliminated
        ]
        verdicts = []
        for number in played[-ROUNDS_JUDGED:]:
            review = await self._coaching.judge(positions(match, number), entry.seat, entry.level)
            verdicts += [choice.verdict for choice in review.choices]
        accuracy = Accuracy(len(verdicts), verdicts.count("mistake"))
        await self._store.set_accuracy(device, id, accuracy)
        return accuracy


def _checked(device: str, entry: PastMatch) -> HistoryRow:
    match = read_record(entry.record)
    check_seat(match.rules, entry.seat)
    if not match.is_over:
        raise Refusal("match_in_play")
    return rows.history_row(device, replace(entry, record=write_record(match)), match)


def _readable(texts: list[str]) -> Iterator[PastMatch]:
    for text in texts:
        with suppress(Refusal, *rows.UNREADABLE):  # one damaged match must not block the export of the rest
            yield PastMatch(**json.loads(text))
