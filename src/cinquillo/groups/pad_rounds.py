"""What a score pad asks about a round, and the answers as the rulebook's scoring takes them."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from cinquillo import Rules
from cinquillo.game.deal import Deal, cards_to_deal, deal_out, in_hands
from cinquillo.game.moves import MAX_BID
from cinquillo.game.scoring import antes, round_winners
from cinquillo.game.scoring_methods import Ending
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.pads import PadAsks, PadQuestion, PadRound

MAX_PASSES = 99


@lru_cache(maxsize=256)
def _dealt(rules: Rules, dealer: int) -> Deal:
    """A deal from the unshuffled deck. Callers need only the sizes of the hands, which any deal gives."""
    return deal_out(rules, list(cards_to_deal(rules)), dealer)


def _supply(rules: Rules, players: int) -> tuple[list[int], int]:
    """The sizes of the hands dealt to so many players, largest first, and how many more cards they can get.

    The further cards are drawn from the stock or bought at auction.
    """
    each, over = divmod(in_hands(rules, tuple(range(players, rules.players))), players)
    hands = [each + (seat < over) for seat in range(players)]
    return hands, len(rules.cards) - sum(hands)


def _most_held(rules: Rules, players: int) -> int:
    hands, further = _supply(rules, players)
    return hands[0] + further


@lru_cache(maxsize=256)
def asks(rules: Rules) -> PadAsks:
    method, deal, suits = rules.method, _dealt(rules, 0), len(rules.pack.suits)
    questions = []
    if method.counts_faces:
        questions.append(PadQuestion("faces", False, 1, len(rules.cards)))
    elif not (method.counts_rounds or method.plays_on):
        most = max(hand.bit_count() for hand in deal.hands) + len(deal.stock)
        questions.append(
            PadQuestion("cards", method.fewest_cards_win, int(not method.fewest_cards_win), most)
        )
    if rules.auctions:
        questions.append(PadQuestion("bids", True, 0, suits * MAX_BID))
    if rules.pass_fee:
        questions.append(PadQuestion("passes", not method.is_race, 0, MAX_PASSES))
    return PadAsks(
        out=0 if method.fewest_cards_win else rules.players - 1 if method.plays_on else 1,
        questions=questions,
        values={str(card): card.rank for card in rules.pack.rows[0] if method.counts_faces},
        most_held=[_most_held(rules, players) for players in range(rules.players, 1, -1)],
        dealer=len(set(antes(deal))) > 1,
    )


def _asked(rules: Rules, question: PadQuestion, round: PadRound, playing: Sequence[int]) -> list[int]:
    spared = () if question.of_winners else rules.side_of(round.out[0])
    return [seat for seat in playing if seat not in spared]


def _figures(round: PadRound, name: str) -> list[int]:
    figures: list[int] = [len(cards) for cards in round.faces] if name == "faces" else getattr(round, name)
    return figures


def check(rules: Rules, round: PadRound, names: Sequence[str], playing: Sequence[int]) -> None:
    """Refuse a round that the seats in `playing` could not have played under these rules."""
    wanted = asks(rules)
    if round.dealer >= rules.players:
        raise Refusal("malformed", field="'dealer'")
    if not len(round.out) == len(set(round.out) & set(playing)) == wanted.out:
        raise Refusal("pad_who_went_out")
    questions = {question.name: question for question in wanted.questions}
    for name in ("cards", "faces", "bids", "passes"):
        if len(getattr(round, name)) != rules.players * (name in questions):
            raise Refusal("malformed", field=repr(name))
    for question in wanted.questions:
        asked = _asked(rules, question, round, playing)
        for seat, figure in enumerate(_figures(round, question.name)):
            low, high = (question.low, question.high) if seat in asked else (0, 0)
            if not low <= figure <= high:
                raise Refusal("pad_figure", name=names[seat], low=low, high=high)
    in_deck = Counter(card.rank for card in rules.cards)
    if beyond := Counter(value for cards in round.faces for value in cards) - in_deck:
        raise Refusal("pad_too_many_alike", value=min(beyond), limit=in_deck[min(beyond)])
    if "bids" in questions and sum(round.bids) > questions["bids"].high:
        raise Refusal("pad_bids_too_high", limit=questions["bids"].high)


def check_hands(rules: Rules, round: PadRound, names: Sequence[str], playing: Sequence[int]) -> None:
    """Refuse cards left that no deal to the seats in `playing` could have given them.

    This is apart from `check` because pads from release 1.1 may hold such rounds, and must still open.
    """
    held, most = round.cards or _figures(round, "faces"), _most_held(rules, len(playing))
    for seat, count in enumerate(held):
        if count > most:
            raise Refusal("pad_hand_too_big", name=names[seat], count=count, limit=most)
    # The pad may be wrong about who dealt, so the largest hands are taken to have gone to whoever has most.
    hands, further = _supply(rules, len(playing))
    pairs = zip(sorted(held, reverse=True), hands, strict=False)
    if sum(max(0, count - dealt) for count, dealt in pairs) > further:
        raise Refusal("pad_hands_too_big")


def written_for(rules: Rules, round: PadRound) -> tuple[int, ...]:
    """The seats that were still in when a round was written. Only a game that counts faces puts
    anyone out."""
    seats = range(rules.players)
    return tuple(s for s in seats if len(round.faces) <= s or round.faces[s] or s in round.out)


def ending(rules: Rules, round: PadRound) -> Ending:
    nothing = [0] * rules.players
    held = round.cards or _figures(round, "faces") or nothing
    return Ending(
        rules,
        winners=round_winners(rules, held, round.out),
        held=held,
        faces=round.faces or [()] * rules.players,
        bids=[[paid] for paid in round.bids or nothing],
        passes=round.passes or nothing,
        antes=antes(_dealt(rules, round.dealer)),
        finished=round.out,
    )
