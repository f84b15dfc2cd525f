"""The calls on a group's tournaments, and who may make each."""

import json
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import fields, replace
from functools import partial
from random import Random
from typing import Annotated, Literal

from cinquillo.game.picking import carried_over, fitted
from cinquillo.game.presets import PRESETS
from cinquillo.groups.group import FORMAT, Group
from cinquillo.groups.tournaments import copies, entrants, rounds, seating, views
from cinquillo.groups.tournaments.listings import Listed, listed, summaries
from cinquillo.groups.tournaments.tournament import CODE_DIGITS, Tournament
from cinquillo.protocol import tournaments as asked
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.protocol.fields import ByType, digits_in
from cinquillo.protocol.groups import GroupId
from cinquillo.protocol.tournaments import (
    KeptTournament,
    NewTournament,
    Plan,
    TournamentCommand,
    TournamentOffer,
    TournamentState,
    TournamentSummary,
)
from cinquillo.service.calls import call
from cinquillo.service.feeds import Feed, RereadFeed, stamped
from cinquillo.service.groups.groups import Groups
from cinquillo.service.groups.results import GroupResults
from cinquillo.service.locks import Locks
from cinquillo.service.ports import Ports
from cinquillo.service.stored import UNREADABLE, group_key, source_key
from cinquillo.service.tournaments.documents import tournament_documents, undeleted_key
from cinquillo.service.tournaments.open_tournament import OpenTournament
from cinquillo.service.tournaments.venues import Venue
from cinquillo.table import tokens

KEPT_OPEN = 1000
"""How many tournaments are kept in memory before the idle ones are dropped."""


