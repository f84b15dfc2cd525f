"""What a table does next if nobody acts, and after how long."""

from random import Random
from typing import Literal, NamedTuple

from cinquillo.protocol.fields import PACES
from cinquillo.table import leisure, play
from cinquillo.table.events import Change, ExpertAsked, WentIdle
from cinquillo.table.forced import forced_move
from cinquillo.table.hosting import cover
from cinquillo.table.player import Player
from cinquillo.table.presence import Presence
from cinquillo.table.table import Table

TIME_TO_READ = 1.5
"""How many times the pace a move waits if there is more to take in first: the deal, or why it is forced."""


class Due(NamedTuple):
    """The next thing that a table will do by itself, and after how long."""

    kind: Literal["bot", "forced", "cover", "idle", "deal", "skip"]
    seconds: float
    since: object
    """What the wait is counted from, such as a step. The timer starts again when this value changes."""


def waiting_for(table: Table) -> Player | None:
    """The person without whom the table cannot go on, if there is one.

    That is whoever is to move, unless the move is about to be made for them. Once a match at leisure is over,
    it is someone who has yet to see how it ended.
    """
    if not table.is_playing:
        return next(iter(leisure.yet_to_see_result(table)), None)
    player = table.to_move()
    return player if player and not (player.level or player.covered or forced_move(table)) else None


def moves_alone(table: Table) -> bool:
    """Whether the table has a move or a deal to make that does not wait for anyone to be connected."""
    waits_for_nobody = table.kind.traits.strangers or (table.leisure and not waiting_for(table))
    return waits_for_nobody and table.is_playing and bool(table.people)


def next_due(table: Table, presence: Presence) -> Due | None:
    # Strangers' play keeps its pace with nobody there, so that whoever has dropped can come back to it.
    timing, among_strangers = presence.timing, table.kind.traits.strangers
    is_watched = moves_alone(table) if among_strangers else any(map(presence.has, table.people))
    # An empty table waits, or bots covering every seat would finish the family's match without them.
    if not (moves_alone(table) if table.leisure else is_watched):
        return None
    if not table.is_playing:
        host = presence.host(table)
        if not host or presence.is_idle(host) or len(table.people) == 1:
            return None
        return Due("idle", timing.idle, (host.id, presence.acted.get(host.id)))
    if presence.skipping:
        return Due("skip", 0, table.step)
    player = table.to_move()
    if player is None:
        if among_strangers or any(person.ready for person in table.people):
            return Due("deal", timing.next_round if awaited(table, presence) else 0, table.step)
        # At leisure, a page that was left open on the result must not hold up the others.
        return Due("deal", timing.idle if is_watched else 0, table.step) if table.leisure else None
    pause = PACES[table.pace] * (1 if table.current_match().round.history else TIME_TO_READ) * is_watched
    # A stranger who came back each time their turn ran out could otherwise hold the others up for ever.
    has_run_out = among_strangers and player.seen == table.step
    if player.level or player.covered or has_run_out:
        return Due("bot", pause, table.step)
    if forced_move(table):
        return Due("forced", pause * TIME_TO_READ, table.step)
    if table.turn_seconds:
        return Due("cover", table.turn_seconds, table.step)
    if table.is_shared and player.id not in presence.idle:
        return Due("idle", timing.idle, table.step)
    return None


def when_due(table: Table, presence: Presence, due: Due, random: Random, move: str | None = None) -> Change:
    """Do what `due` says, now that its time has come. `move` is the analyst's choice for a bot, if it gave
    one."""
    player = table.to_move()
    if due.kind == "idle":
        return Change(table, tuple(WentIdle(idler.id) for idler in [player or presence.host(table)] if idler))
    if player is None:
        return play.next_round(table, random)
    if due.kind == "forced":
        return play.play_move(table, *table.current_match().round.legal_moves())
    if due.kind == "bot":
        has_choice = len(table.current_match().round.legal_moves()) > 1
        if player.is_person and not player.stood_in and has_choice:
            table = table.with_player(player, stood_in=True)
        is_asked = play.must_think(table)
        asked = (ExpertAsked(None if move else "replaced"),) if is_asked and (move or has_choice) else ()
        return play.play_move(table, move or play.quick_move(table, random)).with_events(*asked)
    return play.finish_round(table, random) if due.kind == "skip" else cover(table, player)


def awaited(table: Table, presence: Presence) -> list[Player]:
    """The people whom the next round still waits for."""
    out = table.current_match().eliminated
    return [
        person
        for person in table.people
        if not (person.ready or person.covered or table.seat_of(person) in out) and presence.has(person)
    ]
