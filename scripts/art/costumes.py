"""What each Spanish suit's court wears."""

from dataclasses import dataclass

from . import palette as p


@dataclass(frozen=True)
class Costume:
    coat: str
    cloak: str
    lining: str
    trim: str
    hose: str
    hair: str
    beard: str
    horse: str
    horse_shade: str
    mane: str


COSTUMES = {
    "o": Costume(p.GOLD, p.BLUE, p.NAVY, p.RED, p.RED, p.BROWN, p.WHITE, "#c4773a", p.BROWN, p.UMBER),
    "c": Costume(p.RED, p.GREEN, p.FOREST, p.GOLD, p.PALE_BLUE, p.GOLD, p.TAN, p.WHITE, p.GREY, p.TAN),
    "e": Costume(p.BLUE, p.RED, p.WINE, p.GOLD, p.GOLD, p.SLATE, p.GREY, "#c3c6cf", "#9397a6", p.SLATE),
    "b": Costume(p.GREEN, p.AMBER, p.BROWN, p.GOLD, p.RED, p.UMBER, p.BROWN, "#e3b876", "#bd8d4c", p.UMBER),
}
