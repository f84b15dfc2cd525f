"""What a picker of house rules needs. A house rule that does not fit is dropped, not refused."""

from collections.abc import Mapping
from typing import Any

from cinquillo.game.cards import DECKS
from cinquillo.game.house_rules import HOUSE_RULES, HouseRule, Offer
from cinquillo.game.presets import find_game
from cinquillo.game.rules import Rules, departures
from cinquillo.game.settling import offer, settle

_MAKE_A_GAME = ("deck", "anchor", "scoring")


def fitted(name: str, house: Mapping[str, Any]) -> Rules:
    """A game with those of the house rules that it allows, for a picker or a table that changes size."""
    game = find_game(name)
    settled = settle(game, house, forgiving=True)
    return Rules.preset(
        game, **{rule: value for rule, value in settled.items() if offer(game, rule, settled).choices}
    )


def resized(rules: Rules, players: int) -> Rules:
    """The same game for another number of players, which is refused if the game does not take it."""
    Rules.preset(rules.game, players=players)
    return fitted(rules.game, departures(rules) | {"players": players})


def set_aside(wanted: Rules, rules: Rules) -> list[str]:
    """The house rules of `wanted` that `rules`, the same game resized, could not keep."""
    before, after = chosen(wanted), chosen(rules)
    return [rule for rule in departures(wanted) if rule != "players" and before.get(rule) != after.get(rule)]


def carried_over(was: str, game: str, house: Mapping[str, Any]) -> dict[str, Any]:
    """The house rules to keep on changing game: all but those in which the two games themselves differ.

    Whoever picks Sevens wants its deck, and a target of 50 points is not one of 50 rounds won.
    """
    before, after = vars(fitted(was, {})), vars(fitted(game, {}))
    kept = {
        rule: value
        for rule, value in house.items()
        if rule not in _MAKE_A_GAME or before[rule] == after[rule]
    }
    before, after = vars(fitted(was, house)), vars(fitted(game, kept))
    stale = [
        other for name, rule in HOUSE_RULES.items() if before[name] != after[name] for other in rule.resets
    ]
    return {rule: value for rule, value in kept.items() if rule not in stale}


def offers(rules: Rules) -> dict[str, Offer]:
    """For each house rule that can be set."""
    offered = {rule: offer(rules.game, rule, vars(rules)) for rule in HOUSE_RULES}
    return {rule: each for rule, each in offered.items() if each.choices}


def controls(rules: Rules) -> list[HouseRule]:
    """The house rules that leave a choice, in the order that a picker shows them."""
    settable = (HOUSE_RULES[rule] for rule, each in offers(rules).items() if len(each.choices) > 1)
    return sorted(settable, key=lambda rule: rule.place)


def chosen(rules: Rules) -> dict[str, Any]:
    """What each control shows."""
    values = vars(rules)
    return {
        rule: each.unset if values[rule] is None else values[rule] for rule, each in offers(rules).items()
    }


def choices(rules: Rules, asked_house: Mapping[str, Any]) -> dict[str, list[Any]]:
    """What a picker may offer for each rule that can be set. A deck must have the anchor asked for."""
    anchor = {"anchor": asked_house.get("anchor")}
    decks = [
        deck for deck in DECKS if settle(rules.game, anchor | {"deck": deck}, forgiving=True)["deck"] == deck
    ]
    return {rule: list(each.choices) for rule, each in offers(rules).items()} | {"deck": decks}
