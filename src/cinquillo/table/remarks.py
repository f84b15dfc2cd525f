"""What the cast say during a round: at most one thing, and only of what the whole table has seen."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from zlib import crc32

from cinquillo import Card, Rules
from cinquillo.bots import CAST
from cinquillo.bots.habits import HOARDING, Habit, Scene, favourites
from cinquillo.protocol.state import MatchState, Remark, RemarkKind
from cinquillo.table.table import Table

CHANCES: dict[RemarkKind, float] = {"stuck": 0.5, "held": 0.5, "last_card": 0.2, "out": 0.6}
"""How likely each occasion is to be remarked on. The chance for a habit depends on how often it shows."""
STUCK_PASSES = 3
LATE = 0.5
"""The share of the deck that must be on the table for a row to have been opened late."""


def latest(table: Table, match: MatchState) -> Remark | None:
    """The round's remark, from the move that prompts it until everyone has had another turn.

    `match` is the state that spectators get, so a remark cannot depend on a hidden card.
    """
    cast = {seat: player.character for seat, player in enumerate(table.players) if player.character}
    if not cast or table.kind.traits.for_children or any(person.child_help for person in table.people):
        return None
    lot = match.round_number
    lots = [lot := crc32(move.encode(), lot) for _, move in match.history]
    occasions = _occasions(table.rules, match, cast)
    remark = next((each for each, chance in occasions if lots[each.after - 1] / 2**32 < chance), None)
    return remark if remark and len(match.history) - remark.after < len(table.seats) else None


def _occasions(rules: Rules, match: MatchState, cast: dict[int, str]) -> Iterator[tuple[Remark, float]]:
    """Everything that could be said, in order, each with its chance."""
    anchor = next((rank for rank in rules.pack.ranks if str(rank) == match.anchor), None)
    # Where cards are drawn or skipped over, the history does not say how many a hand held at each move.
    counts_cards = not (rules.has_stock or rules.skips)
    held, passes, laid = _dealt_sizes(match), [0] * rules.players, list[Card]()
    for after, (seat, move) in enumerate(match.history, 1):
        if not isinstance(move, Card):
            passes[seat] += bool(laid)  # A pass before the first card may be one at an auction.
            if seat in cast and passes[seat] == STUCK_PASSES:
                yield Remark("stuck", after, seat, seat, None), CHANCES["stuck"]
            continue
        passes[seat], held[seat] = 0, held[seat] - 1
        speaker = _rival_of(rules, seat, [other for other in cast if held[other]], after)
        if seat in cast and counts_cards and not held[seat]:
            yield Remark("out", after, seat, seat, move), CHANCES["out"]
        elif seat in cast and laid:
            telling = _telling_cards(CAST[cast[seat]].habit, Scene(rules.pack, anchor, laid[-1]))
            if move in telling:
                yield Remark("habit", after, seat, seat, move), 1 / len(telling)
        if speaker is not None:
            is_late = len(laid) >= LATE * len(rules.pack.cards) and not rules.auctions
            if is_late and all(card.suit != move.suit for card in laid):
                yield Remark("held", after, speaker, seat, move), CHANCES["held"]
            elif counts_cards and held[seat] == 1:
                yield Remark("last_card", after, speaker, seat, move), CHANCES["last_card"]
        laid.append(move)


def _dealt_sizes(match: MatchState) -> list[int]:
    sizes = list(match.hand_sizes)
    for seat, move in match.history:
        sizes[seat] += isinstance(move, Card)
    return sizes


def _rival_of(rules: Rules, seat: int, seats: Sequence[int], turn: int) -> int | None:
    """One of `seats` who plays against `seat`. They take turns, so that it is not always the same one."""
    rivals = [other for other in seats if other not in rules.side_of(seat)]
    return rivals[turn % len(rivals)] if rivals else None


@lru_cache(maxsize=512)
def _telling_cards(habit: Habit, scene: Scene) -> frozenset[Card]:
    """The cards that show a habit: those that its owner is keenest to lay, or a hoarder most loath to."""
    keenest = frozenset(favourites(habit, scene, scene.deck.cards))
    return frozenset(scene.deck.cards) - keenest if habit in HOARDING else keenest
