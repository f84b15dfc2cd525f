"""The passes and only cards that a table plays for people."""

import pytest

from cinquillo.protocol.errors import Refusal
from tests.service.phones import Phone


def turns(house, *devices):
    """Plays out a round, and gives the states in which a device had to move and those in which it was told
    that the table would."""
    asked, told = [], []
    while not house.state(devices[0]).match.result:
        states = {device: house.state(device) for device in devices}
        told += [state for state in states.values() if state.you.forced]
        mover = next((d for d, s in states.items() if s.you.legal_moves and not s.you.forced), None)
        if mover:
            asked.append(states[mover])
            house.send(mover, "play", move=states[mover].you.legal_moves[-1])
        else:
            house.wait(0.5)
    return asked, told


def offered(states):
    return [state.you.legal_moves for state in states]


@pytest.mark.parametrize("wanted", [{"house": {"players": 4}}, {"house": {"players": 2, "hand_size": 8}}])
def test_a_pass_is_announced_and_then_made_and_every_card_is_left_to_the_player(house, wanted):
    house.open("Ana", auto_play="passes", seed=2, **wanted)
    asked, told = turns(house, "Ana")
    assert ("pass",) not in offered(asked)
    assert 1 in map(len, offered(asked))
    assert {(state.you.forced, state.you.legal_moves) for state in told} == {("pass", ("pass",))}


def test_a_program_that_asks_for_nothing_sends_its_own_passes(house):
    house.open("Ana", house={"players": 2, "hand_size": 8})
    step = house.play_until(lambda state: state.you.legal_moves == ("pass",), "Ana").step
    house.wait(600)
    assert house.send("Ana", "play", step=step, move="pass").step == step + 1


def test_passing_in_an_auction_stays_a_choice(house):
    house.open("Ana", game="pujas", auto_play="cards")
    asked, told = turns(house, "Ana")
    assert any(state.match.auction and "pass" in state.you.legal_moves for state in asked)
    assert not any(state.match.auction for state in told)


@pytest.mark.parametrize("wanted", [{"kind": "tutorial"}, {"kind": "child"}, {"child_help": "ask"}])
def test_a_learner_makes_every_move(house, wanted):
    house.open("Ana", auto_play="cards", **wanted)
    while not (state := house.state("Ana")).match.result:
        if state.you.legal_moves:
            house.wait(60)
            lesson = state.you.lesson
            house.send(
                "Ana", "play", step=state.step, move=lesson.move if lesson else state.you.legal_moves[0]
            )
        house.wait(0.5)


def test_a_take_back_goes_to_the_last_choice_and_not_to_a_card_that_would_be_laid_again(house):
    house.open("Ana", auto_play="cards", seed=2)
    choice = None
    while not (choice and house.state("Ana").you.forced == "card"):
        assert not house.state("Ana").match.result
        if len((state := house.state("Ana")).you.legal_moves) > 1:
            choice = state
            house.send("Ana", "play", move=state.you.legal_moves[0])
        house.wait(0.5)
    house.wait(2)
    house.send("Ana", "take_back", to=house.state("Ana").you.take_back)
    house.wait(60)
    assert house.state("Ana").match.history == choice.match.history


@pytest.mark.parametrize("auto_play", ["passes", "cards"])
def test_a_shared_device_is_sent_no_hand_for_a_move_that_is_made_for_its_player(house, auto_play):
    house.open("Ana", shared=True, one_device=True, auto_play=auto_play)
    for name in "BCDEF":
        house.send("Ana", "sit", name=name, same_device=True)
    house.send("Ana", "deal")
    asked, told = turns(house, "Ana")
    assert ("pass",) not in offered(asked)
    assert (1 in map(len, offered(asked))) == (auto_play == "passes")
    assert {(state.you.seat, state.you.hand) for state in told} == {(None, ())}


def test_only_the_host_sets_the_rule_and_nobody_is_told_that_another_had_no_choice(house):
    house.open("Ana", "Bea", house={"players": 2})
    with pytest.raises(Refusal, match="host_only"):
        house.send("Bea", "set_options", auto_play="cards")
    house.send("Ana", "set_options", auto_play="cards")
    house.send("Ana", "deal")
    house.restart()
    asked, told = turns(house, "Ana", "Bea")
    assert min(map(len, offered(asked))) > 1
    assert {state.match.turn for state in told} == {0, 1}
    assert all(state.you.seats == [state.match.turn] and state.countdown is None for state in told)


def test_a_first_try_whose_moves_were_made_for_the_player_counts(house):
    house.open("Ana", kind="daily", auto_play="cards")
    _, told = turns(house, "Ana")
    assert told
    assert house.state("Ana").daily.first_try
    house.open("Ana", kind="daily")
    assert not house.state("Ana").daily.first_try


def test_the_rule_goes_with_a_match_to_another_device(house):
    id, phone = house.open("Ana", auto_play="cards", seed=None), Phone(house, "Ana")
    house.disconnect("Ana")
    phone.sync()
    assert phone("table", id)["auto_play"] == "cards"
