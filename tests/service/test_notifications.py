"""Who is sent a notification, when, and how often. Nothing is posted: the pusher only records."""

import asyncio
import json
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from cinquillo.analysis.direct import DirectAnalyst
from cinquillo.locales import LANGUAGES
from cinquillo.protocol.notifications import Subscribe
from cinquillo.protocol.requests import Settings
from cinquillo.service import Service
from cinquillo.service.notifications.delivery import POSTS_AT_ONCE
from cinquillo.service.ports.notifier import Notification
from cinquillo.service.ports.pusher import Keys, Posted
from tests.service.house import DAY, House, house_at, refusal
from tests.service.test_arriving import browsers
from tests.service.test_erasing import erase, where

HOUR, MADRID = 3600, "Europe/Madrid"
KINDS = ("table", "call", "turn", "door")


class RecordingPusher:
    def __init__(self):
        self.pushes, self.answer, self.made = [], Posted("accepted"), 0

    async def new_keys(self):
        self.made += 1
        return Keys(f"public {self.made}", "private")

    async def post(self, push):
        self.pushes.append(push)
        return await self.answer(push) if callable(self.answer) else self.answer


class Pushing(House):
    def __init__(self, house):
        self.pusher = RecordingPusher()
        super().__init__(house.store, house.run)
        self.until(12)

    def another(self):
        return Service(self.store, DirectAnalyst(), self.clock, random=self.random, pusher=self.pusher)

    def restart(self):
        self.service, self.pages = self.another(), {}

    def subscribe(self, browser, zone=MADRID, host="fcm.googleapis.com", name=None, **more):
        endpoint, secret = f"https://{host}/{name or browser}", (name or browser).ljust(22, "a")
        wanted = Subscribe(endpoint, "B" * 87, secret, zone, **{"lang": "en"} | more)
        self.run(self.service.subscriptions.subscribe(browser, wanted))

    def endpoint(self, browser):
        return self.run(self.service.subscriptions.state(browser)).endpoint

    def choose(self, device, **settings):
        self.run(self.service.profile.change(device, Settings(**settings), settings))

    def news(self, kind="turn", subject="table:1", occasion="1", lasts=7 * DAY, name="Marta"):
        return Notification(kind, subject, occasion, "#/t/1", self.clock.now() + lasts, name, "Los García")

    def tell(self, *devices, **news):
        self.service.outbox.notify(devices, self.news(**news))
        return self.sent()

    def withdraw(self, device):
        self.service.outbox.withdraw([device], "table:1")
        self.wait(0)

    def sent(self):
        """The browsers that were posted to since this was last asked."""
        self.wait(0)
        self.last, self.pusher.pushes = self.pusher.pushes, []
        self.shown = [json.loads(push.text) for push in self.last]
        return sorted(push.endpoint.rpartition("/")[2] for push in self.last)

    def after(self, seconds):
        self.wait(seconds)
        self.run(self.service.delivery.send_waiting())
        return self.sent()

    def until(self, hour):
        """Waits until the next time that it is this hour in Madrid."""
        now = datetime.fromtimestamp(self.clock.now(), ZoneInfo(MADRID))
        return self.after((hour * HOUR - now.hour * HOUR - now.minute * 60 - now.second) % DAY)


@pytest.fixture
def house(house):
    pushing = Pushing(house)
    pushing.subscribe("ana")
    return pushing


def test_each_kind_is_worded_in_the_persons_language_and_leads_to_its_screen(house):
    for kind in KINDS:
        house.service.outbox.notify(["ana", "luis"], house.news(kind, subject=kind, lasts=600))
    assert house.sent() == ["ana"] * 4
    assert [(each["title"], each["body"], each["address"]) for each in house.shown] == [
        ("Marta has opened a table", "Los García", "#/t/1"),
        ("Marta is calling you to play", "Los García", "#/t/1"),
        ("Your turn", "In your match with Marta", "#/t/1"),
        ("Marta is at the door", "Los García", "#/t/1"),
    ]
    assert {push.seconds for push in house.last} == {600}
    for lang in LANGUAGES:
        house.choose("ana", lang=lang)
        for kind in KINDS:
            house.tell("ana", kind=kind, occasion=lang, name="{0} <b>")
            assert house.shown[0]["lang"] == lang
            assert "{0} <b>" in house.shown[0]["title"] + house.shown[0]["body"]


