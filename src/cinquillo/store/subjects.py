"""Each subject's queries, as the service calls them: awaited, and with no connection to pass."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from sqlalchemy import Connection

from cinquillo.service.ports.tables import Write
from cinquillo.store import challenges, documents, erasure, history, progress, results, room, settings, tables

P = ParamSpec("P")
T = TypeVar("T")


class Transacted(Protocol):
    """Makes a query into a call that runs in a transaction of its own, on the store's thread."""

    def __call__(
        self, query: Callable[Concatenate[Connection, P], T]
    ) -> Callable[P, Coroutine[Any, Any, T]]: ...


class SqlTables:
    def __init__(self, transacted: Transacted, save: Callable[[Write], Awaitable[None]]) -> None:
        self._save = save
        self.load = transacted(tables.load)
        self.find_code = transacted(tables.find_code)
        self.resumable = transacted(tables.resumable)
        self.on_group_page = transacted(tables.on_group_page)
        self.moving_alone = transacted(tables.moving_alone)
        self.touched_last = transacted(tables.touched_last)
        self.of_group_among = transacted(tables.of_group_among)
        self.delete_abandoned = transacted(tables.delete_abandoned)

    async def save(self, write: Write) -> None:
        await self._save(write)


class SqlChallenges:
    def __init__(self, transacted: Transacted) -> None:
        self.add = transacted(challenges.add)
        self.get = transacted(challenges.get)


class SqlSettings:
    def __init__(self, transacted: Transacted) -> None:
        self.get = transacted(settings.get)
        self.edit = transacted(settings.edit)


class SqlHistory:
    def __init__(self, transacted: Transacted) -> None:
        self.wins = transacted(history.wins)
        self.latest = transacted(history.latest)
        self.ids = transacted(history.ids)
        self.matches = transacted(history.matches)
        self.outlines = transacted(history.outlines)
        self.replace = transacted(history.replace)
        self.losses = transacted(history.losses)
        self.add = transacted(history.add)
        self.set_study = transacted(history.set_study)
        self.delete = transacted(history.delete)
        self.hand_over = transacted(history.hand_over)


class SqlProgress:
    def __init__(self, transacted: Transacted) -> None:
        self.of_kind = transacted(progress.of_kind)
        self.get = transacted(progress.get)
        self.edit = transacted(progress.edit)
        self.edit_all = transacted(progress.edit_all)


class SqlDocuments:
    def __init__(self, transacted: Transacted) -> None:
        self.get = transacted(documents.get)
        self.find = transacted(documents.find)
        self.ids = transacted(documents.ids)
        self.ids_by_key = transacted(documents.ids_by_key)
        self.listed = transacted(documents.listed)
        self.save = transacted(documents.save)


class SqlErasure:
    def __init__(self, transacted: Transacted) -> None:
        self.search = transacted(erasure.search)
        self.delete_tables = transacted(tables.delete)
        self.delete_challenges = transacted(erasure.delete_challenges)
        self.delete_person = transacted(erasure.delete_person)


class SqlRoom:
    def __init__(self, transacted: Transacted) -> None:
        self.of_devices = transacted(room.of_devices)
        self.groups_of = transacted(room.groups_of)
        self.edit = transacted(room.edit)
        self.in_places = transacted(room.in_places)
        self.head_count = transacted(room.head_count)
        self.best = transacted(room.best)


class SqlResults:
    def __init__(self, transacted: Transacted) -> None:
        self.save = transacted(results.save)
        self.ledger = transacted(results.ledger)
        self.numbered = transacted(results.numbered)
        self.latest = transacted(results.latest)
        self.by_id = transacted(results.by_id)
        self.delete_some = transacted(results.delete_some)
