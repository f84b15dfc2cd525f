"""Several people on one device, and people who leave, are removed or ask for a seat."""

import pytest

from tests.servers import Device, family

ANA, BEA = 1, 2


def shared(server, *others, **wanted):
    """Ana and Bea on one tablet, dealt, and a device each for any others."""
    (tablet,) = family(server.url, "Ana", house={"players": 2 + len(others)}, **{"pace": "slow"} | wanted)
    tablet.send("sit", name="Bea", same_device=True)
    phones = [Device(server.url, tablet.table) for _ in others]
    for phone, name in zip(phones, others, strict=True):
        phone.send("sit", name=name)
    tablet.advance("deal")
    return tablet, *phones


def names(state):
    return [player["name"] for player in state["seats"] if not player["level"]]


@pytest.mark.parametrize("game", ["classic", "pujas"])
def test_a_shared_device_gets_no_hand_that_the_computer_is_playing(server, game):
    (tablet,) = shared(server, game=game)
    turn = tablet.state()["match"]["turn"]
    you = tablet.send("cover", player=turn + 1)["you"]
    assert (you["seat"], you["hand"], you["legal_moves"]) == (None, [], [])
    tablet.send("set_options", hints=True)
    assert tablet.http.get(f"tables/{tablet.table}/clues").json()["error"]["code"] == "not_your_turn"


def test_one_who_comes_back_does_not_bring_the_other_back(server):
    (tablet,) = shared(server)
    for player in (ANA, BEA):
        tablet.send("cover", player=player)
    assert [seat["covered"] for seat in tablet.send("back", player=BEA)["seats"]] == [True, False]


@pytest.mark.parametrize("how", ["remove", "leave"])
def test_the_one_who_remains_stays_covered_until_they_play(server, how):
    (tablet,) = shared(server)
    mover = tablet.state()["match"]["turn"] + 1
    you = tablet.send(how, player=mover)["you"]
    assert (len(you["seats"]), you["shared"], you["hand"], you["removed"]) == (1, True, [], False)
    tablet.send("set_options", pace="instant")
    state = tablet.my_turn()
    assert state["you"]["shared"]
    assert not tablet.play(state)["you"]["shared"]


def test_a_personal_link_is_for_the_person_named_whoever_is_to_move(server):
    (tablet,) = shared(server)
    for player in (ANA, BEA, None):
        key = tablet.send("new_link", player=player)["key"]
        assert Device(server.url, tablet.table).send("use_link", key=key)["you"]["seats"] == [
            (player or ANA) - 1
        ]


def test_nobody_speaks_for_a_seat_on_another_device(server):
    tablet, _ = shared(server, "Carlos")
    assert {tablet.refusal(each, player=3) for each in ("new_link", "leave", "back", "keep_seat")} == {
        "not_seated"
    }


@pytest.mark.parametrize(("player", "left"), [(None, ["Bea"]), (ANA, ["Bea"]), (BEA, ["Ana", "Bea"])])
def test_leaving_a_shared_device_never_unseats_one_who_moved_to_a_phone(server, player, left):
    (tablet,) = shared(server)
    phone = Device(server.url, tablet.table)
    hand = phone.send("use_link", key=tablet.send("new_link", player=BEA)["key"])["you"]["hand"]
    assert tablet.state()["you"]["elsewhere"] == [1]
    tablet.send("leave", player=player)
    assert (names(phone.state()), phone.state()["you"]["hand"]) == (left, hand)


def dealt(server):
    ana, bea = family(server.url, "Ana", "Bea", pace="slow", game="doble")
    return ana, bea, ana.advance("deal")["seats"][3]["id"]


def test_of_two_who_ask_for_one_seat_the_second_is_told_that_it_is_taken(server):
    ana, _, bot = dealt(server)
    askers = [Device(server.url, ana.table) for _ in range(3)]
    for asker, name in zip(askers, ("Carlos", "Dora", "Eva"), strict=True):
        asks = asker.send("ask", player=bot, name=name)["asks"]
    ana.send("answer", ask=asks[2]["id"], allow=False)
    assert ana.send("answer", ask=asks[0]["id"], allow=True)["asks"] == []
    told = [(you["asking"], you["answer"]) for you in (asker.state()["you"] for asker in askers)]
    assert told == [(False, None), (False, "taken"), (False, "refused")]


def test_someone_who_left_sees_their_seat_and_takes_it_back_but_not_if_removed(server):
    ana, bea, _ = dealt(server)
    state = bea.send("leave")
    (vacated,) = state["you"]["vacated"]
    assert (state["seats"][1]["id"], state["seats"][1]["was"]) == (vacated, "Bea")
    back = bea.send("ask", player=vacated)
    assert (names(back), back["you"]["seats"], back["you"]["vacated"]) == (["Ana", "Bea"], [1], [])
    bot = ana.send("remove", player=back["seats"][1]["id"])["seats"][1]
    you = bea.send("ask", player=bot["id"], name="Bea")["you"]
    assert (you["removed"], you["vacated"], you["seats"], you["asking"]) == (True, [], [], True)


def test_taking_another_seat_gives_up_the_old_one(server):
    ana, bea, bot = dealt(server)
    (vacated,) = bea.send("leave")["you"]["vacated"]
    ana.send("answer", ask=bea.send("ask", player=bot, name="Bea")["asks"][0]["id"], allow=True)
    assert bea.refusal("ask", player=vacated) == "already_seated"


def test_a_match_that_everyone_left_can_be_reached_again_or_forgotten(server):
    ana, bea, bot = dealt(server)
    waiting = Device(server.url, ana.table)
    waiting.send("ask", player=bot, name="Carlos")
    for device in (bea, ana):
        device.send("leave")
    assert not waiting.state()["you"]["asking"]
    assert [table["names"] for table in bea.http.get("me").json()["tables"]] == [["Ana", "Bea"]]
    bea.send("leave")
    assert bea.http.get("me").json()["tables"] == []
    assert waiting.send("ask", player=bot, name="Carlos")["you"]["hand"]
    assert ana.send("ask", player=ana.state()["you"]["vacated"][0])["you"]["seat"] == 0
