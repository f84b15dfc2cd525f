"""What a card is worth playing for, as integer weights for each kind of game. They come from simulation."""

from typing import NamedTuple

from cinquillo.game.rules import Rules


class Style(NamedTuple):
    """Points for each thing counted. "Beyond" is the arm past the card, or both arms for an anchor."""

    gap: int = 0
    """A card beyond that is not mine and lies before my farthest: I need it laid."""
    freed: int = 0
    """A card past my farthest: laying it helps only its holder."""
    own: int = 0
    """A card of mine beyond."""
    opens: int = 0
    """A next place that I cannot fill myself."""

    value: int = 0
    """A point of the card's own face value."""
    own_value: int = 0
    freed_value: int = 0

    partner: int = 0
    """A freed card in a suit that a partner opened; it counts against in a suit that a rival opened."""

    kills_own: int = 0
    kills_rival: int = 0
    threat: int = 0
    """A rival's card beyond, on an open row: it could skip this one."""
    exposed: int = 0
    """A card of mine beyond, on an open row, that a rival could skip."""
    new_row: int = 0

    lead_anchor: int = 0
    """When the lead sets the anchor, a card of that rank in my hand. The next three count all four rows."""
    lead_gap: int = 0
    lead_freed: int = 0
    lead_exposed: int = 0


PLAIN = Style(gap=3, freed=-1)
"""The yardstick. Its weights never change."""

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
    """Looks along the whole arm, and so blocks."""
    if rules.skips:
        return _SKIPS
    if rules.teams:
        return _TEAMS
    if rules.method.counts_faces:
        return _PENALTY_WITH_STOCK if rules.has_stock else _PENALTY
    return _CHIPS if rules.has_pot else _RACE


def casual_style(rules: Rules) -> Style:
    """Looks one card ahead: lets the ends of a row go, and extends where it holds the next card."""
    if rules.skips:
        return _CASUAL_SKIPS
    if rules.teams:
        return _CASUAL_TEAMS
    return _CASUAL_PENALTY if rules.method.counts_faces else _CASUAL
