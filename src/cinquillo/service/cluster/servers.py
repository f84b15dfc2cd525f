"""The `Cluster` port where several servers share one database."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from cinquillo.protocol.errors import Refusal
from cinquillo.service import Service
from cinquillo.service.cluster.peers import Peers, TableUpdate
from cinquillo.service.cluster.replica import SharedReplica
from cinquillo.service.ports import Ports
from cinquillo.service.ports.clock import Clock
from cinquillo.service.tables.open_table import OpenTable


class SeveralServers:
    allows_caching = False

    def __init__(self, peers: Peers, clock: Clock) -> None:
        self._peers, self._clock = peers, clock
        self._replicas: WeakValueDictionary[str, SharedReplica] = WeakValueDictionary()
        self.wait_until_ready = peers.wait_until_connected
        self.announce, self.dismiss, self.lock = peers.announce, peers.dismiss, peers.lock

    @property
    def count(self) -> int:
        return len(self._peers.alive)

    def start(self, service: Service) -> None:
        """Joins the other servers, and passes what they say on to the service."""
        self._peers.start(_ServiceInbox(service, self._replicas, self._clock))

    def stop(self) -> None:
        """Leaves the other servers, which take over this one's tables at once."""
        self._peers.stop()

    def replica(self, ports: Ports, opened: OpenTable) -> SharedReplica:
        self._replicas[opened.table.id] = replica = SharedReplica(ports, self._peers, opened)
        return replica


class _ServiceInbox:
    def __init__(self, service: Service, replicas: Mapping[str, SharedReplica], clock: Clock) -> None:
        self._loaded, self._changes, self._catch_up = service.loaded_tables, service.changes, service.catch_up
        self._replicas, self._clock = replicas, clock

    def table_written(self, id: str, update: TableUpdate) -> None:
        self._clock.call_later(0, partial(self._pass_on, id, update))

    def topic_changed(self, topic: str) -> None:
        self._changes.hear(topic)

    def device_dismissed(self, device: str) -> None:
        self._loaded.dismiss(device)

    def servers_died(self) -> None:
        self._changes.hear_all()  # one may have died between storing a change and announcing it
        self._catch_up.is_due = True
        for replica in list(self._replicas.values()):
            replica.note_presence()

    def connection_lost(self) -> None:
        self._changes.dismiss()
        self._catch_up.is_due = True
        self._loaded.forget(list(self._replicas))

    async def _pass_on(self, id: str, update: TableUpdate) -> None:
        if (replica := self._replicas.get(id)) and replica.is_open:
            await replica.receive(update)
        elif not self._loaded.is_closing:
            # This server is still listed at a table that it has dropped. Loading it takes the name off.
            with suppress(Refusal):
                await self._loaded.get(id)
