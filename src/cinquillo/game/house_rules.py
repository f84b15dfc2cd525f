"""The house rules.

Each is one field of `House`. Its validation, its flag, its line in a record, its control in the picker and
its sentence in the rules are all derived from that field.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple

from cinquillo.game.cards import DECKS, Deck, Rank
from cinquillo.game.notation import read_card, read_rank
from cinquillo.game.presets import Preset
from cinquillo.game.scoring_methods import SCORING_METHODS

Settled = Mapping[str, Any]


class Offer(NamedTuple):
    """The values that one house rule may take. If there are no `choices`, the rule cannot be set."""

    default: Any
    choices: Sequence[Any] = ()
    refusal: str = ""
    """The code of the error for setting the rule, or for a `barred` value. `needs` fills its `{choices}`."""
    needs: str = ""
    barred: Sequence[Any] = ()
    unset: Any = None
    """The choice that a default of None stands for."""


@dataclass(frozen=True)
class HouseRule:
    type: type
    """The type of the rule's command-line flag."""
    help: str
    offer: Callable[[Preset, Settled], Offer]
    """Gives the rule's allowed values, from the game and the house rules that are settled before it."""
    place: int
    """The rule's order in the picker, the lowest first."""
    control: Literal["segments", "switch", "stepper", "ranks", "cards", "list"] = "list"
    main: bool = False
    """Whether the picker shows this rule at once, and not only among the further rules."""
    resets: tuple[str, ...] = ()
    """The rules that the picker resets to their defaults when this one changes."""
    read: Callable[[Deck, str], object] | None = None
    """Parses a value that can be typed in many ways, such as a card."""
    told: Literal["dealer", "deal", "pass", "score"] | None = None
    """Where the rule's sentence goes in the description of a game; see locales/rulebook.py."""
    always_written: bool = False
    """Whether a record names this rule even at its default value.

    Release 1.0 wrote its rules so, and the same match must always give the same record.
    """
    name: str = ""


def _for_scoring(rule: str, settled: Settled, offered: Offer, otherwise: object) -> Offer:
    if rule in SCORING_METHODS[settled["scoring"]].takes:
        return offered
    needs = ", ".join(name for name in Preset.scorings if rule in SCORING_METHODS[name].takes)
    return Offer(otherwise, (), "rule_needs_scoring", needs)


def _players(preset: Preset, _: Settled) -> Offer:
    return Offer(4, preset.players)


def _direction(*_: object) -> Offer:
    return Offer("clockwise", ("clockwise", "anticlockwise"))


def _deck(preset: Preset, _: Settled) -> Offer:
    return Offer(preset.deck, tuple(DECKS))


def _anchor(preset: Preset, settled: Settled) -> Offer:
    return Offer(preset.anchor, DECKS[settled["deck"]].ranks + ("leader",) * (not preset.auctions))


def _opening(preset: Preset, settled: Settled) -> Offer:
    if preset.auctions:
        return Offer(None, (), "rule_not_in_game")
    if settled["anchor"] == "leader":
        return Offer(None, (), "rule_conflict", "anchor=leader")
    anchors = [f"{settled['anchor']}{suit}" for suit in DECKS[settled["deck"]].suits]
    return Offer(anchors[0] if preset.has_opening_card else "any", (*anchors, "any"))


def _scoring(preset: Preset, settled: Settled) -> Offer:
    barred = [name for name in preset.scorings if SCORING_METHODS[name].plays_on and settled["players"] < 3]
    allowed = [name for name in preset.scorings if name not in barred]
    return Offer(preset.scoring, allowed, "rule_needs_three" if barred else "rule_fixed", barred=barred)


def _rounds(_: Preset, settled: Settled) -> Offer:
    has_target = SCORING_METHODS[settled["scoring"]].target
    return Offer(None if has_target else settled["players"], range(1, 101))


def _target(_: Preset, settled: Settled) -> Offer:
    own = SCORING_METHODS[settled["scoring"]]
    if own.target and settled["rounds"]:
        return Offer(None, (), "rule_conflict", "rounds")
    return _for_scoring("target", settled, Offer(own.target, own.targets), None)


def _losers_pay(_: Preset, settled: Settled) -> Offer:
    return _for_scoring("losers_pay", settled, Offer(False, (False, True)), False)


