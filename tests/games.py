"""Rules, deals and played-out games that many tests need."""

from random import Random

from hypothesis import strategies as st

from cinquillo import Match, Round, Rules
from cinquillo.game.house_rules import HOUSE_RULES
from cinquillo.game.presets import PRESETS
from cinquillo.game.settling import offer


@st.composite
def any_rules(draw, longest_target=40):
    """Any combination that the rules allow, with matches kept short."""
    game = draw(st.sampled_from(sorted(PRESETS)))
    settled, house = {}, {}
    for rule in HOUSE_RULES:
        offered = offer(game, rule, settled)
        choices = list(offered.choices)
        if rule in ("target", "rounds"):
            choices = choices[: 3 if rule == "rounds" or settled["scoring"] == "wins" else longest_target]
        settled[rule] = offered.default
        # Or nearly every match would have a stock and a fixed number of rounds.
        if offered.default is None and draw(st.booleans()):
            continue
        if choices:
            house[rule] = draw(st.sampled_from(choices))
            settled[rule] = None if house[rule] == offered.unset else house[rule]
    return Rules.preset(game, **house)


def positions(match, random):
    """Every position of a match played at random, the last included."""
    yield match
    while not match.is_over:
        match = (
            match.next_round()
            if match.round.is_over
            else match.play(random.choice(match.round.legal_moves()))
        )
        yield match


def finish_round(game, random):
    """A round, or a match's round, played out at random."""
    while not (round := game.round if isinstance(game, Match) else game).is_over:
        game = game.play(random.choice(round.legal_moves()))
    return game


def play(game, moves):
    for move in moves.split(","):
        game = game.play(move)
    return game


def a_suit_each(game="classic", **house):
    """Four hands of one suit each, dealt by seat 3: oros, copas, espadas, bastos."""
    rules = Rules.preset(game, **house)
    hands = [
        [card for card in row if not (rules.auctions and card.bit & rules.anchors)] for row in rules.pack.rows
    ]
    return Round.from_hands(rules, hands, dealer=3)


def match_with_an_early_loser():
    """Two finished rounds of `penalty`, and a seat that only played the first."""
    for seed in range(100):
        random = Random(seed)
        match = finish_round(Match.new(Rules.preset("penalty", target=15), seed), random)
        if not match.is_over and (out := [seat for seat in match.eliminated if seat]):
            return finish_round(match.next_round(), random), out[0]
    raise AssertionError("nobody went out early")
