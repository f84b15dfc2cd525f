"""Whose word opens a member's place, what it gives, and how the member gets it back."""

import pytest

from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.requests import SignOut
from tests.service.circle import Circle
from tests.service.house import DAY
from tests.service.test_door import me, play_alone


@pytest.fixture
def family(house):
    return Circle(house, "Ana", "Bea", "Cris")


def matches(circle, browser):
    return len(circle.run(circle.house.service.history.overview(circle.device(browser))).matches)


def is_in(circle, browser):
    return circle.id in [group.id for group in me(circle, browser).groups]


def let_in_as(circle, browser, name, by="Ana", **fields):
    circle.door(browser, "knock", name=name, **fields)
    circle.let_in(by)


def answer_newcomer(circle, browser, allow):
    return circle.send(browser, "answer_knock", knock=circle.state(browser).newcomers[0].id, allow=allow)


@pytest.mark.parametrize("allow", [True, False])
def test_an_ordinary_member_has_no_say_in_anothers_place(family, allow):
    family.knock("Bea's laptop", "cris")
    with pytest.raises(Refusal, match="not_yours_to_answer"):
        family.let_in("Bea", allow)
    assert family.door("Bea's laptop").status == "waiting"
    assert [len(family.news(name).at_door) for name in ("Ana", "Bea", "Cris")] == [1, 0, 1]


def test_a_keepers_word_gives_the_group_and_nothing_else(house, family):
    club = Circle(house, "Eva", "Cris", name="Club")
    play_alone(house, "Cris")
    house.open("Cris")
    for circle in (family, club):
        let_in_as(circle, "laptop", "Cris", by=circle.keeper)
        assert circle.state("laptop").me == circle.member("Cris")
    # A link made in the place leads to whoever made it, and not to the place's owner.
    family.door("third", "enter", family.about("laptop", "personal_link", "Cris").personal_key)
    for browser in ("laptop", "third"):
        assert (matches(family, browser), me(family, browser).tables) == (0, [])
        assert family.state(browser).has_earlier_device
    assert (matches(family, "Cris"), len(me(family, "Cris").tables)) == (1, 1)


def test_the_member_is_told_and_can_shut_the_newcomer_out(house, family):
    let_in_as(family, "laptop", "Cris")
    key = family.about("laptop", "personal_link", "Cris").personal_key
    family.send("Ana", "new_invitation")
    house.wait(60 * DAY)
    house.restart()
    assert [family.news(name).newcomers for name in ("Ana", "Cris", "laptop")] == [0, 1, 0]
    assert [each.let_in_by for each in family.state("Cris").newcomers] == [family.member("Ana")]
    assert answer_newcomer(family, "Cris", allow=False).newcomers == []
    assert not is_in(family, "laptop")
    with pytest.raises(Refusal, match="old_group_link"):
        family.door("laptop", "enter", key)


def test_the_members_no_counts_even_if_a_keeper_was_quicker(family):
    family.knock("laptop", "Cris")
    (knock,) = family.state("Cris").knocks
    family.let_in("Ana")
    family.send("Cris", "answer_knock", knock=knock.id, allow=False)
    assert not is_in(family, "laptop")


def test_accepting_a_newcomer_joins_the_two_devices(house, family):
    play_alone(house, "Cris")
    let_in_as(family, "tablet", "Cris")
    assert [each.joins for each in family.state("Cris").newcomers] == [True]
    assert answer_newcomer(family, "Cris", allow=True).newcomers == []
    assert (matches(family, "tablet"), family.state("tablet").has_earlier_device) == (1, False)


def test_a_newcomer_cannot_hide_another_from_the_member(family):
    let_in_as(family, "laptop", "Cris")
    let_in_as(family, "second", "Cris", by="laptop", with_code=True)
    let_in_as(family, "third", "Cris")
    answer_newcomer(family, "laptop", allow=True)
    assert len(family.state("Cris").newcomers) == 2  # the third and the laptop are now one
    while family.state("Cris").newcomers:
        answer_newcomer(family, "Cris", allow=False)
    assert [is_in(family, browser) for browser in ("laptop", "second", "third")] == [False] * 3


