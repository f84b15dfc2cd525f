"""Which house rules a game allows. Validation and the pickers both come from `offer`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cinquillo.game.arguments import plain
from cinquillo.game.cards import DECKS
from cinquillo.game.errors import InvalidRules, quoted
from cinquillo.game.notation import MAX_TEXT, fold, read_rank
from cinquillo.game.presets import PRESETS

# Each rule's choices depend only on the rules before it.
HOUSE_RULES = (
    "players",
    "direction",
    "deck",
    "anchor",
    "scoring",
    "target",
    "rounds",
    "losers_pay",
    "hand_size",
)

_TARGETS = {"points": 30, "wins": 1, "penalty": 100, "stranded": 30}


@dataclass(frozen=True)
class Offer:
    """What one house rule may be. With no choices, `refusal` says why it cannot be set."""

    default: Any
    choices: Sequence[Any] = ()
    refusal: str = ""
    needs: str = ""


def offer(game: str, rule: str, settled: Mapping[str, Any]) -> Offer:
    preset = PRESETS[game]
    match rule:
        case "players":
            return Offer(4, preset.players)
        case "direction":
            return Offer("clockwise", ("clockwise", "anticlockwise"))
        case "deck":
            return Offer(preset.deck, tuple(DECKS))
        case "anchor":
            return Offer(preset.anchor, DECKS[settled["deck"]].ranks + ("leader",) * (not preset.auctions))
        case "scoring":
            return Offer(preset.scoring, preset.scorings, "rule_fixed")
        case "target" if settled["scoring"] == "chips":
            return Offer(None, (), "rule_needs_scoring", "points, wins, penalty")
        case "target":
            return Offer(_TARGETS[settled["scoring"]], range(1, 51 if settled["scoring"] == "wins" else 501))
        case "rounds" if settled["scoring"] == "chips":
            return Offer(settled["players"], range(1, 101))
        case "rounds":
            return Offer(None, (), "rule_needs_scoring", "chips")
        case "losers_pay" if settled["scoring"] == "points":
            return Offer(False, (False, True))
        case "losers_pay":
            return Offer(False, (), "rule_needs_scoring", "points")
        case "hand_size" if settled["players"] == 2:
            dealt = len(DECKS[settled["deck"]].cards) - 4 * preset.auctions
            return Offer(10, (*range(10, min(15, dealt // 2) + 1), "all"))
        case _:
            return Offer(None, (), "rule_needs_two")


def settle(game: str, house: Mapping[str, Any], *, forgiving: bool = False) -> dict[str, Any]:
    """The value of every house rule. `forgiving` drops those that do not fit, as a picker needs."""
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


def _choose(game: str, rule: str, asked: object, offered: Offer, settled: Mapping[str, Any]) -> Any:
    if not offered.choices:
        raise InvalidRules(offered.refusal, rule=rule, game=game, choices=offered.needs)
    value = asked
    if isinstance(asked, str):
        text = fold(asked[:MAX_TEXT])
        value = int(text) if text.isdecimal() else {"true": True, "false": False}.get(text, text)
    if rule == "anchor" and value != "leader" and isinstance(value, int | str) and value is not True:
        value = read_rank(DECKS[settled["deck"]], value if isinstance(value, str) else quoted(value))
    # The type matters too: True is not one player, nor 4.0 four.
    if not any(type(value) is type(choice) and value == choice for choice in offered.choices):
        raise InvalidRules("rule_value", rule=rule, game=game, text=quoted(asked), choices=_listed(offered))
    return value


def _listed(offered: Offer) -> str:
    if isinstance(offered.choices, range):
        return f"{offered.choices[0]}-{offered.choices[-1]}"
    return " / ".join(str(choice) for choice in offered.choices)
