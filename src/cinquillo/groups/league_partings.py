"""Where two members' tries at the same deal parted."""

from datetime import date

from cinquillo import Round
from cinquillo.groups.league import parted
from cinquillo.protocol.daily import FirstTry
from cinquillo.protocol.league import Branch, Fork, Parting
from cinquillo.table.daily_deal import RULES, SEAT, after_replies, deal_of, line_of, played_again


def parting(mine: FirstTry, theirs: FirstTry) -> Parting:
    """Compares two tries. It searches the rest of the deal, so run it with `Analyst.aside`."""
    day, number = date.fromisoformat(mine.day), parted(mine, theirs)
    you, them = (line_of(deal_of(day), tried.played) for tried in (mine, theirs))
    return Parting(you, them, _fork(day, number, mine, theirs) if number else None)


def _fork(day: date, number: int, mine: FirstTry, theirs: FirstTry) -> Fork:
    round = played_again(day, mine.played[: number - 1])
    assert round, "Only a try that has been replayed is recorded."
    laid, rows = {move for _, move in round.history}, dict[int, list[str]]()
    for card in filter(laid.__contains__, RULES.pack.cards):
        rows.setdefault(card.suit, []).append(str(card))
    lost = set[object]()
    cards = (tried.played[number - 1] for tried in (mine, theirs))
    yours, others = (Branch(card, _can_be_won(day, round.play(card), lost)) for card in cards)
    return Fork(number, [*rows.values()], [*map(str, round.hands[SEAT])], yours, others)


def _can_be_won(day: date, round: Round, lost: set[object]) -> bool:
    """`lost` gathers the positions that cannot be won. The cards laid identify a position."""
    round = after_replies(day, round)
    if round.is_over:
        return SEAT in round.winners
    if round.table in lost:
        return False
    if any(_can_be_won(day, round.play(move), lost) for move in round.legal_moves()):
        return True
    lost.add(round.table)
    return False
