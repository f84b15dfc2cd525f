"""Dealing and playing at a table, for people and for the computer."""

from dataclasses import replace
from functools import partial
from random import Random

from cinquillo import Card, Match, Round, View
from cinquillo.bots import CAST, Bot, make_bot
from cinquillo.bots.bot import PolicyBot
from cinquillo.bots.cast import level_of
from cinquillo.bots.policies import gentle, hard
from cinquillo.game.match import first_deal, next_deal, rewind
from cinquillo.game.moves import PASS
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import CUSTOM
from cinquillo.table import daily_deal, departures, tokens, tutorial
from cinquillo.table.events import Change, MatchEnded
from cinquillo.table.forced import forced_in
from cinquillo.table.log import deal_text, logged
from cinquillo.table.seating import between_matches, fill_with_bots
from cinquillo.table.table import Table

THINKING_LEVELS = ("expert", CUSTOM)
"""The levels that take time to choose a move, so the service asks its analyst for their moves."""


def start_match(table: Table, random: Random, dealt: Round | None = None) -> Change:
    """Fill the empty seats with bots and deal. `random` shuffles, unless `dealt` or the table's
    seed is set."""
    if table.kind.one_round and table.step:
        raise Refusal("match_over")
    table = departures.release_seats(fill_with_bots(between_matches(table)))
    table = replace(
        table.with_everyone(table.players, ready=False, stood_in=False),
        first_step=table.step + 1,
    )
    if dealt is None and table.seed is None:
        dealt = first_deal(table.rules, random)
    match = Match.from_round(dealt, table.seed) if dealt else Match.new(table.rules, table.seed)
    text = deal_text(match.round)
    if table.is_own:
        table = replace(table, origin=tokens.id_from(f"{table.id}/{table.first_step}/{text}"), choices="")
    return logged(table, match, "start", text)


def next_round(table: Table, random: Random) -> Change:
    before = table.current_match()
    match = before.next_round(next_deal(before, random) if table.seed is None else None)
    return logged(table.with_everyone(table.people, ready=False), match, "deal", deal_text(match.round))


def play_move(table: Table, text: str) -> Change:
    before = table.current_match()
    match = before.play(text)
    move = match.round.history[-1][1]
    if table.kind.traits.scripted and move != (lesson := tutorial.scripted(before.round).move):
        raise Refusal("follow_lesson", card=table.rules.pack.by_code.get(lesson, lesson))
    for seat in match.winners:
        if winner := table.seats[seat]:
            table = table.with_player(winner, wins=winner.wins + 1)
    change = logged(table, match, "move", move)
    return change.with_events(MatchEnded()) if match.is_over else change


def play_choice(table: Table, text: str) -> Change:
    """Play a person's move, and mark it if they had another."""
    after, events = play_move(table, text)
    if table.is_own and len(table.current_match().round.legal_moves()) > 1:
        after = after.with_choice(f"{position_of(after)} {after.current_match().round.history[-1][1]}")
    return Change(after, events)


def position_of(table: Table) -> str:
    """Text that differs between two copies of a match if they have come to different positions."""
    match = table.current_match()
    return f"{table.step - table.first_step} {match.totals} {[' '.join(hand) for hand in match.round.hands]}"


def view_to_move(table: Table) -> View:
    match = table.current_match()
    return match.view(match.round.turn)


def bot_seed(table: Table, random: Random) -> int:
    """The seed for the computer's next move.

    At a seeded table it depends only on the position, so a move that is played again gets the same replies.
    """
    match = table.current_match()
    if table.seed is None:
        return random.getrandbits(64)
    return (table.seed * 1000 + match.round_number) * 1000 + len(match.round.history)


def set_move(table: Table) -> str | None:
    """The computer's next move if the tutorial, the deal of the day or a challenge fixes it, or else None."""
    round = table.current_match().round
    if table.kind.traits.scripted:
        return tutorial.scripted(round).move
    if table.day:
        return daily_deal.reply(table.day, view_to_move(table))
    return table.attempt.reply(round) if table.attempt else None


def bot_to_move(table: Table) -> str:
    """The character or the level that would choose the next move for the computer."""
    return table.bot_for(table.players[table.current_match().round.turn])


def must_think(table: Table) -> bool:
    """Whether the computer's next move is one for the analyst."""
    return level_of(bot_to_move(table)) in THINKING_LEVELS and not set_move(table)


def quick_move(table: Table, random: Random) -> str:
    """The computer's next move, chosen from its seat's view alone. `hard` stands in for a slow level."""
    if move := set_move(table):
        return move
    name, seed = bot_to_move(table), bot_seed(table, random)
    if table.kind.traits.for_children:
        bot: Bot = PolicyBot("gentle", gentle, seed)
    elif must_think(table):  # A character keeps their habit, since the others may be counting on it.
        bot = PolicyBot(name, partial(CAST[name].choose, hard) if name in CAST else hard, seed)
    else:
        bot = make_bot(name, seed)
    return bot.choose(view_to_move(table))


def finish_round(table: Table, random: Random) -> Change:
    """Have the computer play the rest of the round at once, with `hard` standing in for an expert.

    An expert meets this only in a skip, when every person is out and so has their place already.
    """
    change = Change(table)
    while change.table.to_move():
        change = change.then(play_move, quick_move(change.table, random))
    return change


def only_bots_left(table: Table) -> bool:
    out = table.match.eliminated if table.match else ()
    return bool(out) and table.is_playing and all(table.seat_of(person) in out for person in table.people)


def last_choice(table: Table) -> int | None:
    """Where in the round's history the lone player last had a choice, if they may take it back."""
    allowed = not (table.is_shared or table.kind.traits.scripted or table.first_try or table.stop)
    if not allowed or not table.match or table.match.round.is_over:
        return None
    people = {table.seat_of(person): person for person in table.people}
    choice, bidding, position = None, table.rules.auctions, Round(table.match.round.deal)
    for index, (seat, move) in enumerate(table.match.round.history):
        bidding = bidding and not isinstance(move, Card)
        # A move that the table makes for the player would only be made again.
        if seat in people and (bidding or move != PASS) and not forced_in(table, people[seat], position):
            choice = index
        if table.plays_for_people != "none":  # Otherwise the position is never looked at.
            position = position.play(move)
    return choice


def take_back(table: Table, to: int) -> Change:
    if to != last_choice(table):
        raise Refusal("no_take_back")
    table = table.with_choice(f"{position_of(table)} back to {to}")
    return logged(table, rewind(table.current_match(), to), "take_back", str(to))
