"""How much one visitor may ask of the server. The defaults suit a class of 40 behind one address."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from ipaddress import IPv6Address, ip_address
from typing import TYPE_CHECKING, NamedTuple

from cinquillo.protocol.errors import Refusal

if TYPE_CHECKING:
    from cinquillo.web.rate_windows import Windows

log = logging.getLogger(__name__)

LEAST_SHARE = 10
_PROXY_ADVICE = (
    ". If that address is your proxy's, everyone behind it shares one limit:"
    " name it in --proxy or CINQUILLO_PROXY, and have it send X-Forwarded-For"
)


@dataclass(frozen=True)
class Limits:
    """The limits on what clients may ask. 0 turns a limit off, except `body`, `message` and `patience`."""

    body: int = 16_384
    message: int = 1024
    rate: int = 300
    """API requests a second from an address."""
    connections: int = 10_000
    address_connections: int = 400
    tables: int = 600
    """New tables an hour from an address."""
    analyses: int = 1200
    """Hints and reviews a minute from an address; and as many imports."""
    keep_days: int | None = None
    """Days until any untouched table is deleted. By default only those that nobody would miss ever are."""
    stored: int = 100
    """Megabytes a day from an address, of settings, imports and changes to groups."""
    patience: float = 30
    """Seconds for a request's head or body to arrive, or for a client to read some of its answer."""

    @property
    def are_at_home(self) -> bool:
        """Whether these are the limits of plain `cinquillo`, which has no option for a proxy."""
        return self == AT_HOME


AT_HOME = Limits(rate=0, address_connections=0, tables=0, analyses=0, keep_days=0, stored=0)


class Budget(NamedTuple):
    name: str
    refusal: str
    seconds: int
    for_address: Callable[[Limits], int]
    devices: int
    """One device gets the address's budget divided by this, so that it cannot starve the rest of a class."""
    bytes_a_use: float = float("inf")


REQUESTS = Budget("requests", "too_fast", 10, lambda limits: 10 * limits.rate, 10)
TABLES = Budget("tables", "too_many_tables", 3600, lambda limits: limits.tables, 4)
ANALYSES = Budget("analyses", "too_many_analyses", 60, lambda limits: limits.analyses, 5, 20_000)
IMPORTS = Budget("imports", "too_fast", 60, lambda limits: limits.analyses, 2, 20_000)
EXPORTS = Budget("exports", "too_fast", 60, lambda limits: limits.analyses // 20, 6)
# An address can invent any number of devices, so one device may use all of it.
STORED = Budget("stored", "stored_too_much", 24 * 3600, lambda limits: 1000 * limits.stored, 1, 1000)
WRONG_CODES = Budget("codes", "too_many_guesses", 900, lambda _: 60, 6)


def visitor(client: tuple[str, int] | None) -> str:
    """The address to count against. An IPv6 visitor has a whole /64 to pick from."""
    host = client[0] if client else ""
    try:
        address = ip_address(host) if ":" in host else None
    except ValueError:
        address = None
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Address(int(address) >> 64 << 64))
    return host


def _is_private(address: str) -> bool:
    try:
        return not ip_address(address).is_global
    except ValueError:  # A trusted proxy may forward any text.
        return False


class Limiter:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits

    def spend(self, budget: Budget, address: str, device: str, uses: int = 1) -> None:
        """Refuses once the budget is gone. The use that empties it goes through, however large it is."""
        if not (most := budget.for_address(self._limits)):
            return
        share = max(most // budget.devices, min(most, LEAST_SHARE))
        caps = [(most, (budget.name, address)), (share, (budget.name, address, device))]
        if not all(self._windows.has_room(cap, budget.seconds, *key) for cap, key in caps):
            raise self.refusal(budget.refusal, address)
        for cap, key in caps if uses else ():
            self._windows.use(cap, budget.seconds, *key, uses=min(uses, share))

    def refusal(self, code: str, address: str) -> Refusal:
        if self._windows.use(1, 60, "log", address, code):
            # A proxy that sends no forwarding header can be told only by its private address.
            may_be_proxy = code != "server_full" and not self._limits.are_at_home and _is_private(address)
            log.warning("refusing %r: %s%s", address, code, _PROXY_ADVICE * may_be_proxy)
        return Refusal(code)

    @cached_property
    def _windows(self) -> "Windows":
        # At home nothing is limited but wrong codes, so the launch does not wait for the library to load.
        from cinquillo.web.rate_windows import Windows

        return Windows()
