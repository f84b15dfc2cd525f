"""From a first match with guests to a group, and a keeper's day pass."""

import asyncio

import pytest

from cinquillo.protocol.errors import StoreError
from cinquillo.protocol.groups import GroupFromTable
from cinquillo.service.groups.groups import MAX_GROUPS
from tests.service.circle import Circle
from tests.service.house import DAY, refusal
from tests.service.test_league import look, losing, scores, send, winning


def play(house, *devices):
    house.send(devices[0], "deal")
    return house.finish_round(*devices)


def after_a_match(house, *devices):
    house.open(*devices, game="single", house={"players": 3}, pace="instant")
    return play(house, *devices)


def asking(house, device):
    return house.service.groups_from_tables.keep(device, house.table, GroupFromTable(f"{device} and company"))


def keep(house, device):
    return Circle(house, device, id=house.run(asking(house, device)).id)


def groups_of(house, device):
    return house.run(house.service.groups.of_device(device))


def added_by_on_home(house, device):
    return house.run(house.service.news.news(device)).groups[0].added_by


def test_the_guests_become_members_and_this_match_and_the_rematch_count(anywhere):
    house = anywhere
    after_a_match(house, "Ana", "Bea")
    house.connect("Onlooker")
    circle = keep(house, "Ana")
    state = circle.state("Bea")
    assert (state.game, state.house["players"], state.added_by) == ("single", 3, circle.member("Ana"))
    assert [(m.name, m.keeper, m.has_device) for m in state.members] == [
        ("Ana", True, True),
        ("Bea", False, True),
    ]
    assert added_by_on_home(house, "Bea").name == "Ana"
    assert circle.state("Ana").added_by is circle.send("Bea", "stay").added_by is None
    assert added_by_on_home(house, "Bea") is None
    assert house.state("Bea").group == circle.id
    assert (groups_of(house, "Onlooker"), refusal(keep, house, "Onlooker")) == ([], "no_such_group")
    play(house, "Ana", "Bea")
    assert {name: line.played for name, line in circle.lines().items()} == {"Ana": 2, "Bea": 2}
    house.run(house.service.door.leave("Bea", circle.id))
    assert refusal(keep, house, "Bea") == "no_such_group"


def test_a_guests_tries_reach_the_league_only_once_they_stay(house):
    send(house, "Bea", winning("2027-01-14"), "2027-01-14")
    after_a_match(house, "Ana", "Bea", "Cris")
    circle = keep(house, "Ana")
    for browser in ("Ana", "Bea", "Cris"):
        send(house, browser, losing() if browser == "Ana" else winning())
    house.run(house.service.door.leave("Cris", circle.id))
    waiting = look(circle, "Bea")
    assert (waiting.unasked, waiting.uncounted, waiting.can_compare) == (True, True, False)
    assert [each.name for each in look(circle).standings] == ["Ana"]
    assert {each["member"] for each in circle.export()["league"]} == {circle.member("Ana")}
    assert house.run(house.service.news.news("Ana")).groups[0].played == []
    circle.send("Bea", "stay")
    assert [(each.name, each.days) for each in look(circle).standings] == [("Bea", 2), ("Ana", 1)]
    assert look(circle, "Bea").can_compare


def test_no_merge_and_no_other_device_stays_for_a_guest_and_a_join_does_not_either(house):
    send(house, "Bea", winning())
    after_a_match(house, "Ana", "Bea")
    circle = keep(house, "Ana")
    circle.send("Ana", "merge_members", member=circle.member("Bea"), into=circle.member("Ana"))
    circle.send("Ana", "stay")
    assert (scores(circle), circle.state("Bea").added_by) == ({}, circle.member("Ana"))
    house.run(house.service.joining.join("Bea", "Tablet"))
    house.wait(DAY)
    assert (scores(circle), circle.state("Tablet").added_by) == ({}, circle.member("Ana"))
    circle.send("Tablet", "stay")
    assert scores(circle) == {"Ana": 15}


def test_two_people_at_once_and_a_repeat_make_one_group_with_one_result(house):
    after_a_match(house, "Ana", "Bea")

    async def together():
        return await asyncio.gather(asking(house, "Bea"), asking(house, "Ana"))

    first, second = house.run(together())
    house.restart()
    circle = keep(house, "Ana")
    assert first.id == second.id == circle.id
    assert len(circle.results()) == len(groups_of(house, "Ana")) == len(groups_of(house, "Bea")) == 1


def test_asking_again_finishes_what_a_failed_write_left(house, monkeypatch):
    after_a_match(house, "Ana", "Bea")

    async def full(_):
        raise StoreError("disk_full")

    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(house.store.tables, "save", full)
        keep(house, "Ana")
    house.restart()
    circle = keep(house, "Ana")
    assert (house.state("Ana").group, len(circle.results())) == (circle.id, 1)


