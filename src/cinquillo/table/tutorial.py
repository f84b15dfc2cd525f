"""The guided round: a fixed deal and its moves, chosen so that each lesson comes up in turn."""

from cinquillo import Round, Rules
from cinquillo.protocol.state import Lesson

_HANDS = (
    "5o 6o 10o 10c 11c 5e 4b 6b 10b 11b",
    "4o 2c 7c 3e 4e 10e 11e 1b 7b 12b",
    "2o 3o 11o 1c 5c 12c 7e 12e 3b 5b",
    "1o 7o 12o 3c 4c 6c 1e 2e 6e 2b",
)
# Each line is one turn of the whole table: the lesson, the learner's move, then the three replies.
_SCRIPT = (
    "start 5o 4o 3o pass",
    "extend 6o pass 2o 7o",
    "sota 10o pass 11o 12o",
    "open 5e 4e 5c 6c",
    "pass pass 3e 5b 4c",
    "block 6b 7c pass 3c",
    "keep 10c 7b pass 6e",
    "keep 11c 2c 12c 2e",
    "keep 10b pass 7e 1e",
    "keep 11b 10e 1c 1o",
    "last 4b",
)


def deal() -> Round:
    return Round.from_hands(Rules.preset("classic"), _HANDS)


def scripted(round: Round) -> Lesson:
    """The current lesson, and the move that the script makes next."""
    lap, seat = divmod(len(round.history), len(_HANDS))
    lesson, *moves = _SCRIPT[lap].split()
    return Lesson(lesson, moves[seat])
