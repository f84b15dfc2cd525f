"""Tournaments through the service. Devices are named after their owners, and Profe keeps the group."""

import json
from functools import partial
from pathlib import Path

import pytest

from cinquillo.groups.group import Group, Member
from cinquillo.protocol.errors import StoreError
from cinquillo.protocol.pads import PadChange
from cinquillo.protocol.tournaments import NewTournament, TournamentCommand
from cinquillo.protocol.validation import adapter
from cinquillo.service.ports.documents import ResultRow
from cinquillo.service.stored import compact
from tests.service.circle import Circle
from tests.service.house import DAY, refusal

NAMES = ["Ana", "Blas", "Cris", "Dani", "Eva", "Fran", "Gema", "Hugo", "Inés"]
GROUP = "0123456789abcdef"


def found_group(house, id=GROUP):
    keeper = Member("0000000a", "Profe", "owl", keeper=True, devices=("Profe",))
    house.run(house.service.groups.documents.put(id, Group(id, id, "5º B", "key", everyone=(keeper,))))


class Cup:
    def __init__(self, house, count, **plan):
        self.house, self.names = house, NAMES[:count]
        found_group(house)
        self.circle = Circle(house, "Profe", id=GROUP)
        plan = {"name": "Copa", "rounds": 2, "hands": 1, "size": 2} | plan
        self.id = house.run(
            self.service.create("Profe", NewTournament(group=GROUP, once="12345678", **plan))
        ).id
        for name in self.names:
            self.send(name, "enter", name=name)

    @property
    def service(self):
        return self.house.service.tournaments

    def state(self, device="Profe"):
        return self.house.run(self.service.state(device, self.id))

    def send(self, device, type, **fields):
        command = adapter(TournamentCommand).validate_python({"type": type, **fields})
        return self.house.run(self.service.command(device, self.id, command))

    def listed(self):
        return self.circle.state().tournaments[0]

    def people(self, table):
        state = self.state()
        names = {entrant.id: entrant.name for entrant in state.entrants}
        return [names[id] for id in state.tables[table - 1].seats if id]

    def go_to(self, table):
        """Its players come to it."""
        people = self.people(table)
        self.house.disconnect(*list(self.house.pages))
        self.house.table = self.state(people[0]).tables[table - 1].id
        self.house.connect(*people)
        return people

    def play(self, table):
        return self.house.finish_round(*self.go_to(table))

    def finish_all(self):
        for table in (state := self.state()).tables:
            self.send("Profe", "finish", round=state.round, table=table.number)
        return self.state()

    def results(self):
        return [json.loads(text) for text in self.house.run(self.house.store.results.numbered(GROUP, 0, 100))]


def test_a_tournament_is_played_to_its_end_and_its_entrants_become_members_who_cannot_see_the_group(house):
    cup = Cup(house, 4)
    code = cup.state().code
    assert house.run(house.service.tournament_store.find_code(f"{code[:4]} {code[4:]}")) == cup.id
    assert [each.id for each in house.run(house.service.profile.me("Ana")).tournaments] == [cup.id]
    assert refusal(cup.send, "Ana", "deal", round=1) == "organiser_only"
    met = set()
    for round in (1, 2):
        assert cup.send("Profe", "deal", round=round) == cup.send("Profe", "deal", round=round)
        assert refusal(cup.send, "Profe", "deal", round=round + 1) == "tables_playing"
        for table in (1, 2):
            met.add(frozenset(cup.people(table)))
            cup.play(table)
    state = cup.state("Ana")
    assert (state.stage, state.code, state.group, len(met)) == ("over", None, None, 4)
    assert sum(each.points for each in state.standings) == 400
    assert [(each["friendly"], all(seat["member"] for seat in each["seats"])) for each in cup.results()] == [
        (False, True)
    ] * 4
    assert refusal(house.run, house.service.groups.belonging(GROUP, "Ana")) == "no_such_group"
    me = house.run(house.service.profile.me("Ana"))
    assert (me.tournaments, me.tables, house.run(house.service.tournament_store.find_code(code))) == (
        [],
        [],
        None,
    )
    assert cup.listed().winners


