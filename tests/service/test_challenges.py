from random import Random

import pytest

from cinquillo.analysis.direct import DirectAnalyst
from cinquillo.game.presets import PRESETS
from cinquillo.protocol.errors import Refusal
from cinquillo.table import challenge_links, tokens


def challenge_from(house, *people, **wanted):
    """Its id, and the sender's last state. The rivals' luck is not seeded."""
    house.open(*people, seed=None, pace="instant", **wanted)
    if people[1:]:
        house.send(people[0], "deal")
    ended = house.finish_round(*people)
    return house.run(house.service.challenges.send(house.table, people[0])).id, ended


def take_up(house, device, id, choice=0, **wanted):
    house.open(device, kind="challenge", challenge=id, **wanted)
    while not (state := house.play_until(lambda s: s.you.legal_moves or s.match.result, device)).match.result:
        assert state.to_beat.you is None
        house.send(device, "play", move=state.you.legal_moves[choice])
        if state.step % 7 == 0:
            house.restart()
    return state


def test_a_server_opens_a_challenge_that_an_app_made(house):
    id, sent = challenge_from(house, "Ana", game="doble", level="easy")
    link = challenge_links.pack(house.run(house.store.challenges.get(id)))
    assert take_up(house, "Bea", link, pace="instant").match.history == sent.match.history
    with pytest.raises(Refusal, match="bad_challenge"):
        house.open("Bea", kind="challenge", challenge=link[:-9])


@pytest.mark.parametrize("game", PRESETS)
def test_the_senders_moves_get_the_replies_that_the_sender_met(house, game):
    id, sent = challenge_from(house, "Ana", game=game, level="easy")
    state = take_up(house, "Bea", id, pace="instant")
    assert state.match.history == sent.match.history
    assert (state.challenger.name, state.to_beat.you) == ("Ana", "level")
    assert state.to_beat.won == (0 in sent.match.result.winners)


def test_the_computer_repeats_what_people_played(house):
    id, sent = challenge_from(house, "Ana", "Bea", "Carlos")
    assert take_up(house, "Dora", id, pace="instant").match.history == sent.match.history


def test_other_moves_get_the_same_replies_for_everyone_and_are_compared(house):
    for _ in range(3):
        id, sent = challenge_from(house, "Ana", level="easy")
        one, other = (
            take_up(house, *who, -1, pace=pace) for *who, pace in [("B", id, "instant"), ("C", id, "fast")]
        )
        assert one.match.history == other.match.history
        mine, theirs = ((state.match.result.scores[0], -len(state.you.hand)) for state in (one, sent))
        assert one.to_beat.you == ("ahead" if mine > theirs else "behind" if mine < theirs else "level")


def test_a_challenge_waits_for_an_expert_that_is_starting(house, monkeypatch):
    asked = []

    async def analyse(_, job):
        if job.exact and len(job.view.legal_moves) > 1:
            asked.append(job)
            if len(asked) < 3:
                raise Refusal("warming_up")
        return job.view.legal_moves[0]

    monkeypatch.setattr(DirectAnalyst, "analyse", analyse)
    monkeypatch.setattr("cinquillo.table.attempt.Attempt.reply", lambda *_: None)
    id, sent = challenge_from(house, "Ana", level="expert")
    assert take_up(house, "Bea", id, pace="instant").match.history == sent.match.history
    assert asked[0] == asked[1] == asked[2]


def test_no_link_ends_in_what_a_chat_takes_for_punctuation():
    random = Random(0)
    for _ in range(200):
        id = challenge_links.pack(text := tokens.new_token(random) * random.randrange(1, 4))
        assert (id[-1] + text[-1]).isalnum()
        assert {challenge_links.unpack(id + after) for after in ("", "_", "--", "-_-")} == {text}
