"""`cinquillo advise` and `cinquillo replay`."""

import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from cinquillo.cli import app

RECORD = Path(__file__).parents[1] / "data/record-1.txt"
ENDING = ["--hand", "6 de copas, sota de oros", "--table", "1-7 oros, 1-5 copas, 1-12 espadas, 1-12 bastos"]


def run(*args, code=0):
    result = CliRunner().invoke(
        app, [*map(str, args), "--lang", "en"], env={"COLUMNS": "200"}, catch_exceptions=False
    )
    assert result.exit_code == code, result.output
    return result.output


@pytest.mark.parametrize(
    "hand",
    [
        ["oros 1 3 6 copas 2 4 7"],
        ["1deoros 3deoros 6deoros 2c 4c 7c"],
        ["1, 3 y 6 de oros", "--hand", "copas: 2 4 7"],
    ],
)
def test_the_cards_advised_are_those_that_were_listed(hand):
    advice = run("advise", "--hand", *hand, "--table", "5o", "--table", "5c")
    assert sorted(re.findall(r"^ *(\d+ of \w+) +\d+%", advice, re.MULTILINE)) == ["4 of cups", "6 of coins"]


def test_moves_are_ranked_with_chances_and_reasons():
    lines = run("advise", "--hand", "6 de copas, rey de copas, 2o", "--table", "3-7 oros, 5c").splitlines()
    ranked = [line for line in lines if "%" in line]
    assert len(ranked) == 2
    assert "It opens the way to your king of cups" in ranked[0]
    assert "The 6 of cups leads to 3 cards that you are waiting for" in ranked[1]
    assert "The 2 of coins brings out no card" in ranked[1]


def test_the_cards_behind_another_of_mine_are_not_let_through():
    advice = run("advise", "--hand", "6o 3c 11c 12c 2e 7e 5b 6b 7b 10b", "--table", "5o")
    assert "It lets 4 cards that are not yours through" in advice


def test_counts_and_passes_change_the_chances():
    ending = ["advise", "--hand", "6c, 12o", "--table", "1-10 oros, 1-5 copas, 1-12 espadas, 1-12 bastos"]
    assert (
        len({run(*ending, "--counts", "1,2,2"), run(*ending, "--counts", "1,2,2", "--passed", "1: 7c")}) == 2
    )


def test_advice_follows_a_stock_and_a_rival_who_is_already_out():
    assert "%" in run("advise", "--hand", "6c, 2o", "--table", "5c", "--hand-size", "6")
    after_one = run("advise", *ENDING, "--counts", "0,3,3", "--scoring", "places")
    assert "%" not in after_one
    assert "Points this" in after_one
    assert all(0 < float(figure) <= 2 for figure in re.findall(r"\d\.\d", after_one) or ["0"])


def test_a_lost_cause_is_not_called_safe():
    table = "1-11 oros, 1-5 copas, 1-12 espadas, 3-12 bastos"
    advice = run(
        "advise", "--hand", "6-12 copas, 2b, 1b", "--table", table, "--counts", "1", "--hand-size", "all"
    )
    assert advice.count("no card gives a real chance") == 2
    assert "You hold the next one" not in advice


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        (["--hand", "5o, 5 oros"], "The 5 of coins is given twice"),
        (["--hand", "8o"], "has no 8o"),
        (["--hand", "6 de sables"], "I cannot read 'sables' as cards"),
        (["--hand", "3o-7c"], "I cannot read"),
        (["--hand", "oros 1 3 6 copas"], "can be read in two ways"),
        ([*ENDING, "--passed", "2:"], "I cannot read '2:' as cards"),
        ([*ENDING, "--passed", "1: 7c; 2: 11o"], "I cannot read"),
        ([*ENDING, "--counts", "1", "--counts", "1 1"], "the counts add up to 3"),
        (["--hand", ""], "A hand is empty"),
        (["--hand", "1b", "--table", "5o, 7o"], "The 6 of coins is missing from its row"),
        (["--hand", "1b", "--table", "5o, 6c"], "The 5 of cups is missing from its row"),
        (["--hand", "1b", "--table", "5c"], "The 5 of coins opens the round"),
        ([*ENDING, "--counts", "1,1,1"], "6 cards are unseen, but the counts add up to 3"),
        ([*ENDING, "--counts", "2,x,2"], "'x' is not a number"),
        ([*ENDING, "--passed", "4"], "There is no rival 4"),
        ([*ENDING, "--passed", "1: 7c", "--passed", "2: 7c", "--passed", "3: 7c"], "No deal agrees"),
        ([*ENDING, "--anchor", "leader"], "Give the rank that was led"),
    ],
)
def test_an_impossible_position_says_why(args, reason):
    assert reason in run("advise", *args, code=2)


def test_a_replay_shows_only_finished_rounds_and_reviews_on_request():
    plain = run("replay", RECORD)
    assert "Seat 1 plays the 5 of clubs" in plain
    assert "Round 2" not in plain
    assert "Real choices" not in plain
    reviewed = run("replay", RECORD, "--review")
    assert "Real choices: 11" in reviewed  # five of them are bids
    assert "Seat 0 bids 20.\n      A mistake. Better was to pass." in reviewed


def test_a_saved_record_is_replayed_for_its_own_seat_and_names():
    told = run("replay", RECORD.with_name("seat-note-1.txt"), "--review")
    assert "Peña #2 plays the 5 of clubs" in told
    assert told == run("replay", RECORD.with_name("seat-note-1.txt"), "--review", "--seat", 1)
    assert told != run("replay", RECORD.with_name("seat-note-1.txt"), "--review", "--seat", 0)


def test_a_record_that_cannot_be_replayed_says_why(tmp_path):
    (tmp_path / "bad").write_text(RECORD.read_text().replace("5c 5b", "5c 5c"))
    (tmp_path / "big").write_bytes(b" " * 2_000_000)
    assert "Line 15, move 13 ('5c'): The 5 of cups is not in the hand" in run(
        "replay", tmp_path / "bad", code=2
    )
    assert "at most 1000000 bytes" in run("replay", tmp_path / "big", code=2)
    assert "Cannot read" in run("replay", tmp_path / "missing", code=2)
    assert "Cannot read" in run("replay", tmp_path / ("x" * 300), code=2)
    assert "Cannot read" in run("replay", tmp_path, code=2)
    assert "Cannot read" in run("replay", tmp_path / "bad" / "inside", code=2)
    assert "no seat 5" in run("replay", RECORD, "--seat", 5, code=2)
    assert "not a finished round" in run("replay", RECORD, "--round", 2, code=2)
