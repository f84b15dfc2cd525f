"""The counts behind the rate limits, as a storage for the `limits` library.

The library's own MemoryStorage starts a thread to read every key a hundred times a second, which is costly
when thousands of keys last a day. This one looks only at the window that ends next.
"""

import heapq
import time

from limits import RateLimitItemPerSecond
from limits.storage import Storage
from limits.strategies import FixedWindowRateLimiter


class WindowStorage(Storage):
    """Counts that expire. There is no lock, so only the event loop's thread may use them."""

    STORAGE_SCHEME = None

    def __init__(self) -> None:
        super().__init__()
        self._counts: dict[str, int] = {}
        self._ends: list[tuple[float, str]] = []
        """A heap of when each key's window ends."""

    @property
    def base_exceptions(self) -> tuple[type[Exception], ...]:
        return ()

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        count = self.get(key) + amount
        if key not in self._counts:
            heapq.heappush(self._ends, (time.time() + expiry, key))
        self._counts[key] = count
        return count

    def get(self, key: str) -> int:
        now = time.time()
        while self._ends and self._ends[0][0] <= now:
            del self._counts[heapq.heappop(self._ends)[1]]
        return self._counts.get(key, 0)

    def get_expiry(self, key: str) -> float:
        return next((end for end, each in self._ends if each == key), time.time())

    def check(self) -> bool:
        return True

    def reset(self) -> int:
        keys, self._counts, self._ends = len(self._counts), {}, []
        return keys

    def clear(self, key: str) -> None:
        if key in self._counts:
            self._counts[key] = 0


class Windows:
    """Allows `most` uses of a key in a window, which opens at the first use and lasts `seconds`."""

    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(WindowStorage())

    def has_room(self, most: int, seconds: int, *key: str) -> bool:
        return self._limiter.test(RateLimitItemPerSecond(most, seconds), *key)

    def use(self, most: int, seconds: int, *key: str, uses: int = 1) -> bool:
        """Counts the uses, and says whether there was room for them."""
        return self._limiter.hit(RateLimitItemPerSecond(most, seconds), *key, cost=uses)
