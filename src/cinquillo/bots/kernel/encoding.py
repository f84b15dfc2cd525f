"""Rules, styles and the state of a match as the kernel's arrays."""

from __future__ import annotations

from array import array
from bisect import bisect
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from struct import unpack
from typing import NamedTuple

from cinquillo.bots import bidding, policies
from cinquillo.bots.arms import arms_from, face_values
from cinquillo.bots.kernel import fields as f
from cinquillo.bots.styles import Style, careful_style, casual_style
from cinquillo.bots.weighing import arm_score
from cinquillo.game.cards import Deck
from cinquillo.game.deal import next_seats, stock_size
from cinquillo.game.opening import must_open
from cinquillo.game.rules import Rules
from cinquillo.game.view import View

POLICY_FILE = Path(__file__).with_name("policy.npy")
STYLES = {"easy": f.EASY, "normal": f.NORMAL, "hard": f.HARD}

# For each style, the share of its cards that it chooses carefully, and the share that it chooses casually.
# The rest are random. The last style, SOUND, stands for a good player who is not one of the built-in levels.
_MIXES = ((0, 0), (policies.NORMAL_CARE, 1 - policies.NORMAL_CARE), (1, 0), (0.65, 0.1))


class Aims(NamedTuple):
    """What a search values besides its chance of winning the match."""

    round_worth: float = 0
    """What winning the round is worth, in units of the chance of winning the match."""
    foresight: float = 0
    held: int = 0
    """`foresight` is the credit for the best way to play the viewer's last `held` cards; see endgames.py."""


FOR_THE_MATCH = Aims()


def integers(size: int) -> array[int]:
    return array("q", [0]) * size


def floats(size: int) -> array[float]:
    return array("d", [0]) * size


def has_policy(rules: Rules) -> bool:
    """Whether the game is like the one that the learned policy was trained on."""
    race = rules.method.is_race and not rules.teams
    return (
        race and (len(rules.cards), rules.anchor) == (40, 5) and rules.players > 2 and not stock_size(rules)
    )


@lru_cache(maxsize=64)
def game_array(rules: Rules, eliminated: tuple[int, ...] = ()) -> array[int]:
    game = integers(f.ROW_GRADES)
    left = rules.players - len(eliminated)
    not_plain = (rules.has_stock, rules.skips, rules.teams, rules.pass_fee, rules.method.plays_on)
    values = {
        f.LEFT: left,
        f.DECK: rules.pack.mask,
        f.LENGTH: len(rules.pack.ranks),
        f.OPENING: must_open(rules, rules.pack.mask),
        f.SCORING: f.SCORINGS.index(rules.scoring),
        f.PLAIN: bool(rules.anchors) and not any(not_plain),
        f.STEADY: bool(rules.anchors) and not (stock_size(rules, eliminated) or rules.skips or rules.teams),
        f.HAS_POLICY: has_policy(rules),
        f.LIMIT: rules.target or 0,
        f.BID_PER_CARD: bidding.PER_CARD_WITH_STOCK
        if stock_size(rules, eliminated)
        else bidding.PER_CARD.get(left, 0),
        f.BID_PER_ANCHOR: bidding.PER_ANCHOR_OWNED if left > 2 else 0,
        f.EASY_BID: policies.EASY_TOP_BID,
    }
    for field, value in values.items():
        game[field] = value
    runs = {
        0: [getattr(rules, name) for name in f.COPIED],
        f.NEXT: next_seats(rules.players, eliminated),
        f.IS_IN: [seat not in eliminated for seat in range(rules.players)],
        f.VALUES: [card.rank for card in rules.pack.rows[0]],
        f.SKIP_WEIGHTS: [
            weight
            for style in (careful_style(rules), casual_style(rules))
            for weight in (style.kills_own, style.kills_rival, style.threat, style.exposed, style.new_row)
        ],
        f.MIXES: [round(share * f.ODDS) for mix in _MIXES for share in mix],
    }
    for field, run in runs.items():
        game[field : field + len(run)] = array("q", run)
    for style in (careful_style(rules), casual_style(rules)) * game[f.STEADY]:
        game += _row_grades(rules.pack, rules.anchors, style)
    return game


def standing(view: View, aims: Aims = FOR_THE_MATCH) -> array[float]:
    rules = view.rules
    left = (rules.rounds or 0) - view.round_number
    return array("d", [*aims, rules.target or 0, left, rules.method.usual(rules), *view.totals])


def score_tables(rules: Rules) -> array[int]:
    return _score_tables(rules.pack, rules.anchors, careful_style(rules), casual_style(rules))


@lru_cache(maxsize=32)
def _score_tables(deck: Deck, anchors: int, *styles: Style) -> array[int]:
    """Tabulates `arm_score` for every arm and hand, so that the kernel need not repeat its formula."""
    scores = array("i", [0]) * f.POLICY
    for manner, style in enumerate(styles):
        alone = dict(_tabulated(deck, anchors, style, 0))
        for index, score in alone.items():
            scores[manner * f.MANNER_SIZE + index] = score
        if style.partner:
            for index, score in _tabulated(deck, anchors, style, 1):
                scores[(manner + f.PARTNER) * f.MANNER_SIZE + index] = score - alone[index]
    return scores + _policy()


def _tabulated(deck: Deck, anchors: int, style: Style, side: int) -> Iterator[tuple[int, int]]:
    """Yields each index of a style's table with its score.

    Only arms leading away from the anchor are needed.
    """
    length, values, anchor = len(deck.ranks), face_values(deck), anchors & -anchors
    for position in range(length):
        place = 1 << position
        under, over = arms_from(place, length)
        own = arm_score(style, place, place, under | over, length, values, side)
        yield f.OWN + position, own
        if not anchor or place <= anchor:
            for held in range(place):
                yield f.DOWN + (place | held), arm_score(style, place, held, over, length, values, side) - own
        if place >= anchor:
            marker = 1 << length - position - 1
            for held in range(marker):
                hand = held << position + 1
                yield f.UP + (marker | held), arm_score(style, place, hand, under, length, values, side) - own


@lru_cache(maxsize=32)
def _row_grades(deck: Deck, anchors: int, style: Style) -> array[int]:
    """The table of grades for grades.py.

    Each grade covers about as many common hands, so that few cards tie.
    """
    length, anchor, scores = len(deck.ranks), anchors & -anchors, dict(_tabulated(deck, anchors, style, 0))
    scored = []
    for position in range(length):
        place = 1 << position
        for row in (row for row in range(1 << length) if row & place):
            score = scores[f.OWN + position]
            if place >= anchor:
                score += scores[f.UP + ((row | 1 << length) >> position + 1)]
            if place <= anchor:
                score += scores[f.DOWN + (row & 2 * place - 1)]
            scored.append((row, place, score))
    common, kinds = sorted(score for row, _, score in scored if row.bit_count() <= 3), 1 << f.GRADE_BITS
    steps = [common[len(common) * grade // kinds] for grade in range(1, kinds)]
    bits = range(f.GRADE_BITS)
    spread = [
        sum((grade >> f.GRADE_BITS - 1 - bit & 1) << 16 * bit for bit in bits) for grade in range(kinds)
    ]
    grades = integers(1 << length)
    for row, place, score in scored:
        grades[row] |= place * spread[bisect(steps, score)]
    return grades


@cache
def _policy() -> array[int]:
    """Reads the learned tables. They are 16-bit integers at the end of the file, so its header is skipped."""
    return array("i", unpack(f"<{2 * f.POLICY_SIZE}h", POLICY_FILE.read_bytes()[-4 * f.POLICY_SIZE :]))
