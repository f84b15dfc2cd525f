"""How do you play at home? A few questions whose answers set house rules."""

from functools import lru_cache
from typing import Any, NamedTuple

from cinquillo.game.house_rules import HOUSE_RULES, Settled
from cinquillo.game.picking import choices, controls
from cinquillo.game.rules import Rules, departures
from cinquillo.game.settling import settle


class Answer(NamedTuple):
    name: str
    house: dict[str, Any]
    """What it changes. None puts a rule back to its default."""
    chosen: bool


class Question(NamedTuple):
    name: str
    answers: list[Answer]
    details: list[str]
    """The house rules that refine the chosen answer."""


@lru_cache(maxsize=64)
def questions(rules: Rules) -> list[Question]:
    """The questions to ask about house rules: those with two or more answers that this game allows."""
    house, offered = departures(rules), choices(rules, departures(rules))
    settable = [rule.name for rule in controls(rules)]

    def each(rule: str) -> dict[str, dict[str, Any]]:
        reset = dict.fromkeys(HOUSE_RULES[rule].resets)
        return {
            value: {rule: value} | (reset if value != getattr(rules, rule) else {})
            for value in offered.get(rule, ())
        }

    def question(name: str, answers: dict[str, dict[str, Any]], *details: str) -> Question:
        allowed = [
            Answer(answer, changes, _follows(vars(rules), changes))
            for answer, changes in answers.items()
            if _follows(settle(rules.game, house | changes, forgiving=True), changes)
        ]
        return Question(name, allowed, [rule for rule in details if rule in settable])

    holder = rules.opening_card or next(iter(offered.get("opening", ())), "")
    starts = {
        "holder": {"opening": str(holder), "winner_starts": False},
        "any": {"opening": "any", "winner_starts": False},
        "winner": {"opening": "any", "winner_starts": True},
    }
    several = rules.rounds if rules.rounds and rules.rounds > 1 else rules.players
    ends: dict[str, dict[str, Any]] = {
        "target": {"rounds": None},
        "rounds": {"rounds": several},
        "one": {"rounds": 1},
    }
    asked = [
        question("cards", each("deck"), "players", "hand_size"),
        question("start", starts, *["opening"] * rules.has_opening_card),
        question("direction", each("direction")),
        question("score", each("scoring"), "bonus", "ante", "pass_fee", "losers_pay"),
        question("end", ends, "rounds" if rules.rounds else "target"),
    ]
    return [each for each in asked if len(each.answers) > 1]


def _follows(values: Settled, changes: dict[str, Any]) -> bool:
    """A target that is reset takes its default, whatever that is."""
    return all(values[rule] == value for rule, value in changes.items() if rule != "target")
