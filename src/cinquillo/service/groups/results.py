"""A group's results, and a keeper's corrections."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from cinquillo.groups import commands
from cinquillo.groups.group import Group
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.protocol.fields import PAGE, Index, PageSize
from cinquillo.protocol.groups import CorrectResult, GroupId
from cinquillo.protocol.results import Finisher, GroupResult, Results, checked
from cinquillo.service.calls import call
from cinquillo.service.groups.groups import Groups
from cinquillo.service.ports import Ports
from cinquillo.service.stored import UNREADABLE, group_key, result_row


def read_results(texts: Iterable[str]) -> list[GroupResult]:
    """Parse stored results, skipping any that is damaged so that it does not hide the rest."""
    results = []
    for text in texts:
        with suppress(*UNREADABLE):
            stored = json.loads(text)
            results.append(GroupResult(**stored | {"seats": [Finisher(**seat) for seat in stored["seats"]]}))
    return results


def checked_seats(group: Group, seats: list[Finisher]) -> list[Finisher]:
    if any(seat.member and not group.find(seat.member) for seat in seats):
        raise Refusal("no_such_member")
    return checked(seats)


class GroupResults:
    def __init__(self, ports: Ports, groups: Groups) -> None:
        self._store, self._changes, self._groups = ports.store, ports.changes, groups

    @call("groupResults", "GET groups/{id}/results", repeat="always")
    async def latest(self, device: str, id: GroupId, skip: Index = 0, limit: PageSize = PAGE) -> Results:
        await self._groups.belonging(id, device)
        stop = max(0, (count := (await self._store.results.ledger(id)).entries) - skip)
        return Results(
            count, read_results(await self._store.results.numbered(id, max(0, stop - limit), stop))[::-1]
        )

    async def correct(self, device: str, id: str, asked: CorrectResult) -> None:
        group, me = await self._groups.belonging(id, device)
        commands.check_keeper(me)
        if not (texts := await self._store.results.by_id(id, [asked.result])):
            raise Refusal("not_found")
        if not (found := read_results(texts.values())):
            raise StoreError("entry_damaged")
        seats = checked_seats(group, asked.seats) if asked.seats else found[0].seats
        if (seats, asked.void) != (found[0].seats, found[0].void):
            corrected = replace(found[0], seats=seats, void=asked.void, corrected=True)
            await self._store.results.save([result_row(id, corrected)])
            self._changes.tell(group_key(id))
