"""The tally between people who have only links: each has an app of their own, and no server."""

import json
from pathlib import Path
from random import Random

import pytest

from cinquillo.game.presets import PRESETS
from cinquillo.protocol.duels import ReceivedChallenge
from cinquillo.table import challenge_links, tokens
from tests.service.phones import Phone, phones_of
from tests.service.test_challenges import challenge_from, take_up

DATA = Path(__file__).parents[1] / "data"


def apart(house, *names):
    phones = [Phone(house, name) for name in names]
    for phone in phones:
        phone.online = False
    return phones


def play(phone, choice=0, **wanted):
    """Plays a round to its end, always with the first or always with the last legal move."""
    id = phone.open(**{"level": "easy"} | wanted)
    while not (state := phone.my_turn(id))["match"]["result"]:
        phone.act(id, lambda moves: moves[choice])
    return state


def challenge(phone, name, **wanted):
    return phone("challenge", play(phone, **wanted)["id"], {"name": name})["id"]


def answer(phone, name, link, choice=-1):
    """Gives the answer's link, and how the table said that the answerer did."""
    receive(phone, link)
    state = play(phone, choice, kind="challenge", challenge=link)
    return phone("challenge", state["id"], {"name": name})["id"], state["to_beat"]["you"]


def receive(phone, link):
    return phone("receiveChallenge", {"challenge": link})


def tallies(phone):
    found = (rival["tally"] for rival in phone("rivals")["rivals"])
    return {each["name"]: (each["won"], each["level"], each["lost"]) for each in found}


def count(verdicts, *, reverse=False):
    return tuple(map(verdicts.count, ("ahead", "level", "behind")))[:: -1 if reverse else 1]


def test_both_sides_agree_however_often_and_in_whatever_order_links_are_opened(house):
    ana, bea = apart(house, "ana", "bea")
    links, verdicts = [], []
    for game in PRESETS:
        sent = challenge(ana, "Ana", game=game)
        back, verdict = answer(bea, "Bea", sent)
        links += [sent, back]
        verdicts.append(verdict)
    assert len({*verdicts}) > 1
    for link in Random(0).sample(links * 2, 2 * len(links)):
        assert receive(ana, link)["is_own"] != receive(bea, link)["is_own"]
    assert tallies(bea) == {"Ana": count(verdicts)}
    assert tallies(ana) == {"Bea": count(verdicts, reverse=True)}


def test_a_replay_changes_nothing_and_its_link_holds_the_first_try(house):
    ana, bea = apart(house, "ana", "bea")
    sent = challenge(ana, "Ana")
    receive(bea, sent)
    first = play(bea, -1, kind="challenge", challenge=sent)
    again = play(bea, 0, kind="challenge", challenge=sent)
    assert first["to_beat"]["you"] != again["to_beat"]["you"] == "level"
    back = bea("challenge", again["id"], {"name": "Bea"})
    assert back["earlier"]
    assert bea("sendDuel", back["duel"]["id"], {"name": "Bea"})["id"] == back["id"]
    assert receive(ana, back["id"])["is_answer"]
    answer(ana, "Ana", back["id"])
    assert tallies(bea) == {"Ana": count([first["to_beat"]["you"]])}
    assert tallies(ana) == {"Bea": tallies(bea)["Ana"][::-1]}


def test_in_a_chat_namesakes_are_two_people_and_a_renamed_one_is_the_same(house):
    luis, one, other, onlooker = apart(house, "luis", "one", "other", "onlooker")
    sent = challenge(luis, "Luis")
    answers = [answer(phone, "Ana", sent, 0)[0] for phone in (one, other)]
    for link in answers:
        receive(luis, link)
    assert tallies(luis) == {"Ana": (0, 1, 0), "Ana 2": (0, 1, 0)}
    for link in (answer(one, "Anita", challenge(luis, "Luis"), 0)[0], *answers):
        receive(luis, link)
    assert tallies(luis) == {"Anita": (0, 2, 0), "Ana": (0, 1, 0)}
    assert receive(onlooker, answers[0])["duel"]["mine"] is None
    (waiting,) = onlooker("rivals")["rivals"][0]["latest"]
    assert (tallies(onlooker), waiting["you"]) == ({"Ana": (0, 0, 0)}, None)
    answer(onlooker, "Eva", waiting["challenge"], 0)
    assert tallies(onlooker) == {"Ana": (0, 1, 0)}


