"""Whose record a tournament's entrant plays on."""

import pytest

from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.requests import SignOut
from cinquillo.protocol.tournaments import NewTournament
from tests.service.circle import Circle
from tests.service.test_tournaments import GROUP, Cup


class ClubCup(Cup):
    """Ramón is a member with a device, and Ana has entered."""

    def __init__(self, house, **plan):
        super().__init__(house, 1, **plan)
        self.club = Circle(house, "Profe", "Ramón", id=GROUP)

    def counted_for(self):
        """The members in the result of a match that is finished now."""
        self.finish_all()
        names = {member.id: member.name for member in self.club.state().members}
        return {names.get(seat["member"]) for seat in self.results()[-1]["seats"]}

    def confirm(self, allow=True):
        doubts = [each.entrant for each in self.state().namesakes]
        return self.send("Profe", "answer_namesakes", entrants=doubts, allow=allow)


@pytest.fixture
def cup(house):
    return ClubCup(house)


@pytest.mark.parametrize("typed", ["Ramón", " ramon "])
def test_a_visitor_with_a_members_name_is_a_guest_until_the_organiser_agrees(cup, typed):
    assert cup.send("visitor", "enter", name=typed).namesakes == []
    assert [each.member_name for each in cup.state().namesakes] == ["Ramón"]
    with pytest.raises(Refusal, match="organiser_only"):
        cup.send("visitor", "answer_namesakes", entrants=[2], allow=True)
    cup.send("Profe", "deal", round=1)
    assert cup.counted_for() == {"Ana", None}
    cup.send("Profe", "deal", round=2)
    assert cup.confirm().namesakes == []
    assert cup.counted_for() == {"Ana", "Ramón"}


def test_agreeing_reaches_a_score_pad_that_is_in_use(house):
    cup = ClubCup(house, medium="pads")
    cup.send("visitor", "enter", name="Ramón")
    pad = cup.send("Profe", "deal", round=1).tables[0].id

    def members():
        return {seat.member for seat in house.run(house.service.pads.state("Profe", pad)).seats}

    assert members() == {cup.club.member("Ana"), None}
    cup.confirm()
    assert members() == {cup.club.member("Ana"), cup.club.member("Ramón")}


def test_someone_else_of_that_name_becomes_a_member_of_their_own(cup):
    cup.send("visitor", "enter", name="Ramón")
    cup.confirm(allow=False)
    cup.send("Profe", "deal", round=1)
    assert cup.counted_for() == {"Ana", "Ramón 2"}


def test_a_visitor_does_not_keep_the_member_out(cup):
    cup.send("visitor", "enter", name="Ramón")
    assert [each.name for each in cup.send("Ramón", "enter").entrants] == ["Ana", "Ramón 2", "Ramón"]


def test_coming_in_at_the_groups_door_is_proof(cup):
    cup.send("visitor", "enter", name="Ramón")
    cup.send("Profe", "deal", round=1)
    cup.club.knock("visitor", "Ramón")
    cup.club.let_in("Ramón")
    assert cup.state().namesakes == []
    assert cup.counted_for() == {"Ana", "Ramón"}


def test_the_browser_that_played_as_a_member_before_needs_nobodys_word(house, cup):
    cup.send("Blas", "enter", name="Blas")
    cup.send("Profe", "deal", round=1)
    cup.id = house.run(cup.service.create("Profe", NewTournament(group=GROUP, once="87654321", name="2"))).id
    cup.send("Ana", "enter", name="Ana")
    cup.send("Ana's brother", "enter", name="Blas")
    assert [each.member_name for each in cup.state().namesakes] == ["Blas"]


@pytest.mark.parametrize("agreed", [False, True])
def test_a_removed_members_name_does_not_bring_them_back(cup, agreed):
    cup.club.about("Profe", "remove_member", "Ramón")
    cup.send("Ramón", "enter", name="Ramón")
    assert [each.removed for each in cup.state().namesakes] == [True]
    if agreed:
        cup.confirm()
    cup.send("Profe", "deal", round=1)
    assert cup.counted_for() == {"Ana", "Ramón" if agreed else None}
    assert [member.name for member in cup.club.state().members if member.removed] == ["Ramón"]


@pytest.mark.parametrize("name", ["Ramón", "Ana"])
def test_a_place_in_the_group_does_not_give_a_hand_that_another_device_holds(cup, name):
    cup.send("Ramón", "enter")
    cup.send("Profe", "deal", round=1)
    cup.club.knock("laptop", name)
    cup.club.let_in("Profe")
    with pytest.raises(Refusal, match="entrant_name_taken"):
        cup.send("laptop", "enter")
    (claim,) = cup.send("laptop", "claim", name=name) and cup.state().claims
    cup.send("Profe", "answer", claim=claim.id, allow=True)
    assert (cup.state(name).place_moved, cup.state("laptop").place_moved) == (True, False)


@pytest.mark.parametrize("shut_out", [False, True])
def test_the_member_takes_their_place_back_from_a_newcomer(house, cup, shut_out):
    cup.club.knock("laptop", "Ramón")
    cup.club.let_in("Profe")
    place = cup.send("laptop", "enter").you
    table = cup.send("Profe", "deal", round=1).tables[0]
    if shut_out:
        house.run(house.service.devices.sign_out("Ramón", SignOut(others=True)))
        assert cup.state("laptop").you is None
    house.table = cup.send("Ramón", "enter").tables[0].id
    assert (cup.state("Ramón").you, place in table.seats) == (place, True)
    assert house.state("Ramón").you.hand
    with pytest.raises(Refusal, match="no_such_table"):
        house.state("laptop")


@pytest.mark.parametrize("how", ["leaves", "remove_member", "shut_out"])
def test_a_device_that_loses_a_members_place_stops_playing_on_their_record(house, cup, how):
    cup.club.knock("laptop", "Ramón")
    cup.club.let_in("Profe")
    cup.send("laptop", "enter")
    if how == "leaves":
        house.run(house.service.door.leave("laptop", GROUP))
    else:
        cup.club.about("Profe", how, "Ramón")
    assert cup.state("laptop").you is None