def _hand_size(preset: Preset, settled: Settled) -> Offer:
    players, sizes = settled["players"], range(5, 16)
    if preset.skips:
        return Offer(None, ("all",), "rule_not_in_game", barred=sizes, unset="all")
    if SCORING_METHODS[settled["scoring"]].plays_on:
        return Offer(None, ("all",), "rule_conflict", f"scoring={settled['scoring']}", sizes, "all")
    most = (len(DECKS[settled["deck"]].cards) - 4 * preset.auctions) // players
    fitting = (*(size for size in sizes if size <= most), "all")
    return Offer(10, fitting) if players == 2 else Offer(None, fitting, unset="all")


def _bonus(_: Preset, settled: Settled) -> Offer:
    return _for_scoring("bonus", settled, Offer(5, range(21)), 0)


def _ante(_: Preset, settled: Settled) -> Offer:
    return _for_scoring("ante", settled, Offer(1, range(11)), 0)


def _pass_fee(preset: Preset, settled: Settled) -> Offer:
    if preset.teams:
        return Offer(0, (), "rule_not_in_game")
    default = int(SCORING_METHODS[settled["scoring"]].has_pot)
    return _for_scoring("pass_fee", settled, Offer(default, range(11)), 0)


def _card_code(deck: Deck, text: str) -> str:
    return str(read_card(deck, text))


def _winner_starts(preset: Preset, settled: Settled) -> Offer:
    if preset.auctions or preset.skips:
        return Offer(False, (), "rule_not_in_game")
    if settled["opening"] not in (None, "any"):
        return Offer(False, (), "rule_needs", "opening=any")
    return Offer(False, (False, True))


def _either(names: Iterable[str]) -> str:
    return " or ".join(", ".join(names).rsplit(", ", 1)) + "."


_original = partial(HouseRule, always_written=True)


@dataclass(frozen=True, kw_only=True, repr=False)
class House:
    """A value for each house rule, in the order that they are settled, and written in a record."""

    players: Annotated[int, _original(int, "How many play. Default: 4.", _players, 10, "segments", main=True)]
    direction: Annotated[
        str, _original(str, "The order of play: clockwise or anticlockwise.", _direction, 90)
    ]
    deck: Annotated[str, _original(str, f"The cards: {_either(DECKS)}", _deck, 60)]
    anchor: Annotated[
        Rank,
        _original(
            str,
            "The rank that opens a row, or leader to let the first player choose.",
            _anchor,
            70,
            "ranks",
            read=read_rank,
        ),
    ]
    opening: Annotated[
        str | None,
        HouseRule(
            str, "The card whose holder starts, such as 5c, or any.", _opening, 72, "cards", read=_card_code
        ),
    ]
    scoring: Annotated[
        str, _original(str, f"How to score: {_either(Preset.scorings)}", _scoring, 40, resets=("target",))
    ]
    rounds: Annotated[
        int | None,
        _original(int, "Play this many rounds, with no target.", _rounds, 20, "stepper", main=True),
    ]
    target: Annotated[
        int | None, _original(int, "The total that ends the match.", _target, 30, "stepper", main=True)
    ]
    bonus: Annotated[
        int, HouseRule(int, "Points for going out: 0 to 20.", _bonus, 42, "stepper", told="score")
    ]
    losers_pay: Annotated[
        bool, _original(bool, "Losers lose a point a card.", _losers_pay, 50, "switch", told="score")
    ]
    hand_size: Annotated[int | str | None, _original(str, "Cards each: 5 to 15, or all.", _hand_size, 80)]
    ante: Annotated[
        int, HouseRule(int, "Chips that each puts in the pot: 0 to 10.", _ante, 44, "stepper", told="deal")
    ]
    pass_fee: Annotated[
        int, HouseRule(int, "What a pass costs: 0 to 10.", _pass_fee, 46, "stepper", told="pass")
    ]
    winner_starts: Annotated[
        bool,
        HouseRule(
            bool, "Whoever went out first starts the next round.", _winner_starts, 74, "switch", told="dealer"
        ),
    ]


HOUSE_RULES: dict[str, HouseRule] = {
    name: replace(hint.__metadata__[0], name=name) for name, hint in House.__annotations__.items()
}
