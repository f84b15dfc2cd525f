"""Joining two devices loses nothing, whatever crosses it or cuts it short."""

import asyncio
import itertools
from contextlib import suppress
from functools import partial

import pytest

from cinquillo.protocol.errors import StoreError
from cinquillo.protocol.groups import AnswerKnock
from cinquillo.protocol.pads import NewPad, PadSeat
from cinquillo.protocol.requests import SavedRules
from tests.service.circle import Circle
from tests.service.house import house_at
from tests.service.test_door import me, play_alone

WRITES = (("tables", "save"), ("documents", "save"), ("settings", "edit"), ("history", "hand_over"))


def belongings(circle, browser):
    service, device, home = circle.house.service, circle.device(browser), me(circle, browser)
    return {
        "matches": len(circle.run(service.history.overview(device)).matches),
        "tables": len(home.tables),
        "pads": len(circle.run(service.pad_lists.of_device(device)).pads),
        "rules": sorted(rules.name for rules in home.settings.saved_rules),
        "groups": len(home.groups),
    }


def furnish(house, device, game):
    play_alone(house, device)
    house.wait(1)
    house.open(device)
    house.disconnect(device)
    seats = [PadSeat(name=name) for name in "ABC"]
    house.run(house.service.pads.open(device, NewPad(seats=seats, once="12345678")))
    house.run(house.service.profile.save_rules(device, SavedRules(name="Ours", game=game)))


BOTH = {"matches": 2, "tables": 2, "pads": 2, "rules": ["Ours", "Ours 2"]}


@pytest.mark.parametrize("rounds_apart", [0, 3, 12])
def test_two_devices_that_let_each_other_in_at_once_keep_everything(location, rounds_apart):
    with house_at(location) as house:
        circles = {}
        for device, game in {"phone": "classic", "tablet": "single"}.items():
            furnish(house, device, game)
            circles[device] = circle = Circle(house, device, name=f"On the {device}")
            circle.knock("tablet" if device == "phone" else "phone", device)
        knocks = {device: circle.state().knocks[0].id for device, circle in circles.items()}

        async def approve(device, delay):
            for _ in range(delay):
                await house.store.results.ledger("")
            answer = AnswerKnock("answer_knock", knocks[device], True)
            return await house.service.membership.command(device, circles[device].id, answer)

        async def together():
            return await asyncio.gather(approve("phone", 0), approve("tablet", rounds_apart))

        assert [state.knocks for state in house.run(together())] == [[], []]
        assert [belongings(circle, device) for device in circles] == [BOTH | {"groups": 2}] * 2


def fail_from(monkeypatch, store, number):
    """The store takes that many more writes, and is then full."""
    count = itertools.count()

    async def write(real, *args):
        if next(count) >= number:
            raise StoreError("disk_full")
        return await real(*args)

    for subject, name in WRITES:
        part = getattr(store, subject)
        monkeypatch.setattr(part, name, partial(write, getattr(part, name)))


@pytest.mark.parametrize("then", ["approves again", "restarts"])
def test_a_join_that_is_cut_short_at_any_write_is_finished(tmp_path, then):
    for writes in itertools.count():
        with house_at(tmp_path / str(writes)) as house:
            furnish(house, "Ana", "classic")
            furnish(house, "tablet", "single")
            circle = Circle(house)
            circle.knock("tablet", "Ana")
            answer, finished = {"knock": circle.state().knocks[0].id, "allow": True}, False
            with pytest.MonkeyPatch.context() as monkeypatch, suppress(StoreError):
                fail_from(monkeypatch, house.store, writes)
                house.restart()
                finished = circle.send("Ana", "answer_knock", **answer)
            house.restart()
            if then == "approves again" or writes == 0:  # nothing was recorded, and the knock still waits
                circle.send("Ana", "answer_knock", **answer)
            else:
                house.run(house.service.joining.finish_all())
            assert [belongings(circle, each) for each in ("Ana", "tablet")] == [BOTH | {"groups": 1}] * 2
            assert circle.state().knocks == []
        if finished:
            break
    assert writes > 7


def test_what_a_slow_request_writes_under_the_old_id_follows_later(house):
    circle = Circle(house)
    circle.knock("tablet", "Ana")
    circle.let_in("Ana")
    late = house.open("tablet")
    house.run(house.service.joining.finish_all())
    assert [table.id for table in me(circle, "tablet").tables] == [late]


def test_a_tablet_that_is_someone_else_in_another_group_is_not_joined(house):
    family, _ = Circle(house), Circle(house, "Luis", name="Club")
    play_alone(house, "Ana")
    key = family.about("Ana", "personal_link", "Ana").personal_key
    assert [family.door(browser, key=key).joins for browser in ("Luis", "new")] == [False, True]
    assert family.door("Luis", "enter", key).status == "inside"
    assert (belongings(family, "Luis")["matches"], len(me(family, "Ana").groups)) == (0, 1)
