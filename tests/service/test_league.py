import json
from datetime import UTC, date, datetime
from pathlib import Path
from random import Random

import pytest

from cinquillo.protocol.daily import PROGRESS_KIND, FirstTry
from cinquillo.protocol.errors import StoreError
from cinquillo.protocol.sync import VERSION, Exchange, KeptEntry
from cinquillo.protocol.validation import read_or_refusal
from cinquillo.service.stored import compact
from cinquillo.table.daily_deal import SEAT, after_replies, cards_played, deal_of, reply
from tests.service.circle import Circle, imported
from tests.service.house import DAY, refusal

TODAY = "2027-01-15"  # the house's clock starts at 08:00 UTC


def round_of(day, choose=None):
    """With no `choose`, the player plays as `hard` does, which wins every deal of the day."""
    round = deal_of(day := date.fromisoformat(day))
    while not (round := after_replies(day, round)).is_over:
        round = round.play(choose(round.legal_moves()) if choose else reply(day, round.view(SEAT)))
    return round


def winning(day=TODAY):
    return cards_played(round_of(day))


def losing(day=TODAY):
    lines = (cards_played(round_of(day, Random(seed).choice)) for seed in range(100))
    return next(line for line in lines if len(line) < 10)


def send(house, browser, played, day=TODAY, at=None, life=0, gave_up=False):
    """Sends a try as a phone does. Gives what the server refused."""
    house.wait(1)
    tried = FirstTry(day, played, gave_up, at or int(1000 * house.clock.now()))
    asked = Exchange(version=VERSION, entries=[KeptEntry(f"daily/{day}", vars(tried), life)])
    return house.run(house.service.sync.exchange(browser, asked, read_or_refusal)).refused


def look(circle, browser="Ana", day=TODAY):
    return circle.run(circle.house.service.league.state(circle.device(browser), circle.id, day))


def scores(circle, day=TODAY):
    return {each.name: each.points for each in look(circle, day=day).scores}


def compare(circle, browser, name, day=TODAY):
    league = circle.house.service.league
    return circle.run(league.compare(circle.device(browser), circle.id, day, circle.member(name)))


def titles(circle):
    found = circle.run(circle.house.service.league.champions(circle.keeper, circle.id)).titles
    return [(each.month, [it.name for it in each.champions], each.closed) for each in found]


def played_on(circle, day=TODAY):
    """It only reads what has been recorded, unlike a look at the league."""
    group = circle.run(circle.house.service.groups.get(circle.id))
    ids = circle.run(circle.house.service.league.records.played_on(group, day))
    return [group.find(id).name for id in ids]


def wait_until(house, moment):
    house.wait(datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp() - house.clock.now())


@pytest.fixture
def family(house):
    return Circle(house, "Ana", "Bea", "Carlos")


def test_a_try_played_on_the_server_is_recorded_and_followers_are_told(anywhere):
    house, family = anywhere, Circle(anywhere, "Ana", "Bea")
    feed = house.run(house.service.league.watch("Bea", family.id, TODAY))
    house.open("Ana", kind="daily", today=TODAY)
    laid = 10 - len(house.finish_round("Ana").you.hand)
    assert played_on(family) == ["Ana"]
    house.wait(1)
    assert [(each.name, each.points) for each in feed.state().scores] == [("Ana", laid)]
    assert [each.name for each in feed.state().waiting] == ["Bea"]
    feed.close()


def test_a_win_scores_fifteen_and_equal_scores_share_a_place(house, family):
    for name, played in (("Carlos", winning()), ("Ana", losing()), ("Bea", winning())):
        send(house, name, played)
    lines = [(each.place, each.name, each.points) for each in look(family).scores]
    assert lines == [(1, "Bea", 15), (1, "Carlos", 15), (3, "Ana", len(losing()))]


def test_a_try_that_does_not_replay_never_counts(house, family):
    assert send(house, "Bea", winning()[::-1])
    assert send(house, "Bea", winning()[:3])
    forged = vars(FirstTry(TODAY, winning()[::-1], False, 1))
    house.run(house.store.progress.edit("Bea", PROGRESS_KIND, TODAY, lambda _: forged))
    assert scores(family) == {}


def test_nobody_sees_a_card_before_playing(house, family):
    send(house, "Bea", winning())
    before = look(family)
    assert (before.can_compare, before.scores[0].parted) == (False, None)
    assert not any(f'"{card}"' in compact(before) for card in winning())
    assert refusal(compare, family, "Ana", "Bea") == "play_first"
    assert family.export()["league"] == []
    assert refusal(look, family, "Stranger") == "no_such_group"
    # Another person's phone in Bea's place has its own first try to make.
    family.knock("Tablet", "Bea")
    family.let_in("Ana")
    assert refusal(compare, family, "Tablet", "Bea") == "play_first"
    send(house, "Ana", losing())
    assert len(family.export()["league"]) == 2


def test_afterwards_the_two_lines_are_shown_where_they_parted(house, family):
    for name, played in (("Ana", losing()), ("Bea", winning()), ("Carlos", losing())):
        send(house, name, played)
    both = compare(family, "Ana", "Bea")
    fork, shared = both.fork, both.fork.number - 1
    assert (both.you.played, both.them.played, both.them.left) == (losing(), winning(), [])
    assert losing()[:shared] == winning()[:shared]
    assert (fork.yours.card, fork.theirs.card) == (losing()[shared], winning()[shared])
    assert fork.yours.card != fork.theirs.card
    assert fork.theirs.could_win
    assert sorted(fork.hand) == sorted(winning()[shared:])
    assert {card for row in fork.table for card in row} & set(winning()) == set(winning()[:shared])
    assert {each.name: each.parted for each in look(family).scores} == {
        "Bea": fork.number,
        "Ana": None,
        "Carlos": None,
    }
    assert compare(family, "Ana", "Carlos").fork is None


