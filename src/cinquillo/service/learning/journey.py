"""How far a person has come on the journey, and what a match has just earned them."""

from cinquillo import write_record
from cinquillo.coach.achievements import achieved
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.journey import JourneyState, Rewards, StopState
from cinquillo.service.calls import call
from cinquillo.service.learning.achievements import PastAchievements
from cinquillo.service.learning.won_stops import won_stops
from cinquillo.service.person import past_matches
from cinquillo.service.ports import Ports
from cinquillo.service.tables import unfinished
from cinquillo.service.tables.tables import Tables
from cinquillo.table.journey import STOPS, on_map, open_towns
from cinquillo.table.kinds import JOURNEY
from cinquillo.table.table import Table
from cinquillo.table.views import rules_state


class Journey:
    def __init__(self, ports: Ports, tables: Tables, achievements: PastAchievements) -> None:
        self._store, self._tables, self._achievements = ports.store, tables, achievements

    @call("journey", "GET journey", repeat="always")
    async def state(self, device: str) -> JourneyState:
        """Returns every stop in order. To play one, open a table of the kind `journey` with its `stop`."""
        won = await won_stops(self._store, device)
        begun = {table.stop for table in await unfinished.of_kind(self._store, device, JOURNEY)}
        reached = open_towns(won)
        return JourneyState(
            [
                StopState(
                    town=town,
                    place=on_map(stop.latitude, stop.longitude),
                    rules=rules_state(stop.rules),
                    rivals=stop.rivals,
                    prize=stop.prize,
                    prize_kind=stop.prize_kind,
                    open=town in reached,
                    won_ms=won[town].won_ms if town in won else None,
                    begun=town in begun,
                )
                for town, stop in STOPS.items()
            ]
        )

    @call("rewards", "GET tables/{id}/rewards", repeat="always", slow=True)
    async def rewards(self, id: str, device: str) -> Rewards:
        """Returns what the table's finished match was the first to earn for the caller."""
        table = await self._tables.table(id, device)
        if not table.held_by(device):
            raise Refusal("not_seated")
        if not table.current_match().is_over:
            raise Refusal("match_in_play")
        record = write_record(table.current_match())
        achievements, pending = await self._new_achievements(table, device, record)
        first = (await won_stops(self._store, device)).get(table.stop or "")
        stops = (await self.state(device)).stops if first and first.record == record else []
        return Rewards(achievements, next((stop for stop in stops if stop.town == table.stop), None), pending)

    async def _new_achievements(self, table: Table, device: str, record: str) -> tuple[list[str], int]:
        player, *others = table.held_by(device)
        # A match on a shared device is in nobody's history.
        names = [] if others else achieved(table.current_match(), table.seat_of(player), table.rivals)
        if not names:
            return [], 0
        known, new, is_settled = await self._achievements.listed(device), [], True
        for each in (each for each in known.achievements if each.id in names):
            found = await self._store.history.matches(device, [each.first] if each.first else [])
            entry = past_matches.read(found[0]) if found else None
            if entry and entry.record == record:
                new.append(each.id)
            # Once an older match is known to have it, the rest of a long history makes no difference.
            is_settled = is_settled and entry is not None and entry.record != record
        return ([], known.pending) if known.pending and not is_settled else (new, 0)
