"""The cast at a table, and all that used to go by the table's one level."""

import json

import pytest

from cinquillo.analysis.direct import DirectAnalyst
from cinquillo.protocol.errors import Refusal
from tests.service.phones import phones_of
from tests.service.test_challenges import challenge_from, take_up

RIVALS = ["maruja", "hard", "ramon"]
SEATED = [("Maruja", "maruja", "easy"), ("Manolo", None, "hard"), ("Ramón", "ramon", "normal")]


def rivals(state):
    return [(seat.name, seat.character, seat.level) for seat in state.seats if seat and seat.level]


def choices_of(house, seat):
    """Each choice that a seat had in the round, with the card that it laid."""
    round = house.run(house.service.tables.table(house.table, "Ana")).match.round
    position = type(round)(round.deal)
    for mover, move in round.history:
        if mover == seat and len(position.legal_moves()) > 1:
            yield position.legal_moves(), move
        position = position.play(move)


def test_they_keep_their_seats_and_habits_through_a_restart_and_a_change_of_level(house):
    house.open("Ana", rivals=RIVALS, pace="instant")
    house.send("Ana", "set_options", hints=False)
    house.restart()
    assert rivals(house.state("Ana")) == SEATED
    house.send("Ana", "set_options", level="normal")
    assert [level for *_, level in rivals(house.finish_round("Ana"))] == ["easy", "normal", "normal"]
    choices = [*choices_of(house, 1)]
    assert choices and all(move.position == max(c.position for c in legal) for legal, move in choices)


def test_the_deal_is_the_same_whoever_sits(house):
    hands = []
    for wanted in ([], RIVALS):
        house.open("Ana", rivals=wanted)
        hands.append(house.run(house.service.tables.table(house.table, "Ana")).match.round.deal)
    assert hands[0] == hands[1]


@pytest.mark.parametrize(
    ("wanted", "code"), [(["nico", "nico"], "name_taken"), (["nico", "ines", "xoan", "easy"], "table_full")]
)
def test_nobody_sits_twice_or_without_a_chair(house, wanted, code):
    with pytest.raises(Refusal, match=code):
        house.open("Ana", rivals=wanted)


def test_a_host_seats_one_who_gives_up_their_first_name_to_a_person(house):
    house.open("Ana", shared=True)
    house.send("Ana", "add_bot", seat=2, rival="ramon")
    house.connect("R")
    house.send("R", "sit", name="ramón")
    assert rivals(house.state("Ana")) == [("Quijano", "ramon", "normal")]


def test_each_level_has_its_own_plain_players(house):
    names = set()
    for level in ("easy", "normal", "hard"):
        house.open("Ana", level=level)
        names |= {name for name, *_ in rivals(house.state("Ana"))}
    assert len(names) == 9


def test_only_the_expert_among_them_is_sent_to_think_and_her_stand_in_keeps_her_habit(house, monkeypatch):
    asked = set()

    async def analyse(_, job):
        asked.add((job.view.seat, job.level))
        raise Refusal("cannot_think")

    monkeypatch.setattr(DirectAnalyst, "analyse", analyse)
    aces = []
    for seed in range(6):
        house.open("Ana", seed=seed, rivals=["nico", "amalia"], pace="instant")
        house.finish_round("Ana")
        aces += [move.rank for legal, move in choices_of(house, 2) if any(card.rank == 1 for card in legal)]
    assert (asked, {*aces}) == ({(2, "amalia")}, {1})


@pytest.mark.parametrize(
    ("wanted", "level"), [(RIVALS, "mixed"), (["hard"] * 3, "hard"), (["easy"], "mixed")]
)
def test_the_history_names_a_level_only_if_everyone_had_it(house, wanted, level):
    house.open("Ana", game="single", rivals=wanted, pace="instant")
    house.finish_round("Ana")
    assert [match["level"] for match in house.export("Ana")["matches"]] == [level]


def test_asking_the_terminal_for_a_level_does_not_resume_a_match_against_them(house):
    house.open("Ana", rivals=RIVALS)
    found = [
        house.run(house.service.tables.find_unfinished("Ana", {"level": each})) for each in (None, "normal")
    ]
    assert found == [house.table, None]


def test_a_challenge_is_against_the_same_rivals(house):
    id, _ = challenge_from(house, "Ana", rivals=RIVALS)
    assert [each[1:] for each in rivals(take_up(house, "Bea", id, -1, pace="instant"))] == [
        each[1:] for each in SEATED
    ]


def test_a_retry_is_against_them_unless_the_player_takes_their_seat(house):
    house.open("Ana", rivals=RIVALS, pace="instant")
    players = [
        {"name": s.name, "avatar": s.avatar, "level": s.level} for s in house.finish_round("Ana").seats
    ]
    record = house.run(house.service.coaching.record(house.table, "Ana"))
    record += f"# seats 1: {json.dumps({'seat': 0, 'players': players})}\n"
    house.table = house.run(house.service.coaching.retry("Ana", record, 0, 3, 0)).id
    house.restart()
    assert [seat.character for seat in house.state("Ana").seats] == [None, "maruja", None, None]
    assert house.state("Ana").seats[1].level == "easy"


def test_a_match_against_them_goes_on_on_another_device(house):
    (phone,) = phones_of(house, "Ana")
    house.open("Ana", rivals=RIVALS)
    assert phone.sync()["problem"] is None
    seats = phone("table", house.table)["seats"]
    assert [(seat["name"], seat["character"], seat["level"]) for seat in seats[1:]] == SEATED
