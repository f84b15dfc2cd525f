"""Help for a child who cannot read: who has it, and what to ask them. Only the child's own view is used."""

from cinquillo import Card, View
from cinquillo.game.moves import PASS
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import CHILD_STEPS
from cinquillo.protocol.state import Prompt
from cinquillo.table.player import Player
from cinquillo.table.table import Table


def step_of(table: Table, player: Player) -> str | None:
    """The help that a player gets, if any. In the children's game everyone does, even at a table from 1.0."""
    if table.kind.traits.for_children and player.is_person:
        return player.child_help or CHILD_STEPS[0]
    return player.child_help


def set_step(table: Table, player: Player, step: str | None) -> Table:
    traits = table.kind.traits
    if not player.is_person or not (traits.whole_match or traits.for_children):
        raise Refusal("no_child_help")
    return table.with_player(player, child_help=step)


def prompts(view: View) -> list[Prompt]:
    """The questions to ask a child: one for each playable card, best first, or else one for passing."""
    if not view.legal_moves:
        return []
    if view.auction and len(view.legal_moves) > 1:
        return [Prompt("bid", PASS, view.auction.card)]
    cards = [move for move in view.legal_moves if isinstance(move, Card)]
    if not cards:
        return [Prompt("draw" if view.stock_size and not view.auction else "pass", PASS, None)]
    # Start further along the list each time, or every question would be about the first suit.
    turn = len(view.table) % len(cards)
    asked = [_prompt(view, card) for card in cards[turn:] + cards[:turn]]
    return [prompt for _, prompt in sorted(asked, key=lambda pair: pair[0])]


def _prompt(view: View, card: Card) -> tuple[tuple[int, bool], Prompt]:
    """The question for one card, after a sort key that puts the better questions first.

    A card that jumps a gap sorts late, since it kills the cards skipped. One that is found by counting sorts
    early, since counting is what the child is learning.
    """
    row = [laid for laid in view.table if laid.suit == card.suit]
    if not row:
        any_suit = _is_number(view, card) and (view.table or len(view.open_places) > 1)
        kind = "lead" if view.anchor is None else "open" if any_suit else "find"
        return (0, True), Prompt(kind, card, None)
    up = card.position > row[-1].position
    end = row[-1] if up else row[0]
    skipped = abs(card.position - end.position) - 1
    counts = _is_number(view, card) and _is_number(view, end)
    kind = ("higher" if up else "lower") if skipped else ("after" if up else "before")
    return (skipped, not counts), Prompt(
        kind if counts else "find", card, None if skipped and not counts else end
    )


def _is_number(view: View, card: Card) -> bool:
    """Whether a child can reach a card by counting. A sota shows a 10, but is a picture and may
    follow the 7."""
    pack = view.rules.pack
    return isinstance(pack.ranks[card.position], int) and (pack.family != "spanish" or card.rank < 10)
