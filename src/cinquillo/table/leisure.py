"""A match at leisure, whose players come and go: what each has missed, and what their absence protects."""

from dataclasses import replace

from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.state import Missed
from cinquillo.table.player import Player
from cinquillo.table.table import Table

MISSED_ROUNDS = 50
"""The most rounds that are told. Only someone who is out of the match can miss more than a few."""
STALLED_SECONDS = 14 * 24 * 3600


def has_stalled(table: Table, now: float) -> bool:
    """Whether the match, or its result, has waited so long that someone may never be coming back."""
    return table.match is not None and 0 < table.touched_ms <= 1000 * (now - STALLED_SECONDS)


def set_leisure(table: Table, leisure: bool) -> Table:
    if leisure == table.leisure:
        return table
    if table.code is None:
        raise Refusal("leisure_needs_phones")
    if table.is_playing:
        raise Refusal("match_in_play")
    table = table.with_everyone(table.people, covered=False, seen=table.step)
    return replace(table, leisure=leisure, turn_seconds=None)


def mark_seen(table: Table, device: str, step: int) -> Table:
    """Record that this device's players have been shown the match as far as `step`."""
    step = min(step, table.step)
    behind = [person for person in table.held_by(device) if person.seen < step]
    return table.with_everyone(behind, seen=step) if table.leisure and behind else table


def yet_to_see_result(table: Table) -> list[Player]:
    """The people who have not been shown the result that is on the table."""
    if not (table.leisure and table.match and table.match.round.is_over):
        return []
    return [person for person in table.people if person.seen < table.step]


def check_result_kept(before: Table, after: Table, device: str) -> None:
    """Refuse to clear a match away while someone has yet to see how it ended, since they never could."""
    if after.match is None or after.first_step != before.first_step:
        for person in yet_to_see_result(before):
            if device not in person.devices:
                raise Refusal("result_unseen", name=person.name)


def missed(table: Table, device: str) -> list[Missed]:
    """The moves and results that this device's players have yet to be shown, by round, oldest first."""
    mine, match = table.held_by(device), table.match
    if not (table.leisure and mine and match):
        return []
    # Nothing is taken back at a shared table, so a round takes one step for its deal and one for each move.
    unseen = table.step - min(person.seen for person in mine)
    rounds, totals = [], list(match.totals)
    for back, round in enumerate([match.round, *reversed(match.past_rounds[1 - MISSED_ROUNDS :])]):
        if unseen > 0 and (moves := round.history[-unseen:]):
            scores = [None if s in round.deal.eliminated else score for s, score in enumerate(round.scores)]
            rounds.append(Missed(match.round_number - back, moves, round.winners, scores, totals))
        unseen -= len(round.history) + 1
        totals = [total - score for total, score in zip(totals, round.scores, strict=True)]
    return rounds[::-1]
