"""A group's results: listing them, correcting them, and taking in those of another copy."""

import json
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import replace
from functools import partial

from cinquillo.groups import commands, corrections
from cinquillo.groups.entries import merge
from cinquillo.groups.group import Group
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.protocol.fields import PAGE, Index, PageSize
from cinquillo.protocol.groups import CorrectResult, GroupId, UndoCorrection
from cinquillo.protocol.results import AsPlayed, Correction, Finisher, GroupResult, Results, Source, checked
from cinquillo.service.calls import call
from cinquillo.service.groups.groups import Groups
from cinquillo.service.locks import Locks
from cinquillo.service.ports import Ports
from cinquillo.service.stored import UNREADABLE, group_key, result_row, source_key
from cinquillo.table import tokens

QUOTA = 100_000
"""The most results that an import may bring a group to. Nothing is ever removed to meet it."""


def read_results(texts: Iterable[str]) -> list[GroupResult]:
    """Reads stored results. A damaged one is left out, so that it does not hide the rest."""

    def seats(stored: list[dict[str, object]] | None) -> list[Finisher] | None:
        return stored and [Finisher(**seat) for seat in stored]  # type: ignore[arg-type,return-value]

    results = []
    for text in texts:
        with suppress(*UNREADABLE):
            stored = json.loads(text)
            played = stored.get("as_played")
            parts = {
                "seats": seats(stored["seats"]),
                "as_played": played and AsPlayed(**played | {"seats": seats(played["seats"])}),
                "corrections": [
                    Correction(**c | {"seats": seats(c["seats"])}) for c in stored.get("corrections", ())
                ],
            }
            results.append(corrections.with_log(GroupResult(**stored | parts)))
    return results


def checked_seats(group: Group, seats: list[Finisher]) -> list[Finisher]:
    if any(seat.member and not group.find(seat.member) for seat in seats):
        raise Refusal("no_such_member")
    return checked(seats)


class GroupResults:
    def __init__(self, ports: Ports, groups: Groups) -> None:
        self._ports, self._store, self._groups = ports, ports.store, groups
        self._locks = Locks(ports.cluster.lock)
        self.dependants: list[Callable[[str, Collection[str]], Awaitable[None]]] = []
        """Each keeps something that is derived from results, and is told of them by `announce`."""

    async def announce(self, group: str, ids: Collection[str]) -> None:
        """Call this under `lock` just before changing these results, so that a crash hides no change."""
        for dependant in self.dependants:
            await dependant(group, ids)

    async def delete_of_group(self, group: str) -> None:
        """Deletes a group's results in batches, because one large transaction would hold up every table."""
        while await self._store.results.delete_some(group):
            pass

    def lock(self, group: str) -> AbstractAsyncContextManager[None]:
        """Hold it from reading a result until it is written again, or a correction made meanwhile is lost."""
        return self._locks.hold(f"results {group}")

    async def by_id(self, group: str, ids: Collection[str]) -> dict[str, GroupResult]:
        texts = await self._store.results.by_id(group, ids) if ids else {}
        return {result.id: result for result in read_results(texts.values())}

    @call("groupResults", "GET groups/{id}/results", repeat="always")
    async def latest(self, device: str, id: GroupId, skip: Index = 0, limit: PageSize = PAGE) -> Results:
        """A page of the group's results, the most recently played first, and where each came from."""
        await self._groups.belonging(id, device)
        results = read_results(await self._store.results.latest(id, skip, limit))
        return Results(
            (await self._store.results.ledger(id)).entries,
            results,
            await self._sources(id, results),
            [each.id for each in results if corrections.sign_of(each) < 0],
        )

    async def _sources(self, group: str, results: list[GroupResult]) -> dict[str, Source]:
        keys = {result.id: source_key(group, result.id) for result in results}
        pads, tournaments = [
            await self._store.documents.ids_by_key(k, keys.values()) for k in ("pad", "tournament")
        ]
        at_tables = {each.id: each.id.partition("-")[0] for each in results if each.source == "table"}
        tables = await self._store.tables.of_group_among(group, at_tables.values())
        return {
            id: Source(
                pads.get(key),
                at_tables[id] if at_tables.get(id) in tables and key not in tournaments else None,
                tournaments.get(key),
            )
            for id, key in keys.items()
        }

    async def correct(self, device: str, id: str, asked: CorrectResult | UndoCorrection) -> None:
        group, me = await self._groups.belonging(id, device)
        commands.check_keeper(me)
        if isinstance(asked, UndoCorrection):
            await self._revise(id, asked.result, partial(corrections.undo, id=asked.correction, keeper=me.id))
        else:
            seats = checked_seats(group, asked.seats) if asked.seats else None
            new = Correction(
                tokens.new_id(self._ports.random), 0, me.id, self._ports.now_ms(), seats, asked.void
            )
            await self._revise(id, asked.result, partial(corrections.correct, asked=new, placed=asked.placed))

    async def set_friendly(self, group: str, id: str, friendly: bool) -> None:
        """Says whether a table's result, if it has one yet, stays out of the standings."""

        def marked(result: GroupResult) -> GroupResult:
            if result.friendly == friendly:
                return result
            return replace(result, friendly=friendly, revision=result.revision + 1)

        if await self.by_id(group, [id]):
            await self._revise(group, id, marked)

    async def _revise(self, group: str, id: str, edit: Callable[[GroupResult], GroupResult]) -> None:
        async with self.lock(group):
            if not (texts := await self._store.results.by_id(group, [id])):
                raise Refusal("not_found")
            if not (found := read_results(texts.values())):
                raise StoreError("entry_damaged")
            if (revised := edit(found[0])) != found[0]:
                await self._save(group, [revised])

    async def take(
        self, group: str, theirs: list[GroupResult], on_pads: Mapping[str, GroupResult]
    ) -> tuple[int, int]:
        """Merges another copy's results, and gives how many were added and how many changed. Hold `lock`.

        `on_pads` has what this copy's own pads say was played, which no file overrules.
        """
        ours = await self.by_id(group, {each.id for each in theirs})
        merged = (
            corrections.corrected(on_pads[each.id], each.corrections) if each.id in on_pads else each
            for each in merge(corrections.RESULTS, ours.values(), theirs)
        )
        changed = [each for each in merged if each != ours.get(each.id)]
        added = sum(each.id not in ours for each in changed)
        await self.check_room(group, added)
        await self._save(group, changed)
        return added, len(changed) - added

    async def check_room(self, group: str, more: int) -> None:
        if more and (await self._store.results.ledger(group)).entries + more > QUOTA:
            raise Refusal("results_full", limit=QUOTA)

    async def _save(self, group: str, results: list[GroupResult]) -> None:
        if results:
            await self.announce(group, [result.id for result in results])
            await self._store.results.save([result_row(group, result) for result in results])
            self._ports.changes.tell(group_key(group))
