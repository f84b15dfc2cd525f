"""The journey round Spain, on a server and in apps."""

from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path

import pytest

import cinquillo
from benchmarks.journey import played
from cinquillo import write_record
from cinquillo.bots import LEVELS
from cinquillo.bots.cast import level_of
from cinquillo.game.presets import PRESETS
from cinquillo.locales import Catalogue
from cinquillo.protocol import fields
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.requests import NewTable
from cinquillo.table.journey import STOPS
from tests.service.phones import Phone, phones_of

FIRST, SECOND, THIRD, *_ = STOPS
PAGE = Path(cinquillo.__file__).parent / "page"


@cache
def record_at(town, *, won=True):
    matches = (played(STOPS[town], "normal", seed) for seed in count())
    return write_record(next(match for match in matches if STOPS[town].is_won_by(match) == won))


def entry(town, won_ms=1, record=None):
    return {"key": f"stop/{town}", "value": {"won_ms": won_ms, "record": record or record_at(town)}}


def towns(phone, field):
    return [stop["town"] for stop in phone("journey")["stops"] if stop[field]]


def win(phone, town):
    for _ in range(30):
        phone.finish(id := phone.open(kind="journey", stop=town))
        if 0 in phone("table", id)["match"]["winners"]:
            return id
    raise AssertionError("it never happened")


def test_the_stops_go_from_the_easiest_rivals_to_the_expert_through_every_game():
    levels = [max(LEVELS.index(level_of(name)) for name in stop.rivals) for stop in STOPS.values()]
    assert (len(levels), levels[0], levels[-1]) == (20, 0, 3)
    assert {stop.rules.game for stop in STOPS.values()} == set(PRESETS)


def test_each_stop_has_a_name_and_a_new_prize_that_is_drawn():
    assert sorted(stop.prize for stop in STOPS.values()) == sorted(fields.PRIZE_FELTS + fields.PRIZE_BACKS)
    styles = (PAGE / "css/late/prizes.css").read_text()
    for town, stop in STOPS.items():
        assert f'[data-{stop.prize_kind}="{stop.prize}"]' in styles
        assert f"prizes/{town}.svg" in styles
        assert (PAGE / f"decks/prizes/{town}.svg").is_file()
        assert "." not in Catalogue("en")(f"town.{town}")


def test_only_a_win_opens_the_next_stop_and_earns_its_prize_with_no_network(house):
    phone = Phone(house, "ana")
    phone.online, prize = False, STOPS[FIRST].prize
    assert phone("openTable", {"kind": "journey", "stop": SECOND}) == "stop_locked"
    assert phone("openTable", {"kind": "journey", "stop": "lisboa"}) == "no_such_stop"
    phone("dismissTable", phone.open(kind="journey", stop=FIRST))
    outcomes = []
    while outcomes.count(True) < 2 or False not in outcomes:
        has_won = True in outcomes
        assert towns(phone, "open") == [FIRST, SECOND][: 1 + has_won]
        assert phone("me")["menu"]["felts"] == [*fields.FELTS, *[prize] * has_won]
        assert phone("changeSettings", {"felt": prize}) == (None if has_won else "prize_locked")
        phone.finish(id := phone.open(kind="journey", stop=FIRST))
        outcomes.append(0 in phone("table", id)["match"]["winners"])
        assert bool(phone("rewards", id)["stop"]) == (outcomes[-1] and not has_won)
    assert len(phone("history")["matches"]) == len(outcomes)
    assert phone("changeSettings", {"back": STOPS[SECOND].prize}) == "prize_locked"


def test_the_stop_decides_the_rules_and_allows_no_help(house):
    house.open("ana", kind="journey", stop=FIRST, game="sevens", level="easy", rivals=["benito"], shared=True)
    house.restart()
    state = house.play_until(lambda state: len(state.you.legal_moves) > 1, "ana")
    assert (state.rules.game, state.code, state.stop) == ("classic", None, FIRST)
    assert tuple(seat.character for seat in state.seats[1:]) == STOPS[FIRST].rivals
    assert house.send("ana", "play", move=state.you.legal_moves[0]).you.take_back is None
    assert not state.hints
    for code, type, more in [
        ("unaided", "set_options", {"hints": True}),
        ("unaided", "set_options", {"turn_seconds": 20}),
        ("match_in_play", "set_options", {"level": "easy"}),
        ("match_in_play", "cover", {"player": state.seats[0].id}),
        ("match_in_play", "end_match", {}),
    ]:
        with pytest.raises(Refusal) as refused:
            house.send("ana", type, **more)
        assert refused.value.code == code
    assert house.send("ana", "set_options", pace="fast").pace == "fast"


def test_a_stop_begun_on_one_phone_is_resumed_on_another_and_its_win_reaches_both(house):
    one, other = phones_of(house, "ana", "tablet")
    one("importEntries", {"entries": [entry(FIRST)]})
    one.choose(id := one.open(kind="journey", stop=SECOND))
    assert one.open(kind="journey", stop=SECOND) == id != one.open(kind="journey", stop=FIRST)
    hand = one.my_turn(id)["you"]["hand"]
    one.sync(), other.sync()
    assert towns(other, "begun") == [FIRST, SECOND]
    assert other.my_turn(other.open(kind="journey", stop=SECOND))["you"]["hand"] == hand
    win(other, SECOND)
    other("changeSettings", {"back": STOPS[SECOND].prize})
    other.sync(), one.sync()
    assert (towns(one, "won_ms"), towns(one, "begun")) == ([FIRST, SECOND], [FIRST])
    assert one("me")["settings"]["back"] == STOPS[SECOND].prize
    assert house.run(house.service.tables.open("ana", NewTable(kind="journey", stop=THIRD))).stop == THIRD


def test_wins_outlive_the_history_and_travel_in_the_export(house):
    one, other = phones_of(house, "ana", "tablet")
    one("importEntries", {"entries": [entry(FIRST, 7)]})
    other("importEntries", {"entries": [entry(FIRST, 5)]})
    for phone in (one, other, one):
        phone.sync()
    one("deleteHistory"), house.run(house.service.history.delete("ana"))
    assert one.export()["entries"] == house.export("ana")["entries"] == [entry(FIRST, 5)]


def test_joining_two_devices_keeps_the_wins_of_both(house):
    for name, entries in {"ana": [entry(FIRST, 9)], "old": [entry(FIRST, 3), entry(SECOND)]}.items():
        (phone := Phone(house, name))("importEntries", {"entries": entries})
        phone.sync()
    house.run(house.service.holdings.hand_over("old", "ana"))
    stops = house.run(house.service.journey.state("ana")).stops
    assert [stop.won_ms for stop in stops[:3]] == [3, 1, None]


def test_a_file_cannot_claim_a_stop_with_a_lost_match_or_an_easier_table(house, monkeypatch):
    phone, other = Phone(house, "ana"), Phone(house, "bea")
    with monkeypatch.context() as patch:
        patch.setitem(STOPS, FIRST, replace(STOPS[FIRST], rivals=("nico", "benito")))
        other.open(kind="journey", stop=FIRST)
    entries = [
        entry(FIRST, record=record_at(FIRST, won=False)),
        entry(SECOND, record=record_at(FIRST)),
        entry("lisboa", record=record_at(FIRST)),
        *other.export()["entries"],
    ]
    assert len(phone("importEntries", {"entries": entries})["refused"]) == 4
    assert (towns(phone, "open"), phone.tables()) == ([FIRST], [])
