"""Assembles the Spanish deck."""

from . import aces, caballo, emblems, heads, pips, rey, sota
from .card import blank, card, suit_sign
from .palette import FOREST, NAVY, WINE
from .svg import line, sprite, use

INDEX_COLOURS = {"o": "#663c05", "c": WINE, "e": NAVY, "b": FOREST}
# La pinta: the gaps in the frame's top and bottom lines that identify a Spanish suit. These are their
# centres.
GAPS = {"o": (), "c": (61,), "e": (45, 77), "b": (37, 61, 85)}
COURTS = {10: sota.picture, 11: caballo.picture, 12: rey.picture}


def _frame(suit: str) -> str:
    breaks = "".join(f"H{x - 5.5}m11 0" for x in GAPS[suit])
    top = f"M5 95V9q0-3.5 3.5-3.5{breaks}H113.5q3.5 0 3.5 3.5V95"
    bottom = f"M5 95V181q0 3.5 3.5 3.5{breaks}H113.5q3.5 0 3.5-3.5V95"
    return line(top + bottom, 1.2, INDEX_COLOURS[suit])


def _picture(rank: int, suit: str) -> str:
    if rank == 1:
        return aces.picture(suit)
    return COURTS[rank](suit) if rank in COURTS else pips.picture(rank, suit)


def draw() -> str:
    parts = {
        **{f"es-blank-{suit}": blank() + _frame(suit) for suit in GAPS},
        **{f"es-sign-{suit}": sign for suit, sign in emblems.signs().items()},
        **pips.parts(),
        "es-sword-held": emblems.sword(92, 1.15),
        "es-club-held": emblems.club(94, 1.2),
        "es-face": heads.face(),
    }
    # The cards are written rank by rank, so that similar drawings fall within gzip's window.
    cards = [
        card(
            f"es-{rank}{suit}", f"es-blank-{suit}", str(rank), colour, f"es-sign-{suit}", _picture(rank, suit)
        )
        for rank in range(1, 13)
        for suit, colour in INDEX_COLOURS.items()
    ]
    # The counting deck has its own tens, with ten pips. Its other cards are the ones above.
    cards += [
        card(f"es-ten-{suit}", f"es-blank-{suit}", "10", colour, f"es-sign-{suit}", pips.picture(10, suit))
        for suit, colour in INDEX_COLOURS.items()
    ]
    signs = [suit_sign(f"es-suit-{suit}", use(f"es-sign-{suit}")) for suit in GAPS]
    return sprite(parts, [*cards, *signs])
