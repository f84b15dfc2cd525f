"""Rate limits."""

import time

MAX_KEYS = 50_000


class Allowance:
    """For each key, `burst` uses at once, earned back at one every `seconds`."""

    def __init__(self, burst: int, seconds: float) -> None:
        self._burst = burst
        self._seconds = seconds
        self._repaid_at: dict[str, float] = {}

    def take(self, key: str) -> bool:
        now = time.monotonic()
        repaid_at = max(self._repaid_at.get(key, now), now)
        if repaid_at - now > (self._burst - 1) * self._seconds:
            return False
        self._repaid_at.pop(key, None)
        self._repaid_at[key] = repaid_at + self._seconds
        if len(self._repaid_at) > MAX_KEYS:
            del self._repaid_at[next(iter(self._repaid_at))]
        return True

    def give_back(self, key: str) -> None:
        if key in self._repaid_at:
            self._repaid_at[key] -= self._seconds
