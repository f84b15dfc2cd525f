"""Rules and styles as the kernel's arrays."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from cinquillo.bots import bidding, policies
from cinquillo.bots.arms import arms_from, face_values
from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.jit import Array
from cinquillo.bots.styles import Style, careful_style, casual_style
from cinquillo.bots.weighing import arm_score
from cinquillo.game.cards import Deck
from cinquillo.game.deal import next_seats, stock_size
from cinquillo.game.opening import must_open
from cinquillo.game.rules import Rules

POLICY_FILE = Path(__file__).with_name("policy.npy")
STYLES = {"easy": f.EASY, "normal": f.NORMAL, "hard": f.HARD}
SCORINGS = {
    "points": f.POINTS,
    "wins": f.WINS,
    "penalty": f.PENALTY,
    "chips": f.CHIPS,
    "stranded": f.STRANDED,
}

# How often each style is careful, and casual; otherwise it plays at random. SOUND stands for a good
# player who has ideas of their own.
_MIXES = ((0, 0), (policies.NORMAL_CARE, 1 - policies.NORMAL_CARE), (1, 0), (0.65, 0.1))


def has_policy(rules: Rules) -> bool:
    """Whether the game is like the one that the learned policy was trained on."""
    race = rules.method.is_race and not rules.teams
    return race and (rules.deck, rules.anchor) == ("spanish40", 5) and rules.players > 2


@lru_cache(maxsize=64)
def game_array(rules: Rules, eliminated: tuple[int, ...] = ()) -> Array:
    game = np.zeros(f.GAME_SIZE, np.int64)
    left = rules.players - len(eliminated)
    values = {
        f.PLAYERS: rules.players,
        f.LEFT: left,
        f.DECK: rules.pack.mask,
        f.LENGTH: len(rules.pack.ranks),
        f.FIXED_ANCHORS: rules.anchors,
        f.OPENING: must_open(rules, rules.pack.mask),
        f.HAND_SIZE: rules.cards_each,
        f.SCORING: SCORINGS[rules.scoring],
        f.LOSERS_PAY: rules.losers_pay,
        f.SKIPS: rules.skips,
        f.TEAMS: rules.teams,
        f.AUCTIONS: rules.auctions,
        f.PLAIN: bool(rules.anchors) and not (rules.has_stock or rules.skips or rules.teams or rules.rounds),
        f.HAS_POLICY: has_policy(rules),
        f.BID_PER_CARD: bidding.PER_CARD_WITH_STOCK if stock_size(rules) else bidding.PER_CARD.get(left, 0),
        f.BID_PER_ANCHOR: bidding.PER_ANCHOR_OWNED if left > 2 else 0,
        f.EASY_BID: policies.EASY_TOP_BID,
    }
    for field, value in values.items():
        game[field] = value
    runs = {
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
        game[field : field + len(run)] = run
    return game


def score_tables(rules: Rules) -> Array:
    return _score_tables(rules.pack, careful_style(rules), casual_style(rules))


@lru_cache(maxsize=32)
def _score_tables(deck: Deck, *styles: Style) -> Array:
    """Filled from the levels' own formula, so the kernel does not restate it."""
    scores = np.zeros(f.SCORES_SIZE, np.int32)
    manners = scores[: f.POLICY].reshape(4, f.MANNER_SIZE)
    for manner, style in enumerate(styles):
        manners[manner] = _tabulated(deck, style, 0)
        if style.partner:
            manners[manner + f.PARTNER] = _tabulated(deck, style, 1) - manners[manner]
    scores[f.POLICY :] = np.load(POLICY_FILE, allow_pickle=False).ravel()
    return scores


def _tabulated(deck: Deck, style: Style, side: int) -> Array:
    table, length, values = np.zeros(f.MANNER_SIZE, np.int32), len(deck.ranks), face_values(deck)
    for position in range(length):
        place = 1 << position
        under, over = arms_from(place, length)
        own = table[f.OWN + position] = arm_score(style, place, place, under | over, length, values, side)
        for held in range(place):
            table[f.DOWN + (place | held)] = arm_score(style, place, held, over, length, values, side) - own
        marker = 1 << length - position - 1
        for held in range(marker):
            hand = held << position + 1
            table[f.UP + (marker | held)] = arm_score(style, place, hand, under, length, values, side) - own
    return table