@pytest.mark.parametrize("game", ["classic", "penalty"])
def test_with_the_same_cards_nothing_shows_until_every_table_has_finished(house, game):
    cup, service = Cup(house, 4, medium="same_cards", game=game), house.service
    cup.send("Profe", "deal", round=1)
    hands = [[house.state(name).you.hand for name in cup.go_to(table)] for table in (1, 2)]
    assert hands[0] == hands[1]
    other, result = house.table, cup.play(1).match.result
    first, ana = house.table, cup.people(1)[0]
    assert cup.state(ana).standings == []
    assert result.hands == ((), ())
    assert refusal(house.run, service.coaching.record(first, ana)) == "cards_sealed"
    assert refusal(house.run, service.challenges.send(first, ana)) == "cards_sealed"
    assert house.run(service.history.overview(ana)).matches == []
    for device in (ana, "Profe"):
        assert other not in compact(cup.state(device))
        assert refusal(house.run, service.tables.watch(other, device, screen=True)) == "no_such_table"
    cup.play(2)
    house.restart()
    cup.state()
    cup.send("Profe", "deal", round=2)
    house.table = first
    assert any(house.state(ana).match.result.hands)
    assert house.state(ana).tournament.overtaken
    assert house.run(house.service.coaching.record(first, ana))
    assert len(house.run(house.service.history.overview(ana)).matches) == 1


def test_no_computer_player_has_the_name_of_an_entrant_at_another_table_or_of_a_member(house):
    cup = Cup(house, 3, medium="same_cards", size=4)
    Circle(house, "Profe", id=GROUP).send("Profe", "add_member", name="Carmen")
    for name in ("Lola", "PACO"):
        cup.send(name, "enter", name=name)
    cup.send("Profe", "deal", round=1)
    seats = [seat for table in (1, 2) for seat in house.state(cup.go_to(table)[0]).seats]
    bots = [seat.name for seat in seats if seat.level]
    assert (len(bots), {"Lola", "Paco", "Carmen"} & {*bots}) == (3, set())


def test_a_tables_host_can_only_keep_the_match_going(house):
    cup = Cup(house, 2)
    cup.send("Profe", "deal", round=1)
    host, rival = cup.go_to(1)
    for type, fields in [
        ("leave", {}),
        ("new_link", {}),
        ("remove", {"player": 2}),
        ("set_options", {"hints": True}),
        ("set_child_help", {"player": 2, "child_help": "show"}),
        ("sit", {"name": "Otra", "same_device": True}),
        ("end_match", {}),
    ]:
        assert refusal(house.send, host, type, **fields) == "tournament_table"
    assert refusal(house.run, house.service.coaching.hint(house.table, host)) == "no_hints"
    assert refusal(house.send, host, "cover", player=2) == "seat_in_use"
    house.disconnect(rival)
    house.wait(11)
    assert cup.state().tables[0].missing == [cup.state(rival).you]
    assert house.send(host, "cover", player=2).seats[1].covered
    house.finish_round(host)
    assert refusal(house.send, host, "deal") == "tournament_table"


def test_a_leaver_a_latecomer_and_a_table_that_never_finishes(house):
    cup = Cup(house, 4, rounds=3)
    cup.send("Profe", "deal", round=1)
    stays, leaves = cup.go_to(1)
    cup.send(leaves, "leave")
    cup.send("Tardón", "enter", name="Tardón")
    assert house.finish_round(stays).seats[1].covered
    assert [(seat["computer"], seat["left"]) for seat in cup.results()[0]["seats"]] == [
        (False, False),
        (True, True),
    ]
    stuck = [cup.state(name).you for name in cup.people(2)]
    state = cup.send("Profe", "leave_out", round=1, table=2)
    assert [each.points for each in state.standings if each.entrant in stuck] == [50, 50]
    assert cup.play(2).tournament.left_out
    assert (cup.results()[1]["friendly"], cup.state().standings) == (True, state.standings)
    cup.send("Profe", "deal", round=2)
    assert {*cup.people(1), *cup.people(2)} == {*cup.names, "Tardón"} - {leaves}
    cup.finish_all()
    late = cup.state("Tardón")
    assert next(each.by_round[0] for each in late.standings if each.entrant == late.you) is None
    assert cup.send("Profe", "end", round=2).stage == "over"
    assert refusal(cup.send, leaves, "enter", name=leaves) == "tournament_over"


