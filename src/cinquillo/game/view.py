"""What one seat may see. A view is an allowlist: it holds no other hand, no stock and no seed."""

from dataclasses import dataclass

from cinquillo.game.auction import Auction, Sale
from cinquillo.game.cards import Card, Rank
from cinquillo.game.moves import Move
from cinquillo.game.rules import Rules
from cinquillo.game.scoring import History


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class View:
    """One seat's knowledge of a round."""

    rules: Rules
    seat: int
    turn: int
    dealer: int
    hand: tuple[Card, ...]
    """This seat's cards, by suit and rank, including dead ones."""
    legal_moves: tuple[Move, ...]
    """The moves that this seat may make. Empty unless it is this seat's turn."""
    table: tuple[Card, ...]
    open_places: tuple[Card, ...]
    """The cards that could be laid now, whoever holds them."""
    anchor: Rank | None
    """The rank that opens a row in this round. None until a leader has chosen it."""
    hand_sizes: tuple[int, ...]
    stock_size: int
    history: History
    dead: tuple[tuple[Card, ...], ...]
    """By seat, the cards that were skipped over."""
    auction: Auction | None
    sales: tuple[Sale, ...]
    stakes: tuple[int, ...]
    """By seat, the chips put in the pot."""
    totals: tuple[int, ...]
    eliminated: tuple[int, ...]
    """The seats that were not dealt into this round."""
    round_number: int
    is_over: bool
    passes: tuple[int, ...]
    """How often each seat has passed, not counting auctions."""
    finished: tuple[int, ...]
    """Under `places`, the seats that have gone out, in order."""
    earlier: tuple["View", ...]
    """This seat's last view of each of the match's five latest rounds, the oldest first."""

    @property
    def pot(self) -> int:
        return sum(self.stakes)

    def paid(self, seat: int) -> int:
        """What the round has cost a seat so far, apart from its cards."""
        fees = 0 if self.rules.has_pot else self.rules.pass_fee * self.passes[seat]  # a pot's are in `stakes`
        return self.stakes[seat] + fees + sum(sale.price for sale in self.sales if sale.seat == seat)

    def __repr__(self) -> str:
        return (
            f"<View of seat {self.seat}: hand [{' '.join(self.hand)}], table [{' '.join(self.table)}], "
            f"legal [{', '.join(self.legal_moves)}]>"
        )
