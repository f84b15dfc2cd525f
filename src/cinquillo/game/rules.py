"""The rules in force: a preset with its house rules, as one frozen value."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cinquillo.game.cards import DECKS, Card, Deck, rank_mask
from cinquillo.game.house_rules import HOUSE_RULES, House
from cinquillo.game.presets import PRESETS, find_game
from cinquillo.game.scoring_methods import SCORING_METHODS, ScoringMethod
from cinquillo.game.settling import offer, settle


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(House):
    """The complete rules of a match. Make them with `Rules.preset`, which validates them."""

    game: str
    auctions: bool
    teams: bool
    skips: bool

    @classmethod
    def preset(cls, name: str = "classic", /, **house_rules: Any) -> "Rules":
        """A game by name, with house rules as keywords. Raises `InvalidRules` with the reason."""
        game = find_game(name)
        preset = PRESETS[game]
        settled = settle(game, house_rules)
        return cls(
            game=game,
            auctions=preset.auctions,
            teams=preset.teams,
            skips=preset.skips,
            **settled,
        )

    @property
    def house_rules(self) -> dict[str, Any]:
        """Keywords such that `Rules.preset(rules.game, **rules.house_rules) == rules`."""
        values, written = vars(self), {}
        for name, rule in HOUSE_RULES.items():
            value, offered = values[name], offer(self.game, name, values)
            if offered.choices and value is not None and (rule.always_written or value != offered.default):
                written[name] = value
        return written

    @property
    def cards(self) -> tuple[Card, ...]:
        """The whole deck, by suit and rank."""
        return self.pack.cards

    @cached_property
    def pack(self) -> Deck:
        return DECKS[self.deck]

    @cached_property
    def anchors(self) -> int:
        """The cards that open a row, as a mask; none when the leader chooses."""
        return 0 if self.anchor == "leader" else rank_mask(self.pack.ranks.index(self.anchor))

    @cached_property
    def opening_card(self) -> Card | None:
        return self.pack.by_code.get(self.opening or "")

    @property
    def has_opening_card(self) -> bool:
        return self.opening_card is not None

    @property
    def method(self) -> ScoringMethod:
        return SCORING_METHODS[self.scoring]

    @property
    def has_pot(self) -> bool:
        return self.method.has_pot

    @property
    def sign(self) -> int:
        """1 if higher scores are better, and -1 if lower ones are."""
        return -1 if self.method.lower_is_better else 1

    @property
    def cards_each(self) -> int:
        """How many cards each player is dealt, or 0 when the whole deck is dealt."""
        return self.hand_size if isinstance(self.hand_size, int) else 0

    @property
    def has_stock(self) -> bool:
        return self.cards_each > 0

    def side_of(self, seat: int) -> tuple[int, ...]:
        """A seat and its partners."""
        return tuple(range(seat % 2, self.players, 2)) if self.teams else (seat,)

    def __deepcopy__(self, memo: object) -> "Rules":
        return self

    def __repr__(self) -> str:
        keywords = "".join(f", {rule}={value!r}" for rule, value in departures(self).items())
        return f"Rules.preset({self.game!r}{keywords})"


def departures(rules: Rules) -> dict[str, Any]:
    """The number of players, and the house rules that differ from what the preset would choose."""
    values = vars(rules)
    return {
        rule: values[rule]
        for rule in HOUSE_RULES
        if rule == "players" or values[rule] != offer(rules.game, rule, values).default
    }
