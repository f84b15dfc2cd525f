"""What the earlier rounds of a match say about how each rival plays."""

from functools import lru_cache

from cinquillo.bots.kernel.fields import RIVAL_STYLES, SEATS
from cinquillo.bots.kernel.search import styles_shown
from cinquillo.game.view import View

# These floors keep any style possible, since somebody else may have taken the seat.
LEAST_IN_A_ROUND, LEAST = 0.01, 0.0001


def reputations(view: View) -> list[float]:
    """How well each style fits each seat's play in earlier rounds. A seat's best fit is scaled to 1."""
    fits = [1.0] * (SEATS * RIVAL_STYLES)
    for ended in view.earlier:
        fits = _scaled([fit * more for fit, more in zip(fits, _shown(ended), strict=True)], LEAST)
    return fits


@lru_cache(maxsize=4096)
def _shown(ended: View) -> list[float]:
    return _scaled(styles_shown(ended), LEAST_IN_A_ROUND)


def _scaled(fits: list[float], least: float) -> list[float]:
    seats = [fits[first : first + RIVAL_STYLES] for first in range(0, len(fits), RIVAL_STYLES)]
    return [max(fit / max(seat), least) if any(seat) else 1 for seat in seats for fit in seat]
