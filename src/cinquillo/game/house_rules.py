"""The house rules. Each is one value, from which validation, flags and pickers all come."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from cinquillo.game.arguments import plain
from cinquillo.game.cards import DECKS
from cinquillo.game.errors import InvalidRules, quoted
from cinquillo.game.notation import MAX_TEXT, fold, read_rank
from cinquillo.game.presets import PRESETS, Preset
from cinquillo.game.scoring_methods import SCORING_METHODS, ScoringMethod

if TYPE_CHECKING:
    from cinquillo.game.rules import Rules

Settled = Mapping[str, Any]


@dataclass(frozen=True)
class Offer:
    """What one house rule may be. With no choices, `refusal` says why it cannot be set."""

    default: Any
    choices: Sequence[Any] = ()
    refusal: str = ""
    needs: str = ""


@dataclass(frozen=True)
class HouseRule:
    name: str
    type: type
    """Of its flag."""
    help: str
    offer: Callable[[Preset, Settled], Offer]
    """Given the game and the rules before this one."""
    place: int
    """In a picker, lowest first."""
    control: Literal["segments", "switch", "ranks", "list"] = "list"
    main: bool = False
    """Whether a picker shows it without being asked for more."""
    resets: tuple[str, ...] = ()
    """The rules whose chosen values make no sense once this one changes."""


def _for_scoring(settled: Settled, fits: Callable[[ScoringMethod], object], offered: Offer) -> Offer:
    if fits(SCORING_METHODS[settled["scoring"]]):
        return offered
    needs = ", ".join(name for name in Preset.scorings if fits(SCORING_METHODS[name]))
    return Offer(False if offered.default is False else None, (), "rule_needs_scoring", needs)


def _players(preset: Preset, _: Settled) -> Offer:
    return Offer(4, preset.players)


def _direction(*_: object) -> Offer:
    return Offer("clockwise", ("clockwise", "anticlockwise"))


def _deck(preset: Preset, _: Settled) -> Offer:
    return Offer(preset.deck, tuple(DECKS))


def _anchor(preset: Preset, settled: Settled) -> Offer:
    return Offer(preset.anchor, DECKS[settled["deck"]].ranks + ("leader",) * (not preset.auctions))


def _scoring(preset: Preset, _: Settled) -> Offer:
    return Offer(preset.scoring, preset.scorings, "rule_fixed")


def _target(_: Preset, settled: Settled) -> Offer:
    own = SCORING_METHODS[settled["scoring"]]
    return _for_scoring(settled, lambda method: method.target, Offer(own.target, own.targets))


def _rounds(_: Preset, settled: Settled) -> Offer:
    return _for_scoring(settled, lambda method: not method.target, Offer(settled["players"], range(1, 101)))


def _losers_pay(_: Preset, settled: Settled) -> Offer:
    return _for_scoring(settled, lambda method: "losers_pay" in method.takes, Offer(False, (False, True)))


def _hand_size(preset: Preset, settled: Settled) -> Offer:
    if settled["players"] != 2:
        return Offer(None, (), "rule_needs_two")
    dealt = len(DECKS[settled["deck"]].cards) - 4 * preset.auctions
    return Offer(10, (*range(10, min(15, dealt // 2) + 1), "all"))


def _either(names: Iterable[str]) -> str:
    return " or ".join(", ".join(names).rsplit(", ", 1)) + "."


# In the order that they are settled, and written in a record.
HOUSE_RULES = {
    rule.name: rule
    for rule in (
        HouseRule("players", int, "How many play. Four unless given.", _players, 1, "segments", main=True),
        HouseRule("direction", str, "clockwise or anticlockwise.", _direction, 9),
        HouseRule("deck", str, _either(DECKS), _deck, 6),
        HouseRule("anchor", str, "The rank that opens a row, or leader.", _anchor, 7, "ranks"),
        HouseRule("scoring", str, _either(Preset.scorings), _scoring, 4, resets=("target",)),
        HouseRule("target", int, "The total that ends the match.", _target, 2, main=True),
        HouseRule("rounds", int, "How many rounds a match has, with a pot.", _rounds, 3, main=True),
        HouseRule("losers_pay", bool, "Losers lose a point a card.", _losers_pay, 5, "switch"),
        HouseRule("hand_size", str, "For two players: 10 to 15, or all.", _hand_size, 8),
    )
}


def offer(game: str, rule: str, settled: Settled) -> Offer:
    return HOUSE_RULES[rule].offer(PRESETS[game], settled)


def controls(rules: "Rules") -> list[HouseRule]:
    """The house rules that can be set, in the order that a picker shows them."""
    settable = (rule for rule in HOUSE_RULES.values() if offer(rules.game, rule.name, vars(rules)).choices)
    return sorted(settable, key=lambda rule: rule.place)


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


def _choose(game: str, rule: str, asked: object, offered: Offer, settled: Settled) -> Any:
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
