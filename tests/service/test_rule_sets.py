"""A family's rules: the questions that set them, changing game, and the link that sends them."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given, settings

from cinquillo import InvalidRules, Rules
from cinquillo.game.rules import departures
from cinquillo.locales.catalogue import texts
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.requests import RulesQuestion, SavedRules
from cinquillo.service.rules.links import pack, read_link, write_link
from cinquillo.service.rules.questions import explain_rules
from tests.games import any_rules

SAMPLE = json.loads((Path(__file__).parents[1] / "data/rules-link-1.json").read_text("utf-8"))
ID = SAMPLE["id"]


def explained(game, was=None, **house):
    return explain_rules(RulesQuestion(game=game, house=house, was=was))


def answers(game, **house):
    return {
        each.name: [answer.name for answer in each.answers] for each in explained(game, **house).questions
    }


@settings(max_examples=20)
@given(any_rules())
def test_each_question_has_one_answer_chosen_and_any_other_can_be(rules):
    house = departures(rules)
    for question in explained(rules.game, **house).questions:
        assert sum(answer.chosen for answer in question.answers) == 1
        for answer in question.answers:
            assert f"ask.{question.name}.{answer.name}.line" in texts("en")
            after = {each.name: each for each in explained(rules.game, **house | answer.house).questions}
            assert [each.name for each in after[question.name].answers if each.chosen] == [answer.name]


def test_only_what_the_game_allows_is_asked():
    assert list(answers("classic")) == ["cards", "start", "direction", "score", "end"]
    assert list(answers("pujas")) == ["cards", "direction", "end"]
    assert answers("cabron")["start"] == ["holder", "any"]
    assert answers("fantan")["end"] == ["rounds", "one"]
    assert "places" not in answers("classic", players=2)["score"]


@pytest.mark.parametrize(
    ("was", "house", "game", "kept"),
    [
        ("classic", {"target": 50, "bonus": 0, "opening": "any"}, "doble", ["target", "bonus", "opening"]),
        ("classic", {"deck": "spanish48", "pass_fee": 2, "players": 5}, "parejas", ["deck"]),
        ("classic", {"deck": "spanish48", "direction": "anticlockwise"}, "sevens", ["direction"]),
        ("classic", {"target": 50, "hand_size": 8}, "single", ["hand_size"]),
        ("classic", {"scoring": "chips", "rounds": 7}, "penalty", ["rounds"]),
        ("classic", {"scoring": "penalty", "target": 60}, "seises", ["scoring", "target"]),
        ("classic", {"scoring": "penalty", "target": 60}, "parejas", []),
    ],
)
def test_changing_game_keeps_the_house_rules_that_fit(was, house, game, kept):
    assert explained(game, was, **house).rules.house == {"players": 4} | {rule: house[rule] for rule in kept}


@pytest.mark.parametrize(
    "form", ["{}", "https://example.org/c/#/r/{}", "{}.", " {})!\n", "{}?from=chat", "{}%20"]
)
@pytest.mark.parametrize("case", [str, str.upper])
def test_a_link_of_each_version_opens_however_it_was_sent(form, case):
    assert asdict(read_link(case(form.format(ID)))) == SAMPLE["rules"]


@given(any_rules())
def test_a_link_gives_back_the_same_rules(rules):
    opened = read_link(write_link(SavedRules(name="a=b #/r/2-x", game=rules.game, house=rules.house_rules)))
    assert (opened.name, Rules.preset(opened.game, **opened.house)) == ("a=b #/r/2-x", rules)


def refusal(text):
    with pytest.raises((Refusal, InvalidRules)) as raised:
        read_link(text)
    return raised.value.code


def test_a_link_that_is_cut_or_altered_anywhere_is_refused():
    cut = [ID[:end] for end in range(len(ID))]
    altered = [ID[:at] + "qa"[ID[at] == "q"] + ID[at + 1 :] for at in range(len(ID) - 1)]
    assert {refusal(text) for text in cut + altered} == {"rules_link_damaged"}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("2" + ID[1:], "rules_link_newer"),
        (ID + "." * 2000, "rules_link_long"),
        (pack(b"\xff\nclassic"), "rules_link_damaged"),
        (pack(b"only a name"), "rules_link_damaged"),
        (pack(b"Casa\nclassic\nbonus"), "rules_link_damaged"),
        (pack(b"Casa\nmus"), "unknown_game"),
        (pack(b"Casa\nclassic\njokers=2"), "unknown_rule"),
        (pack(b"Casa\nclassic\nante=2"), "rule_needs_scoring"),
        (pack(b"x" * 25 + b"\nclassic"), "name_too_long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_link_that_cannot_be_played_says_why(text, code):
    assert refusal(text) == code
