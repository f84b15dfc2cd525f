"""Reviews and retries of a record, with and without its note of who sat where."""

import json
from pathlib import Path
from random import Random

import pytest

from cinquillo import Match, Rules, read_record, write_record
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.records import Seated, SeatNote
from cinquillo.service.learning.seat_notes import read_note, rivals_of
from tests.games import finish_round, match_with_an_early_loser

SAVED = (Path(__file__).parents[1] / "data/seat-note-1.txt").read_text("utf-8")
PLAIN = SAVED.partition("# seats")[0]
RULES = read_record(PLAIN).rules


@pytest.mark.parametrize(
    "record",
    [
        SAVED,
        SAVED.replace("\n", "\r\n").encode("utf-16"),
        SAVED.replace("\n", "\r"),
        SAVED.replace("\n", " \n    "),
        SAVED.replace(" ", "\N{NO-BREAK SPACE}").replace("\n", "\N{NO-BREAK SPACE}\n"),
        SAVED.replace("# seats 1: ", "#Seats  1 :"),
    ],
)
def test_a_saved_record_says_who_sat_where_and_is_still_the_same_match(house, record):
    note = house.run(house.service.coaching.replay(record, 0)).saved
    assert note == SeatNote(1, [Seated("Lola", "owl", "hard"), Seated("Peña #2", "hen", None)])
    assert [rivals_of(note, seat) for seat in (0, 1)] == [None, "hard"]
    assert write_record(read_record(record)) == write_record(read_record(PLAIN))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# seats 1", "# seats 2"),
        ('"seat":1', '"seat":2'),
        ('"seat":1', '"seat":true'),
        ('"owl"', '"dragon"'),
        ('"hard"', "[]"),
        ('"Lola"', "7"),
        ("Lola", "L" * 25),
        ('{"name":"Lola","avatar":"owl","level":"hard"},', ""),
        ("}]}", ""),
        ('{"seat"', "[" * 3000),
    ],
    ids=lambda text: text[:12],
)
def test_a_note_that_makes_no_sense_is_only_a_comment(old, new):
    assert old in SAVED
    assert read_note(SAVED.replace(old, new), RULES) is None


@pytest.mark.parametrize(
    ("seat", "names"), [(2, ["Curro", "Ana", "", "Lola"]), (0, ["Curro", "Ana", "Paco", "Lola"])]
)
def test_a_retry_keeps_each_seats_name_and_face(house, seat, names):
    were = [("Curro", "fox"), ("Ana", "hen"), ("", "pig"), ("Lola", "owl")]
    note = {"seat": seat, "players": [{"name": name, "avatar": face, "level": None} for name, face in were]}
    played = finish_round(Match.new(Rules.preset("classic"), 1), Random(1))
    record = f"{write_record(played)}# seats 1: {json.dumps(note)}\n"
    house.table = house.run(house.service.coaching.retry("me", record, 0, seat, 5, "hard", "slow")).id
    house.restart()
    state = house.state("me")
    assert [player.name for player in state.seats] == names
    assert [player.avatar for player in state.seats] == [face for _, face in were]
    assert (state.you.seat, len(state.match.history)) == (seat, 5)


def test_a_seat_that_was_eliminated_is_reviewed_in_its_own_last_round(house):
    match, seat = match_with_an_early_loser()
    coaching, record = house.service.coaching, write_record(match)
    replay = house.run(coaching.replay(record, 0, seat))
    assert replay.frames[0].round_number == 1 < replay.rounds
    assert house.run(coaching.replay(record, 0)).frames[0].round_number == replay.rounds
    assert house.run(coaching.review("Ana", record, 0, seat)) == house.run(
        coaching.review("Ana", record, 1, seat)
    )
    with pytest.raises(Refusal, match="seat_was_out"):
        house.run(coaching.review("Ana", record, 2, seat))
