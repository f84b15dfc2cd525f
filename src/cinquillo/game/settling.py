"""Validating the house rules that were asked for, and filling in the rest with their defaults."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from cinquillo.game.arguments import plain
from cinquillo.game.cards import DECKS
from cinquillo.game.errors import GameError, InvalidRules, quoted
from cinquillo.game.house_rules import HOUSE_RULES, Offer, Settled
from cinquillo.game.notation import MAX_TEXT, fold
from cinquillo.game.presets import PRESETS


def offer(game: str, rule: str, settled: Settled) -> Offer:
    return HOUSE_RULES[rule].offer(PRESETS[game], settled)


def settle(game: str, house: Mapping[str, Any], *, forgiving: bool = False) -> dict[str, Any]:
    """Returns the value of every house rule.

    With `forgiving`, an invalid value gets the default and raises nothing.
    """
    for rule in house:
        if rule not in HOUSE_RULES and not forgiving:
            raise InvalidRules("unknown_rule", text=quoted(rule), choices=", ".join(HOUSE_RULES))
    settled: dict[str, Any] = {}
    for rule in HOUSE_RULES:
        offered = offer(game, rule, settled)
        settled[rule] = offered.default
        try:
            if house.get(rule) is not None:
                settled[rule] = _choose(game, rule, plain(house[rule]), offered, settled)
        except InvalidRules:
            if not forgiving:
                raise
        if rule == "anchor" and settled["anchor"] not in offered.choices:
            if forgiving:
                return settle(game, {**house, "deck": None}, forgiving=True)
            raise InvalidRules("deck_lacks_anchor", deck=settled["deck"], rank=settled["anchor"])
    return settled


def _choose(game: str, rule: str, asked: object, offered: Offer, settled: Settled) -> Any:
    value = _understood(rule, asked, settled)
    if not offered.choices or value in offered.barred:
        named = f"{rule}={value}" if offered.choices else rule
        raise InvalidRules(offered.refusal, rule=named, game=game, choices=offered.needs)
    # The type matters too: True is not one player, nor 4.0 four.
    if not any(type(value) is type(choice) and value == choice for choice in offered.choices):
        raise InvalidRules("rule_value", rule=rule, game=game, text=quoted(asked), choices=_listed(offered))
    return None if value == offered.unset else value


def _understood(rule: str, asked: object, settled: Settled) -> object:
    value = asked
    if isinstance(asked, str):
        text = fold(asked[:MAX_TEXT])
        value = int(text) if text.isdecimal() else {"true": True, "false": False}.get(text, text)
    if (read := HOUSE_RULES[rule].read) and type(value) in (int, str):
        with suppress(GameError):
            return read(DECKS[settled["deck"]], value if isinstance(value, str) else quoted(value)) or value
    return value


def _listed(offered: Offer) -> str:
    if isinstance(offered.choices, range):
        return f"{offered.choices[0]}-{offered.choices[-1]}"
    return " / ".join(str(choice) for choice in offered.choices)
