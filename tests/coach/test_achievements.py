"""Each achievement against a plain recount from the players' hands, move by move."""

from collections import Counter

from cinquillo import Match, Round, Rules
from cinquillo.bots import make_bot
from cinquillo.coach.achievements import ACHIEVEMENTS, achieved
from cinquillo.game.presets import PRESETS
from cinquillo.locales import Catalogue


def played(rules, seed, first="hard"):
    bots = [make_bot("easy" if seat else first, seed) for seat in range(rules.players)]
    match = Match.new(rules, seed)
    while not match.is_over:
        match = match.next_round() if match.round.is_over else match
        match = match.play(bots[match.round.turn].choose(match.view(match.round.turn)))
    return match


def in_round(round, seat):
    """For `classic` with no stock."""
    ranks = [card.rank for card in Round(round.deal).hands[seat]]
    left = [len(hand) for other, hand in enumerate(round.hands) if other != seat]
    position, holding_back, passes = Round(round.deal), False, 0
    for mover, move in round.history:
        position = position.play(move)
        has_five = any(card.rank == 5 for card in position.hands[seat])
        holding_back = has_five and (holding_back or (mover == seat and move[0] != "5"))
        passes += holding_back and move == "pass"
    facts = {
        "never_passed": (seat, "pass") not in round.history,
        "no_fives": 5 not in ranks,
        "whisker": left == [1, 1, 1],
        "blockade": passes >= 5,
        "rout": max(left) >= 6,
        "three_kings": ranks.count(12) >= 3,
    }
    found = {name for name, holds in facts.items() if holds and seat in round.winners}
    laid = [move for mover, move in round.history if mover == seat and move[0] == "5"]
    return found | ({"four_fives"} if len(laid) == 4 else set())


def recounted(match, seat):
    rounds = [*match.past_rounds, match.round]
    found = set().union(*(in_round(round, seat) for round in rounds))
    if seat in match.winners:
        found.add("first_win")
        if all(seat in round.winners for round in rounds):
            found.add("sweep")
        totals = [sum(round.scores[each] for round in rounds[:2]) for each in range(match.rules.players)]
        if totals[seat] < min(totals[:seat] + totals[seat + 1 :]):
            found.add("comeback")
    return found


def test_achievements_agree_with_a_recount_and_each_can_be_earned():
    seen = Counter()
    for seed in range(150):
        match = played(Rules.preset(players=3 + seed % 2, rounds=3), seed)
        for seat in range(match.rules.players):
            names = achieved(match, seat)
            assert set(names) == recounted(match, seat), (seed, seat)
            seen.update(names)
    assert set(ACHIEVEMENTS) - set(seen) == {"beat_hard", "beat_expert"}


def test_a_level_is_beaten_only_by_winning_against_three_rivals():
    def levels(players, level, won=True):
        match = played(Rules.preset("single", players=players), 1)
        seat = (match.winners[0] + (not won)) % players
        return [name for name in achieved(match, seat, level) if name.startswith("beat_")]

    assert levels(4, "expert") == ["beat_hard", "beat_expert"]
    assert levels(4, "hard") == ["beat_hard"]
    assert (
        levels(3, "expert") == levels(4, "expert", won=False) == levels(4, "mixed") == levels(4, None) == []
    )


def test_every_game_can_be_gone_over_and_every_achievement_has_its_words():
    for game in PRESETS:
        match = played(Rules.preset(game), 0, "easy")
        assert [seat for seat in range(4) if "first_win" in achieved(match, seat)] == [*match.winners]
    assert all(Catalogue("en")(f"achievement.{name}.how").endswith(".") for name in ACHIEVEMENTS)
