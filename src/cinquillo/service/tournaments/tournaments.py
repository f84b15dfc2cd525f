"""The calls on a group's tournaments, and who may make each."""

from collections.abc import Callable
from dataclasses import fields
from functools import partial
from random import Random
from typing import Annotated

from cinquillo.game.picking import carried_over, fitted
from cinquillo.game.presets import PRESETS
from cinquillo.groups.group import Group
from cinquillo.groups.tournaments import entrants, rounds, seating, views
from cinquillo.groups.tournaments.tournament import Tournament
from cinquillo.protocol import tournaments as asked
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import ByType
from cinquillo.protocol.groups import GroupId
from cinquillo.protocol.tournaments import (
    NewTournament,
    Plan,
    TournamentCommand,
    TournamentOffer,
    TournamentState,
)
from cinquillo.service.calls import call
from cinquillo.service.feeds import Feed, RereadFeed, stamped
from cinquillo.service.groups.groups import Groups
from cinquillo.service.ports import Ports
from cinquillo.service.stored import group_key
from cinquillo.service.tournaments.documents import entrant_key
from cinquillo.service.tournaments.open_tournament import OpenTournament
from cinquillo.service.tournaments.store import TournamentStore
from cinquillo.table import tokens


class Tournaments:
    def __init__(self, ports: Ports, groups: Groups, store: TournamentStore) -> None:
        self._ports, self._groups, self._store, self._documents = ports, groups, store, store.documents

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
            await self._store.check_room(group.id)
            made = Tournament(
                id, id, group.id, plan, house, now_ms, now_ms, await self._store.new_code(), founder.id
            )
            await self._documents.add(id, made)
        return await self.state(device, id)

    async def watch(self, device: str, id: str) -> Feed:
        _, group = await self._store.load(id)
        return await RereadFeed.open(
            self._ports, group_key(group.id), device, partial(self.state, device, id)
        )

    @call("tournament", "GET tournaments/{id}", repeat="always", feed=watch)
    async def state(self, device: str, id: str) -> TournamentState:
        """Returns a tournament to anyone who has its id, since the id serves as the invitation."""
        opened, group = await self._store.load(id)
        async with opened.queue:
            tournament = await opened.catch_up(group)
            progress = await opened.progress(tournament)
        return stamped(views.state(tournament, group, device, progress, await opened.venue.ids(tournament)))

    @call("tournamentCommand", "POST tournaments/{id}/commands", "stored", repeat="by_caller", slow=True)
    async def command(
        self, device: str, id: str, command: Annotated[TournamentCommand, ByType()]
    ) -> TournamentState:
        """Carries out a command. One that is sent twice takes effect only once."""
        opened, group = await self._store.load(id)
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
            await self._store.delete(tournament)

    # Groups call the methods below, and check permissions themselves.

    async def hand_over(self, device: str, heir: str) -> None:
        for tournament in (await self._documents.find(entrant_key(device))).values():
            async with (opened := self._store.opened(tournament)).queue:
                await opened.edit(partial(entrants.hand_over, device=device, heir=heir))
                await opened.catch_up(await self._groups.documents.peek(tournament.group))

    async def shut_out(self, group_id: str, device: str) -> None:
        group = await self._groups.get(group_id)
        for tournament in await self._entered_on(device, group):
            async with (opened := self._store.opened(tournament)).queue:
                await opened.edit(partial(entrants.shut_out, group=group, device=device))
                await opened.catch_up(group)

    async def _played_as(self, device: str, group: Group) -> list[str]:
        found = (tournament.on_device(device) for tournament in await self._entered_on(device, group))
        return [entrant.member for entrant in found if entrant and entrant.member]

    async def _entered_on(self, device: str, group: Group) -> list[Tournament]:
        return [
            each
            for each in (await self._documents.find(entrant_key(device))).values()
            if each.group == group.id
        ]

    async def _deal(self, opened: OpenTournament, tournament: Tournament, number: int) -> None:
        if 0 < number == len(tournament.rounds):
            return
        rounds.check_next(tournament, number)
        # The operating system's generator is too slow for a search.
        random = Random(self._ports.random.getrandbits(256))
        round = await self._ports.analyst.aside(partial(seating.next_round, tournament, random))
        await opened.edit(partial(rounds.deal, number=number, round=round, now_ms=self._ports.now_ms()))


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