class Tournaments:
    def __init__(
        self, ports: Ports, groups: Groups, results: GroupResults, on_screens: Venue, on_pads: Venue
    ) -> None:
        self._ports, self._groups, self._documents = ports, groups, tournament_documents(ports)
        self._on_screens, self._on_pads = on_screens, on_pads
        self._results, self._locks = results, Locks(ports.cluster.lock)
        self._open: dict[str, OpenTournament] = {}

    @call("tournamentOffer", "GET tournaments/offer", repeat="always")
    async def offer(self, device: str, group: GroupId) -> TournamentOffer:
        """Returns the choices that a member of this group has for a new tournament."""
        found, _ = await self._groups.belonging(group, device)
        sizes = {game: seating.table_sizes(game, _house(found, game)) for game in PRESETS}
        size = fitted(found.game, found.house).players
        return TournamentOffer(found.name, found.game, size, sizes, asked.MAX_ROUNDS, asked.MAX_HANDS)

    @call("createTournament", "POST tournaments", "tables", repeat="always")
    async def create(
        self, device: str, wanted: NewTournament, is_only_device: bool = False
    ) -> TournamentState:
        """Creates a tournament. Any member may, and becomes an organiser along with the group's keepers."""
        if is_only_device and wanted.medium != "pads":
            raise Refusal("device_needed")
        group, founder = await self._groups.belonging(wanted.group, device)
        id, now_ms = tokens.id_from(f"tournament/{device}/{wanted.once}"), self._ports.now_ms()
        if not await self._documents.peek(id):
            plan = Plan(**{each.name: getattr(wanted, each.name) for each in fields(Plan)})
            seating.check_plan(plan, house := _house(group, plan.game))
            await self._check_room(group.id)
            made = Tournament(id, id, group.id, plan, house, now_ms, now_ms, await self._code(), founder.id)
            await self._documents.add(id, made)
        return await self.state(device, id)

    async def find_code(self, typed: str) -> str | None:
        digits = digits_in(typed)
        found = await self._documents.find(f"code:{digits}") if len(digits) == CODE_DIGITS else {}
        return max(found, key=lambda id: found[id].made_ms, default=None)

    async def watch(self, device: str, id: str) -> Feed:
        _, group = await self._load(id)
        return await RereadFeed.open(
            self._ports, group_key(group.id), device, partial(self.state, device, id)
        )

    @call("tournament", "GET tournaments/{id}", repeat="always", feed=watch)
    async def state(self, device: str, id: str) -> TournamentState:
        """Returns a tournament to anyone who has its id, since the id serves as the invitation."""
        opened, group = await self._load(id)
        async with opened.queue:
            tournament = await opened.catch_up(group)
            progress = await opened.progress(tournament)
        return stamped(views.state(tournament, group, device, progress, await opened.venue.ids(tournament)))

    @call("tournamentCommand", "POST tournaments/{id}/commands", "stored", repeat="by_caller", slow=True)
    async def command(
        self, device: str, id: str, command: Annotated[TournamentCommand, ByType()]
    ) -> TournamentState:
        """Carries out a command. One that is sent twice takes effect only once."""
        opened, group = await self._load(id)
        async with opened.queue:
            tournament = await opened.catch_up(group)
            if command.type not in ("enter", "claim", "leave"):
                _check_organiser(tournament, group, device)
            if isinstance(command, asked.AboutRound) and command.type == "deal":
                await self._deal(opened, tournament, command.round)
            elif isinstance(command, asked.AboutTable) and command.type == "finish":
                if not rounds.in_play(tournament, command.round, command.table).is_over:
                    await opened.venue.finish(tournament.table_id(command.round, command.table))
            else:
                played_as = await self._played_as(device, group) if command.type == "enter" else []
                on_pads = await opened.progress(tournament) if tournament.plan.medium == "pads" else {}
                blank = [table for table, so_far in on_pads.items() if not so_far.hands_played]
                await opened.edit(_edit_for(command, group, device, played_as, blank))
        return await self.state(device, id)

    @call("deleteTournament", "DELETE tournaments/{id}", repeat="always")
    async def delete(self, device: str, id: str) -> None:
        """Deletes a tournament. Its matches stay among the group's results."""
        if (tournament := await self._documents.peek(id)) and not tournament.deleted:
            _check_organiser(tournament, await self._groups.get(tournament.group), device)
            await self._delete(tournament)

    # Groups call the methods below, and check permissions themselves.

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
                    found[at] = listed(await self._caught_up(await self._documents.get(each.id), group))
        return summaries(found, group)

    async def export(self, group_id: str) -> AsyncIterator[KeptTournament]:
        """Every tournament, the deleted ones too, or an older file would bring them back."""
        group = await self._groups.get(group_id)
        async for each in self._documents.each(group_key(group_id)):
            yield copies.exported(await self._caught_up(each, group))

    async def take(self, group_id: str, kept: KeptTournament) -> Literal["added", "updated", "known"]:
        """Merges another copy's version of a tournament."""
        group, id = await self._groups.get(group_id), tokens.id_from(f"tournament/{group_id}/{kept.id}")
        async with self._locks.hold(f"tournaments {group_id}"):
            original = await self._documents.peek(kept.id)
            is_ours = original and (original.group, original.origin) == (group_id, kept.id)
            if not (ours := original if is_ours else await self._documents.peek(id)):
                new = copies.from_export(kept, id, group_id, await self._code())
                if not new.deleted:
                    await self._check_room(group_id)
                await self._caught_up(await self._documents.add(id, new), group)
                return "known" if new.deleted else "added"
        if ours.deleted:
            return "known"
        if kept.deleted:
            await self._delete(ours)
            return "updated"
        async with (opened := self._opened(ours)).queue:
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
                each.id, partial(replace, code=each.code or await self._code(), stale=True)
            )

    async def delete_of_group(self, group: str) -> None:
        """Delete a group's tournaments. Call this before deleting its pads, since catching up may create
        some."""
        async for tournament in self._documents.each(group_key(group)):
            await self._delete(tournament)
        for id in await self._documents.ids(group_key(group)):
            await self._documents.put(id, None)

    async def hand_over(self, device: str, heir: str) -> None:
        for tournament in (await self._documents.find(f"device:{device}")).values():
            async with (opened := self._opened(tournament)).queue:
                await opened.edit(partial(entrants.hand_over, device=device, heir=heir))
                await opened.catch_up(await self._groups.documents.peek(tournament.group))

    async def shut_out(self, group_id: str, device: str) -> None:
        group = await self._groups.get(group_id)
        for tournament in await self._entered_on(device, group):
            async with (opened := self._opened(tournament)).queue:
                await opened.edit(partial(entrants.shut_out, group=group, device=device))
                await opened.catch_up(group)

    async def _played_as(self, device: str, group: Group) -> list[str]:
        found = (tournament.on_device(device) for tournament in await self._entered_on(device, group))
        return [entrant.member for entrant in found if entrant and entrant.member]

    async def _entered_on(self, device: str, group: Group) -> list[Tournament]:
        return [
            each
            for each in (await self._documents.find(f"device:{device}")).values()
            if each.group == group.id
        ]

    async def _caught_up(self, tournament: Tournament, group: Group) -> Tournament:
        if tournament.deleted:
            return tournament
        async with (opened := self._opened(tournament)).queue:
            return await opened.catch_up(group)

    async def _deal(self, opened: OpenTournament, tournament: Tournament, number: int) -> None:
        if 0 < number == len(tournament.rounds):
            return
        rounds.check_next(tournament, number)
        # The operating system's generator is too slow for a search.
        random = Random(self._ports.random.getrandbits(256))
        round = await self._ports.analyst.aside(partial(seating.next_round, tournament, random))
        await opened.edit(partial(rounds.deal, number=number, round=round, now_ms=self._ports.now_ms()))

    async def _delete(self, tournament: Tournament) -> None:
        async with (opened := self._opened(tournament)).queue:
            if tournament.plan.medium != "pads":  # End it first, or its tables would stay sealed.
                with suppress(StoreError):
                    await opened.catch_up(None)
                    await opened.edit(lambda was: rounds.end(was, len(was.rounds)))
                    await opened.catch_up(None)
            for id in (await opened.venue.ids(await self._documents.get(tournament.id))).values():
                await opened.venue.withdraw(id)
            await opened.edit(copies.deleted)
        self._open.pop(tournament.id, None)

    async def _load(self, id: str) -> tuple[OpenTournament, Group]:
        if not tokens.is_id(id):
            raise Refusal("no_such_tournament")
        tournament = await self._documents.get(id)
        if tournament.deleted or not (group := await self._groups.documents.peek(tournament.group)):
            raise Refusal("no_such_tournament")
        return self._opened(tournament), group if group.format >= FORMAT else await self._groups.get(group.id)

    def _opened(self, tournament: Tournament) -> OpenTournament:
        if tournament.id not in self._open:
            if len(self._open) >= KEPT_OPEN:
                self._open = {id: each for id, each in self._open.items() if each.queue.locked()}
            venue = self._on_pads if tournament.plan.medium == "pads" else self._on_screens
            opened = OpenTournament(
                self._ports, self._groups, self._results, self._documents, tournament, venue
            )
            self._open[tournament.id] = opened
        return self._open[tournament.id]

    async def _check_room(self, group: str) -> None:
        if len(await self._documents.ids(undeleted_key(group))) >= asked.MAX_TOURNAMENTS:
            raise Refusal("too_many_tournaments", limit=asked.MAX_TOURNAMENTS)

    async def _code(self) -> str:
        while await self.find_code(code := tokens.new_code(self._ports.random, CODE_DIGITS)):
            continue
        return code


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


def _house(group: Group, game: str) -> dict[str, object]:
    return carried_over(group.game, game, group.house)


def _check_organiser(tournament: Tournament, group: Group, device: str) -> None:
    if not tournament.is_run_by(group, group.on_device(device)):
        raise Refusal("organiser_only")


def _edit_for(
    command: TournamentCommand, group: Group, device: str, played_as: list[str], blank: list[int]
) -> Callable[[Tournament], Tournament]:
    def edit(was: Tournament) -> Tournament:
        if isinstance(command, asked.AboutRound):
            return rounds.end(was, command.round)
        if isinstance(command, asked.AboutTable):
            act = rounds.put_back if command.type == "put_back" else rounds.leave_out
            return act(was, command.round, command.table)
        return rounds.reseat(
            was, entrants.apply(rounds.check_open(was), group, device, command, played_as), blank
        )

    return edit
