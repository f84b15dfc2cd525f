"""Keeps a table the same on all the servers that have it open.

Any server may write, and the table's version decides between two that try at once. Whatever a page can see
is stored first, presence included, so every server shows the same states in the same order. Only the servers
that have a visitor at the table are notified of a write.
"""

from contextlib import suppress
from dataclasses import replace

from cinquillo.game.errors import GameError
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.service.cluster.peers import Peers, TableUpdate
from cinquillo.service.cluster.probes import Probes
from cinquillo.service.cluster.shared_state import SharedState, read_state, write_state
from cinquillo.service.ports import Ports
from cinquillo.service.ports.cluster import MakeChange, Schedule
from cinquillo.service.ports.tables import Sharing, Write
from cinquillo.service.tables import rows
from cinquillo.service.tables.open_table import OpenTable
from cinquillo.table.events import Acted, Change
from cinquillo.table.kinds import MATCH
from cinquillo.table.log import replayed
from cinquillo.table.player import Player
from cinquillo.table.presence import Presence
from cinquillo.table.table import Table
from cinquillo.table.timers import Due, moves_alone

MOST_TRIES = 30
"""How many times a change is tried while other servers keep writing first."""


class SharedReplica:
    def __init__(self, ports: Ports, peers: Peers, opened: OpenTable) -> None:
        self._clock, self._timing = ports.clock, ports.timing
        self._peers, self._me = peers, peers.name
        self._opened, self._stored = opened, opened.stored
        self._state, self._probes = SharedState(), Probes()
        self._is_reporting = False
        self._due: Due | None = None
        """What is due by this server's clock. It is timed only once the shared state says the same."""
        self._timed_from: tuple[str | None, float] | None = None
        """The shared state's `leader` and `due_since` when the timer was last set."""

    @property
    def is_open(self) -> bool:
        return not self._opened.closed

    # Following what the other servers write.

    async def refresh(self) -> None:
        async with self._opened.lock:
            await self._catch_up()
        if self._me not in self._peers.alive:  # this server lost touch meanwhile, and its name is dead
            self._opened.close()
            raise StoreError("database_unavailable")

    async def receive(self, update: TableUpdate) -> None:
        """Takes another server's notice of a write. After a deal or a missed notice, it reads the store."""
        async with self._opened.lock:
            if self._opened.closed or update.version <= self._stored.version:
                return
            try:
                if update.version == self._stored.version + 1 and update.shared_state:
                    await self._take(update, read_state(update.shared_state))
                else:
                    await self._catch_up()
            except Refusal:
                self._stored.in_doubt = True
                self.note_presence()

    async def _catch_up(self) -> None:
        stored = self._stored
        update = await self._peers.read_update(stored.table.id, stored.version, stored.table.step)
        state, known = read_state(update.shared_state if update else None), self._state.first_revision
        if not update or known not in (0, state.first_revision):
            self._opened.close()
            raise Refusal("no_such_table")
        if update.row or known != state.first_revision:  # a table that was just loaded has no state yet
            await self._take(update, state)
        stored.in_doubt = False

    async def _take(self, update: TableUpdate, state: SharedState) -> None:
        table = await _table_after(self._stored.table, update)
        dead = await self._peers.dead_among(state.servers)
        self._stored.advance(table, update.version, update.row.touched_ms if update.row else None)
        self._adopt(state, dead)
        self._opened.publish()

    def _adopt(self, state: SharedState, dead: set[str]) -> None:
        """Rebuilds the table's presence from a stored state and this server's own visitors."""
        self._state, now = state, self._clock.now()
        presence = Presence(self._timing, now, now, self._opened.presence.visitors)
        # If all the servers that it lists have died, the presence starts afresh, as after a restart.
        if state.activity and state.without_servers(dead).servers:
            remote = state.devices_not_on(self._me)
            presence = presence._replace(**state.activity._asdict(), remote_devices=remote)
        self._opened.presence = presence.at(now)
        self._opened.probe(self._probes.adopt(state.probes))

    # Writing.

    async def apply(self, make: MakeChange) -> Change | None:
        for _ in range(MOST_TRIES):
            version = self._stored.version
            try:
                if self._stored.in_doubt:
                    await self._catch_up()
                if change := await make():
                    await self._commit(change)
            except (Refusal, GameError) as error:
                if isinstance(error, StoreError) and error.code != "conflict":
                    raise
                await self._catch_up()  # the refusal may be due only to a write not yet heard of
                if version == self._stored.version:
                    raise
            else:
                return change
        raise Refusal("too_fast")

    async def _commit(self, change: Change) -> None:
        dead = await self._peers.dead_among({self._me, *self._state.servers})
        if self._me in dead:  # this server was paused, and its pages are about to connect again
            self._opened.close()
            raise StoreError("database_unavailable")
        if dead:
            self._take_over_from(dead)
        state = self._state_after(change, dead)
        if change.table is not self._stored.table or state != self._state:
            await self._stored.save(change.table, self._write_for(change, state, dead))
            self._adopt(state, set())
        self._probes.drop_stored_answers()

    def _take_over_from(self, dead: set[str]) -> None:
        """Gives the dead servers' visitors the usual time to connect again before they count as away."""
        if not self._state.without_servers(dead).servers:
            self._adopt(self._state, dead)
            return
        presence = self._opened.presence_now()
        for device in {device for name in dead for device in self._state.servers[name]}:
            presence = presence.with_visit(device, looking=False)
        self._opened.presence = presence

    def _state_after(self, change: Change, dead: set[str]) -> SharedState:
        table, state = change.table, self._state.without_servers(dead)
        presence = self._opened.presence._replace(remote_devices=state.devices_not_on(self._me))
        presence = presence.at(self._clock.now()).after(*change)
        state = state.with_server(self._me, self._local_devices(table, presence))
        changed = table is not self._stored.table or any(type(event) is not Acted for event in change.events)
        return state._replace(probes=self._probes.to_store(table)).updated(
            table, presence, changed=changed or bool(self._stored.trouble), server_died=bool(dead)
        )

    def _local_devices(self, table: Table, presence: Presence) -> list[str] | None:
        """What to list for this server, or None if it has no visitor. Spectators, being many, are omitted.

        A server also stays listed at a table that moves alone, since only a listed server runs the timer.
        """
        if self._opened.closed or not (presence.visitors or moves_alone(table)):
            return None
        return sorted(d for d in presence.visitors if d in presence.asks or table.held_by(d))

    def _write_for(self, change: Change, state: SharedState, dead: set[str]) -> Write:
        stored, listed = self._stored, self._state.servers.keys()
        only_state = change.table is stored.table
        write = Write(stored.table.id, stored.version + 1, ()) if only_state else stored.write_for(change)
        sharing = Sharing(
            write_state(state),
            recipients=listed - dead - {self._me},
            servers=None if listed == state.servers.keys() else set(state.servers),
            is_public=_hides_nothing(change.table, write),
        )
        return write._replace(sharing=sharing)

    # Reporting what changes on this server without a command: a visitor, an answer to a probe, or the time.

    def note_presence(self, looking: str | None = None) -> None:
        if looking is None or self._probes.answer(looking):
            self._report_after(0)

    def _owes_report(self) -> bool:
        opened, state = self._opened, self._state
        if self._stored.in_doubt or self._probes.unstored:
            return True
        if self._local_devices(opened.table, opened.presence) != state.servers.get(self._me):
            return True
        if self._me in state.servers and not self._peers.alive.issuperset(state.servers):
            return True
        # Only the leader acts on what time alone has changed, since the servers' clocks may differ.
        return state.leader == self._me and (opened.attendance, self._due) != (state.attendance, state.due)

    def _report_after(self, seconds: float) -> None:
        if not (self._is_reporting or self._opened.closed) and self._owes_report():
            self._is_reporting = True
            self._clock.call_later(seconds, self._report)

    async def _report(self) -> None:
        opened, pause = self._opened, self._timing.retry
        async with opened.lock:
            with suppress(Refusal):
                if not opened.closed and self._owes_report():
                    await self._store_state()
                    opened.presence = opened.presence_now()
                    opened.publish()
                pause = 0
        self._is_reporting = False
        self._report_after(pause)

    async def _store_state(self) -> None:
        async def same_table() -> Change:
            return Change(self._stored.table)

        await self.apply(same_table)

    async def is_looking(self, holder: Player) -> bool:
        async with self._opened.lock:
            self._probes.asking = holder.devices
            try:
                await self._store_state()
            finally:
                self._probes.asking = ()
            questions = self._probes.questions_to(holder.devices)
            self._opened.publish()
        await self._clock.sleep(self._timing.probe)
        await self.refresh()
        return self._probes.any_answered(questions)

    # The revision and the timer come from the shared state, so they match everywhere and outlast a server.

    def next_revision(self) -> int:
        return (self._state.revision or self._stored.version) + bool(self._stored.trouble)

    def schedule(self, due: Due | None) -> Schedule:
        state, timed_from = self._state, self._timed_from
        self._due, self._timed_from = due, (state.leader, state.due_since)
        return Schedule(
            due if due == state.due else None,
            elapsed=max(0, self._clock.now() - state.due_since),
            acts=state.leader == self._me,
            restart=timed_from != self._timed_from,
        )


def _hides_nothing(table: Table, write: Write) -> bool:
    """Whether a write is known to give away no unplayed card.

    A deal would. So would the row of a table with a seed, a challenger's moves or a set position, and that of
    an own table, whose marks are hashes of the hands.
    """
    is_shuffled = table.kind is MATCH and table.seed is None and table.attempt is None and not table.is_own
    return all(step.kind == "move" for step in write.steps) and (is_shuffled or not write.row)


async def _table_after(table: Table, update: TableUpdate) -> Table:
    if update.row:
        return await rows.whole_table(update.row, update.steps, table)
    for step in update.steps:
        table = replace(table, match=replayed(table, table.match, step), step=step.number)
    return table