def test_a_repeat_is_not_sent_and_the_next_replaces_the_last(house):
    house.subscribe("luis")
    assert house.tell("ana", "luis") == ["ana", "luis"]
    (first, others), tag = house.last, house.shown[0]["tag"]
    house.withdraw("ana")
    house.subscribe("ana")
    house.restart()
    assert house.tell("ana") == house.after(HOUR) == []
    assert house.tell("ana", occasion="2", lasts=90 * DAY) == ["ana"]
    assert (house.last[0].topic, house.shown[0]["tag"]) == (first.topic, tag)
    assert house.last[0].seconds == 28 * DAY
    house.tell("ana", subject="table:2")
    assert len({first.topic, others.topic, house.last[0].topic}) == 3
    assert where(house, "Marta") == set()


@pytest.mark.parametrize("off", KINDS)
def test_a_kind_can_be_turned_off(house, off):
    house.choose("ana", **{f"notify_{off}": False})
    assert [kind for kind in KINDS if not house.tell("ana", kind=kind)] == [off]


def test_what_still_holds_after_the_night_is_sent_in_each_browsers_morning(house):
    house.subscribe("luis", "America/Argentina/Buenos_Aires")
    house.until(22)
    assert house.tell("ana", "luis") == ["luis"]
    house.tell("ana", occasion="2", name="Eva")
    house.tell("ana", kind="table", subject="table:2", lasts=HOUR)
    house.restart()
    assert house.until(8) == house.after(HOUR - 1) == []
    assert house.after(1) == ["ana"]
    assert house.shown[0]["body"] == "In your match with Eva"
    assert house.last[0].seconds == 7 * DAY - 11 * HOUR
    assert house.tell("ana", "luis", occasion="3") == ["ana"]
    assert house.until(13) == ["luis"]
    assert house.run(house.store.documents.ids("subscription", "waiting")) == []


def test_a_night_can_be_moved_or_done_without(house):
    house.choose("ana", night_from=12, night_until=15)
    assert house.tell("ana") == house.until(14) == []
    assert house.until(15) == ["ana"]
    assert house.shown[0]["night"] == [12, 13, 14]
    house.choose("ana", night_from=3, night_until=3)
    house.until(3)
    assert house.tell("ana", occasion="2") == ["ana"]


def test_what_is_withdrawn_or_turned_off_in_the_night_is_never_sent(house):
    house.until(23)
    house.tell("ana")
    house.tell("ana", kind="door", subject="door")
    house.withdraw("ana")
    house.choose("ana", notify_door=False)
    assert house.until(9) == []
    assert house.tell("ana") == ["ana"]


def test_a_subscription_ends_when_it_is_gone_expired_or_turned_off(house):
    house.pusher.answer = Posted("gone")
    assert house.tell("ana") == ["ana"]
    house.subscribe("luis", expires_ms=int(1000 * house.clock.now()) + 5000)
    house.subscribe("eva")
    house.run(house.service.subscriptions.unsubscribe("eva"))
    house.wait(5)
    assert house.tell("ana", "luis", "eva", occasion="2") == []
    assert where(house, "googleapis") == set()


def test_a_service_that_asks_for_a_rest_gets_it_and_then_only_the_latest(house):
    house.pusher.answer = Posted("later", 600)
    assert house.tell("ana") == ["ana"]
    house.pusher.answer = Posted("accepted")
    house.restart()
    assert house.tell("ana", occasion="2", name="Eva") == house.after(599) == []
    assert (house.after(1), house.shown[0]["body"]) == (["ana"], "In your match with Eva")


def test_a_dead_service_is_tried_less_and_less_often_until_the_news_is_old(house):
    house.pusher.answer = Posted("later")
    house.tell("ana", lasts=20 * 60)
    assert [minute for minute in range(1, 40) if house.after(60)] == [1, 3, 7, 15]
    house.pusher.answer = Posted("refused")
    assert (house.tell("ana", occasion="2"), house.after(HOUR)) == (["ana"], [])
    assert house.endpoint("ana")


def test_what_a_server_died_sending_is_sent_by_the_next(house):
    async def die(_):
        raise SystemError

    house.pusher.answer = die
    with pytest.raises(SystemError):
        house.tell("ana")
    house.pusher.answer, house.pusher.pushes = Posted("accepted"), []
    house.restart()
    assert (house.after(60), house.after(HOUR)) == (["ana"], [])


def test_a_subscription_made_while_the_old_one_is_found_dead_stays(house):
    async def gone(_):
        fresh = Subscribe("https://fcm.googleapis.com/new", "B" * 87, "n" * 22, MADRID, "en")
        await house.service.subscriptions.subscribe("ana", fresh)
        return Posted("gone")

    house.pusher.answer = gone
    house.tell("ana")
    house.pusher.answer = Posted("accepted")
    assert house.after(60) == ["new"]


