"""The page's backend interface, as calls to the service. These are what routes are to a server."""

from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial

from cinquillo.coach.findings import Theme
from cinquillo.device.messages import read, read_each, read_or_refusal
from cinquillo.protocol.commands import Command
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.protocol.fields import Text
from cinquillo.protocol.groups import AtDoor, GroupBatch, GroupCommand, GroupImport, NewGroup
from cinquillo.protocol.pads import NewPad, PadChange
from cinquillo.protocol.requests import (
    Achieved,
    Named,
    NewTable,
    PastMatch,
    RulesQuestion,
    SavedRules,
    Settings,
)
from cinquillo.protocol.tournaments import NewTournament, TournamentCommand
from cinquillo.service import Service, questions, rule_links

DEVICE = "device"


def operations(service: Service) -> dict[str, Callable[..., Awaitable[object] | object]]:
    tables, coaching, history = service.tables, service.coaching, service.history
    membership, copies = service.membership, service.group_copies

    async def despite_other_tabs(change: Callable[[], Awaitable[object]]) -> object:
        try:
            return await change()
        except StoreError as error:
            if error.code != "conflict":
                raise
        return await change()  # on the table as another tab left it

    async def table(id: str) -> object:
        watcher = await tables.watch(id, DEVICE)
        watcher.close()
        return watcher.state()

    async def create_tournament(sent: object) -> object:
        if (wanted := read(NewTournament, sent)).medium != "pads":
            raise Refusal("device_needed")
        return await service.tournaments.create(DEVICE, wanted)

    async def find_table(code: str) -> object:
        raise Refusal("no_such_code")

    async def whole(parts: AsyncIterator[str]) -> str:
        return "".join([part async for part in parts])

    return {
        "me": lambda: service.profile.me(DEVICE),
        "changeSettings": lambda changes: service.profile.change(DEVICE, read(Settings, changes), changes),
        "saveRules": lambda rules: service.profile.save_rules(DEVICE, read(SavedRules, rules)),
        "forgetRules": lambda name: service.profile.forget_rules(DEVICE, read(Named, {"name": name}).name),
        "dismissTable": lambda id: despite_other_tabs(lambda: tables.dismiss(id, DEVICE)),
        "explainRules": lambda chosen, lang: questions.explain_rules(
            RulesQuestion(game=chosen["game"], house=chosen["house"], lang=lang, was=chosen.get("was"))
        ),
        "linkToRules": lambda rules: {"id": rule_links.write_link(read(SavedRules, rules))},
        "openRules": rule_links.read_link,
        "qrCode": questions.qr_code,
        "openTable": lambda wanted: tables.open(DEVICE, read(NewTable, wanted)),
        "findTable": find_table,
        "table": table,
        "command": lambda id, sent: despite_other_tabs(
            lambda: tables.command(id, DEVICE, read(Command, sent))
        ),
        "changedElsewhere": service.loaded_tables.reload,
        "hint": lambda id: coaching.hint(id, DEVICE),
        "clues": lambda id: coaching.clues(id, DEVICE),
        "record": lambda id: coaching.record(id, DEVICE),
        "challenge": lambda id: tables.challenge(id, DEVICE),
        "calendar": lambda: service.daily.calendar(DEVICE),
        "compareDay": lambda day: service.daily.compare(DEVICE, day),
        "replay": coaching.replay,
        "review": lambda record, at: coaching.review(
            record, at["round"], at["seat"], at["level"], DEVICE if at.get("mine") else None
        ),
        "retry": lambda record, at: coaching.retry(
            DEVICE, record, at["round"], at["seat"], at["ply"], at["level"] or NewTable.level, at["pace"]
        ),
        "tournamentOffer": partial(service.tournaments.offer, DEVICE),
        "createTournament": create_tournament,
        "tournament": partial(service.tournaments.state, DEVICE),
        "tournamentCommand": lambda id, sent: service.tournaments.command(
            DEVICE, id, read(TournamentCommand, sent)
        ),
        "deleteTournament": partial(service.tournaments.delete, DEVICE),
        "nextPuzzle": lambda theme: service.puzzles.next(DEVICE, read(Theme | None, theme, "theme")),
        "tryPuzzle": lambda id, move: service.puzzles.attempt(DEVICE, id, read(Text, move, "move")),
        "foundGroup": lambda wanted: membership.found(DEVICE, read(NewGroup, wanted)),
        "group": partial(membership.state, DEVICE),
        "groupCommand": lambda id, sent: membership.command(DEVICE, id, read(GroupCommand, sent)),
        "groupDoor": lambda id, asked: service.door.approach(DEVICE, id, read(AtDoor, asked)),
        "deleteGroup": partial(membership.delete, DEVICE),
        "standings": partial(service.standings.read, DEVICE),
        "groupResults": partial(service.group_results.latest, DEVICE),
        "exportGroup": lambda id, format: whole(
            (copies.spreadsheet if format == "csv" else copies.export)(DEVICE, id)
        ),
        "importGroup": lambda asked: copies.begin(DEVICE, read(GroupImport, asked)),
        "importPart": lambda id, batch: copies.add(DEVICE, id, read(GroupBatch, batch), read_or_refusal),
        "pads": partial(service.pads.of_device, DEVICE),
        "openPad": lambda wanted: service.pads.open(DEVICE, read(NewPad, wanted)),
        "pad": partial(service.pads.state, DEVICE),
        "changePad": lambda id, asked: service.pads.change(DEVICE, id, read(PadChange, asked)),
        "rematchPad": partial(service.pads.rematch, DEVICE),
        "deletePad": partial(service.pads.delete, DEVICE),
        "history": partial(history.overview, DEVICE),
        "skill": lambda: service.studies.skill(DEVICE),
        "pastMatch": lambda id: history.one(DEVICE, id),
        "accuracy": lambda id: service.studies.study(DEVICE, id),
        "deleteMatch": lambda id: history.delete(DEVICE, id),
        "deleteHistory": lambda: history.delete(DEVICE),
        "exportHistory": lambda: whole(history.export(DEVICE)),
        "importMatches": lambda matches: history.add_all(DEVICE, read_each(PastMatch, matches)),
        "importProgress": lambda some: service.progress.add_all(DEVICE, read_each(Achieved, some)),
    }
