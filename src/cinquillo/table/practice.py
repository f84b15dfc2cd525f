"""Tables of one given round against the computer: the tutorial, the day's deal, a challenge and a retry."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from cinquillo import Match, Round, Rules
from cinquillo.protocol.errors import Refusal
from cinquillo.table import play, seating, tokens, tutorial
from cinquillo.table.commands import NewTable
from cinquillo.table.table import Table


def practice_table(
    kind: str,
    dealt: Round,
    seat: int,
    device: str,
    wanted: NewTable,
    moves: Sequence[str] = (),
    seed: int | None = None,
) -> Table:
    table = seating.new_table(
        dealt.rules,
        device,
        wanted.name,
        wanted.avatar,
        shared=False,
        level=wanted.level,
        pace=wanted.pace,
        seed=seed,
    )
    table = replace(play.start_match(seating.swap(table, 0, seat), dealt), kind=kind)
    for move in moves:
        table = play.play_move(table, move)
    return table


def tutorial_table(device: str, wanted: NewTable) -> Table:
    return practice_table("tutorial", tutorial.deal(), 0, device, wanted)


def daily_table(device: str, wanted: NewTable, day: date) -> Table:
    """The bots' level and luck are the same for everyone too."""
    seed = day.toordinal()
    dealt = Match.new(Rules.preset("classic"), seed).round
    return practice_table("daily", dealt, 0, device, wanted.model_copy(update={"level": "hard"}), seed=seed)


def new_challenge(table: Table, device: str) -> tuple[str, str]:
    """An id, and what to store under it. The cards stay on the server, so the link shows none."""
    round, held = play.current_match(table).round, table.held_by(device)
    if not held:
        raise Refusal("not_seated")
    seat = table.seat_of(held[0])
    if not round.is_over or seat in round.deal.eliminated:
        raise Refusal("round_not_over")
    challenge = {
        "game": round.rules.game,
        "house": round.rules.house_rules,
        "deal": play.deal_text(Round(round.deal)),
        "seat": seat,
        "level": table.level,
        "name": held[0].name,
        "left": len(round.hands[seat]),
    }
    text = json.dumps(challenge)
    return tokens.hashed(table.id + text)[:16], text


def challenge_table(device: str, wanted: NewTable, text: str) -> Table:
    challenge = json.loads(text)
    dealt = play.read_deal(Rules.preset(challenge["game"], **challenge["house"]), challenge["deal"])
    wanted = wanted.model_copy(update={"level": challenge["level"]})
    table = practice_table("challenge", dealt, challenge["seat"], device, wanted, seed=0)
    return replace(table, challenger=challenge["name"], challenger_left=challenge["left"])
