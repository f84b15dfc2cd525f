"""What the service needs from outside: a store, an analyst, a clock, a notifier, and any other servers."""

from dataclasses import dataclass
from random import Random

from cinquillo.service.changes import Changes
from cinquillo.service.ports.analyst import Analyst
from cinquillo.service.ports.clock import Clock
from cinquillo.service.ports.cluster import Cluster
from cinquillo.service.ports.notifier import Notifier
from cinquillo.service.ports.store import Store
from cinquillo.table.presence import Timing


@dataclass(frozen=True)
class Ports:
    store: Store
    analyst: Analyst
    clock: Clock
    timing: Timing
    random: Random
    changes: Changes
    cluster: Cluster
    notifier: Notifier

    def now_ms(self) -> int:
        return int(1000 * self.clock.now())
