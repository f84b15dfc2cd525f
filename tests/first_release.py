"""Fingerprints of what rules that release 1.0 could express do. It runs under that release too:

    python tests/first_release.py COUNT

tests/data/release-1.json is what release 1.0 printed for 120.
"""

import json
import sys
from hashlib import sha256
from random import Random

from cinquillo import InvalidRules, Match, Rules, write_record
from cinquillo.envs.observation import Observation, as_text

GAMES = "classic single penalty parejas doble pujas cabron seises setmeig sevens fantan domino"
ATTRIBUTES = (
    "game players direction deck anchor scoring target rounds losers_pay hand_size "
    "has_opening_card opening_card auctions teams skips cards house_rules"
)
SEEN = "turn dealer hand legal_moves table open_places anchor hand_sizes stock_size dead stakes pot totals"
VALUES = {
    "players": [2, 2, 3, 4, 5, 6, 7, 8],
    "direction": ["clockwise", "anticlockwise"],
    "deck": ["spanish40", "spanish48", "french52", "french32"],
    "anchor": [1, 5, 7, 10, "J", "leader"],
    "scoring": ["points", "wins", "penalty", "chips"],
    "target": [1, 2, 12, 25],
    "rounds": [1, 2, 3],
    "losers_pay": [True, False],
    "hand_size": [10, 12, 15, "all"],
}


def some_rules(number):
    random, game = Random(number), GAMES.split()[number % 12]
    while True:
        house = {rule: random.choice(values) for rule, values in VALUES.items() if random.random() < 0.5}
        try:
            rules = Rules.preset(game, **house)
        except InvalidRules:
            continue
        if ("rounds" not in house or rules.scoring == "chips") and (
            "hand_size" not in house or rules.players == 2
        ):
            return rules


def fingerprints(number):
    """Of the rules' attributes, of some views and observations in a seeded match, and of its record."""
    rules, random, seen = some_rules(number), Random(number), []
    match, observation = Match.new(rules, number), Observation(rules)
    while not (match.round.is_over and (match.is_over or match.round_number == 4)):
        round = match.round
        match = match.next_round() if round.is_over else match.play(random.choice(round.legal_moves()))
        if match.round.is_over or random.random() < 0.05:
            view = match.view(random.randrange(rules.players))
            observation.fill(view)
            seen += [
                [getattr(view, name) for name in SEEN.split()],
                observation.tensor.tolist(),
                as_text(view),
            ]
    attributes = [getattr(rules, name) for name in ATTRIBUTES.split()]
    parts = (attributes, seen, (write_record(match), match.winners, match.eliminated))
    return f"{rules!r} " + " ".join(sha256(repr(part).encode()).hexdigest()[:10] for part in parts)


if __name__ == "__main__":
    print(json.dumps([fingerprints(number) for number in range(int(sys.argv[1]))], indent=0))