@pytest.mark.parametrize("name", ["Ana", "Cris"])
def test_a_newcomer_cannot_shut_the_member_out(house, family, name):
    family.about("Ana", "make_keeper", "Bea")
    key = family.about(name, "personal_link", name).personal_key
    let_in_as(family, "laptop", name, by="Bea")
    family.about("laptop", "personal_link", name)
    house.run(house.service.devices.sign_out("laptop", SignOut(others=True)))
    commands = {"remove_member": {}, "shut_out": {}, "merge_members": {"into": family.member("Bea")}}
    for type, fields in commands.items():
        with pytest.raises(Refusal, match=r"first_device_only|keeper_only"):
            family.about("laptop", type, name, **fields)
    house.run(house.service.door.leave("laptop", family.id))
    assert (is_in(family, name), is_in(family, "laptop")) == (True, False)
    family.door("new phone", "enter", key)
    assert family.device("new phone") == name


def test_a_newcomer_who_is_shut_out_plays_on_as_a_guest(house, family):
    let_in_as(family, "laptop", "Cris")
    house.open("Ana", shared=True, group=family.id, game="single")
    house.send("laptop", "sit", name="Cris")
    house.send("Ana", "deal")
    house.run(house.service.devices.sign_out("Cris", SignOut(others=True)))
    house.finish_round("Ana", "laptop")
    (result,) = family.results()
    assert {seat.member for seat in result.seats} == {family.member("Ana"), None}


@pytest.mark.parametrize("renamed", ["before", "after"])
def test_taking_a_strangers_name_does_not_give_you_their_history(house, family, renamed):
    play_alone(house, "Dani")
    if renamed == "after":
        family.knock("Dani")
    family.send("Bea", "edit_member", member=family.member("Bea"), name="Dani")
    if renamed == "before":
        family.door("Dani", "knock", name="Dani", with_code=True)
    family.let_in("Bea")
    assert (matches(family, "Bea"), matches(family, "Dani")) == (0, 1)


def test_a_sole_keeper_comes_back_after_a_week_on_a_members_word(house, family):
    play_alone(house, "Ana")
    invitation = family.state().invitation
    family.knock("new", "Ana")
    house.wait(5 * DAY)
    for member in ("Bea", "Cris", "Bea"):
        assert [knock.agreed for knock in family.let_in(member).knocks] == [True]
    house.wait(7 * DAY - 1)
    assert family.door("new", key=invitation).opens_ms == 1000 * (house.clock.now() + 1)
    house.wait(3 * DAY)
    assert family.door("new", key=invitation).status == "inside"
    assert family.send("new", "set_group", name="Mine").name == "Mine"
    assert (matches(family, "new"), family.news("Ana").newcomers) == (0, 1)


@pytest.mark.parametrize("visit", [me, Circle.state])
def test_nobody_gets_the_place_of_a_keeper_who_is_still_about(house, family, visit):
    invitation = family.state().invitation
    family.knock("Bea's laptop", "Ana")
    family.let_in("Bea")
    house.wait(6 * DAY)
    visit(family, "Ana")
    house.wait(2 * DAY)
    assert family.door("Bea's laptop", key=invitation).status == "outside"


def test_with_two_keepers_only_they_answer_for_a_keeper(family):
    family.about("Ana", "make_keeper", "Cris")
    family.knock("new", "Ana")
    with pytest.raises(Refusal, match="not_yours_to_answer"):
        family.let_in("Bea")
    family.let_in("Cris")
    assert is_in(family, "new")


def test_only_a_keeper_brings_back_a_removed_member(family):
    cris = family.member("Cris")
    family.about("Ana", "remove_member", "Cris")
    with pytest.raises(Refusal, match="member_was_removed"):
        family.send("Bea", "add_member", name="CRIS")
    family.knock("Cris")
    with pytest.raises(Refusal, match="not_yours_to_answer"):
        family.let_in("Bea")
    family.let_in("Ana")
    assert family.state("Cris").me == cris


