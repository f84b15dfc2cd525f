"""The arm with which a standing figure holds up its suit."""

from .palette import SKIN, WHITE
from .svg import at, group, line, shape, use


def fist(x: float, y: float, turn: float = 0) -> str:
    return group(
        shape("M-4.5-2.5Q-3-5 1-4.5C6-5 6 4.5 1.5 4.5Q-6 5.5-4.5-2.5Z", SKIN),
        line("M1-1.5H4.5M1 1.5H4.5", 0.6),
        transform=at(x, y, turn=turn),
    )


def holding(suit: str, sleeve: str) -> str:
    """Draws an arm that holds the suit's emblem, from a shoulder at (73, 60).

    Coins and cups are lifted, and swords and clubs are gripped at the waist.
    """
    if suit in "oc":
        emblem = use("es-coin", at(95, 45, 0.94)) if suit == "o" else use("es-cup", at(95, 39.5, 1.12))
        return (
            shape("M70 62L80 61L86 76L90 70L98 74C95 82 91 90 85 89C79 88 73 76 70 62Z", sleeve)
            + emblem
            + shape("M91 71C88 68 85 64 87 63L92 65L101 63C105 63 102 68 97.5 70L96.5 74Z", SKIN)
            + shape("M89.5 69L99.3 73L97.7 77L87.7 73Z", WHITE)
        )
    emblem = (
        use("es-sword-held", at(98, 59, turn=3)) if suit == "e" else use("es-club-held", at(97.5, 59, turn=3))
    )
    return (
        shape("M70 62L80 61L84 81L92 88L88 97C82 95 76 91 74.5 85Z", sleeve)
        + shape("M89.5 85.5L93.5 88L89.5 98.5L85.5 96.5Z", WHITE)
        + emblem
        + fist(95.5, 95)
    )
