"""A table says when it waits for the expert, and when `hard` has moved for it."""

import pytest

from cinquillo.analysis.direct import DirectAnalyst
from cinquillo.protocol.errors import Refusal
from cinquillo.table.journey import STOPS
from cinquillo.table.presence import Timing
from tests.service.test_challenges import challenge_from


@pytest.fixture
def refusals(monkeypatch):
    """The analyst refuses with the first code in this list, for as long as there is one."""
    codes = []

    async def analyse(_, job):
        if codes:
            raise Refusal(codes[0])
        return job.view.legal_moves[0]

    monkeypatch.setattr(DirectAnalyst, "analyse", analyse)
    return codes


@pytest.mark.parametrize("code", ["warming_up", "server_full", "cannot_think"])
def test_everyone_is_told_while_hard_stands_in(house, refusals, code):
    refusals.append(code)
    house.open("Ana", "Luis", level="expert", game="doble")
    house.send("Ana", "deal")
    house.play_until(lambda state: state.expert_absence, "Ana", "Luis")
    assert house.state("Luis").expert_absence == "replaced"
    refusals.clear()
    assert not house.play_until(lambda state: not state.expert_absence, "Ana", "Luis").match.result


def test_other_levels_have_nothing_to_tell(house, refusals):
    refusals.append("warming_up")
    house.open("Ana", level="hard")
    assert house.play_until(lambda state: state.expert_absence or state.match.result, "Ana").match.result


def absences_at_each_wait(house, device, refusals, monkeypatch):
    """Fills a list with what the table says whenever it waits for the analyst, which is then ready."""
    seen, sleep = [], house.clock.sleep

    async def waiting(seconds):
        if seconds == Timing().retry:
            seen.append(house.state(device).expert_absence)
            refusals.clear()
        await sleep(seconds)

    monkeypatch.setattr(house.clock, "sleep", waiting)
    return seen


def test_a_challenge_says_that_it_is_waiting(house, refusals, monkeypatch):
    monkeypatch.setattr("cinquillo.table.attempt.Attempt.reply", lambda *_: None)
    id, sent = challenge_from(house, "Ana", level="expert")
    refusals.append("warming_up")
    house.open("Bea", kind="challenge", challenge=id, pace="instant")
    seen = absences_at_each_wait(house, "Bea", refusals, monkeypatch)
    ended = house.finish_round("Bea")
    assert (seen, ended.expert_absence, ended.match.history) == (["awaited"], None, sent.match.history)


def test_the_journey_waits_for_amalia(house, refusals, monkeypatch):
    monkeypatch.setattr("cinquillo.table.journey.open_towns", lambda _: STOPS)
    refusals.append("warming_up")
    house.open("Bea", kind="journey", stop="madrid", pace="instant")
    seen = absences_at_each_wait(house, "Bea", refusals, monkeypatch)
    state = house.play_until(lambda state: state.expert_absence or state.match.result, "Bea")
    assert (seen, state.expert_absence) == (["awaited"], None)
