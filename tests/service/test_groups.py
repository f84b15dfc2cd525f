"""A group's members, its keepers and its tables."""

import pytest

from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.groups import NewGroup
from cinquillo.protocol.requests import Guest
from cinquillo.service.groups.groups import MAX_GROUPS
from cinquillo.table.player import BOTS
from tests.service.circle import Circle
from tests.service.house import DAY


def names(circle):
    return [member.name for member in circle.state().members if not member.removed]


def test_a_group_outlasts_a_restart_and_the_clean_up(anywhere):
    circle = Circle(anywhere)
    circle.send("Ana", "add_member", name="Abuela", avatar="owl")
    circle.send("Ana", "set_group", game="parejas", house={"target": 50}, season_month=1)
    circle.write(["Abuela", "Ana"])
    before = circle.state()
    anywhere.wait(1000 * DAY)
    anywhere.run(anywhere.service.loaded_tables.delete_abandoned(1))
    anywhere.restart()
    assert circle.state() == before
    assert circle.lines()["Abuela"].wins == 1
    assert [group.name for group in anywhere.run(anywhere.service.profile.me("Ana")).groups] == ["Los García"]


def test_founding_twice_makes_one_group_and_there_is_a_limit(house):
    assert Circle(house).id == Circle(house, name=" LOS  GARCÍA").id
    for number in range(MAX_GROUPS - 1):
        Circle(house, name=f"Club {number}")
    with pytest.raises(Refusal, match="too_many_groups"):
        Circle(house, name="One more")


@pytest.mark.parametrize(
    ("group", "founder", "code"),
    [(" ", "Ana", "group_name_needed"), ("Club", "", "name_needed"), ("x" * 41, "Ana", "name_too_long")],
)
def test_a_bad_name_is_refused(house, group, founder, code):
    with pytest.raises(Refusal, match=f"^{code}$"):
        house.run(house.service.membership.found("Ana", NewGroup(name=group, founder=Guest(name=founder))))


def test_only_members_see_a_group(house):
    circle, service = Circle(house), house.service
    circle.knock("Eva")
    for asking in (
        lambda: service.membership.state("Eva", circle.id),
        lambda: service.membership.delete("Eva", circle.id),
        lambda: service.standings.read("Eva", circle.id, None, None),
        lambda: service.group_results.latest("Eva", circle.id),
        lambda: anext(service.group_copies.export("Eva", circle.id).parts),
        lambda: anext(service.group_copies.export("Eva", circle.id, "csv").parts),
    ):
        with pytest.raises(Refusal, match="no_such_group"):
            house.run(asking())
    with pytest.raises(Refusal, match="no_such_group"):
        circle.send("Eva", "answer_knock", knock=circle.state().knocks[0].id, allow=True)
    with pytest.raises(Refusal, match="no_such_group"):
        house.open("Eva", shared=True, group=circle.id)


def test_what_only_a_keeper_may_do(house):
    circle = Circle(house, "Ana", "Luis", "Eva")
    (result,), eva = circle.write(["Ana", "Luis"]), circle.member("Eva")
    for type, fields in [
        ("set_group", {"name": "Mine"}),
        ("new_invitation", {}),
        ("edit_member", {"member": eva, "name": "Evita"}),
        ("make_keeper", {"member": eva}),
        ("merge_members", {"member": eva, "into": circle.member("Luis")}),
        ("correct_result", {"result": result.id, "void": True}),
        ("remove_member", {"member": eva}),
    ]:
        with pytest.raises(Refusal, match="keeper_only"):
            circle.send("Luis", type, **fields)
    with pytest.raises(Refusal, match="keeper_only"):
        house.run(house.service.membership.delete("Luis", circle.id))
    circle.send("Luis", "edit_member", member=circle.member("Luis"), name="Luisón")
    circle.about("Ana", "make_keeper", "Luisón")
    circle.about("Luis", "remove_member", "Eva")
    assert names(circle) == ["Ana", "Luisón"]
    with pytest.raises(Refusal, match="no_such_group"):
        circle.state("Eva")


def test_a_group_is_never_left_without_a_keeper_who_has_a_device(house):
    circle = Circle(house, "Ana", "Luis")
    circle.send("Ana", "add_member", name="Abuela")
    circle.about("Ana", "make_keeper", "Abuela")
    for type in ("unmake_keeper", "remove_member"):
        with pytest.raises(Refusal, match="last_keeper"):
            circle.about("Ana", type, "Ana")
    with pytest.raises(Refusal, match="last_keeper"):
        house.run(house.service.door.leave("Ana", circle.id))
    circle.about("Ana", "make_keeper", "Luis")
    house.run(house.service.door.leave("Ana", circle.id))
    assert [member.has_device for member in circle.state("Luis").members] == [False, True, False]


def test_two_members_cannot_have_one_name(house):
    circle = Circle(house, "Ana", "Luis")
    with pytest.raises(Refusal, match="member_name_taken"):
        circle.send("Luis", "add_member", name=" ANA ")
    with pytest.raises(Refusal, match="member_name_taken"):
        circle.send("Luis", "edit_member", member=circle.member("Luis"), name="ana")


