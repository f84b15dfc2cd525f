"""One connection to a table."""

from cinquillo import Match, View
from cinquillo.protocol.commands import Command
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.state import OwnState, PublicState, State
from cinquillo.service.feeds import Feed
from cinquillo.service.tables.open_table import OpenTable
from cinquillo.table import views


class Watcher(Feed):
    def __init__(self, table: OpenTable, device: str, *, looking: bool) -> None:
        super().__init__()
        self._open, self._device = table, device
        table.hear(device, looking=looking, connections=1)
        table.listeners[self.nudge] = device

    @property
    def revision(self) -> int:
        return self._open.revision

    @property
    def is_over(self) -> bool:
        table = self._open.table
        if table.kind.traits.strangers and not table.held_by(self._device):
            return True
        given_up = not (table.is_shared or table.people)
        return given_up or self._open.closed or self.nudge in self._open.dismissed

    def state(self) -> State:
        return self._open.state(self._device)

    def parts(self) -> tuple[PublicState, OwnState]:
        return self._open.parts(self._device)

    def view(self) -> View | None:
        return views.own_view(self._open.table, self._device)

    def finished_round(self) -> Match | None:
        """The match with every hand showing, or None while a round is in play."""
        match = self._open.table.match
        return match if match and match.round.is_over else None

    def hear(self, *, looking: bool) -> None:
        self._open.hear(self._device, looking=looking)

    async def command(self, command: Command) -> str | None:
        """Carries out a command. If it made a personal link, gives that link's key."""
        if not self._device or self.nudge in self._open.dismissed:
            raise Refusal("not_seated")
        link = await self._open.obey(self._device, command)
        return link.key if link else None

    def close(self) -> None:
        del self._open.listeners[self.nudge]
        self._open.dismissed.discard(self.nudge)
        self._open.hear(self._device, looking=False, connections=-1)