def test_a_keeper_shuts_out_a_lost_phone_and_its_owner_loses_nothing(family):
    family.about("Ana", "make_keeper", "Cris")
    cris, link = family.member("Cris"), family.about("Cris", "personal_link", "Cris").personal_key
    day_pass = family.send("Cris", "day_pass").day_pass
    family.knock("new phone", "Cris")
    with pytest.raises(Refusal, match="keeper_only"):
        family.about("Bea", "shut_out", "Cris")
    for _ in range(2):
        family.about("Ana", "shut_out", "Cris")
    family.let_in("Ana")
    state = family.state("new phone")
    assert (state.me, state.has_earlier_device) == (cris, False)
    assert [(each.keeper, each.removed) for each in state.members if each.id == cris] == [(True, False)]
    assert not is_in(family, "Cris")
    assert family.door("Cris", "knock", name="Finder", day_pass=day_pass).status == "waiting"
    with pytest.raises(Refusal, match="old_group_link"):
        family.door("Cris", "enter", link)


def test_a_merge_tells_the_member_whose_place_gains_a_device(family):
    family.about("Ana", "merge_members", "Bea", into=family.member("Cris"))
    assert [each.joins for each in family.state("Cris").newcomers] == [False]
    answer_newcomer(family, "Cris", allow=False)
    assert not is_in(family, "Bea")


def test_only_the_code_on_the_callers_screen_joins_two_devices(house, family):
    play_alone(house, "Cris")
    code = family.door("tablet", "knock", name="Cris", with_code=True).code
    (knock,) = family.state("Cris").knocks
    assert (knock.needs_code, code in str(family.state("Cris"))) == (True, False)
    with pytest.raises(Refusal, match="wrong_code"):
        family.send("Cris", "answer_knock", knock=knock.id, allow=True, code="1")
    family.send("Cris", "answer_knock", knock=knock.id, allow=True, code=f" {code[:3]}-{code[3:]}")
    assert matches(family, "tablet") == 1


def test_whoever_holds_your_place_does_not_get_your_history_when_you_come_back(house, family):
    play_alone(house, "Cris")
    house.run(house.service.door.leave("Cris", family.id))
    let_in_as(family, "Bea's laptop", "Cris", by="Bea")
    let_in_as(family, "Cris", "Cris", by="Bea's laptop", with_code=True)
    assert (matches(family, "Bea's laptop"), matches(family, "Cris")) == (0, 1)


def test_nobody_takes_a_removed_members_name(family):
    family.about("Ana", "remove_member", "Cris")
    with pytest.raises(Refusal, match="member_name_taken"):
        family.send("Bea", "edit_member", member=family.member("Bea"), name="Cris")


@pytest.mark.parametrize("ended_by", ["Luis", "Ana"])
def test_a_borrowed_phone_gets_its_own_things_back(house, family, ended_by):
    Circle(house, "Luis", name="Club")
    for owner in ("Luis", "Luis", "Ana"):
        play_alone(house, owner)
        house.wait(1)
    key = family.about("Ana", "personal_link", "Ana").personal_key
    assert [family.door(browser, key=key).in_use for browser in ("Luis", "new")] == [True, False]
    for _ in range(2):
        assert (family.door("Luis", "borrow", key).name, matches(family, "Luis")) == ("Ana", 1)
    house.run(house.service.devices.sign_out(ended_by, SignOut(others=ended_by == "Ana")))
    assert [matches(family, each) for each in ("Luis", "Ana")] == [2, 1]
    assert [group.name for group in me(family, "Luis").groups] == ["Club"]


def test_the_only_browser_is_never_forgotten(house, family):
    family.about("Bea", "personal_link", "Bea")
    with pytest.raises(Refusal, match="no_way_back"):
        house.run(house.service.devices.sign_out("Bea", SignOut(others=False)))


def test_a_knock_at_another_door_outlasts_a_join(house, family):
    club = Circle(house, "Eva", name="Club")
    club.knock("tablet", "Cris")
    let_in_as(family, "tablet", "Cris", by="Cris")
    club.let_in("Eva")
    assert is_in(club, "Cris")