def test_deleting_a_group_leaves_nothing_of_it(anywhere):
    circle, store = Circle(anywhere), anywhere.store
    circle.send("Ana", "add_member", name="Luis")
    circle.write(*[["Ana", "Luis"]] * 250)
    circle.standings()
    anywhere.run(store.documents.save("count", circle.id, 1, "{}", (), ()))  # as release 1.1 did
    kept = [("group", circle.id), ("count", circle.id), ("tally", f"{circle.id}/all")]
    assert all(anywhere.run(store.documents.get(*key)) for key in kept)
    anywhere.run(anywhere.service.membership.delete("Ana", circle.id))
    assert not any(anywhere.run(store.documents.get(*key)) for key in kept)
    assert anywhere.run(store.results.ledger(circle.id)).entries == 0


def test_a_match_on_a_shared_device_is_written_once_with_its_last_move(anywhere):
    circle = Circle(anywhere)
    circle.send("Ana", "add_member", name="Niño")
    anywhere.open("Ana", shared=True, group=circle.id, game="single")
    anywhere.send("Ana", "sit", name="niño", same_device=True)
    anywhere.send("Ana", "sit", name="A neighbour", same_device=True)
    assert [table.names for table in circle.state().tables] == [["Ana", "niño", "A neighbour"]]
    for played in (1, 2):
        anywhere.send("Ana", "deal")
        anywhere.restart()
        assert len(circle.results()) == played - 1
        state = anywhere.finish_round("Ana")
        anywhere.restart()
        result = circle.results()[0]
        assert len(circle.results()) == played
        assert [seat.member for seat in result.seats] == [*map(circle.member, ["Ana", "Niño"]), None, None]
        assert [seat.computer for seat in result.seats] == [False, False, False, True]
        assert tuple(n for n, seat in enumerate(result.seats) if seat.place == 1) == state.match.winners
    assert {name: line.played for name, line in circle.lines().items()} == {"Ana": 2, "Niño": 2}


def test_an_outsider_with_a_members_name_is_a_guest(house):
    circle = Circle(house, "Ana", "Luis", "Eva")
    house.open("Ana", "Luis", group=circle.id)
    state = house.send("Stranger", "sit", name="Eva")
    assert [seat and seat.member for seat in state.seats] == [
        *map(circle.member, ["Ana", "Luis"]),
        None,
        None,
    ]


def test_no_computer_player_has_the_name_of_a_member_who_is_away(house):
    def bots():
        return {seat.name for seat in house.state("Ana").seats if seat and seat.level}

    circle, away = Circle(house, "Ana", "Luis", "LOLA", "Paco", "Pilar"), {"Lola", "Paco", "Pilar"}
    house.open("Ana", shared=False, group=circle.id)
    assert (len(bots()), bots() & away) == (3, set())
    house.open("Ana", "Luis", group=circle.id)
    house.send("Ana", "deal")
    before = bots()
    house.send("Luis", "leave")
    assert (len(bots()), bots() & away) == (3, set())
    assert before < bots()


def test_computer_players_keep_their_names_when_members_have_them_all(house):
    circle = Circle(house, "Ana", "Luis", *BOTS)
    house.open("Ana", "Luis", group=circle.id)
    names = [seat.name for seat in house.send("Ana", "deal").seats]
    assert len({*names}) == 4
    assert [seat.name for seat in house.send("Luis", "leave").seats][2:] == names[2:]


def test_a_stand_in_earns_no_rating(house):
    circle = Circle(house, "Ana", "Luis", "Eva")
    house.open("Ana", "Luis", "Eva", group=circle.id, game="single", house={"players": 3})
    state = house.send("Ana", "deal")
    house.send("Ana", "cover", player=state.seats[2].id)
    house.finish_round("Ana", "Luis")
    assert {name for name, line in circle.lines().items() if line.rating} == {"Ana", "Luis"}


def test_beating_the_computer_is_a_friendly(house):
    circle = Circle(house)
    house.open("Ana", shared=True, group=circle.id, game="single")
    house.send("Ana", "deal")
    house.finish_round("Ana")
    assert ([result.friendly for result in circle.results()], circle.lines()) == ([True], {})


def test_the_page_lists_its_own_tables_while_they_are_of_use(anywhere):
    circle, other = Circle(anywhere), Circle(anywhere, name="Club")
    anywhere.open("Ana", shared=True, group=other.id)
    anywhere.open("Ana", shared=True)
    lobby = anywhere.open("Ana", shared=True, group=circle.id)
    playing = anywhere.open("Ana", shared=True, group=circle.id)
    anywhere.send("Ana", "deal")
    assert {table.id: table.playing for table in circle.state().tables} == {lobby: False, playing: True}
    anywhere.restart()
    anywhere.wait(DAY)
    assert [table.id for table in circle.state().tables] == [playing]