def test_an_earlier_try_replaces_a_later_one_but_gains_nothing_after_a_comparison(house, family):
    club = Circle(house, "Ana", "Bea", name="The club")
    for name, played in (("Ana", losing()), ("Bea", losing()), ("Carlos", winning())):
        send(house, name, played)
    compare(family, "Bea", "Carlos")
    compare(family, "Carlos", "Bea")
    for at, (name, played) in enumerate((("Ana", winning()), ("Bea", winning()), ("Carlos", losing())), 1):
        send(house, name, played, at=at)
    assert scores(family) == {"Ana": 15, "Bea": len(losing()), "Carlos": len(losing())}
    assert scores(club) == {"Ana": 15, "Bea": len(losing())}


def test_deleting_a_try_and_playing_again_never_counts(house, family):
    send(house, "Ana", losing())
    house.run(house.service.history.delete("Ana"))
    assert scores(family) == {"Ana": len(losing())}
    send(house, "Ana", winning(), at=1, life=2)
    assert scores(family) == {"Ana": len(losing())}
    send(house, "Bea", winning(), life=2)  # Her first try was deleted before it left the phone.
    assert (scores(family).get("Bea"), look(family, "Bea").uncounted) == (None, True)


def test_a_month_takes_late_phones_for_a_week_and_no_newcomers(house, family):
    send(house, "Ana", losing())
    send(house, "Dora", winning())
    assert titles(family) == []
    wait_until(house, "2027-02-03T12:00")
    send(house, "Dora", winning("2027-02-02"), "2027-02-02")
    family.knock("Dora")
    family.let_in("Ana")
    assert played_on(family, "2027-02-02") == ["Dora"]
    assert titles(family) == [("2027-01", ["Ana"], False)]
    assert titles(Circle(house, "Dora", name="New")) == []
    wait_until(house, "2027-02-08T11:00")  # It is still the 7th in the far west.
    send(house, "Bea", winning())
    wait_until(house, "2027-02-08T14:00")
    send(house, "Carlos", winning())
    assert titles(family) == [("2027-01", ["Bea"], True)]
    assert look(family, "Carlos").uncounted
    house.run(house.service.erasing.erase("Bea"))
    family.about("Ana", "remove_member", "Bea")
    assert titles(family) == [("2027-01", ["Bea"], True)]


def test_a_removed_member_leaves_the_month_that_is_running(house, family):
    send(house, "Bea", winning())
    family.about("Ana", "remove_member", "Bea")
    assert played_on(family) == []


def test_merged_members_count_once_a_day_and_can_be_parted_again(house, family):
    send(house, "Bea", losing())
    send(house, "Carlos", winning())
    carlos = family.member("Carlos")
    family.send("Ana", "merge_members", member=carlos, into=family.member("Bea"))
    send(house, "Carlos", winning("2027-01-14"), "2027-01-14")
    (both,) = look(family).standings
    assert (both.name, both.days, both.points) == ("Bea", 2, 15 + len(losing()))
    family.send("Ana", "undo_merge", member=carlos)
    assert {each.name: each.points for each in look(family).standings} == {"Carlos": 30, "Bea": len(losing())}


def test_a_phone_that_is_joined_brings_its_tries(house, family):
    send(house, "Old phone", winning())
    house.run(house.service.joining.join("Old phone", "Bea"))
    assert played_on(family) == ["Bea"]


def test_a_tablet_that_passes_to_another_member_does_not_score_twice(house, family):
    send(house, "Bea", winning())
    house.run(house.service.door.leave("Bea", family.id))
    family.knock("Bea", "Dora")
    family.let_in("Ana")
    assert scores(family) == {"Bea": 15}


def test_a_try_that_missed_the_league_is_recorded_when_someone_looks(house, family, monkeypatch):
    async def failing(*_):
        raise StoreError("cannot_save")

    monkeypatch.setattr(house.store.documents, "save", failing)
    assert not send(house, "Bea", winning())
    assert not look(family, "Bea").uncounted
    monkeypatch.undo()
    assert played_on(family) == []
    assert scores(family) == {"Bea": 15}


def test_the_league_moves_with_its_group_and_is_deleted_with_it(house, family):
    send(house, "Bea", winning())
    send(house, "Carlos", losing())
    house.wait(40 * DAY)
    saved = family.export()
    saved["league"].append(saved["league"][0] | {"day": "2027-01-14"})
    copy, reports = imported(house, saved, device="Elsewhere")
    assert (reports["league"].added, [each.index for each in reports["league"].refused]) == (2, [2])
    assert imported(house, saved, device="Elsewhere")[1]["league"].added == 0
    assert titles(copy) == titles(family) == [("2027-01", ["Bea"], True)]
    house.run(house.service.membership.delete("Ana", family.id))
    for kind, id in (("league", f"{family.id}/2027-01"), ("entrants", family.id)):
        assert house.run(house.store.documents.get(kind, id)) is None


def test_a_stored_and_an_exported_league_of_format_1_open(house):
    kept = json.loads((Path(__file__).parents[1] / "data/league-1.json").read_text("utf-8"))
    for each in kept["documents"]:
        house.run(house.store.documents.save(each["kind"], each["id"], 1, each["text"], each["keys"], ()))
    house.wait(40 * DAY)
    house.random.seed(1)  # The sample's id came from the usual seed.
    stored, (copy, _) = Circle(house, id=kept["id"]), imported(house, kept["export"], device="Elsewhere")
    for circle in (stored, copy):
        assert {each.name: each.points for each in look(circle, circle.keeper).scores} == kept["points"]
        assert titles(circle) == [("2027-01", ["Bea"], True)]
