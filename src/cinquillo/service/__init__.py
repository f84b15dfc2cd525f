"""Everything that a player can ask for. The server and the terminal only translate to and from it."""

from functools import partial
from random import Random, SystemRandom
from typing import Any

from cinquillo.protocol.replies import Health
from cinquillo.service.calls import CALLS, Call, call
from cinquillo.service.changes import Changes
from cinquillo.service.groups.copies import GroupCopies
from cinquillo.service.groups.door import Door
from cinquillo.service.groups.from_table import GroupsFromTables
from cinquillo.service.groups.groups import Groups
from cinquillo.service.groups.league import League
from cinquillo.service.groups.membership import Membership
from cinquillo.service.groups.results import GroupResults
from cinquillo.service.groups.standings import GroupStandings
from cinquillo.service.groups.tables import shut_out_of_tables
from cinquillo.service.learning.achievements import PastAchievements
from cinquillo.service.learning.challenges import Challenges
from cinquillo.service.learning.coaching import Coaching
from cinquillo.service.learning.daily import Daily
from cinquillo.service.learning.journey import Journey
from cinquillo.service.learning.puzzles import Puzzles
from cinquillo.service.learning.studies import Studies
from cinquillo.service.lone_server import LoneServer
from cinquillo.service.news.home import News
from cinquillo.service.notifications.delivery import Delivery
from cinquillo.service.notifications.outbox import Outbox
from cinquillo.service.notifications.subscriptions import Subscriptions
from cinquillo.service.pads.lists import PadLists
from cinquillo.service.pads.pads import Pads
from cinquillo.service.pads.store import PadStore
from cinquillo.service.person.arriving import Arriving
from cinquillo.service.person.computer import Computer
from cinquillo.service.person.departures import Departures
from cinquillo.service.person.devices import Devices
from cinquillo.service.person.erasing import Erasing
from cinquillo.service.person.exports import Exports
from cinquillo.service.person.history import History
from cinquillo.service.person.joining import Joining
from cinquillo.service.person.passes import Passes
from cinquillo.service.person.passkeys import Passkeys
from cinquillo.service.person.people import People
from cinquillo.service.person.profile import Profile
from cinquillo.service.person.traces import Traces
from cinquillo.service.ports import Ports
from cinquillo.service.ports.analyst import Analyst
from cinquillo.service.ports.clock import Clock
from cinquillo.service.ports.cluster import Cluster
from cinquillo.service.ports.notifier import NoNotifier, Notifier
from cinquillo.service.ports.pusher import Pusher
from cinquillo.service.ports.store import Store
from cinquillo.service.room.room import Room
from cinquillo.service.rules import links, questions
from cinquillo.service.sharing import qr, switches
from cinquillo.service.sharing.codes import Codes
from cinquillo.service.sync.exchange import Sync
from cinquillo.service.sync.group_pads import GroupPadEntries
from cinquillo.service.sync.groups import GroupEntries, MirroredGroups
from cinquillo.service.sync.holdings import Holdings
from cinquillo.service.sync.matches import MatchEntries
from cinquillo.service.sync.mirrored_pads import MirroredPads
from cinquillo.service.sync.pads import PadEntries
from cinquillo.service.sync.progress import DuelEntries, FirstTries, Mistakes, PuzzleTries, WonStops
from cinquillo.service.sync.settings import SettingEntries
from cinquillo.service.sync.source import Source
from cinquillo.service.sync.tables import TableEntries
from cinquillo.service.tables.loaded import LoadedTables
from cinquillo.service.tables.tables import Tables
from cinquillo.service.tournaments.of_groups import GroupTournaments
from cinquillo.service.tournaments.store import TournamentStore
from cinquillo.service.tournaments.tournaments import Tournaments
from cinquillo.service.tournaments.venues import OnPads, OnScreens
from cinquillo.table.presence import Timing

# The modules are listed because importing them declares their calls, which are plain functions.
__all__ = ["CALLS", "Service", "links", "qr", "questions", "switches"]


