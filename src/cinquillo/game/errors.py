"""Typed errors. Each has a stable code and parameters, so that a client can say it in its own language."""

from typing import Any

# The English catalogue builds its `error.CODE` sentences from these.
MESSAGES = {
    "unreadable_move": "I cannot read {text} as a move. A card is written like {example}",
    "unreadable_card": "I cannot read {text} as a card. Write it like {example}",
    "not_in_deck": "this deck has no {text}",
    "round_over": "the round is over",
    "round_not_over": "the round is still being played",
    "match_over": "the match is over",
    "not_in_hand": "{card} is not in the hand",
    "must_open": "the round starts with {card}",
    "needs_first": "{card} has to come first",
    "dead_card": "{card} was skipped over, and can no longer be played",
    "must_play": "a card fits, so you cannot pass",
    "no_auction": "there is no auction now",
    "auction_open": "no card is played until the auctions are over",
    "bid_range": "bid from {low} to {high}, or pass",
    "bid_ceiling": "nobody can bid more than {high}",
    "no_such_action": "there is no action {text}; the actions are 0 to {high}",
    "not_to_deal": "{text} is not among the cards left to deal",
    "still_dealing": "the cards are still being dealt",
    "unknown_game": "there is no game called {text}. Did you mean {nearest}?",
    "unknown_rule": "there is no house rule called {text}. The house rules are {choices}",
    "rule_value": "in {game}, {rule} cannot be {text}. It must be {choices}",
    "rule_fixed": "in {game}, {rule} is fixed and cannot be set",
    "rule_needs_scoring": "{rule} goes only with this scoring: {choices}",
    "rule_not_in_game": "{rule} is not allowed in {game}",
    "rule_conflict": "{rule} does not go with {choices}",
    "rule_needs": "{rule} needs {choices}",
    "rule_needs_three": "{rule} needs three players or more",
    "deck_lacks_anchor": "the {deck} deck has no {rank} to open the rows. Choose another anchor too",
    "unknown_level": "there is no level called {text}. The levels are {choices}",
    "hand_count": "{players} players need {players} hands, not {count}",
    "no_such_seat": "there is no seat {text}. The seats are 0 to {high}",
    "too_few_left": "a round needs two players, and a dealer, who are still in",
    "no_elimination": "players are eliminated only under penalty scoring",
    "card_twice": "{card} is dealt twice",
    "card_missing": "the deal lacks {cards}",
    "card_set_aside": "{card} is set aside for the auction, not dealt",
    "hand_sizes": "with seat {dealer} dealing, the hands hold {expected} cards, not {sizes}",
    "wrong_round": "the next round must be unplayed, by the same rules and seats, and dealt by seat {dealer}",
    "unreadable_cards": "I cannot read {text} as cards. Write them like “5o, king of cups, 3-7 swords”",
    "ambiguous_cards": "{text} can be read in two ways. Give each card its suit, like “3o 4o 6c”",
    "no_deal_fits": "no deal agrees with these cards, counts and passes: some card would have no hand",
    "anchor_needed": "give the rank that was led, with --anchor",
    "empty_hand": "a hand is empty, so the round is over",
    "given_twice": "{card} is given twice",
    "not_opened": "{card} opens the round: it must be on the table, or in your hand with the table empty",
    "row_gap": "{card} is missing from its row",
    "no_such_rival": "there is no rival {number}. They are 1 to {count}, in order of play",
    "count_rivals": "rivals: {count}. Counts given: {given}",
    "count_sum": "{count} cards are unseen, but the counts add up to {given}",
    "not_a_count": "{text} is not a number of cards or a rival’s number",
    "no_such_round": "round {number} is not a finished round of this record, which has {count}",
    "cannot_read": "cannot read {text}: {cause}",
    "record_too_big": "a record may be at most {limit} bytes",
    "record_not_text": "this is not a text file in UTF-8 or UTF-16",
    "record_newer": "line {line}: this is format {version}, from a newer Cinquillo. Upgrade to read it",
    "record_expected": "line {line}: expected {expected}, found {text}",
    "record_cut": "line {line}: the record is cut short; expected {expected}",
    "record_illegal": "line {line}: {cause}",
    "record_move": "line {line}, move {move} ({text}): {cause}",
}


class GameError(ValueError):
    """Something that the rules refuse. `code` and `params` are for programs; `str()` is English."""

    def __init__(self, code: str, /, **params: Any) -> None:
        super().__init__(code)
        self.code = code
        self.params = params

    def __str__(self) -> str:
        return MESSAGES[self.code].format(**self.params) if self.code in MESSAGES else self.code


class IllegalMove(GameError):
    """A move that is understood, but not allowed in this position."""


class UnreadableMove(GameError):
    """Text that names no move."""


class InvalidRules(GameError):
    """An unknown game or level, or a house rule that the game does not allow."""


class InvalidDeal(GameError):
    """Cards or seats that no deal under these rules could produce."""


class InvalidRecord(GameError):
    """A record that is cut short, illegal, too big or from a newer version."""


def quoted(value: object) -> str:
    """Quotes a user's input for an error message, shortened and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 64:
        return "a number that large"
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."
