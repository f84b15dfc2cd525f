"""Unfinished matches at a person's own tables, as entries.

A match is known by its `match_id`, and its copies are compared by the choices that people made in them.
A copy that has all of another's choices replaces it, whatever the computer has played since. Two in which
people chose differently are both kept, each at a table of its own. A table's id is only local.
"""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cinquillo.game.errors import GameError
from cinquillo.groups.entries import Kind, merge, unextended
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.kept import KeptTable, MatchInPlay
from cinquillo.protocol.pads import MAX_VERSIONS
from cinquillo.service.ports import Ports
from cinquillo.service.ports.person import ENDED
from cinquillo.service.ports.tables import TableRow
from cinquillo.service.stored import UNREADABLE
from cinquillo.service.sync.source import Outcome, Source, stamp_of
from cinquillo.service.tables import endings, rows
from cinquillo.service.tables.loaded import LoadedTables
from cinquillo.service.tables.tables import CODE_TRIES, Tables
from cinquillo.table import copies, tokens
from cinquillo.table.events import Change
from cinquillo.table.table import Table

MAX_TABLES = 1000
"""The most unfinished tables that a person takes from elsewhere."""
MAX_CACHED = 5000


def _stamp(copy: KeptTable) -> str:
    return stamp_of(replace(copy, id="", touched_ms=0))


def _extends(one: KeptTable, other: KeptTable) -> bool:
    return one.choices.startswith(other.choices)


def _rank(copy: KeptTable) -> tuple[int, int, int, str]:
    return len(copy.choices), len(copy.log), copy.edits, _stamp(copy)


VERSIONS: Kind[KeptTable] = Kind(lambda _: "", partial(unextended, extends=_extends, rank=_rank))


def _still_in_play(tables: Iterable[KeptTable], ended: Collection[str]) -> list[KeptTable]:
    return [
        copy for copy in merge(VERSIONS, tables) if not any(end.startswith(copy.choices) for end in ended)
    ]