class Service:
    def __init__(
        self,
        store: Store,
        analyst: Analyst,
        clock: Clock,
        timing: Timing | None = None,
        random: Random | None = None,
        cluster: Cluster | None = None,
        *,
        is_app: bool = False,
        pusher: Pusher | None = None,
        notifier: Notifier | None = None,
    ) -> None:
        """Without a `pusher` nobody is notified. A test may give a `notifier` to see what would be sent."""
        cluster = cluster or LoneServer()
        self.changes = changes = Changes(cluster.announce)
        timing, random = timing or Timing(), random or SystemRandom()
        self.outbox = Outbox(clock, lambda devices, edit: self.delivery.edit_all_of(devices, edit))
        notifier = notifier or (self.outbox if pusher else NoNotifier())
        ports = Ports(store, analyst, clock, timing, random, changes, cluster, notifier)
        self.groups = Groups(ports)
        self.league = League(ports, self.groups)
        self.groups.documents.after_edit = self.league.records.follow_members
        self.groups.belongings.append(self.league.records.delete_of_group)
        self.group_results = GroupResults(ports, self.groups)
        pad_store = PadStore(ports, self.group_results)
        self.pads = Pads(ports, self.groups, self.group_results, pad_store)
        self.pad_lists = PadLists(ports, self.groups, self.group_results)
        self.groups.upgrades.append(pad_store.upgrade)
        self.loaded_tables = LoadedTables(ports)
        self.tables = Tables(ports, self.loaded_tables, self.groups)
        self.tournament_store = TournamentStore(
            ports,
            self.groups,
            self.group_results,
            OnScreens(self.tables, self.loaded_tables, self.group_results, ports.random),
            OnPads(self.pads, pad_store),
        )
        self.tournaments = Tournaments(ports, self.groups, self.tournament_store)
        self.group_tournaments = GroupTournaments(
            ports, self.groups, self.group_results, self.tournament_store
        )
        self.groups.upgrades.append(self.group_tournaments.upgrade)
        self.group_results.dependants.append(self.group_tournaments.mark_stale)
        self.codes = Codes(self.tables, self.tournament_store)
        self.news = News(ports, self.groups, self.loaded_tables)
        self.room = Room(ports, self.tables, self.loaded_tables)
        self.daily = Daily(ports)
        self.people = People(ports, self.tables)
        self.subscriptions = Subscriptions(ports, self.people, pusher)
        self.people.on_sign_out.append(self.subscriptions.end)
        if pusher:
            self.delivery = Delivery(ports, self.people, self.subscriptions, pusher)
        self.profile = Profile(ports, self.groups, self.people)
        self.puzzles = Puzzles(ports)
        self.coaching = Coaching(ports, self.tables, self.profile, self.puzzles)
        # A first try arrives before its table is closed, and the past matches, being many, come last.
        sources: list[Source[Any]] = [
            SettingEntries(ports),
            FirstTries(ports, self.tables),
            PuzzleTries(ports),
            Mistakes(ports),
            DuelEntries(ports),
            WonStops(ports),
        ]
        sources += [
            TableEntries(ports, self.tables, self.loaded_tables),
            PadEntries(pad_store),
        ]
        if is_app:
            mirrored = MirroredPads(ports, self.groups, pad_store)
            sources += [MirroredGroups(self.groups, mirrored), mirrored]
        else:
            group_pads = GroupPadEntries(ports, self.groups, self.group_results, pad_store)
            sources += [GroupEntries(ports, self.groups), group_pads]
        sources.append(MatchEntries(ports))
        self.holdings = Holdings(ports, sources)
        self.sync = Sync(ports, self.people, self.holdings)
        self.challenges = Challenges(ports, self.tables, self.holdings)
        self.exports = Exports(ports, self.holdings)
        self.achievements = PastAchievements(ports)
        self.journey = Journey(ports, self.tables, self.achievements)
        self.history = History(ports, self.loaded_tables, self.holdings)
        self.studies = Studies(ports, self.history, self.coaching, self.puzzles)
        self.passes = Passes(ports)
        self.passkeys = Passkeys(ports, self.people, self.passes)
        self.computer = Computer(ports, self.people)
        # When two devices are joined, these hand over their data in this order. The history goes after the
        # tables, since a table that ends in the meantime adds a match to it.
        owners = (
            self.tables,
            self.room,
            self.tournaments,
            self.pads,
            self.profile,
            self.holdings,
            self.league.records,
            self.passes,
            self.passkeys,
        )
        self.joining = Joining(ports, self.groups, self.people, [each.hand_over for each in owners])
        self.arriving = Arriving(ports, self.people, self.joining, self.passes, self.passkeys)
        shut_outs = (self.tournaments.shut_out, partial(shut_out_of_tables, ports, self.loaded_tables))
        self.door = Door(ports, self.groups, self.people, self.joining, self.arriving, shut_outs)
        self.standings = GroupStandings(ports, self.groups)
        self.group_copies = GroupCopies(
            ports, self.groups, self.group_results, pad_store, self.group_tournaments, self.league
        )
        self.membership = Membership(
            ports,
            self.groups,
            self.door,
            self.arriving,
            pad_store,
            self.pad_lists,
            self.group_tournaments,
            self.group_results,
            self.standings,
        )
        self.groups_from_tables = GroupsFromTables(
            ports, self.groups, self.membership, self.joining, self.loaded_tables
        )
        ways_in = (self.passes, self.passkeys, self.computer)
        self.devices = Devices(
            ports, self.groups, self.door, self.people, self.joining, self.arriving, *ways_in
        )
        traces = Traces(
            ports,
            self.groups,
            self.door,
            self.membership,
            self.loaded_tables,
            self.tournaments,
            self.tournament_store,
        )
        self.erasing = Erasing(ports, self.groups, self.people, self.joining, *ways_in, traces, self.sync)
        self._departures = Departures(ports, self.people, self.erasing)
        self.sync.repeat_departure = self._departures.repeat
        self._store = store
        self._owners = {member: part for part in (self, *vars(self).values()) for member in _methods(part)}

    def owner_of(self, call: Call) -> tuple[object, ...]:
        """The object whose method handles the call, as a tuple of arguments. A plain function has none."""
        return (self._owners[call.handler],) if "self" in call.signature.parameters else ()

    async def tidy_people(self) -> None:
        """Finishes joins and deletions, and drops lapsed secrets. Call it at start-up and every minute."""
        await self.joining.finish_all()
        await self._departures.repeat_all()
        await self.erasing.finish_all()
        await self.passes.tidy()
        await self.passkeys.tidy()
        await self.room.tidy()

    @call("health", "GET health", repeat="by_caller", on_device=False)
    async def check(self) -> Health:
        """Refuses while a move could not be stored."""
        await self._store.check()
        return Health("cinquillo", "ok")


def _methods(part: object) -> list[object]:
    return [member for member in vars(type(part)).values() if callable(member)]
