"""Standings are derived from the results, whatever is stored of them."""

from dataclasses import asdict
from datetime import UTC, datetime
from random import Random
from statistics import mean

import pytest

from cinquillo.groups import rating
from cinquillo.groups.tally import outcome_of, season_of
from cinquillo.protocol.errors import Refusal
from cinquillo.service.groups import standings
from cinquillo.service.ports.documents import ResultRow
from tests.service.circle import Circle, imported

NAMES = ["Ana", "Luis", "Eva", "Pepe", "Sol"]
AS_IN_RELEASE_1_1 = '{"group":"0","edition":"0.0.9.26","lines":{}}'


def family(house):
    circle = Circle(house)
    for name in NAMES[1:]:
        circle.send("Ana", "add_member", name=name)
    return circle


def afresh(circle, season):
    """With nothing stored to start from."""
    circle.run(circle.house.service.standings.delete_of_group(circle.id))
    return circle.standings(season)


def test_wins_head_to_head_and_records_by_season(anywhere):
    circle = family(anywhere)
    circle.write(*[["Luis", "Ana", "Eva"]] * 3, days_ago=365)
    circle.write(["Ana", "Eva", "A guest"], days_ago=2)
    circle.write(["Ana", "Luis"], ["Eva", "Ana"])
    ana, luis, eva = map(circle.member, NAMES[:3])
    assert [(name, line.wins, line.played) for name, line in circle.lines().items()] == [
        ("Luis", 3, 4),
        ("Ana", 2, 6),
        ("Eva", 1, 5),
    ]
    assert [(each.rival, each.ahead, each.behind) for each in circle.standings().rivalries] == [
        (eva, 4, 1),
        (luis, 1, 3),
    ]
    assert [(f.kind, f.member, f.figure) for f in circle.standings().feats] == [
        ("run", luis, 3),
        ("evening", luis, 3),
    ]
    now = circle.standings(None)
    assert (now.season, now.seasons) == (2026, [2026, 2025])
    assert [(feat.kind, feat.member, feat.figure) for feat in now.feats] == [("run", ana, 2)]
    assert (list(circle.lines(None)), list(circle.lines(2025))) == (
        ["Ana", "Eva", "Luis"],
        ["Luis", "Ana", "Eva"],
    )
    assert circle.lines(1999) == {}


def test_one_christmas_is_one_season():
    christmas_eve, twelfth_night = 1_798_070_400_000, 1_799_193_600_000
    assert [season_of(day, 9, None) for day in (christmas_eve, twelfth_night)] == [2026, 2026]
    assert [season_of(day, 1, None) for day in (christmas_eve, twelfth_night)] == [2026, 2027]


def test_a_season_turns_by_the_groups_own_calendar(anywhere, monkeypatch):
    monkeypatch.setattr(standings, "SAVED_EVERY", 1)
    circle = family(anywhere)
    half_past_midnight_in_madrid = datetime(2025, 8, 31, 22, 30, tzinfo=UTC).timestamp()
    circle.write(["Ana", "Luis"], days_ago=(anywhere.clock.now() - half_past_midnight_in_madrid) / 86400)
    assert (circle.state().zone, circle.standings().seasons) == (None, [2026, 2024])
    edition = circle.state().edition
    assert circle.send("Ana", "set_group", zone="Europe/Madrid").edition != edition
    assert (circle.standings().seasons, circle.lines(2024)) == ([2026, 2025], {})
    circle.send("Ana", "set_group", zone="Atlantic/Canary")
    circle.send("Ana", "set_group", name="Los Gil")
    assert (list(circle.lines(2024)), circle.lines(2025)) == (["Ana", "Luis"], {})
    assert imported(anywhere, circle.export(), "Luis")[0].state().zone == "Atlantic/Canary"


@pytest.mark.parametrize("zone", ["Europe/Atlantis", "Europe", "europe/madrid", "localtime", "/etc"])
def test_an_unknown_zone_is_refused(house, zone):
    with pytest.raises(Refusal, match="no_such_zone"):
        Circle(house).send("Ana", "set_group", zone=zone)


def test_a_keeper_corrects_voids_and_restores(anywhere):
    circle = family(anywhere)
    (result,) = circle.write(["Ana", "Luis"])
    seats = [asdict(seat) | {"place": 3 - seat.place} for seat in result.seats]
    edition = circle.state().edition
    assert circle.send("Ana", "correct_result", result=result.id, seats=seats).edition != edition
    corrected = circle.lines()
    assert (corrected["Luis"].wins, corrected["Ana"].wins) == (1, 0)
    assert corrected["Luis"].rating > 1000 > corrected["Ana"].rating
    circle.send("Ana", "correct_result", result=result.id, void=True)
    assert circle.lines() == {}
    circle.send("Ana", "correct_result", result=result.id, void=False)
    assert (circle.lines(), len(circle.results())) == (corrected, 1)


