"""What a round's result is worth: roughly, a side's chance of winning the match from the new totals."""

from math import exp, sqrt

import numpy as np

from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.encoding import SCORINGS
from cinquillo.bots.kernel.jit import Array, inlined
from cinquillo.game.scoring_methods import GOING_OUT
from cinquillo.game.view import View

TARGET, ROUNDS_LEFT, USUAL, TOTALS = range(4)


def standing(view: View) -> Array:
    """The match as the kernel needs it. USUAL is about what a round moves the scores by."""
    rules = view.rules
    usual = {
        f.POINTS: GOING_OUT + 1.7 * (rules.players - 1),
        f.WINS: 1,
        f.PENALTY: 12,
        f.CHIPS: 4 * rules.players,
        f.STRANDED: len(rules.cards) / 3,
    }[SCORINGS[rules.scoring]]
    return np.array(
        [rules.target or 0, (rules.rounds or 0) - view.round_number, usual, *view.totals], np.float64
    )


@inlined
def match_chance(game: Array, match: Array, points: Array, viewer: int) -> float:
    """A softmax over the totals that sharpens as the match runs out, and is exact once it is over."""
    players, target, penalty = game[f.PLAYERS], match[TARGET], game[f.SCORING] == f.PENALTY
    sign = -1.0 if penalty else 1.0
    best, staying, room = -1e9, 0, 0.0
    for seat in range(players):
        if game[f.IS_IN + seat]:
            total = match[TOTALS + seat] + points[seat]
            best = max(best, sign * total)
            staying += total <= target
            room += max(0.0, target - total)
    if penalty:
        over, rounds = staying <= 1, room / max(staying, 1) / match[USUAL]
    elif game[f.SCORING] == f.CHIPS:
        over, rounds = match[ROUNDS_LEFT] <= 0, match[ROUNDS_LEFT] / 2
    else:
        over, rounds = best >= target, (target - best) / match[USUAL]
    sharpness = 1e3 if over else 1 / (0.55 * match[USUAL] * sqrt(rounds + 0.3))
    mine = everyones = 0.0
    for seat in range(players):
        total = match[TOTALS + seat] + points[seat]
        if game[f.IS_IN + seat] and not (penalty and not over and total > target):
            share = exp(max(-40.0, (sign * total - best) * sharpness))
            everyones += share
            mine += share * (seat == viewer or (game[f.TEAMS] and (seat - viewer) % 2 == 0))
    return mine / everyones
