"""How much one visitor may ask of the server. The defaults suit a class of 40 behind one address."""

import logging
import time
from collections import Counter
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address

from cinquillo.protocol.errors import Refusal

log = logging.getLogger(__name__)

MAX_KEYS = 50_000
DEVICE_SHARE = 10
"""One device may use a tenth of its address's rate, so that it cannot starve the rest of a class."""
RECORD_BYTES_AN_ANALYSIS = 20_000

# What a request costs beyond the rate, by its method and its path's last word.
OPEN_A_TABLE = {("POST", word) for word in ("tables", "retries", "challenge")}
TAKE_A_RECORD = {("POST", word) for word in ("replays", "reviews", "retries", "history")}
ANALYSE = (
    TAKE_A_RECORD
    | {("POST", "accuracy"), ("POST", "qr")}
    | {("GET", word) for word in ("hint", "clues", "record", "export")}
)


@dataclass(frozen=True)
class Limits:
    """0 lifts any of them but the sizes."""

    body: int = 16_384
    message: int = 1024
    rate: int = 300
    """API requests a second from an address."""
    connections: int = 10_000
    address_connections: int = 400
    tables: int = 600
    """New ones an hour from an address."""
    analyses: int = 1200
    """Hints, reviews and imports a minute from an address."""
    keep_days: int = 180


AT_HOME = Limits(rate=0, address_connections=0, tables=0, analyses=0, keep_days=0)


class Allowance:
    """For each key, `burst` uses at once, which are all earned back in `seconds`."""

    def __init__(self, burst: float, seconds: float) -> None:
        self._each = seconds / burst if burst else 0
        self._seconds = seconds
        self._repaid_at: dict[str, float] = {}

    def take(self, key: str, uses: float = 1) -> bool:
        now = time.monotonic()
        repaid_at = max(self._repaid_at.get(key, now), now)
        if repaid_at + self._each - now > self._seconds + 1e-6:
            return False
        self._repaid_at.pop(key, None)
        self._repaid_at[key] = repaid_at + uses * self._each
        if len(self._repaid_at) > MAX_KEYS:
            del self._repaid_at[next(iter(self._repaid_at))]
        return True

    def give_back(self, key: str) -> None:
        if key in self._repaid_at:
            self._repaid_at[key] -= self._each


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


class Doorkeeper:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._open = Counter[str]()
        self._total = 0
        self._requests = Allowance(10 * limits.rate, 10)
        self._device_requests = Allowance(10 * limits.rate / DEVICE_SHARE, 10)
        self._tables = Allowance(limits.tables, 3600)
        self._analyses = Allowance(limits.analyses, 60)
        self._complaints = Allowance(1, 60)

    def admit(self, address: str, device: str, request: tuple[str, str], size: int) -> None:
        """Raises a `Refusal`, or counts a connection until `release`."""
        limits, opens, analyses = self.limits, request in OPEN_A_TABLE, request in ANALYSE
        if 0 < limits.connections <= self._total:
            code = "server_full"
        elif 0 < limits.address_connections <= self._open[address]:
            code = "too_many_connections"
        elif (device and not self._device_requests.take(device)) or not self._requests.take(address):
            code = "too_fast"
        elif opens and not self._tables.take(address):
            code = "too_many_tables"
        elif analyses and not self._analyses.take(address, 1 + size / RECORD_BYTES_AN_ANALYSIS):
            code = "too_many_analyses"
        else:
            self._open[address] += 1
            self._total += 1
            return
        if self._complaints.take(f"{address} {code}"):
            log.warning("refusing %r: %s", address, code)
        raise Refusal(code)

    def release(self, address: str) -> None:
        self._total -= 1
        self._open[address] -= 1
        if not self._open[address]:
            del self._open[address]
