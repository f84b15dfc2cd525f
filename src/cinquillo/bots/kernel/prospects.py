"""What a round's result is worth: roughly, a side's chance of winning the match from the new totals."""

from math import exp, sqrt

from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.jit import Array, inlined


@inlined
def match_chance(game: Array, match: Array, points: Array, viewer: int) -> float:
    """A softmax over the totals that sharpens as the match runs out, and is exact once it is over."""
    players, target, penalty = game[f.PLAYERS], match[f.TARGET], game[f.SCORING] == f.PENALTY
    sign = -1.0 if penalty else 1.0
    best, staying, room = -1e9, 0, 0.0
    for seat in range(players):
        if game[f.IS_IN + seat]:
            total = match[f.TOTALS + seat] + points[seat]
            best = max(best, sign * total)
            staying += total <= target
            room += max(0.0, target - total)
    if not target:
        over, rounds = match[f.ROUNDS_LEFT] <= 0, match[f.ROUNDS_LEFT] / 2
    elif penalty:
        over, rounds = staying <= 1, room / max(staying, 1) / match[f.USUAL]
    else:
        over, rounds = best >= target, (target - best) / match[f.USUAL]
    sharpness = 1e3 if over else 1 / (0.55 * match[f.USUAL] * sqrt(rounds + 0.3))
    mine = everyones = 0.0
    for seat in range(players):
        total = match[f.TOTALS + seat] + points[seat]
        if game[f.IS_IN + seat] and not (penalty and not over and 0 < target < total):
            share = exp(max(-40.0, (sign * total - best) * sharpness))
            everyones += share
            mine += share * (seat == viewer or (game[f.TEAMS] and (seat - viewer) % 2 == 0))
    return mine / everyones