@pytest.mark.parametrize(
    ("change", "code"),
    [({"place": 2}, "no_winner"), ({"member": "0" * 8}, "no_such_member"), ({"side": 1}, "partners_apart")],
)
def test_a_correction_must_make_sense(house, change, code):
    circle = family(house)
    (result,) = circle.write(["Ana", "Luis"])
    seats = [asdict(result.seats[0]) | change, asdict(result.seats[1])]
    with pytest.raises(Refusal, match=code):
        circle.send("Ana", "correct_result", result=result.id, seats=seats)
    assert circle.results() == [result]


def test_a_merge_joins_results_and_a_removal_hides_them_until_the_name_returns(house):
    circle = family(house)
    circle.write(["Luis", "Ana"], ["Pepe", "Ana"], ["Pepe", "Luis", "Ana", "Eva"])
    circle.about("Ana", "merge_members", "Pepe", into=circle.member("Luis"))
    merged = circle.lines()
    assert {name: line.played for name, line in merged.items()} == {"Luis": 3, "Ana": 3, "Eva": 1}
    circle.about("Ana", "remove_member", "Luis")
    assert circle.lines() == {name: merged[name] for name in ("Ana", "Eva")}
    circle.send("Ana", "add_member", name="luis")
    assert circle.lines() == merged


def test_catching_up_gives_what_adding_everything_up_does(anywhere, monkeypatch):
    monkeypatch.setattr(standings, "SAVED_EVERY", 20)
    circle, random = family(anywhere), Random(1)
    for step in range(16):
        orders = [random.sample(NAMES, random.randint(2, 4)) for _ in range(random.choice([3, 25]))]
        written = circle.write(*orders, days_ago=random.choice([0, 400]))
        if step == 3:
            circle.send("Ana", "correct_result", result=written[0].id, void=True)
        if step == 5:
            circle.send("Ana", "set_group", season_month=1)
        season = random.choice(["all", None, 2025])
        caught_up = circle.standings(season)
        if step % 3 == 1:
            anywhere.restart()
        assert caught_up == (afresh(circle, season) if step % 3 == 2 else circle.standings(season))


@pytest.mark.parametrize("text", [None, "{broken", AS_IN_RELEASE_1_1])
def test_standings_outlive_the_loss_of_what_was_stored_of_them(house, text, monkeypatch):
    monkeypatch.setattr(standings, "SAVED_EVERY", 20)
    circle = family(house)
    circle.write(*[["Ana", "Luis"]] * 25)
    house.run(house.store.results.save([ResultRow(circle.id, "f" * 16, "{broken")]))
    before, id = circle.standings(), f"{circle.id}/all"
    house.run(house.store.documents.save("tally", id, 2, text, (), ()))
    house.restart()
    assert circle.standings() == before
    assert (before.standings[0].wins, before.standings[0].settled, len(circle.results())) == (25, True, 25)


def rate(skills, sides, computer=()):
    """`sides` are in order, the winner first."""
    seats = [
        {"member": member, "place": place + 1, "side": place, "computer": member in computer}
        for place, side in enumerate(sides)
        for member in side
    ]
    rated = outcome_of({"id": "", "void": False, "friendly": False, "played_ms": 0, "seats": seats}, {}).rated
    if rated:
        rating.rate(skills, [side for _, side in rated], [place for place, _ in rated])
    return [member for _, side in rated for member in side]


def test_equals_are_rated_alike_whether_they_play_in_twos_sixes_or_teams():
    skills, random = {}, Random(2)
    habits = {"duel": (2, 1), "crowd": (6, 1), "pairs": (2, 2)}
    for _ in range(200):
        for habit, (sides, size) in habits.items():
            people = [f"{habit} {n}" for n in random.sample(range(12), sides * size)]
            rate(skills, [people[side::sides] for side in range(sides)])
    for habit in habits:
        assert abs(mean(skills[f"{habit} {n}"].shown for n in range(12)) - 1000) < 15


def test_beating_the_stronger_earns_more_and_partners_gain_together():
    skills = {}
    for _ in range(10):
        rate(skills, [["strong"], ["weak"]])
    rate(skills, [["giant-killer"], ["strong"]])
    rate(skills, [["bully"], ["weak"]])
    assert skills["giant-killer"].shown > skills["bully"].shown > 1000
    rate(skills, [["a", "b"], ["c", "d"]])
    assert skills["a"] == skills["b"]
    assert skills["a"].shown > 1000 > skills["d"].shown


def test_a_side_with_the_computer_or_a_guest_is_not_rated_and_rates_nobody():
    assert rate({}, [["a", "b"], ["c", "d"]], computer="b") == []
    assert rate({}, [["a"], [None], [None]]) == []
    assert rate({}, [["a"], ["b"], ["c"]], computer="a") == ["b", "c"]
