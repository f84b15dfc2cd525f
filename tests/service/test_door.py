"""Coming into a group on a new device, and what follows a person there."""

import pytest

from cinquillo.groups.door import MAX_KNOCKS
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.groups import AtDoor
from cinquillo.protocol.requests import SavedRules, Settings, SignOut
from tests.service.circle import Circle
from tests.service.house import DAY, house_at


def me(circle, browser):
    return circle.run(circle.house.service.profile.me(circle.device(browser)))


def play_alone(house, device):
    house.open(device, game="single")
    house.finish_round(device)


def test_those_who_chose_no_picture_do_not_all_look_alike(house):
    circle = Circle(house, "Ana", "Luis", "Eva")
    asked = AtDoor("knock", circle.state().invitation, name="Mar", avatar="owl")
    house.run(house.service.door.approach("Mar", circle.id, asked))
    faces = {member.name: member.avatar for member in circle.let_in("Ana").members}
    assert faces == {"Ana": "fox", "Luis": "owl", "Eva": "cat", "Mar": "owl"}


def test_your_own_word_brings_settings_history_and_tables(location):
    with house_at(location) as house:
        circle, profile = Circle(house, "Ana", "Ramón"), house.service.profile
        house.run(profile.change("Ramón", Settings(felt="wine"), ["felt"]))
        house.run(profile.save_rules("new", SavedRules(name="On the bus")))
        play_alone(house, "Ramón")
        play_alone(house, "new")
        tables = {house.open("Ramón"), house.open("new")}
        assert circle.knock("new", " RAMON ").status == "waiting"
        assert [(knock.name, knock.member) for knock in circle.state().knocks] == [
            ("Ramón", circle.member("Ramón"))
        ]
        circle.let_in("Ramón")
        assert house.pages["new"].is_over
        house.restart()
        assert (circle.door("new").status, circle.device("new")) == ("inside", "Ramón")
        mine = me(circle, "new")
        assert (mine.settings.felt, [rules.name for rules in mine.settings.saved_rules]) == (
            "wine",
            ["On the bus"],
        )
        assert {table.id for table in mine.tables} == tables
        assert house.state("Ramón").you.hand
        assert len(house.run(house.service.history.overview("Ramón")).matches) == 2


def test_a_personal_link_needs_nobodys_word_and_only_the_latest_works(house):
    circle = Circle(house)
    old, key = (circle.about("Ana", "personal_link", "Ana").personal_key for _ in range(2))
    with pytest.raises(Refusal, match="old_group_link"):
        circle.door("new", "enter", old)
    assert (circle.door("new", "look", key).status, circle.device("new")) == ("expected", "new")
    for browser in ("new", "new", "third"):
        assert (circle.door(browser, "enter", key).status, circle.device(browser)) == ("inside", "Ana")
    assert circle.state().personal_key is None


def test_a_link_made_for_someone_else_works_once(house):
    circle = Circle(house, "Ana", "Luis")
    circle.send("Luis", "add_member", name="Abuela")
    with pytest.raises(Refusal, match="link_is_theirs"):
        circle.about("Ana", "personal_link", "Luis")
    key = circle.about("Luis", "personal_link", "Abuela").personal_key
    with pytest.raises(Refusal, match="someone_else_here"):
        circle.door("Luis", "enter", key)
    assert circle.door("tablet", "enter", key).name == "Abuela"
    with pytest.raises(Refusal, match="old_group_link"):
        circle.door("Luis again", "enter", key)


def test_nobody_makes_themselves_keeper_through_a_member_with_no_device(house):
    circle = Circle(house, "Ana", "Luis")
    circle.send("Luis", "add_member", name="Abuela")
    key = circle.about("Luis", "personal_link", "Abuela").personal_key
    circle.about("Ana", "make_keeper", "Abuela")
    with pytest.raises(Refusal, match="old_group_link"):
        circle.door("Luis again", "enter", key)
    with pytest.raises(Refusal, match="keeper_only"):
        circle.about("Luis", "personal_link", "Abuela")


def test_coming_in_as_a_rival_never_gives_two_hands(house):
    circle = Circle(house, "Ana", "Luis")
    house.open("Luis", "tablet")
    circle.door("tablet", "enter", circle.about("Luis", "personal_link", "Luis").personal_key)
    assert house.state("Luis").you.seats == [0]


def test_a_refusal_a_withdrawal_a_week_and_a_new_link_each_end_a_knock(house):
    circle = Circle(house)
    key = circle.state().invitation
    circle.knock("Eva")
    assert (circle.let_in("Ana", allow=False).knocks, circle.door("Eva").status) == ([], "refused")
    for end in (
        lambda: circle.door("Eva", "withdraw"),
        lambda: house.wait(7 * DAY),
        lambda: circle.send("Ana", "new_invitation"),
    ):
        assert circle.knock("Eva") == circle.knock("Eva")
        assert len(circle.news("Ana").at_door) == 1
        end()
        assert (circle.state().knocks, circle.door("Eva").status) == ([], "outside")
    with pytest.raises(Refusal, match="old_group_link"):
        circle.door("Eva", key=key)


def test_the_door_holds_only_so_many(house):
    circle = Circle(house)
    for number in range(MAX_KNOCKS):
        circle.knock(f"Pupil {number}")
    with pytest.raises(Refusal, match="door_crowded"):
        circle.knock("Late")
    circle.let_in("Ana", allow=False)
    assert circle.knock("Late").status == "waiting"


def test_a_lost_phone_is_signed_out_from_the_new_one(house):
    circle = Circle(house, "Ana", "Luis")
    house.open("Luis")
    key = circle.about("Luis", "personal_link", "Luis").personal_key
    for browser in ("new", "library"):
        circle.door(browser, "enter", key)
    house.run(house.service.devices.sign_out("library", SignOut(others=False)))
    assert [len(me(circle, browser).tables) for browser in ("Luis", "new", "library")] == [1, 1, 0]
    house.run(house.service.devices.sign_out("new", SignOut(others=True)))
    assert [len(me(circle, browser).groups) for browser in ("Luis", "new", "library")] == [0, 1, 0]
    with pytest.raises(Refusal, match="not_seated"):
        house.run(house.pages["Luis"].command(None))
    with pytest.raises(Refusal, match="old_group_link"):
        circle.door("Luis", "enter", key)
    with pytest.raises(Refusal, match="no_way_back"):
        house.run(house.service.devices.sign_out("library", SignOut(others=False)))


def test_merging_members_does_not_merge_what_their_devices_have(house):
    circle = Circle(house, "Ana", "Luis")
    house.open("Luis")
    circle.about("Ana", "merge_members", "Luis", into=circle.member("Ana"))
    assert circle.state("Luis").me == circle.state("Ana").me
    assert (len(me(circle, "Luis").tables), len(me(circle, "Ana").tables)) == (1, 0)


@pytest.mark.parametrize("allow", [True, False])
def test_a_caller_who_is_answered_at_once_is_told(house, allow):
    circle = Circle(house)
    feed = house.run(house.service.door.watch_knock("Luis", circle.id))
    before = feed.revision
    circle.knock("Luis")
    circle.let_in("Ana", allow)
    house.wait(1)
    assert (feed.revision != before, feed.state().status) == (True, "inside" if allow else "refused")
