"""A group's tournaments together: listing them, and exchanging them with another copy of the group."""

import json
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Literal

from cinquillo.groups.group import Group
from cinquillo.groups.tournaments import copies
from cinquillo.groups.tournaments.listings import Listed, listed, summaries
from cinquillo.groups.tournaments.tournament import Tournament
from cinquillo.protocol import tournaments as asked
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.tournaments import (
    KeptTournament,
    TournamentSummary,
)
from cinquillo.service.groups.groups import Groups
from cinquillo.service.groups.results import GroupResults
from cinquillo.service.locks import Locks
from cinquillo.service.ports import Ports
from cinquillo.service.stored import UNREADABLE, group_key, source_key
from cinquillo.service.tournaments.store import TournamentStore
from cinquillo.service.tournaments.venues import Venue
from cinquillo.table import tokens


class GroupTournaments:
    """Works on a group's tournaments without checking permissions. Its callers must check them."""

    def __init__(self, ports: Ports, groups: Groups, results: GroupResults, store: TournamentStore) -> None:
        self._groups, self._results, self._store, self._documents = groups, results, store, store.documents
        self._locks = Locks(ports.cluster.lock)

    async def of_group(self, group: Group) -> list[TournamentSummary]:
        """The group's tournaments, latest first. Only one whose results have changed is read whole."""
        found = []
        for text in await self._documents.listed([group_key(group.id)], asked.MAX_TOURNAMENTS):
            with suppress(*UNREADABLE):
                found.append(Listed(**json.loads(text)))
        results = await self._results.by_id(group.id, [id for each in found for id in each.awaited])
        finished = {id for id, result in results.items() if result.corrected or not result.void}
        for at, each in enumerate(found):
            if each.is_behind(group, finished):
                with suppress(Refusal):  # Neither a full disk nor a damaged tournament may hide the group.
                    found[at] = listed(await self._store.caught_up(await self._documents.get(each.id), group))
        return summaries(found, group)

    async def export(self, group_id: str) -> AsyncIterator[KeptTournament]:
        """Every tournament, the deleted ones too, or an older file would bring them back."""
        group = await self._groups.get(group_id)
        async for each in self._documents.each(group_key(group_id)):
            yield copies.exported(await self._store.caught_up(each, group))

    async def take(self, group_id: str, kept: KeptTournament) -> Literal["added", "updated", "known"]:
        """Merges another copy's version of a tournament."""
        group, id = await self._groups.get(group_id), tokens.id_from(f"tournament/{group_id}/{kept.id}")
        async with self._locks.hold(f"tournaments {group_id}"):
            original = await self._documents.peek(kept.id)
            is_ours = original and (original.group, original.origin) == (group_id, kept.id)
            if not (ours := original if is_ours else await self._documents.peek(id)):
                new = copies.from_export(kept, id, group_id, await self._store.new_code())
                if not new.deleted:
                    await self._store.check_room(group_id)
                await self._store.caught_up(await self._documents.add(id, new), group)
                return "known" if new.deleted else "added"
        if ours.deleted:
            return "known"
        if kept.deleted:
            await self._store.delete(ours)
            return "updated"
        async with (opened := self._store.opened(ours)).queue:
            before = await opened.catch_up(group)
            await _release_lost_round(opened.venue, before, copies.with_export(before, kept))
            await opened.edit(lambda was: was if was.deleted else copies.with_export(was, kept))
            after = await opened.catch_up(group)
        return "known" if copies.exported(after) == copies.exported(before) else "updated"

    async def mark_stale(self, group: str, results: Collection[str]) -> None:
        """Notes that these results are about to change, in each tournament that has one of them."""
        found = await self._documents.ids_by_key([source_key(group, id) for id in results])
        for id in set(found.values()):
            with _unless_gone():
                await self._documents.edit(id, lambda was: replace(was, stale=True))

    async def upgrade(self, group: str) -> None:
        """Gives release 1.1's tournaments their keys and listings, and a code to those that it imported."""
        async for each in self._documents.each(group_key(group)):
            await self._documents.edit(
                each.id, partial(replace, code=each.code or await self._store.new_code(), stale=True)
            )

    async def delete_of_group(self, group: str) -> None:
        """Delete a group's tournaments. Call this before deleting its pads, since catching up may create
        some."""
        async for tournament in self._documents.each(group_key(group)):
            await self._store.delete(tournament)
        for id in await self._documents.ids(group_key(group)):
            await self._documents.put(id, None)


@contextmanager
def _unless_gone() -> Iterator[None]:
    try:
        yield
    except Refusal as error:
        if error.code not in ("entry_damaged", "no_such_tournament"):
            raise


async def _release_lost_round(venue: Venue, before: Tournament, after: Tournament) -> None:
    """Unseals the tables of a round that is about to give way to one that another copy dealt."""
    round = len(before.rounds)
    if before.is_sealed and before.rounds[-1].id not in (each.id for each in after.rounds):
        ids = await venue.ids(before)
        for table, _ in before.latest_sittings:
            await venue.update(replace(before, ended=True), None, round, table, ids.get((round, table)))
