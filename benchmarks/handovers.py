"""Counts how often one phone changes hands in a round, when six people pass it round.

python -m benchmarks.handovers [--people 6] [--rounds 500]
"""

from random import Random
from statistics import mean

import typer

from cinquillo.bots import make_bot
from cinquillo.protocol.requests import NewTable
from cinquillo.table import opening, play, seating, views
from cinquillo.table.forced import forced_move

PHONE = "phone"


def counts(people: int, auto_play: str, seed: int) -> tuple[int, int]:
    """The times that the phone is sent a hand to uncover, and the real choices among them."""
    wanted = NewTable(name="1", shared=True, one_device=True, house={"players": people}, auto_play=auto_play)
    table = opening.new_table(PHONE, wanted, 0, Random(seed), seed).table
    for number in range(2, people + 1):
        table = seating.sit(table, PHONE, str(number), "fox")
    table, player = play.start_match(table, Random(seed)).table, make_bot("normal", seed)
    handovers = choices = 0
    while table.to_move():
        view = views.own_view(table, PHONE)
        handovers += view is not None
        choices += view is not None and len(view.legal_moves) > 1
        # The player is asked even about a forced move, so that every rule meets the same rounds.
        move = player.choose(play.view_to_move(table))
        assert view or move == forced_move(table)
        table = play.play_move(table, move).table
    return handovers, choices


def main(people: int = 6, rounds: int = 500) -> None:
    for auto_play in ("none", "passes", "cards"):
        handovers, choices = zip(*(counts(people, auto_play, seed) for seed in range(rounds)), strict=True)
        print(f"auto_play {auto_play}: {mean(handovers):.1f} handovers for {mean(choices):.1f} choices")


if __name__ == "__main__":
    typer.run(main)