def test_another_browser_gets_a_place_only_on_an_organisers_word(house):
    cup = Cup(house, 2)
    cup.send("Profe", "deal", round=1)
    cup.go_to(1)
    hand = house.state("Ana").you.hand
    assert refusal(cup.send, "tablet", "enter", name=" ANA ") == "entrant_name_taken"
    assert refusal(cup.send, "Blas", "claim", name="Ana") == "already_entered"
    assert cup.send("tablet", "claim", name="ana").your_claim == "waiting"
    assert refusal(house.state, "tablet") == "no_such_table"
    cup.send("Profe", "answer", claim=cup.state().claims[0].id, allow=True)
    assert (house.state("tablet").you.hand, house.state("Ana").you.hand) == (hand, ())
    house.run(cup.service.hand_over("tablet", "heir"))
    assert (house.state("heir").you.hand, cup.state("tablet").you) == (hand, None)
    cup.send("Profe", "remove", entrant=cup.state("heir").you)
    assert refusal(cup.send, "heir", "enter", name="Otra") == "entrant_removed"


def test_a_teachers_tournament_has_help_and_friendlies_and_sends_no_ranking(house):
    cup = Cup(house, 3, size=4, rounds=1, child_help="ask", ranked=False)
    cup.send("Profe", "deal", round=1)
    assert [seat.child_help for seat in house.state(cup.go_to(1)[0]).seats] == ["ask"] * 3
    assert (cup.finish_all().standings, cup.results()[0]["friendly"]) == ([], True)
    assert cup.listed().winners == []


def write_on(cup, table, change, device="Profe"):
    pads, id = cup.house.service.pads, cup.state().tables[table - 1].id
    revision = cup.house.run(pads.state(device, id)).revision
    asked = adapter(PadChange).validate_python(
        {"once": f"change-{revision}", "revision": revision, "change": change}
    )
    cup.house.run(pads.change(device, id, asked))


def won_by(seat):
    return {
        "type": "write_round",
        "number": 1,
        "round": {"dealer": 0, "out": [seat], "cards": [seat, 1 - seat]},
    }


def test_score_pads_with_someone_who_has_no_device_a_rest_and_corrections(anywhere):
    cup = Cup(anywhere, 3, medium="pads", game="classic")
    cup.send("Profe", "add", name="Abuela")
    cup.send("Profe", "deal", round=1)
    writer = next(name for name in cup.people(1) if name != "Abuela")
    assert [bool(table.id) for table in cup.state(writer).tables] == [True, False]
    write_on(cup, 1, won_by(0), writer)
    write_on(cup, 2, won_by(0))

    def leaders():
        return {each.entrant for each in cup.state().standings if each.place == 1}

    one, two = (table.seats for table in cup.state().tables)
    assert leaders() == {one[0], two[0]}
    write_on(cup, 2, {"type": "remove_round", "number": 1})
    assert (cup.state().stage, leaders()) == ("playing", set())
    write_on(cup, 2, won_by(1))
    assert leaders() == {one[0], two[1]}
    voided = cup.results()[0] | {"void": True, "corrected": True}
    anywhere.run(anywhere.store.results.save([ResultRow(GROUP, voided["id"], compact(voided))]))
    assert (cup.state().stage, leaders()) == ("between", {two[1]})
    pad = cup.state().tables[0].id
    anywhere.run(cup.service.delete("Profe", cup.id))
    assert (anywhere.run(anywhere.service.pads.progress(pad)), len(cup.results())) == (None, 2)


