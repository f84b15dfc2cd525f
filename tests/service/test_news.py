"""What the home screen is told of other people, and when a notification is asked for."""

import asyncio
from contextlib import closing

import pytest

from cinquillo.store import SqlStore
from tests.service.circle import Circle
from tests.service.house import DAY, refusal
from tests.service.test_several_servers import Site

MINUTE = 60


@pytest.fixture
def family(house):
    circle = Circle(house, "Marta", "Luis", "Abuela")
    house.notifier.sent.clear()
    return circle


def home(house, device, **query):
    return house.run(house.service.news.watch(device, **query))


def opened(feed):
    return [(each.by.name, each.called) for group in feed.state().groups for each in group.tables]


def standing(house):
    return {device: notification.kind for (device, _), notification in house.notifier.standing.items()}


def call(house, device):
    return house.run(house.service.news.call_to_play(device, house.table))


def stay(house, seconds, *looking):
    """Time passes, while these devices' pages answer every heartbeat that they are on screen."""
    for _ in range(seconds // 5):
        for device in looking:
            house.run(_look(house.pages[device]))
        house.wait(5)


async def _look(page):
    page.hear(looking=True)


def until_turn_of(house, device, other):
    house.play_until(lambda _: house.state(device).you.legal_moves, other)


def move(house, device):
    house.send(device, "play", move=house.state(device).you.legal_moves[0])


def test_a_groups_new_table_is_news_until_you_sit_or_it_is_dealt(house, family):
    luis, abuela, marta = (home(house, name) for name in ("Luis", "Abuela", "Marta"))
    house.open("Marta", shared=True, group=family.id)
    house.wait(1)
    assert (opened(luis), opened(marta), standing(house)) == ([("Marta", False)], [], {})
    house.wait(5)
    assert standing(house) == {"Luis": "table", "Abuela": "table"}
    told = house.notifier.sent[0][1]
    assert (told.name, told.group, told.address) == ("Marta", "Los García", f"#/t/{house.table}")
    house.send("Luis", "sit", **vars(luis.state().groups[0].me))
    house.wait(1)
    assert (opened(luis), opened(abuela), standing(house)) == ([], [("Marta", False)], {"Abuela": "table"})
    assert house.state("Luis").seats[1].member == family.member("Luis")
    house.send("Marta", "deal")
    house.wait(1)
    assert (opened(abuela), standing(house), len(house.notifier.sent)) == ([], {}, 2)


@pytest.mark.parametrize("wanted", [{"one_device": True}, {"group": None}, {"shared": False}])
def test_a_table_that_the_group_cannot_sit_at_is_no_news(house, family, wanted):
    house.open("Marta", **{"shared": True, "group": family.id} | wanted)
    house.wait(10)
    assert (opened(home(house, "Luis")), house.notifier.sent) == ([], [])


def test_a_table_that_is_left_at_once_wakes_nobody_and_a_forgotten_one_stops_being_news(house, family):
    house.open("Marta", shared=True, group=family.id)
    house.send("Marta", "leave")
    house.wait(10)
    assert house.notifier.sent == []
    house.open("Marta", shared=True, group=family.id)
    house.disconnect("Marta")
    luis = home(house, "Luis")
    assert opened(luis)
    house.wait(66 * MINUTE)
    assert opened(luis) == []


def test_a_call_reaches_those_who_are_missing_and_can_be_repeated_only_after_a_while(house, family):
    house.open("Marta", "Luis", group=family.id)
    abuela = home(house, "Abuela")
    house.wait(10)
    assert call(house, "Luis").names == ["Abuela"]
    house.wait(1)
    assert (opened(abuela), standing(house)) == ([("Luis", True)], {"Abuela": "call"})
    house.restart()
    assert [refusal(call, house, name) for name in ("Marta", "Abuela")] == ["called_lately", "not_seated"]
    house.wait(5 * MINUTE)
    call(house, "Marta")
    house.wait(1)
    calls = [told for _, told in house.notifier.sent if told.kind == "call"]
    assert ([each.name for each in calls], len({each.occasion for each in calls})) == (["Luis", "Marta"], 2)
    house.send("Abuela", "sit", name="Abuela")
    assert (refusal(call, house, "Marta"), standing(house)) == ("nobody_to_call", {})


def test_the_door_is_news_to_those_who_can_answer_it_until_one_does(house, family):
    luis, eva = home(house, "Luis"), home(house, "Eva")
    family.knock("Eva")
    house.wait(1)
    assert [each.name for each in luis.state().groups[0].at_door] == ["Eva"]
    assert standing(house) == dict.fromkeys(("Marta", "Luis", "Abuela"), "door")
    family.let_in("Abuela")
    house.wait(1)
    assert (luis.state().groups[0].at_door, standing(house)) == ([], {})
    family.knock("laptop", "Abuela")
    house.wait(1)
    assert (luis.state().groups[0].at_door, set(standing(house))) == ([], {"Marta", "Abuela"})
    house.open("Marta", shared=True, group=family.id)
    house.wait(1)
    assert opened(eva) == [("Marta", False)]  # Her home screen was open before she was a member.


def test_a_server_that_starts_repeats_exactly_the_notifications_that_its_last_run_may_not_have_stored(
    house, family
):
    house.open("Marta", shared=True, group=family.id)
    house.open("Marta", "Luis", group=family.id)
    house.wait(10)
    call(house, "Luis")
    house.open("Marta", "Luis", group=family.id)
    house.send("Marta", "deal")
    family.knock("Eva")
    house.wait(6)

    def news():
        standing = house.notifier.standing.items()
        return {key: (told.kind, told.occasion) for key, told in standing if told.kind != "turn"}

    before = news()
    house.notifier.standing.clear()
    house.restart()
    house.run(house.service.catch_up.run_if_due())
    assert news() == before
    assert sorted(kind for kind, _ in before.values()) == ["call", *["door"] * 3, *["table"] * 2]
    house.notifier.sent.clear()
    house.run(house.service.catch_up.run_if_due())
    assert house.notifier.sent == []


def test_who_has_played_the_days_deal_is_news_to_the_others_on_that_day(house, family):
    today = "2027-01-15"
    luis, marta, ahead = home(house, "Luis", today=today), home(house, "Marta"), "2027-01-16"
    house.open("Marta", kind="daily", today=today)
    house.finish_round("Marta")
    house.wait(1)
    played = [feed.state().groups[0].played for feed in (luis, marta, home(house, "Luis", today=ahead))]
    assert [[each.name for each in some] for some in played] == [["Marta"], [], []]
    assert refusal(lambda: home(house, "Luis", today="soon")) == "no_such_day"


def test_knocking_over_and_over_is_one_occasion(house, family):
    for _ in range(3):
        family.knock("Eva")
        family.door("Eva", "withdraw")
    assert (len({told.occasion for _, told in house.notifier.sent}), standing(house)) == (1, {})


@pytest.mark.parametrize("game", ["classic", "parejas"])
def test_your_turn_is_on_your_home_screen_and_notified_once_while_you_are_away(house, game):
    house.open("Marta", "Luis", game=game)
    house.send("Marta", "deal")
    until_turn_of(house, "Marta", "Luis")
    house.disconnect("Luis")
    luis = home(house, "Luis")
    assert luis.state().turns == []
    move(house, "Marta")
    stay(house, 60, "Marta")
    assert [(turn.table, turn.others[0].name) for turn in luis.state().turns] == [(house.table, "Marta")]
    assert [(device, told.kind, told.name) for device, told in house.notifier.sent] == [
        ("Luis", "turn", "Marta")
    ]
    house.restart()
    luis = home(house, "Luis")
    assert luis.state().turns
    move(house, "Luis")
    house.wait(0.3)
    assert (luis.state().turns, standing(house)) == ([], {})


def test_a_connected_page_that_is_not_on_screen_is_notified(house):
    house.open("Marta", "Luis")
    house.send("Marta", "deal")
    until_turn_of(house, "Luis", "Marta")
    stay(house, 60, "Marta", "Luis")
    assert standing(house) == {}
    stay(house, 15, "Marta")
    assert standing(house) == {"Luis": "turn"}


def test_nobody_is_called_to_a_live_table_that_everyone_has_left_or_to_their_own(house):
    house.open("Luis")
    house.play_until(lambda state: state.you.legal_moves, "Luis")
    house.disconnect("Luis")
    house.open("Marta", "Luis")
    house.send("Marta", "deal")
    until_turn_of(house, "Luis", "Marta")
    house.disconnect("Marta")
    stay(house, 15, "Luis")
    house.disconnect("Luis")
    house.wait(10 * MINUTE)
    turns = house.run(house.service.news.news("Luis")).turns
    assert ([turn.table for turn in turns], standing(house)) == (
        [house.table],
        {},
    )
    house.wait(13 * 60 * MINUTE)
    assert home(house, "Luis").state().turns == []


def test_at_leisure_each_sister_is_told_of_her_turns_and_of_the_end_with_nobody_connected(house, family):
    house.open("Marta", shared=True, group=family.id, leisure=True, game="single", house={"players": 2})
    house.disconnect("Marta")
    house.wait(3 * DAY)
    assert opened(home(house, "Abuela")) == [("Marta", False)]
    assert house.notifier.standing["Abuela", f"table:{house.table}"].until > house.clock.now()
    house.send("Abuela", "sit", name="Abuela")
    house.send("Abuela", "deal")
    sisters = {name: home(house, name) for name in ("Marta", "Abuela")}

    def come_back():
        house.disconnect(*sisters)
        house.wait(2 * MINUTE)
        house.run(house.service.loaded_tables.tidy())
        waited_for = {name: turn.over for name, feed in sisters.items() for turn in feed.state().turns}
        assert standing(house) == dict.fromkeys(waited_for, "turn")
        assert {device: told.is_over for (device, _), told in house.notifier.standing.items()} == waited_for
        assert all(told.until > house.clock.now() + DAY for told in house.notifier.standing.values())
        return waited_for

    while not any((waited_for := come_back()).values()):
        (sister,) = waited_for
        assert len(house.state(sister).you.legal_moves) > 1
        move(house, sister)
    for sister in [*waited_for]:
        house.send(sister, "seen", step=house.state(sister).step)
        del waited_for[sister]
        assert come_back() == waited_for


def test_at_leisure_a_table_that_nobody_deals_is_news_to_those_who_sit_at_it(house, family):
    house.open("Marta", shared=True, group=family.id, leisure=True, game="single", house={"players": 2})
    house.disconnect("Marta")
    feed = home(house, "Marta")
    house.wait(DAY)
    assert feed.state().turns == []
    house.send("Abuela", "sit", name="Abuela")
    house.connect("Abuela")
    stay(house, MINUTE, "Abuela")
    assert "Marta" not in standing(house)  # Abuela may be about to deal.
    house.disconnect("Abuela")
    house.wait(MINUTE)
    assert [turn.to_deal for turn in feed.state().turns] == [True]
    told = {device for (device, _), each in house.notifier.standing.items() if each.to_deal}
    assert told == {"Marta", "Abuela"}
    house.send("Marta", "deal")
    house.wait(MINUTE)
    assert not any(turn.to_deal for turn in feed.state().turns)
    assert not any(each.to_deal for each in house.notifier.standing.values())


@pytest.fixture
def site(tmp_path):
    with closing(SqlStore(tmp_path)) as store, asyncio.Runner() as runner:
        yield Site(store, runner.run)


def two_servers(site):
    """Marta's page is on the first server and Luis's on the second. It is Marta's turn."""
    a, b, c = site.alive.values()
    a.open("Marta", shared=True, house={"players": 2})
    b.send("Luis", "sit", name="Luis")
    site.wait()
    a.send("Marta", "deal")
    site.wait()
    if b.state("Luis").you.legal_moves:
        move(b, "Luis")
        site.wait()
    return a, b, c


def test_moves_between_people_who_are_looking_cost_no_announcement_and_no_notifier(site, monkeypatch):
    a, b, _ = two_servers(site)
    site.announced.clear()
    monkeypatch.setattr(site.notifier, "withdraw", lambda *_: pytest.fail("It reads the store."))
    for _ in range(6):
        for peer, device in ((a, "Marta"), (b, "Luis")):
            site.run(_look(a.pages["Marta"]))
            site.run(_look(b.pages["Luis"]))
            move(peer, device)
            site.wait(4)
    assert (site.announced, site.notifier.sent) == ([], [])


def test_a_turn_reaches_a_home_screen_on_a_third_server(site):
    a, b, c = two_servers(site)
    b.disconnect("Luis")
    luis = home(c, "Luis")
    move(a, "Marta")
    site.wait(1)
    assert luis.state().turns
    stay(a, 20, "Marta")
    assert {(device, told.occasion) for device, told in site.notifier.sent} == {
        ("Luis", str(a.state("Marta").step))
    }
    move(c, "Luis")
    site.wait(1)
    assert (luis.state().turns, site.notifier.standing) == ([], {})


def test_a_hidden_tab_on_one_server_does_not_notify_someone_who_is_looking_on_another(site):
    a, _, c = two_servers(site)
    c.connect("Luis")
    move(a, "Marta")

    async def keep_looking():
        for page in (a.pages["Marta"], c.pages.get("Luis")):
            if page:
                page.hear(looking=True)
        site.deliver()
        site.clock.call_later(0.5, keep_looking)

    site.run(keep_looking())
    site.wait(40)
    assert site.notifier.sent == []
    c.disconnect("Luis")
    site.wait(20)
    assert {device for device, _ in site.notifier.sent} == {"Luis"}