class TableEntries(Source[MatchInPlay]):
    name, value_type = "table", MatchInPlay

    def __init__(self, ports: Ports, tables: Tables, loaded: LoadedTables) -> None:
        self._store, self._aside = ports.store, ports.analyst.aside
        self._tables, self._loaded = tables, loaded
        self._stamps: dict[tuple[str, int, int], str] = {}

    async def stamps(self, device: str) -> dict[str, str]:
        stamps = {}
        for id, found in (await self._rows(device)).items():
            if some := sorted(filter(None, [await self._stamp_of(row) for row in found])):
                stamps[id] = "".join(some)
        return stamps

    async def _stamp_of(self, row: TableRow) -> str | None:
        if len(self._stamps) >= MAX_CACHED:
            self._stamps.clear()
        key = (row.id, row.version, hash(row.seating))
        if key not in self._stamps and (copy := await self._copy(row.id)):
            self._stamps[key] = _stamp(copy)
        return self._stamps.get(key)

    async def read(self, device: str, ids: Collection[str]) -> dict[str, MatchInPlay]:
        found = await self._rows(device)
        matches = {id: await self._match(device, id, found.get(id, [])) for id in filter(tokens.is_id, ids)}
        return {id: match for id, match in matches.items() if match.tables or match.ended}

    async def doubled(self, device: str) -> list[str]:
        return [id for id, found in (await self._rows(device)).items() if len(found) > 1]

    async def merge(self, device: str, id: str, value: MatchInPlay) -> Outcome:
        if not tokens.is_id(id):
            raise Refusal("malformed", field="'key'")
        found = await self._rows(device)
        mine = await self._match(device, id, found.get(id, []))
        ended = endings.with_endings(mine.ended, value.ended)
        wanted = _still_in_play([*mine.tables, *value.tables], ended)
        if len(wanted) > MAX_VERSIONS or (wanted and not mine.tables and len(found) >= MAX_TABLES):
            raise Refusal("too_many_unfinished")
        spare, changed = [*mine.tables], False
        for copy in wanted:
            if old := max((each for each in spare if _extends(copy, each)), key=_rank, default=None):
                spare.remove(old)
            if not old or _stamp(old) != _stamp(copy):
                await (self._update(device, id, old, copy) if old else self._add(device, id, copy))
                changed = True
        if ended != mine.ended:
            await self._store.progress.edit(device, ENDED, id, lambda was: endings.with_endings(was, ended))
        for old in spare:
            if opened := await self._loaded.peek(old.id):
                await opened.arrange(partial(_unless_changed, old, copies.retired))
        return "known" if not (changed or spare) else "updated" if mine.tables else "added"

    async def restore(self, device: str, id: str, value: MatchInPlay) -> Outcome:
        """A match that was given up comes back, with one more mark to take it beyond that ending."""
        mine = (await self.read(device, [id])).get(id)
        if mine and not mine.tables and not _still_in_play(value.tables, mine.ended):
            finished = await self._store.history.matches(
                device, [endings.past_id(id, end) for end in mine.ended]
            )
            mark = "" if finished else stamp_of(mine.ended)
            value = replace(
                value, tables=[replace(each, choices=each.choices + mark) for each in value.tables]
            )
        return await self.merge(device, id, value)

    async def _add(self, device: str, origin: str, copy: KeptTable) -> None:
        table, events = await self._aside(partial(_from_copy, copy, origin, device))
        # A finished table, another copy of this match or someone else's table may have the id.
        for number in range(1, 1 + CODE_TRIES * MAX_VERSIONS):
            if await self._tables.store_new(Change(table, events)):
                return
            if any(
                _extends(each, copy)
                for each in await self._copies((await self._rows(device)).get(origin, []))
            ):
                return  # Another tab has just stored it.
            table = replace(table, id=tokens.id_from(f"{device}/{origin}/{copy.choices}/{number}"))
        raise Refusal("server_full")

    async def _update(self, device: str, origin: str, old: KeptTable, copy: KeptTable) -> None:
        had = len(old.log) if copy.log[: len(old.log)] == old.log else 0
        if not (opened := await self._loaded.peek(old.id)):
            await self._tables.dismiss(old.id, device)
            return
        if _is_as_copied(before := opened.table, old):
            change = await self._aside(partial(_from_copy, copy, origin, device, before, had))
            await opened.arrange(partial(_unless_changed, old, lambda _: change))

    async def _rows(self, device: str) -> dict[str, list[TableRow]]:
        """The person's own tables that have a match in play, by `match_id`."""
        found: dict[str, list[TableRow]] = {}
        for row in await self._store.tables.resumable(device, 2 * MAX_TABLES):
            with suppress(*UNREADABLE):
                table = rows.seated_table(row)
                if table.is_own and table.people and rows.is_playing(row):
                    found.setdefault(table.match_id, []).append(row)
        return found

    async def _match(self, device: str, id: str, found: list[TableRow]) -> MatchInPlay:
        ended = endings.with_endings(await self._store.progress.get(device, ENDED, id), [])
        return MatchInPlay(await self._copies(found), ended)

    async def _copies(self, found: list[TableRow]) -> list[KeptTable]:
        return [copy for row in found if (copy := await self._copy(row.id))]

    async def _copy(self, id: str) -> KeptTable | None:
        with suppress(*UNREADABLE):
            if (found := await self._store.tables.load(id)) and found[0].resumable:
                return copies.copy_of(rows.seated_table(found[0]), found[1], found[0].touched_ms)
        return None


def _from_copy(copy: KeptTable, origin: str, device: str, old: Table | None = None, had: int = 0) -> Change:
    try:
        return copies.from_copy(copy, origin, device, old, had)
    except GameError:
        raise
    except UNREADABLE as error:
        raise Refusal("malformed", field="'log'") from error


def _is_as_copied(table: Table, copy: KeptTable) -> bool:
    length = table.step - table.first_step + 1
    return (table.choices, length, table.edits) == (copy.choices, len(copy.log), copy.edits)


def _unless_changed(old: KeptTable, change: Callable[[Table], Change], table: Table) -> Change:
    """If the table has been played on since it was read, it is left for the next exchange."""
    return change(table) if _is_as_copied(table, old) else Change(table)
