import pytest

from cinquillo import InvalidRules, Rules
from cinquillo.game.picking import choices, controls
from cinquillo.game.settling import settle


@pytest.mark.parametrize(
    ("typed", "game"),
    [
        ("Cinquillo Doble", "doble"),
        ("cabrón", "cabron"),
        (" CABRON ", "cabron"),
        ("Cinquillo con saltos", "cabron"),
        ("Fan Tan", "fantan"),
        ("fan-tan", "fantan"),
        ("a pujas", "pujas"),
        ("Parliament", "sevens"),
        ("Los Seises", "seises"),
        ("Dominó", "domino"),
        ("\ufeffCinquillo", "classic"),
    ],
)
def test_names_are_accepted_as_typed(typed, game):
    assert Rules.preset(typed).game == game


@pytest.mark.parametrize(
    ("game", "house", "reason"),
    [
        ("parehas", {}, "Did you mean parejas"),
        (None, {}, "no game called None"),
        ("classic", {"jokers": 2}, "no house rule called 'jokers'"),
        ("classic", {"players": 7}, "must be 2-6"),
        ("classic", {"players": 4.0}, "must be 2-6"),
        ("classic", {"players": 10**5000}, "must be 2-6"),
        ("parejas", {"players": 5}, "must be 4 / 6"),
        ("fantan", {"players": 2}, "must be 3-8"),
        ("classic", {"direction": "left"}, "clockwise / anticlockwise"),
        ("classic", {"deck": "french32"}, "has no 5"),
        ("domino", {"deck": "spanish40"}, "has no J"),
        ("classic", {"anchor": 8}, "anchor cannot be 8"),
        ("classic", {"anchor": "-5"}, "anchor cannot be '-5'"),
        ("classic", {"anchor": True}, "anchor cannot be True"),
        ("pujas", {"anchor": "leader"}, "in pujas, anchor cannot be 'leader'"),
        ("pujas", {"scoring": "points"}, "scoring is fixed"),
        ("cabron", {"scoring": "wins"}, "scoring is fixed"),
        ("classic", {"scoring": "stranded"}, "scoring cannot be"),
        ("parejas", {"scoring": "penalty"}, "points / wins"),
        ("classic", {"target": 0}, "1-500"),
        ("classic", {"target": True}, "1-500"),
        ("classic", {"target": 501}, "1-500"),
        ("single", {"target": 51}, "1-50$"),
        ("fantan", {"target": 30}, "target goes only with"),
        ("classic", {"rounds": 3, "target": 30}, "target does not go with rounds"),
        ("classic", {"opening": "6o"}, "must be 5o / 5c / 5e / 5b / any"),
        ("classic", {"opening": "8o"}, "must be 5o / 5c / 5e / 5b / any"),
        ("classic", {"opening": 5}, "opening cannot be 5"),
        ("pujas", {"opening": "any"}, "opening is not allowed in pujas"),
        ("classic", {"anchor": "leader", "opening": "any"}, "opening does not go with anchor=leader"),
        ("classic", {"winner_starts": True}, "winner_starts needs opening=any"),
        ("pujas", {"winner_starts": True}, "not allowed in pujas"),
        ("cabron", {"opening": "any", "winner_starts": True}, "not allowed in cabron"),
        ("classic", {"bonus": 21}, "0-20"),
        ("classic", {"bonus": False}, "0-20"),
        ("single", {"bonus": 3}, "only with this scoring: points$"),
        ("classic", {"ante": 2}, "only with this scoring: chips$"),
        ("fantan", {"ante": 11}, "0-10"),
        ("single", {"pass_fee": 1}, "only with this scoring: points, penalty, chips$"),
        ("parejas", {"pass_fee": 1}, "not allowed in parejas"),
        ("classic", {"players": 2, "scoring": "places"}, "scoring=places needs three players"),
        ("parejas", {"scoring": "places"}, "points / wins"),
        ("classic", {"scoring": "places", "hand_size": 8}, "hand_size=8 does not go with scoring=places"),
        ("cabron", {"hand_size": 8}, "hand_size=8 is not allowed in cabron"),
        ("classic", {"hand_size": 4}, "must be 5 / "),
        ("pujas", {"hand_size": 10}, "9 / all"),
        ("classic", {"deck": "numbers40", "anchor": "sota"}, "anchor cannot be 'sota'"),
        ("fantan", {"rounds": 101}, "1-100"),
        ("penalty", {"losers_pay": True}, "only with this scoring: points"),
        ("classic", {"hand_size": 12}, "10 / all"),
        ("classic", {"players": 2, "hand_size": 16}, "15 / all"),
        ("pujas", {"players": 2, "deck": "french32", "anchor": 7, "hand_size": 15}, "14 / all"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_the_rules_do_not_allow_is_refused_with_the_reason(game, house, reason):
    with pytest.raises(InvalidRules, match=reason):
        Rules.preset(game, **house)


def test_defaults_follow_the_scoring():
    assert [Rules.preset("classic", scoring=s).target for s in ("points", "wins", "penalty", "chips")] == [
        30,
        1,
        100,
        None,
    ]
    assert Rules.preset("fantan", players=6).rounds == 6


def test_the_opening_card_follows_the_anchor_and_the_deck():
    assert Rules.preset("classic", anchor="sota").opening_card == "10o"
    assert Rules.preset("classic", deck="French52", anchor="q").opening_card == "Qd"
    assert Rules.preset("classic", anchor="leader").opening_card is None
    assert Rules.preset("domino", anchor=9).opening_card is None


def test_a_picker_keeps_the_house_rules_that_still_fit():
    settled = settle("parejas", {"players": 3, "target": 50, "deck": "french32", "x": 1}, forgiving=True)
    assert (settled["players"], settled["target"], settled["deck"]) == (4, 50, "spanish40")


def test_a_picker_is_told_which_controls_to_show_and_in_what_order():
    shown = controls(Rules.preset(players=2))
    assert [(rule.name, rule.control, rule.main, rule.resets) for rule in shown] == [
        ("players", "segments", True, ()),
        ("rounds", "stepper", True, ()),
        ("target", "stepper", True, ()),
        ("scoring", "list", False, ("target",)),
        ("bonus", "stepper", False, ()),
        ("pass_fee", "stepper", False, ()),
        ("losers_pay", "switch", False, ()),
        ("deck", "list", False, ()),
        ("anchor", "ranks", False, ()),
        ("opening", "cards", False, ()),
        ("hand_size", "list", False, ()),
        ("direction", "list", False, ()),
    ]
    assert [rule.name for rule in controls(Rules.preset("fantan"))][:3] == ["players", "rounds", "scoring"]


def test_a_picker_offers_only_the_decks_that_have_the_anchor():
    assert choices(Rules.preset(), {})["deck"] == ["spanish40", "spanish48", "numbers40", "french52"]
    assert choices(Rules.preset(anchor=7), {"anchor": 7})["deck"][-1] == "french32"
    assert not {"scoring", "opening", "bonus"} & set(choices(Rules.preset("pujas"), {}))
