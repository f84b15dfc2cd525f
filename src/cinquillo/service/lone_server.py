"""The `Cluster` port where there is only one server, as with SQLite, the terminal and the app."""

from contextlib import nullcontext

from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.service.ports import Ports
from cinquillo.service.ports.cluster import MakeChange, Schedule
from cinquillo.service.tables.open_table import OpenTable
from cinquillo.table.events import Change
from cinquillo.table.player import Player
from cinquillo.table.timers import Due


class LoneServer:
    allows_caching = True

    async def wait_until_ready(self) -> None:
        pass

    def replica(self, ports: Ports, opened: OpenTable) -> "OnlyReplica":
        return OnlyReplica(ports, opened)

    def announce(self, topic: str) -> None:
        pass

    async def dismiss(self, device: str) -> None:
        pass

    def lock(self, key: str) -> nullcontext[None]:
        return nullcontext()


class OnlyReplica:
    """Stores a table's changes. Its presence, revision and timer stay in memory."""

    def __init__(self, ports: Ports, opened: OpenTable) -> None:
        self._ports, self._opened, self._stored = ports, opened, opened.stored
        # Starting from the clock keeps revisions rising across restarts.
        self._revision = int(ports.clock.now() * 1_000_000)

    async def refresh(self) -> None:
        pass

    async def apply(self, make: MakeChange) -> Change | None:
        opened, stored = self._opened, self._stored
        if stored.in_doubt:
            await self._reload()
        if change := await make():
            if change.table is not stored.table:
                await stored.save(change.table, stored.write_for(change))
            opened.presence = opened.presence.after(*change)
        return change

    async def is_looking(self, holder: Player) -> bool:
        asked = self._opened.presence.now
        self._opened.probe(holder.devices)
        await self._ports.clock.sleep(self._ports.timing.probe)
        return self._opened.presence.looked_since(holder, asked)

    def note_presence(self, looking: str | None = None) -> None:
        pass

    def next_revision(self) -> int:
        self._revision += 1
        return self._revision

    def schedule(self, due: Due | None) -> Schedule:
        return Schedule(due)

    async def _reload(self) -> None:
        opened = self._opened
        try:
            await self._stored.reload()
        except Refusal as error:
            if not isinstance(error, StoreError):  # the table has been deleted
                opened.close()
            raise
        opened.presence = opened.presence_now().after(opened.table, ())
        opened.publish()
