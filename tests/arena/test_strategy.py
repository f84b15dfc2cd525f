"""The strategy benchmark has a loop of its own over the kernel, and its own count of an arm."""

from random import Random

from benchmarks import strategy
from cinquillo import Round, Rules
from cinquillo.bots.kernel.encoding import game_array
from cinquillo.bots.styles import Style
from cinquillo.bots.weighing import weigh
from cinquillo.game.cards import mask_of
from cinquillo.game.deal import shuffled_deal


def test_tips_count_what_the_levels_count():
    rules, random = Rules.preset("classic"), Random(1)
    tips = strategy.Tips(gap=3, freed=-100, value=1000, unsticks=100_000)
    style = Style(gap=3, freed=-100, value=1000, opens=100_000)
    for _ in range(20):
        round = Round(shuffled_deal(rules, random, 0))
        while not round.is_over:
            view = round.view(round.turn)
            for card, score in weigh(view, style).items():
                index = card.bit.bit_length() - 1
                assert strategy.card_score(game_array(rules), tips, mask_of(view.hand), index, 1) == score
            round = round.play(random.choice(view.legal_moves))


def test_the_same_plan_gains_exactly_nothing():
    ways = {"a": strategy.always(safe=1), "b": strategy.always(safe=2), "c": strategy.always(freed=-1)}
    rows = dict(strategy.tip_rows(ways, deals=50, seed=1))
    assert set(rows["b"].values()) == {(0, 0)}
    assert all(figure.half_width > 0 for figure in rows["c"].values())
