"""One round, from the deal to its score."""

from collections.abc import Iterable

from cinquillo.game import layout
from cinquillo.game.arguments import WANTED_RULES, expect
from cinquillo.game.auction import Auction, Sale, open_auction
from cinquillo.game.cards import Card, rank_mask
from cinquillo.game.deal import Deal, check_seat, checked_deal, next_seats, order_after
from cinquillo.game.errors import IllegalMove
from cinquillo.game.moves import MAX_BID, PASS, Bid, Move
from cinquillo.game.notation import read_move
from cinquillo.game.opening import must_open
from cinquillo.game.rules import Rules
from cinquillo.game.scoring import History, Outcome, score_round, stakes
from cinquillo.game.view import View

_ONLY_PASS = (PASS,)


class Round:
    """An immutable position, with every hand. Give a player its `view`, never the round."""

    __slots__ = (
        "_anchors",
        "_auction",
        "_deal",
        "_finished",
        "_hands",
        "_history",
        "_next",
        "_open",
        "_outcome",
        "_passes",
        "_sales",
        "_stock",
        "_table",
        "_turn",
    )

    def __init__(self, deal: Deal) -> None:
        rules = deal.rules
        self._deal = deal
        self._hands = deal.hands
        self._stock = deal.stock
        self._next = next_seats(rules.players, deal.eliminated)
        self._turn = self._next[deal.dealer]
        self._table = 0
        self._anchors = rules.anchors
        self._open = rules.anchors or rules.pack.mask
        self._history: History = ()
        self._finished: tuple[int, ...] = ()
        self._passes = (0,) * rules.players
        self._sales: tuple[Sale, ...] = ()
        self._auction: Auction | None = None
        self._outcome: Outcome | None = None
        if rules.auctions:
            self._next_auction()
        for seat, hand in enumerate(deal.hands):
            if opening := must_open(rules, hand):
                self._turn, self._open = seat, opening

    @classmethod
    def from_hands(
        cls,
        rules: Rules,
        hands: Iterable[Iterable[str]],
        dealer: int | None = None,
        stock: Iterable[str] = (),
        *,
        eliminated: Iterable[int] = (),
    ) -> "Round":
        """A round from the cards as dealt, by default by the last seat. Raises `InvalidDeal`."""
        expect(rules, Rules, WANTED_RULES)
        return cls(
            checked_deal(rules, hands, rules.players - 1 if dealer is None else dealer, stock, eliminated)
        )

    @property
    def rules(self) -> Rules:
        return self._deal.rules

    @property
    def deal(self) -> Deal:
        return self._deal

    @property
    def dealer(self) -> int:
        return self._deal.dealer

    @property
    def turn(self) -> int:
        """The seat to move; once over, the seat that moved last."""
        return self._turn

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        return tuple(map(self.rules.pack.cards_in, self._hands))

    @property
    def stock(self) -> tuple[Card, ...]:
        return self._stock

    @property
    def table(self) -> tuple[Card, ...]:
        return self.rules.pack.cards_in(self._table)

    @property
    def history(self) -> History:
        return self._history

    @property
    def outcome(self) -> Outcome | None:
        return self._outcome

    @property
    def is_over(self) -> bool:
        return self._outcome is not None

    @property
    def winners(self) -> tuple[int, ...]:
        return self._outcome.winners if self._outcome else ()

    @property
    def scores(self) -> tuple[int, ...]:
        return self._outcome.scores if self._outcome else (0,) * self.rules.players

    def legal_moves(self) -> tuple[Move, ...]:
        if self._auction:
            return self._auction.legal_moves()
        if self._outcome:
            return ()
        playable = self._hands[self._turn] & self._open
        return self._deal.rules.pack.cards_in(playable) if playable else _ONLY_PASS

    def play(self, move: str) -> "Round":
        """The round after a move, or its text as people type it. Raises `IllegalMove` or `UnreadableMove`."""
        pack = self._deal.rules.pack
        if move is not PASS:
            move = (isinstance(move, str) and pack.by_code.get(move)) or read_move(pack, move)
        assert isinstance(move, Move)
        playable = self._hands[self._turn] & self._open
        if isinstance(move, Card) and move.bit & playable:
            after = self._followed_by(move)
            after._lay(move)
        elif self._auction and move in self._auction.legal_moves():
            after = self._followed_by(move)
            after._speak(self._auction.after(move))
        elif move is PASS and not playable and not self._outcome:
            after = self._followed_by(move)
            after._pass()
        else:
            raise self._refusal(move)
        return after

    def view(self, seat: int) -> View:
        return self._view(seat, (0,) * self.rules.players, 1)

    def _view(
        self, seat: int, totals: tuple[int, ...], round_number: int, earlier: tuple[View, ...] = ()
    ) -> View:
        rules = self.rules
        check_seat(rules, seat)
        seat = int(seat)
        cards_in = rules.pack.cards_in
        skipped = layout.spanned(self._table) if rules.skips else 0
        anchor = self._anchors & -self._anchors
        return View(
            rules=rules,
            seat=seat,
            turn=self._turn,
            dealer=self.dealer,
            hand=cards_in(self._hands[seat]),
            legal_moves=self.legal_moves() if seat == self._turn else (),
            table=cards_in(self._table),
            open_places=cards_in(self._open),
            anchor=rules.pack.ranks[anchor.bit_length() - 1] if anchor else None,
            hand_sizes=tuple([hand.bit_count() for hand in self._hands]),
            stock_size=len(self._stock),
            history=self._history,
            dead=tuple([cards_in(hand & skipped) for hand in self._hands]),
            auction=self._auction,
            sales=self._sales,
            stakes=stakes(self._deal, self._passes),
            totals=totals,
            eliminated=self._deal.eliminated,
            round_number=round_number,
            is_over=self.is_over,
            passes=self._passes,
            finished=self._finished if rules.method.plays_on else (),
            earlier=earlier,
        )

    # The methods below change a fresh copy, before anyone else has seen it.

    def _followed_by(self, move: Move) -> "Round":
        after = Round.__new__(Round)
        after._deal = self._deal
        after._hands = self._hands
        after._stock = self._stock
        after._next = self._next
        after._turn = self._turn
        after._table = self._table
        after._anchors = self._anchors
        after._open = self._open
        after._history = (*self._history, (self._turn, move))
        after._finished = self._finished
        after._passes = self._passes
        after._sales = self._sales
        after._auction = self._auction
        after._outcome = None
        return after

    def _toggle(self, seat: int, card: Card) -> None:
        hands = list(self._hands)
        hands[seat] ^= card.bit
        self._hands = tuple(hands)

    def _lay(self, card: Card) -> None:
        rules = self._deal.rules
        self._toggle(self._turn, card)
        self._table |= card.bit
        self._anchors = self._anchors or rank_mask(card.position)
        self._open = layout.open_places(rules, self._table, self._anchors)
        # With skips, a live card always leaves a place open: its own, or its suit's anchor.
        if (self._open if rules.skips else self._hands[self._turn]) or self._plays_on():
            self._turn = self._next[self._turn]
        else:
            self._open = 0
            self._outcome = score_round(self._deal, self._hands, self._finished, self._passes, self._sales)

    def _plays_on(self) -> bool:
        """Records that the seat to move has gone out, and returns whether the others play on."""
        rules = self._deal.rules
        self._finished += (self._turn,)
        self._next = next_seats(rules.players, self._finished)
        return rules.method.plays_on and len(self._finished) < rules.players - 1

    def _pass(self) -> None:
        passes = list(self._passes)
        passes[self._turn] += 1
        self._passes = tuple(passes)
        if self._stock:
            self._toggle(self._turn, self._stock[0])
            self._stock = self._stock[1:]
        self._turn = self._next[self._turn]

    def _speak(self, result: Auction | Sale) -> None:
        if isinstance(result, Auction):
            self._auction, self._turn = result, result.bidders[0]
        else:
            self._toggle(result.seat, result.card)
            self._sales += (result,)
            self._next_auction()

    def _next_auction(self) -> None:
        order = order_after(self.dealer, self.rules.players, self._deal.eliminated)
        if unsold := self.rules.pack.cards_in(self._anchors)[len(self._sales) :]:
            self._auction = open_auction(unsold[0], order)
            self._turn, self._open = self._auction.opener, 0
        else:
            self._auction, self._turn, self._open = None, order[0], self._anchors

    def _refusal(self, move: Move) -> IllegalMove:
        if self._outcome:
            return IllegalMove("round_over")
        if isinstance(move, Bid):
            if not self._auction:
                return IllegalMove("no_auction")
            if self._auction.bid == MAX_BID:
                return IllegalMove("bid_ceiling", high=MAX_BID)
            return IllegalMove("bid_range", low=self._auction.bid + 1, high=MAX_BID)
        if not isinstance(move, Card):
            return IllegalMove("must_play")
        if self._auction:
            return IllegalMove("auction_open")
        if not move.bit & self._hands[self._turn]:
            return IllegalMove("not_in_hand", card=move)
        if not self._table and self._open.bit_count() == 1:
            return IllegalMove("must_open", card=self.rules.opening_card)
        if move.bit & layout.spanned(self._table):
            return IllegalMove("dead_card", card=move)
        return IllegalMove(
            "needs_first", card=layout.needed_before(self.rules, move, self._table, self._anchors)
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Round) and (self._deal, self._history) == (other._deal, other._history)

    def __hash__(self) -> int:
        return hash((self._deal, self._history))

    def __deepcopy__(self, memo: object) -> "Round":
        return self  # it is immutable, and search code copies states very often

    def __repr__(self) -> str:
        state = f"won by {self.winners}" if self.is_over else f"seat {self._turn} to move"
        return f"<Round of {self.rules.game}: {state}, table [{' '.join(self.table)}]>"
