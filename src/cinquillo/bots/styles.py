"""The weights that the levels score a card with, for each kind of game. They were tuned by simulation."""

from typing import NamedTuple

from cinquillo.game.rules import Rules


class Style(NamedTuple):
    """The weights that score a candidate card. Each is multiplied by a count, and the products are added.

    A card is "beyond" the candidate if it is farther out on the same arm of the row, or on either arm when
    the candidate is an anchor.
    """

    gap: int = 0
    """Points for each card that the player lacks between the candidate and their farthest card beyond it."""
    freed: int = 0
    """Points for each card past the player's farthest one. Laying such a card helps only its holder."""
    own: int = 0
    """Points for each card beyond the candidate that the player holds."""
    opens: int = 0
    """Points for each place that the candidate opens and that the player cannot fill."""

    value: int = 0
    """The weight of the candidate's face value. The next two weigh that of the `own` and `freed` cards."""
    own_value: int = 0
    freed_value: int = 0

    partner: int = 0
    """Points for each `freed` card if a partner opened the suit. They are subtracted if a rival did."""

    kills_own: int = 0
    kills_rival: int = 0
    threat: int = 0
    """In games with skips: points for each card beyond the candidate that the player lacks.

    If the player waits, a rival could lay such a card, jumping over the candidate and killing it.
    """
    exposed: int = 0
    """In games with skips: points for each of the player's cards beyond that a rival could jump over."""
    new_row: int = 0

    lead_anchor: int = 0
    """When the first card laid sets the anchor: points for each card of the candidate's rank in the hand.

    The next three are `gap`, `freed` and `exposed` for that lead, counted over all four rows.
    """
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