@pytest.mark.parametrize("medium", ["same_cards", "pads"])
def test_a_crash_at_any_write_loses_and_doubles_nothing(house, medium, monkeypatch):
    cup, crashes = Cup(house, 4, medium=medium), [0]

    async def save_and_crash(save, *args):
        await save(*args)
        crashes[0] += 1
        raise StoreError("disk_full")

    for part in (house.store.tables, house.store.documents):
        monkeypatch.setattr(part, "save", partial(save_and_crash, part.save))

    def despite_crashes(act):
        while True:
            try:
                return act()
            except StoreError:
                house.restart()

    for round in (1, 2):
        despite_crashes(lambda round=round: cup.send("Profe", "deal", round=round))
        for table in (1, 2) if medium == "pads" else ():
            despite_crashes(
                lambda n=table: cup.state().tables[n - 1].status == "finished" or write_on(cup, n, won_by(0))
            )
        state = despite_crashes(cup.finish_all)
    assert crashes[0] > 20
    assert (state.stage, len(cup.results()), sum(each.points for each in state.standings)) == ("over", 4, 400)
    assert len(house.run(house.service.groups.get(GROUP)).members) == 5
    assert len(house.run(house.service.history.overview("Ana")).matches) == (0 if medium == "pads" else 2)


def test_the_clean_up_takes_tables_and_no_score(house):
    cup = Cup(house, 4)
    cup.send("Profe", "deal", round=1)
    cup.play(1)  # and nobody looks at the tournament again
    house.restart()
    house.wait(200 * DAY)
    house.run(house.service.loaded_tables.delete_abandoned(180))
    assert [table.status for table in cup.state().tables] == ["finished", "playing"]
    assert refusal(cup.send, "Profe", "finish", round=1, table=2) == "cannot_finish"
    state = cup.send("Profe", "leave_out", round=1, table=2)
    assert [each.points for each in state.standings] == [100, 50, 50, 0]
    assert cup.send("Profe", "deal", round=2).stage == "playing"


def test_deleting_a_groups_tournaments_unseals_their_tables(house):
    cup = Cup(house, 4, medium="same_cards")
    cup.send("Profe", "deal", round=1)
    cup.play(1)
    ana = cup.people(1)[0]
    assert refusal(house.run, cup.service.delete(ana, cup.id)) == "organiser_only"
    house.run(house.service.group_tournaments.delete_of_group(GROUP))
    assert refusal(cup.state) == "no_such_tournament"
    assert any(house.state(ana).match.result.hands)


def test_the_limits(house):
    cup = Cup(house, 1)
    assert refusal(cup.send, "Profe", "deal", round=1) == "too_few_entrants"
    assert refusal(cup.send, "Profe", "add", name="Abuela") == "device_needed"
    assert refusal(cup.send, "Profe", "finish", round=0, table=0) == "stale"
    assert refusal(cup.send, "nobody", "enter", name=" ") == "name_needed"
    for number in range(63):
        cup.send(f"{number}", "enter", name=f"{number}")
    assert refusal(cup.send, "Blas", "enter", name="Blas") == "tournament_full"
    odd = NewTournament(group=GROUP, once="87654321", game="parejas", size=5)
    assert refusal(house.run, cup.service.create("Profe", odd)) == "table_size"
    assert refusal(house.run, cup.service.create("Ana", odd)) == "no_such_group"


def test_a_stored_tournament_opens_and_goes_on(house):
    text = (Path(__file__).parents[1] / "data/tournament-1.json").read_text("utf-8")
    cup = Cup(house, 0)
    cup.id = json.loads(text)["id"]
    house.run(house.store.documents.save("tournament", cup.id, 1, text, [], []))
    state = cup.state()
    assert (state.stage, len(state.claims)) == ("between", 1)
    assert [(each.entrant, each.points) for each in state.standings] == [
        (2, 50),
        (3, 50),
        (4, 50),
        (5, 50),
        (1, 50),
    ]
    assert cup.send("Profe", "deal", round=2).stage == "playing"


def test_a_tournaments_name_may_be_as_long_as_a_groups(house):
    name = "Campeonato de las fiestas de San Lorenzo"
    assert Cup(house, 2, name=name).listed().name == name
    assert refusal(Cup, house, 2, name=f"{name}!") == "name_too_long"
