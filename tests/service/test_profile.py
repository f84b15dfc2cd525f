"""A device's unfinished tables and saved rules, in each store."""

import asyncio

import pytest

from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.requests import MAX_SAVED_RULES, Named, SavedRules


def listed(house, device="Ana"):
    return house.run(house.service.profile.me(device)).tables


def dismiss(house, id, device="Ana"):
    house.run(house.service.tables.dismiss(id, device))


def test_practice_pushes_out_no_match_and_dismissing_one_shows_an_older(anywhere, monkeypatch):
    monkeypatch.setattr("cinquillo.service.tables.unfinished.MAX_LISTED", 5)
    ids = []
    deals = [{"kind": "daily", "day": f"2027-01-{day}"} for day in range(11, 15)]
    for wanted in [{}] * 6 + [{"kind": "tutorial"}, {"kind": "child"}, *deals]:
        ids.insert(0, anywhere.open("Ana", name='"kind":"match"', **wanted))
        anywhere.disconnect("Ana")
        anywhere.wait(0.01)
    practice, matches = ids[:6], ids[6:]
    assert [(table.id, table.practice) for table in listed(anywhere)] == [
        (id, id in practice) for id in practice[:5] + matches[:5]
    ]
    for _ in range(2):
        dismiss(anywhere, matches[0])
    assert [table.id for table in listed(anywhere)] == practice[:5] + matches[1:]


def test_the_list_has_the_round_the_score_and_who_sits_where(house):
    house.open("Ana", "Bea", house={"target": 500}, pace="instant")
    (lobby,) = listed(house, "Bea")
    assert (lobby.round, lobby.totals, lobby.seat, lobby.players) == (None, [], 1, ["Ana", "Bea", "", ""])
    house.send("Ana", "deal")
    state = house.finish_round("Ana", "Bea")
    house.send("Ana", "ready")
    house.send("Bea", "ready")
    (table,) = listed(house)
    assert (table.round, table.totals, table.names) == (2, list(state.match.totals), ["Ana", "Bea"])
    assert (table.players, table.avatars) == ([p.name for p in state.seats], [p.avatar for p in state.seats])
    with house.store.database.transaction() as connection:  # as release 1.0 stored it
        connection.exec_driver_sql("UPDATE tables SET seating = json_remove(seating, '$.standing')")
    assert listed(house) == [table]
    house.open("Carlos", game="single")
    assert listed(house, "Carlos")[0].totals == []


def test_a_table_that_was_left_is_listed_until_it_is_dismissed(house):
    id = house.open("Ana", "Bea")
    house.send("Ana", "sit", name="Nico", same_device=True)
    house.send("Ana", "deal")
    house.send("Bea", "leave")
    (table,) = listed(house, "Bea")
    assert (table.left, table.players[table.seat], listed(house)[0].seat) == (True, "Bea", None)
    dismiss(house, id, "a stranger")
    dismiss(house, id)
    assert (listed(house), house.state("Ana").you.seats, len(listed(house, "Bea"))) == ([], [], 1)
    dismiss(house, id, "Bea")
    assert listed(house, "Bea") == []


def test_a_damaged_match_can_be_dismissed(house):
    id = house.open("Ana", "Bea")
    house.send("Ana", "deal")
    with house.store.database.transaction() as connection:
        connection.exec_driver_sql("DELETE FROM steps")
    house.restart()
    dismiss(house, id)
    assert (listed(house), len(listed(house, "Bea"))) == ([], 1)


def test_two_tabs_saving_rules_at_once_keep_each_others(anywhere):
    profile = anywhere.service.profile

    async def together(*changes):
        await asyncio.gather(*changes)
        return {rules.name: rules.game for rules in (await profile.settings("Ana")).saved_rules}

    def save(name, game="classic"):
        return profile.save_rules("Ana", SavedRules(name=name, game=game))

    assert len(anywhere.run(together(save("Casa"), save("Bar")))) == 2
    changes = save("Casa", "doble"), profile.forget_rules("Ana", Named(name="Bar")), save("Club")
    assert anywhere.run(together(*changes)) == {"Casa": "doble", "Club": "classic"}
    anywhere.run(together(*(save(str(n)) for n in range(MAX_SAVED_RULES - 2))))
    for refused, code in [(["More"], "too_many_rules"), ([" "], "malformed"), (["Casa", "mus"], "malformed")]:
        with pytest.raises(Refusal, match=code):
            anywhere.run(save(*refused))
    assert len(anywhere.run(save("Casa"))) == MAX_SAVED_RULES
