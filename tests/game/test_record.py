import gc
import tracemalloc
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cinquillo import InvalidRecord, Match, Rules, read_record, write_record
from tests.games import finish_round

SAMPLE = (Path(__file__).parents[1] / "data/record-1.txt").read_text()


def test_format_one_reads_and_writes_unchanged():
    match = read_record(SAMPLE)
    assert (match.rules.game, match.round_number, match.is_over) == ("pujas", 2, False)
    assert write_record(match) == SAMPLE


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.replace("\n", "\r\n").encode("utf-16"),
        ("\ufeff" + SAMPLE).encode("utf-16-be"),
        SAMPLE.encode("utf-16-le"),
        f"# {'ñ' * 9000}\n" + SAMPLE.replace("moves:", "moves:" + " " * 9000),
        SAMPLE.upper(),
        SAMPLE.replace("\n", " \n\n").replace(" ", "\t "),
        "# Christmas Eve\n" + SAMPLE.rstrip().replace("bid", "bid "),
    ],
    ids=["bom", "windows", "big-endian", "no bom", "padded", "upper", "spaces", "edited"],
)
def test_a_record_that_went_through_an_editor_reads_the_same(saved):
    assert read_record(saved) == read_record(SAMPLE)


@pytest.mark.parametrize(
    ("saved", "reason"),
    [
        ("", "line 1: the record is cut short"),
        ("hello", "line 1: expected 'cinquillo record 1', found 'hello'"),
        (SAMPLE.replace("record 1", "record 2"), "format 2, from a newer Cinquillo"),
        (SAMPLE.replace("players: 2", "players: 9"), "line 2: in pujas, players cannot be"),
        (SAMPLE.replace("players: 2", "players: 2\nplayers: 3"), "line 4: expected 'each house rule once'"),
        (SAMPLE.replace("moves:", "moves: 5o", 1), r"line 15, move 1 \('5o'\): no card is played until"),
        (SAMPLE.replace("seat 0:", "seat 0: 5o", 1), "line 10: 5o is set aside"),
        (SAMPLE + SAMPLE, "nothing after the end"),
        (b"\xff\x00\xfe", "not a text file"),
        (" " * 1_000_001, "at most 1000000 bytes"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_bad_record_names_the_place_and_the_cause(saved, reason):
    with pytest.raises(InvalidRecord, match=reason):
        read_record(saved)


@pytest.mark.parametrize(
    "rules",
    [
        "a" * 990_000 + ": 1\n" + "".join(f"rule{n}: 1\n" for n in range(21)),
        "".join(f"{'a' * 3900}{n}: 1\n" for n in range(250)),
        "a" + "\u0301\u0316" * 240_000,
        "\ufdfa" * 330_000,
    ],
    ids=["a long name", "many long names", "accents", "letters that unfold"],
)
def test_a_huge_bad_record_takes_little_memory_and_keeps_none(rules):
    saved = f"cinquillo record 1\ngame: classic\n{rules}".encode()
    tracemalloc.start()
    try:
        with pytest.raises(InvalidRecord, match=r"^line [23]: "):
            read_record(saved)
        gc.collect()
        kept, most = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < 100_000
    assert most < 10_000_000


def test_a_record_cut_anywhere_is_refused():
    for length in range(0, len(SAMPLE.rstrip()), 3):
        with pytest.raises(InvalidRecord):
            read_record(SAMPLE[:length])


@given(st.integers(0, len(SAMPLE)), st.integers(0, 6), st.text(max_size=6))
def test_a_damaged_record_reads_or_is_refused(start, length, noise):
    try:
        assert read_record(SAMPLE[:start] + noise + SAMPLE[start + length :]).rules.game
    except InvalidRecord as error:
        assert str(error).startswith("line ")


def test_a_players_copy_leaves_out_the_round_in_play():
    match = finish_round(Match.new(Rules.preset("classic"), seed=1), Random(1))
    assert write_record(match.next_round(), finished_only=True) == write_record(match)


def test_the_longest_match_fits_even_in_utf16():
    # A bound on a round: 52 cards named twice, a run of passes before each, the longest auctions, CRLF lines.
    cards = sum(len(card) + 1 for card in Rules.preset("sevens").cards)
    labels = len("\r\nround 500\r\ndealer: 7\r\nstock:\r\nmoves:\r\n") + 8 * len("seat 7:\r\n")
    plain_round = 2 * cards + 52 * len(" pass*7") + labels
    assert 2 * 500 * plain_round < 1_000_000
    # Auctions that long cost 80 points a round, so those matches last 100 rounds at most, and only if fixed.
    assert 2 * 100 * (plain_round + 4 * (20 * len(" bid20") + 6 * len(" pass"))) < 1_000_000