def test_a_service_that_hangs_holds_up_no_other(house):
    stuck = [f"iphone{n}" for n in range(2 * POSTS_AT_ONCE)]
    for each in stuck:
        house.subscribe(each, host="web.push.apple.com")

    async def run_together():
        arrived, hanging = asyncio.Event(), asyncio.Event()

        async def answer(push):
            if len(house.pusher.pushes) == POSTS_AT_ONCE:
                hanging.set()
            await arrived.wait() if "apple" in push.endpoint else arrived.set()
            return Posted("accepted")

        house.pusher.answer = answer
        async with asyncio.timeout(30), asyncio.TaskGroup() as tasks:
            house.clock.call_later = lambda _, act: tasks.create_task(act())
            house.service.outbox.notify(stuck, house.news())
            await hanging.wait()
            house.service.outbox.notify(["ana"], house.news())

    house.run(run_together())
    assert ["ana" in push.endpoint for push in house.pusher.pushes].index(True) == POSTS_AT_ONCE
    assert house.sent() == sorted(["ana", *stuck])


def test_several_servers_have_one_key_and_send_each_once(location):
    with house_at(location) as plain:
        house = Pushing(plain)
        servers = [house.another() for _ in range(3)]

        async def on_all(act):
            async with asyncio.TaskGroup() as tasks:
                house.clock.call_later = lambda _, later: tasks.create_task(later())
                done = [tasks.create_task(act(server)) for server in servers]
            return [each.result() for each in done]

        async def tell(server, occasion):
            server.outbox.notify(["ana"], house.news(occasion=occasion))

        assert len({each.key for each in house.run(on_all(lambda it: it.subscriptions.state("ana")))}) == 1
        house.subscribe("ana")
        house.run(on_all(lambda server: tell(server, "by day")))
        assert house.sent() == ["ana"]
        house.wait(12 * HOUR)
        house.run(on_all(lambda server: tell(server, "by night")))
        house.wait(12 * HOUR)
        assert house.sent() == []
        house.run(on_all(lambda server: server.delivery.send_waiting()))
        assert house.sent() == ["ana"]


def test_all_of_a_persons_browsers_are_told_until_they_are_signed_out(house):
    ana, tablet, laptop = (each.play() for each in browsers(house, "ana", "tablet", "laptop"))
    for each in (tablet, laptop):
        house.subscribe(each.name)
        each.arrive(ana.code(), "join")
    assert house.tell(ana.device) == ["ana", "laptop", "tablet"]
    tablet.sign_out()
    assert house.tell(ana.device, tablet.device, occasion="2") == ["ana", "laptop"]
    laptop.sign_out(others=True)
    assert house.tell(laptop.device, ana.device, occasion="3") == ["laptop"]
    assert "googleapis" not in json.dumps(house.export(laptop.device))
    erase(house, "laptop")
    assert where(house, "googleapis") == set()


def test_a_lent_browser_gets_nothing_of_the_borrowers_and_its_owners_once_it_is_back(house):
    ana, luis = (each.play() for each in browsers(house, "ana", "luis"))
    ana.arrive(luis.code(), "borrow")
    assert house.tell("luis", subject="table:2", name="Eva") == house.tell("ana") == []
    assert refusal(house.subscribe, "ana") == refusal(house.endpoint, "ana") == "borrowed_notifications"
    ana.sign_out()
    assert (house.after(30), house.shown[0]["body"]) == (["ana"], "In your match with Marta")
    ana.arrive(luis.code(), "borrow")
    house.run(house.service.erasing.erase("ana"))
    assert where(house, "googleapis") == set()


def test_a_browser_that_lost_its_cookie_stops_getting_the_last_persons(house):
    house.subscribe("newcomer", name="ana")
    assert (house.tell("ana"), house.tell("newcomer")) == ([], ["ana"])


def test_a_damaged_subscription_spoils_no_other_and_can_be_made_again(house):
    house.run(house.store.documents.save("subscription", "luis", 1, "{", ["waiting"], ()))
    assert (house.tell("luis", "ana"), house.after(30), house.endpoint("luis")) == (["ana"], [], None)
    house.subscribe("luis")
    assert house.tell("luis") == ["luis"]


def test_a_stored_subscription_and_what_it_was_waiting_for_still_work(house):
    for each in json.loads((Path(__file__).parents[1] / "data/notifications-1.json").read_text("utf-8")):
        house.run(house.store.documents.save(each["kind"], each["id"], 1, each["text"], each["keys"], ()))
    assert house.tell("luis") == ["luis"]
    assert (house.shown[0]["title"], house.last[0].keys.public) == ("Eva está en la puerta", "stored public")
