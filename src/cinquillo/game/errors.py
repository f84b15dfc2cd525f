"""Typed errors. Each has a stable code and parameters, so that a client can say it in its own language."""

from typing import Any

MESSAGES = {
    "unreadable_move": "cannot read {text} as a move; write a card like {example}, 'pass' or 'bid 3'",
    "unreadable_card": "cannot read {text} as a card; write it like {example}",
    "not_in_deck": "the {deck} deck has no {text}",
    "round_over": "the round is over",
    "round_not_over": "the round is still being played",
    "match_over": "the match is over",
    "not_in_hand": "{card} is not in the hand of the seat to move",
    "must_open": "the round must open with {card}",
    "needs_first": "{card} has to come first",
    "dead_card": "{card} was skipped over and is dead",
    "must_play": "a player who can play may not pass",
    "no_auction": "there is no auction to bid in",
    "auction_open": "no card is played until the auctions are over",
    "bid_range": "a bid must be from {low} to {high}",
    "bid_ceiling": "nobody can bid more than {high}",
    "no_such_action": "there is no action {text}; the actions are 0 to {high}",
    "not_to_deal": "{text} is not among the cards left to deal",
    "still_dealing": "the cards are still being dealt",
    "unknown_game": "there is no game called {text}; did you mean {nearest}?",
    "unknown_rule": "there is no house rule called {text}; the house rules are {choices}",
    "rule_value": "{rule} cannot be {text} in {game}; it must be {choices}",
    "rule_fixed": "{game} has its own {rule}, which cannot be set",
    "rule_needs_scoring": "{rule} goes only with {choices} scoring",
    "rule_needs_two": "{rule} applies only to two players",
    "deck_lacks_anchor": "the {deck} deck has no {rank} to open the rows; choose another anchor too",
    "unknown_level": "there is no level called {text}; the levels are {choices}",
    "hand_count": "{players} players need {players} hands, not {count}",
    "no_such_seat": "there is no seat {text}; the seats are 0 to {high}",
    "too_few_left": "a round needs two players, and a dealer, who are still in",
    "no_elimination": "players are eliminated only under penalty scoring",
    "card_twice": "{card} is dealt twice",
    "card_missing": "the deal lacks {cards}",
    "card_set_aside": "{card} is set aside for the auction, not dealt",
    "hand_sizes": "with seat {dealer} dealing, the hands hold {expected} cards, not {sizes}",
    "wrong_round": "the next round must be unplayed, with the same rules, dealer {dealer} and {out} out",
    "unreadable_cards": "cannot read {text} as cards; write them like '5o, sota de copas, 3-7 espadas'",
    "no_deal_fits": "no deal agrees with these cards, counts and passes",
    "anchor_needed": "give the rank that was led as the anchor",
    "empty_hand": "a hand is empty, so the round is over",
    "given_twice": "{card} is given twice",
    "not_opened": "{card} opens the round, so it must be on the table, or in the hand that starts",
    "row_gap": "{card} is missing from its row",
    "no_such_rival": "there is no rival {number}; they are 1 to {count}, in order of play",
    "count_rivals": "there are {count} rivals, and {given} counts",
    "count_sum": "{count} cards are unseen, but the counts add up to {given}",
    "not_a_count": "{text} is not a number of cards or a rival's number",
    "no_such_round": "round {number} is not among the record's {count} finished rounds",
    "cannot_read": "cannot read {text}: {cause}",
    "record_too_big": "a record may be at most {limit} bytes",
    "record_not_text": "this is not a text file in UTF-8 or UTF-16",
    "record_newer": "line {line}: this is format {version}, from a newer Cinquillo; upgrade to read it",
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
    """Someone's input, shortened and with control characters escaped, to repeat in an error."""
    if isinstance(value, int) and value.bit_length() > 64:
        return "a number that large"
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."
