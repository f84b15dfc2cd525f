"""The arena's worker process: given deals to play, it answers with their tally or what stopped them."""

from cinquillo.arena.contest import Contest
from cinquillo.arena.errors import ArenaError
from cinquillo.arena.referee import play_deals
from cinquillo.arena.tally import Tally
from cinquillo.workers import answer_questions


def play(contest: Contest, deals: range) -> Tally | ArenaError:
    try:
        return play_deals(contest, deals)
    except ArenaError as error:
        return error


if __name__ == "__main__":
    answer_questions(play)