def test_two_phones_that_answered_apart_become_one_rival_whose_earlier_try_counts(house):
    (ana,), phones = apart(house, "ana"), phones_of(house, "phone", "tablet", wrong_by=(0, 3600))
    for phone in phones:
        phone.online = False
    sent = challenge(ana, "Ana")
    (early, verdict), (late, other) = answer(phones[0], "Bea", sent), answer(phones[1], "Bea", sent, 0)
    assert verdict != other
    for phone in phones * 2:
        phone.online = True
        assert phone("synchronise")["refused"] == 0
    assert tallies(phones[0]) == tallies(phones[1]) == {"Ana": count([verdict])}
    assert receive(phones[0], late)["is_own"]
    for link in (late, early, challenge(phones[1], "Bea")):
        receive(ana, link)
    assert tallies(ana) == {"Bea": count([verdict], reverse=True)}

    phones[0]("forgetRival", phones[0]("rivals")["rivals"][0]["tally"]["id"])
    for phone in phones * 2:
        phone("synchronise")
    assert tallies(phones[0]) == tallies(phones[1]) == {}
    receive(phones[1], sent)
    assert tallies(phones[1]) == {"Ana": count([verdict])}


def test_an_export_carries_the_tally_and_a_changed_result_is_refused(house):
    ana, bea, new = apart(house, "ana", "bea", "new")
    back, _ = answer(bea, "Bea", challenge(ana, "Ana"))
    entries = [each for each in bea.export()["entries"] if each["key"].startswith("duel/")]
    forged = [each | {"value": each["value"] | {"merit": [1, 999, 0]}} for each in entries]
    assert len(new("importEntries", {"entries": forged})["refused"]) == 2
    assert new("importEntries", {"entries": entries})["added"] == 2
    assert tallies(new) == tallies(bea) != {}
    assert receive(new, back)["is_own"]


def test_a_server_keeps_the_tally_through_delete_all_and_a_join_and_no_link_names_a_device(house):
    sent, _ = challenge_from(house, "device-of-ana")
    house.run(house.service.challenges.receive("bea", ReceivedChallenge(sent)))
    take_up(house, "bea", sent, pace="instant")
    service = house.service
    back = house.run(service.challenges.send(house.table, "bea")).id
    house.run(service.challenges.receive("tablet", ReceivedChallenge(back)))
    house.run(service.joining.join("tablet", "device-of-ana"))
    house.run(service.history.delete("device-of-ana"))
    (rival,) = house.run(service.challenges.rivals("device-of-ana")).rivals
    assert rival.tally.level == 1
    text = json.loads(house.run(house.store.challenges.get(sent)))
    assert "device-of-ana" not in json.dumps(text | {"name": ""})


@pytest.mark.parametrize(
    "change",
    [{"marks": []}, {"marks": "0" * 16}, {"marks": [1]}, {"played_ms": -1}, {"avatar": "x"}, {"choices": ""}],
)
def test_an_altered_link_is_refused(house, change):
    ana, bea = apart(house, "ana", "bea")
    text = json.loads(challenge_links.unpack(challenge(ana, "Ana", house={"players": 2})))
    assert receive(bea, challenge_links.pack(json.dumps(text | change))) == "bad_challenge"
    assert tallies(bea) == {}


def test_links_that_were_sent_go_on_opening(house):
    (eva,) = apart(house, "eva")
    old, new = (
        json.loads((DATA / f"challenge-link-1-{each}.json").read_text("utf-8")) for each in ("moves", "marks")
    )
    assert receive(eva, old["id"])["duel"] is None
    assert answer(eva, "Eva", old["id"], 0)[1] == "level"
    assert receive(eva, new["id"])["duel"]["id"] == new["cards"]
    assert tallies(eva) == {new["name"]: (0, 1, 0)}


def test_deleting_a_person_takes_their_challenges_old_and_new_and_not_those_whose_mark_they_copied(house):
    store, anas = house.store.challenges, challenge_from(house, "Ana")[0]
    new, _ = challenge_from(house, "Bea")
    text = json.dumps({"name": "Bea"})
    old = house.run(store.add(tokens.id_from(house.table + text), text, 0))
    entries = house.service.holdings.sources["duel"]
    for id, tried in house.run(entries.duels_of("Ana")).mine.items():
        house.run(entries.merge("Bea", id, tried))
    house.run(house.service.erasing.erase("Bea"))
    assert [bool(house.run(store.get(each))) for each in (old, new, anas)] == [False, False, True]
