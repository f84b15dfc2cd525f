"""The weights that the levels score a card with, for each kind of game. They were tuned by simulation."""

from typing import NamedTuple

from cinquillo.game.rules import Rules


class Style(NamedTuple):
    """The points for each card or value counted.

    "Beyond" means on the arm past the card being scored, or on both arms for an anchor.
    """

    gap: int = 0
    """Per card beyond that the player lacks, and needs laid to reach a card of their own."""
    freed: int = 0
    """Per card beyond the player's farthest one. Laying such a card helps only its holder."""
    own: int = 0
    """Per card beyond that the player holds."""
    opens: int = 0
    """Per neighbouring place that opens and that the player cannot fill."""

    value: int = 0
    """Per point of the card's own face value. The next two are per point of the `own` and `freed` cards."""
    own_value: int = 0
    freed_value: int = 0

    partner: int = 0
    """Per freed card in a suit that a partner opened. It is subtracted in a suit that a rival opened."""

    kills_own: int = 0
    kills_rival: int = 0
    threat: int = 0
    """Per rival's card beyond, on an open row. Such a card could skip the one being scored."""
    exposed: int = 0
    """Per card of the player's beyond, on an open row, that a rival could skip."""
    new_row: int = 0

    lead_anchor: int = 0
    """Per card of the same rank in the hand, when the lead sets the anchor. The next three count all rows."""
    lead_gap: int = 0
    lead_freed: int = 0
    lead_exposed: int = 0


PLAIN = Style(gap=3, freed=-1)
"""The weights of `hard` in `classic`. Other bots are measured against it, so they must never change."""

_RACE = PLAIN._replace(lead_anchor=30, lead_gap=-10)
_CHIPS = Style(gap=12, freed=-11, own=24, lead_anchor=120, lead_gap=-40)
_TEAMS = Style(gap=48, freed=-20, own=48, partner=2, lead_anchor=600, lead_gap=-150)
_PENALTY = Style(gap=30, value=6, own_value=16, freed_value=-4, lead_anchor=150, lead_gap=-45)
# A blocked rival draws, and is left with more to pay for.
_PENALTY_WITH_STOCK = _PENALTY._replace(gap=32, freed=-4, own=12, value=14, own_value=10, freed_value=-20)
_SKIPS = Style(
    kills_own=-8,
    kills_rival=3,
    threat=11,
    exposed=12,
    new_row=3,
    lead_gap=-2,
    lead_freed=-6,
    lead_exposed=-18,
)

_CASUAL = Style(opens=-16, lead_anchor=32)
_CASUAL_TEAMS = _CASUAL._replace(partner=1)
_CASUAL_PENALTY = _CASUAL._replace(value=1)
_CASUAL_SKIPS = Style(kills_own=-4, kills_rival=1, lead_exposed=-4)


def careful_style(rules: Rules) -> Style:
    """The weights of a player who looks along the whole arm, and so blocks."""
    if rules.skips:
        return _SKIPS
    if rules.teams:
        return _TEAMS
    if rules.method.counts_faces:
        return _PENALTY_WITH_STOCK if rules.has_stock else _PENALTY
    return _CHIPS if rules.has_pot else _RACE


def casual_style(rules: Rules) -> Style:
    """The weights of a player who looks one card ahead, and prefers cards that open no place for others."""
    if rules.skips:
        return _CASUAL_SKIPS
    if rules.teams:
        return _CASUAL_TEAMS
    return _CASUAL_PENALTY if rules.method.counts_faces else _CASUAL