def test_only_a_player_keeps_a_table_and_only_once_its_match_is_over(house):
    house.open("Ana", "Bea", game="single", pace="instant")
    assert refusal(keep, house, "Ana") == "stale"
    house.send("Ana", "deal")
    assert refusal(keep, house, "Ana") == "stale"
    house.finish_round("Ana", "Bea")
    assert refusal(keep, house, "Onlooker") == "not_seated"
    house.open("Ana", "Bea", game="single", pace="instant", group=Circle(house).id)
    play(house, "Ana", "Bea")
    assert (refusal(keep, house, "Bea"), groups_of(house, "Bea")) == ("stale", [])


def test_whoever_got_up_after_the_match_has_their_result_and_whoever_walked_out_of_it_has_none(house):
    house.open("Ana", "Bea", "Cris", "Dani", game="single", pace="instant")
    house.send("Ana", "deal")
    house.send("Cris", "leave")
    ended = house.finish_round("Ana", "Bea", "Dani")
    house.send("Bea", "leave")
    house.send("Ana", "remove", player=ended.seats[3].id)
    circle = keep(house, "Ana")
    assert {m.name: m.has_device for m in circle.state().members} == {"Ana": True, "Bea": True, "Dani": False}
    (result,) = circle.results()
    assert [seat.member and seat.name for seat in result.seats] == ["Ana", "Bea", None, "Dani"]
    assert not result.friendly and not any(seat.left for seat in result.seats)


def test_a_shared_phone_stays_its_owners_and_a_guest_in_too_many_groups_gets_no_more(house):
    for number in range(MAX_GROUPS):
        Circle(house, "Bea", name=f"Club {number}")
    house.open("Ana", "Bea", game="single", pace="instant")
    house.send("Ana", "sit", name="Abuela", same_device=True)
    play(house, "Ana", "Bea")
    assert refusal(keep, house, "Bea") == "too_many_groups"
    circle = keep(house, "Ana")
    assert {m.name: m.has_device for m in circle.state().members} == {
        "Ana": True,
        "Bea": False,
        "Abuela": False,
    }
    assert set(circle.lines()) == {"Ana", "Bea", "Abuela"}


def test_a_match_on_one_phone_counts_for_the_group_made_of_it_and_so_does_the_groups_next(house):
    def on_one_phone(**wanted):
        house.open("Ana", game="single", pace="instant", shared=True, one_device=True, **wanted)
        house.send("Ana", "sit", name="Abuela", same_device=True)
        play(house, "Ana")

    on_one_phone()
    circle = keep(house, "Ana")
    on_one_phone(group=circle.id)
    assert {name: line.played for name, line in circle.lines().items()} == {"Ana": 2, "Abuela": 2}


def with_pass(circle, browser, key, name=None):
    return circle.door(browser, "knock", name=name or browser, day_pass=key).status


def test_a_day_pass_lets_new_people_straight_in_for_a_day_and_then_they_knock(house):
    circle = Circle(house, "Ana", "Bea")
    assert refusal(circle.send, "Bea", "day_pass") == "keeper_only"
    circle.knock("Early")
    key = circle.send("Ana", "day_pass").day_pass
    assert circle.state().day_pass is None
    house.wait(DAY - 60)
    later = circle.send("Ana", "day_pass").day_pass
    house.restart()
    assert circle.door("Cris", day_pass=key).is_open and not circle.door("Cris", day_pass=key[:-1]).is_open
    assert with_pass(circle, "Cris", key) == with_pass(circle, "Cris", key, "Cristina") == "inside"
    assert circle.door("Early", day_pass=key).status == "inside"
    assert circle.state().knocks == []
    assert with_pass(circle, "Guesser", key[:-1]) == "waiting"
    house.wait(60)
    assert (with_pass(circle, "Dani", key), with_pass(circle, "Eva", later)) == ("waiting", "inside")
    assert [member.name for member in circle.state().members] == ["Ana", "Bea", "Cris", "Early", "Eva"]
    assert key not in str(circle.export())


@pytest.mark.parametrize("name", ["ana", "Ramon", "Bea"])
def test_a_day_pass_never_gives_the_place_of_a_member_with_a_device_with_none_or_removed(house, name):
    circle = Circle(house, "Ana", "Bea")
    circle.send("Ana", "add_member", name="Ramón")
    circle.about("Ana", "remove_member", "Bea")
    key = circle.send("Ana", "day_pass").day_pass
    assert (
        with_pass(circle, "Stranger", key, name) == circle.door("Stranger", day_pass=key).status == "waiting"
    )
    assert groups_of(house, "Stranger") == []


@pytest.mark.parametrize("ending", ["new_invitation", "remove_member", "unmake_keeper"])
def test_a_day_pass_ends_with_the_link_with_any_removal_and_with_its_keepers_office(house, ending):
    circle = Circle(house, "Ana", "Bea", "Cris")
    circle.about("Ana", "make_keeper", "Bea")
    key = circle.send("Bea", "day_pass").day_pass
    if ending == "new_invitation":
        circle.send("Ana", ending)
    else:
        circle.about("Ana", ending, "Cris" if ending == "remove_member" else "Bea")
    assert with_pass(circle, "Cris again", key) == "waiting"
