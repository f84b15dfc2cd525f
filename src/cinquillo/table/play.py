"""Playing at a table. Every change to the match is logged as a step, and `replay` reads the log back."""

import json
from collections.abc import Iterable
from dataclasses import replace

from cinquillo import Card, Match, Move, Round, Rules, View
from cinquillo.bots import make_bot
from cinquillo.bots.bot import PolicyBot
from cinquillo.bots.policies import gentle
from cinquillo.game.match import rewind
from cinquillo.game.moves import PASS
from cinquillo.game.notation import read_move
from cinquillo.protocol.errors import Refusal
from cinquillo.table import tutorial
from cinquillo.table.seating import between_matches, fill_with_bots
from cinquillo.table.table import THINKING_LEVELS, Step, Table


def current_match(table: Table) -> Match:
    if not table.match:
        raise Refusal("no_match")
    return table.match


def start_match(table: Table, dealt: Round | None = None) -> Table:
    if table.is_practice:
        raise Refusal("match_over")
    table = _nobody_ready(fill_with_bots(between_matches(table)))
    match = Match.from_round(dealt, table.seed) if dealt else Match.new(table.rules, table.seed)
    return _logged(replace(table, first_step=table.step + 1), match, "start", deal_text(match.round))


def next_round(table: Table) -> Table:
    match = current_match(table).next_round()
    return _logged(_nobody_ready(table), match, "deal", deal_text(match.round))


def play_move(table: Table, move: str) -> Table:
    match = current_match(table).play(move)
    if table.kind == "tutorial" and match.round.history[-1][1] != (lesson := _scripted_move(table)):
        raise Refusal("follow_lesson", card=lesson)
    for seat in match.winners:
        if winner := table.seats[seat]:
            table = table.with_player(winner, wins=winner.wins + 1)
    return _logged(table, match, "move", match.round.history[-1][1])


def view_to_move(table: Table) -> View:
    match = current_match(table)
    return match.view(match.round.turn)


def bot_move(table: Table, level: str | None = None) -> Move:
    """What the computer would play for the seat to move, from that seat's view alone."""
    view = view_to_move(table)
    if table.kind == "tutorial":
        return _scripted_move(table)
    # From the position, not the step, so that a move taken back and played again gets the same replies.
    seed = None if table.seed is None else (table.seed * 1000 + view.round_number) * 1000 + len(view.history)
    bot = PolicyBot("gentle", gentle, seed) if table.kind == "child" else make_bot(level or table.level, seed)
    return bot.choose(view)


def _scripted_move(table: Table) -> Move:
    return read_move(table.rules.pack, tutorial.scripted(current_match(table).round)[1])


def quick_move(table: Table) -> Move:
    """As `bot_move`, with `hard` standing in for a bot that lives in another process."""
    return bot_move(table, "hard" if table.level in THINKING_LEVELS else None)


def finish_round(table: Table) -> Table:
    """At once, for a player who is out and only wants the result."""
    while table.to_move():
        table = play_move(table, quick_move(table))
    return table


def only_bots_left(table: Table) -> bool:
    out = table.match.eliminated if table.match else ()
    return bool(out) and table.is_playing and all(table.seat_of(person) in out for person in table.people)


def last_choice(table: Table) -> int | None:
    """Where in the round's history the lone player last had a choice, if they may take it back."""
    if table.is_shared or table.kind == "tutorial" or not table.match or table.match.round.is_over:
        return None
    seats = [table.seat_of(person) for person in table.people]
    choice, bidding = None, table.rules.auctions
    for index, (seat, move) in enumerate(table.match.round.history):
        bidding = bidding and not isinstance(move, Card)
        if seat in seats and (bidding or move != PASS):
            choice = index
    return choice


def take_back(table: Table, to: int | None) -> Table:
    if to is None or to != last_choice(table):
        raise Refusal("no_take_back")
    return _logged(table, rewind(current_match(table), to), "take_back", str(to))


def replay(rules: Rules, steps: Iterable[Step], seed: int | None = None) -> Match:
    first, *rest = steps
    match = Match.from_round(read_deal(rules, first.text), seed)
    for step in rest:
        if step.kind == "deal":
            match = match.next_round(read_deal(rules, step.text))
        elif step.kind == "take_back":
            match = rewind(match, int(step.text))
        else:
            match = match.play(step.text)
    return match


def _logged(table: Table, match: Match, kind: str, text: str) -> Table:
    step = Step(table.step + 1, kind, str(text))
    return replace(table, match=match, step=step.number, unsaved=(*table.unsaved, step))


def _nobody_ready(table: Table) -> Table:
    return replace(table, seats=tuple(player and replace(player, ready=False) for player in table.seats))


def read_deal(rules: Rules, text: str) -> Round:
    return Round.from_hands(rules, **json.loads(text))


def deal_text(round: Round) -> str:
    deal = {
        "hands": [" ".join(hand) for hand in round.hands],
        "dealer": round.dealer,
        "stock": " ".join(round.stock),
        "eliminated": round.deal.eliminated,
    }
    return json.dumps(deal, separators=(",", ":"))
