"""The calls on a group's tournaments, and who may make each."""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import fields
from functools import partial
from random import Random
from typing import Annotated, Literal

from cinquillo.game.picking import carried_over, fitted
from cinquillo.game.presets import PRESETS
from cinquillo.groups.group import Group
from cinquillo.groups.tournaments import copies, entrants, rounds, seating, views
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
from cinquillo.service.ports import Ports
from cinquillo.service.stored import group_key
from cinquillo.service.tournaments.documents import KIND, tournament_documents
from cinquillo.service.tournaments.open_tournament import OpenTournament
from cinquillo.service.tournaments.venues import Venue
from cinquillo.table import tokens

KEPT_OPEN = 1000
"""How many tournaments are kept in memory before the idle ones are dropped."""


class Tournaments:
    def __init__(self, ports: Ports, groups: Groups, on_screens: Venue, on_pads: Venue) -> None:
        self._ports, self._groups, self._documents = ports, groups, tournament_documents(ports)
        self._on_screens, self._on_pads = on_screens, on_pads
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
        return stamped(views.state(tournament, group, device, progress))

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
                await opened.edit(_edit_for(command, group, device, played_as))
        return await self.state(device, id)

    @call("deleteTournament", "DELETE tournaments/{id}", repeat="always")
    async def delete(self, device: str, id: str) -> None:
        """Deletes a tournament. Its matches stay among the group's results."""
        if tournament := await self._documents.peek(id):
            _check_organiser(tournament, await self._groups.get(tournament.group), device)
            await self._delete(tournament)

    # Groups call the methods below, and check permissions themselves.

    async def of_group(self, group: str) -> list[TournamentSummary]:
        """The group's tournaments, latest first."""
        return [views.summary(each) for each in reversed(await self._all_of(group))]

    async def export(self, group: str) -> AsyncIterator[KeptTournament]:
        for each in await self._all_of(group):
            if each.rounds_over:
                yield copies.exported(each)

    async def take(self, group: str, kept: KeptTournament) -> Literal["added", "updated", "known"]:
        """Adds another copy's tournament. It writes no result, and leaves one that the group has already."""
        copy = copies.from_export(kept, tokens.id_from(f"tournament/{group}/{kept.id}"), group)
        original = await self._documents.peek(kept.id)
        if (original and original.group == group) or await self._documents.peek(copy.id):
            return "known"
        await self._check_room(group)
        await self._documents.add(copy.id, copy)
        return "added"

    async def delete_of_group(self, group: str) -> None:
        """Delete a group's tournaments. Call this before deleting its pads, since catching up may create
        some."""
        for tournament in (await self._documents.find(group_key(group))).values():
            await self._delete(tournament)
        for damaged in await self._ports.store.documents.find(KIND, group_key(group)):
            await self._documents.put(damaged.id, None)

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

    async def _all_of(self, group_id: str) -> list[Tournament]:
        """A group's tournaments, each brought up to date, earliest first."""
        group, found = await self._groups.documents.peek(group_id), []
        for tournament in (await self._documents.find(group_key(group_id))).values():
            async with (opened := self._opened(tournament)).queue:
                found.append(await opened.catch_up(group))
        return sorted(found, key=lambda each: (each.made_ms, each.origin))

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
            for round, played in enumerate(tournament.rounds if not tournament.is_copy else (), 1):
                for table, _ in enumerate(played.sittings, 1):
                    await opened.venue.withdraw(tournament.table_id(round, table))
            await self._documents.put(tournament.id, None)
        self._open.pop(tournament.id, None)

    async def _load(self, id: str) -> tuple[OpenTournament, Group]:
        if not tokens.is_id(id):
            raise Refusal("no_such_tournament")
        tournament = await self._documents.get(id)
        if not (group := await self._groups.documents.peek(tournament.group)):
            raise Refusal("no_such_tournament")
        return self._opened(tournament), group

    def _opened(self, tournament: Tournament) -> OpenTournament:
        if tournament.id not in self._open:
            if len(self._open) >= KEPT_OPEN:
                self._open = {id: each for id, each in self._open.items() if each.queue.locked()}
            venue = self._on_pads if tournament.plan.medium == "pads" else self._on_screens
            opened = OpenTournament(self._ports, self._groups, self._documents, tournament, venue)
            self._open[tournament.id] = opened
        return self._open[tournament.id]

    async def _check_room(self, group: str) -> None:
        if len(await self._ports.store.documents.find(KIND, group_key(group))) >= asked.MAX_TOURNAMENTS:
            raise Refusal("too_many_tournaments", limit=asked.MAX_TOURNAMENTS)

    async def _code(self) -> str:
        while await self.find_code(code := tokens.new_code(self._ports.random, CODE_DIGITS)):
            continue
        return code


def _house(group: Group, game: str) -> dict[str, object]:
    return carried_over(group.game, game, group.house)


def _check_organiser(tournament: Tournament, group: Group, device: str) -> None:
    if not tournament.is_run_by(group, group.on_device(device)):
        raise Refusal("organiser_only")


def _edit_for(
    command: TournamentCommand, group: Group, device: str, played_as: list[str]
) -> Callable[[Tournament], Tournament]:
    def edit(was: Tournament) -> Tournament:
        if isinstance(command, asked.AboutRound):
            return rounds.end(was, command.round)
        if isinstance(command, asked.AboutTable):
            return rounds.leave_out(was, command.round, command.table)
        return entrants.apply(rounds.check_open(was), group, device, command, played_as)

    return edit
