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
from cinquillo.service.news.catching_up import CatchUp
from cinquillo.service.news.home import News
from cinquillo.service.notifications.delivery import Delivery
from cinquillo.service.notifications.outbox import Outbox
from cinquillo.service.notifications.subscriptions import Subscriptions
from cinquillo.service.pads.lists import PadLists
from cinquillo.service.pads.pads import Pads
from cinquillo.service.pads.store import PadStore
from cinquillo.service.person.after_restore import AfterRestore
from cinquillo.service.person.arriving import Arriving
from cinquillo.service.person.computer import Computer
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
        self._store = store
        # Each step uses parts that the earlier ones made.
        self._add_play(ports)
        self._add_tournaments(ports)
        self._add_profile(ports, pusher)
        self.holdings = Holdings(ports, self._sources(ports, is_app))
        self._add_learning(ports)
        self._add_devices(ports)
        self._add_group_pages(ports)
        self._owners = {member: part for part in (self, *vars(self).values()) for member in _methods(part)}

    def _add_play(self, ports: Ports) -> None:
        self.groups = groups = Groups(ports)
        self.group_results = GroupResults(ports, groups)
        self.standings = GroupStandings(ports, groups)
        self.league = League(ports, groups)
        groups.documents.after_edit = self.league.records.follow_members
        self.pad_store = PadStore(ports, self.group_results)
        self.pads = Pads(ports, groups, self.group_results, self.pad_store)
        self.pad_lists = PadLists(ports, groups, self.group_results)
        self.loaded_tables = LoadedTables(ports)
        self.tables = Tables(ports, self.loaded_tables, groups)
        self.room = Room(ports, self.tables, self.loaded_tables)
        self.news = News(ports, groups, self.loaded_tables)
        self.catch_up = CatchUp(ports, self.loaded_tables)

    def _add_tournaments(self, ports: Ports) -> None:
        groups, results = self.groups, self.group_results
        on_screens = OnScreens(self.tables, self.loaded_tables, results, ports.random)
        on_pads = OnPads(self.pads, self.pad_store)
        self.tournament_store = store = TournamentStore(ports, groups, results, on_screens, on_pads)
        self.tournaments = Tournaments(ports, groups, store)
        self.group_tournaments = GroupTournaments(ports, groups, results, store)
        results.dependants.append(self.group_tournaments.mark_stale)
        self.codes = Codes(self.tables, store)

    def _add_profile(self, ports: Ports, pusher: Pusher | None) -> None:
        self.people = People(ports, self.tables)
        self.profile = Profile(ports, self.groups, self.people)
        self.subscriptions = Subscriptions(ports, self.people, pusher)
        self.people.on_sign_out.append(self.subscriptions.end)
        if pusher:
            self.delivery = Delivery(ports, self.people, self.subscriptions, pusher)

    def _sources(self, ports: Ports, is_app: bool) -> list[Source[Any]]:
        """A first try arrives before its table is closed, and the past matches, being many, come last."""
        groups, pads = self.groups, self.pad_store
        of_groups: list[Source[Any]]
        if is_app:
            mirrored = MirroredPads(ports, groups, pads)
            of_groups = [MirroredGroups(groups, mirrored), mirrored]
        else:
            of_groups = [
                GroupEntries(ports, groups),
                GroupPadEntries(ports, groups, self.group_results, pads),
            ]
        return [
            SettingEntries(ports),
            FirstTries(ports, self.tables),
            PuzzleTries(ports),
            Mistakes(ports),
            DuelEntries(ports),
            WonStops(ports),
            TableEntries(ports, self.tables, self.loaded_tables),
            PadEntries(pads),
            *of_groups,
            MatchEntries(ports),
        ]

    def _add_learning(self, ports: Ports) -> None:
        self.history = History(ports, self.loaded_tables, self.holdings)
        self.exports = Exports(ports, self.holdings)
        self.daily = Daily(ports)
        self.puzzles = Puzzles(ports)
        self.coaching = Coaching(ports, self.tables, self.profile, self.puzzles)
        self.studies = Studies(ports, self.history, self.coaching, self.puzzles)
        self.challenges = Challenges(ports, self.tables, self.holdings)
        self.achievements = PastAchievements(ports)
        self.journey = Journey(ports, self.tables, self.achievements)

    def _add_devices(self, ports: Ports) -> None:
        groups, people = self.groups, self.people
        self.sync = Sync(ports, people, self.holdings)
        self.passes = Passes(ports)
        self.passkeys = Passkeys(ports, people, self.passes)
        self.computer = Computer(ports, people)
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
        self.joining = joining = Joining(ports, groups, people, [each.hand_over for each in owners])
        self.arriving = Arriving(ports, people, joining, self.passes, self.passkeys)
        ways_in = (self.passes, self.passkeys, self.computer)
        self.devices = Devices(ports, groups, people, joining, self.arriving, *ways_in)
        traces = Traces(ports, groups, self.loaded_tables, self.tournaments, self.tournament_store)
        self.erasing = Erasing(ports, groups, people, joining, *ways_in, traces, self.sync)
        self._after_restore = AfterRestore(ports, people, self.erasing)
        self.sync.repeat_departure = self._after_restore.repeat

    def _add_group_pages(self, ports: Ports) -> None:
        groups, results, tournaments = self.groups, self.group_results, self.group_tournaments
        self.door = Door(ports, groups, self.people, self.joining, self.arriving)
        self.membership = Membership(
            ports, groups, self.door, self.arriving, self.pad_lists, tournaments, results
        )
        self.group_copies = GroupCopies(ports, groups, results, self.pad_store, tournaments, self.league)
        self.groups_from_tables = GroupsFromTables(
            ports, groups, self.membership, self.joining, self.loaded_tables
        )
        groups.upgrades += [self.pad_store.upgrade, tournaments.upgrade]
        groups.shut_outs += [
            self.tournaments.shut_out,
            partial(shut_out_of_tables, ports, self.loaded_tables),
        ]
        # Tournaments go before pads, since ending one may hand some out.
        owners = (tournaments, self.pad_store, self.standings, self.league.records, results)
        groups.belongings += [each.delete_of_group for each in owners]

    def owner_of(self, call: Call) -> tuple[object, ...]:
        """The object whose method handles the call, as a tuple of arguments. A plain function has none."""
        return (self._owners[call.handler],) if "self" in call.signature.parameters else ()

    async def tidy_people(self) -> None:
        """Finishes joins and deletions, and drops lapsed secrets. Call it at start-up and every minute."""
        await self.joining.finish_all()
        await self._after_restore.repeat_all()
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
