"""Three phones and a server do things in a random order, through every fault. They must end alike."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from random import Random

import pytest

from cinquillo.protocol.errors import StoreError
from cinquillo.store import SqlStore
from tests.service.circle import Circle
from tests.service.house import DAY, house_at
from tests.service.phones import Phone, comparable, phones_of

STEPS = 130
GAMES = [
    {"game": "single"},
    {"game": "single", "house": {"players": 2}},
    {"game": "pujas", "house": {"target": 5}},
    {"kind": "child"},
    {"kind": "tutorial"},
]
FELTS = ["green", "blue", "wine", "night"]


class Family:
    """What the phones have shown their user, to check the outcome against."""

    def __init__(self, house, folder, random):
        self.house, self.folder, self.random = house, folder, random
        self.phones = phones_of(house, "Ana", "tablet", "old", wrong_by=[0, 90 * DAY + 7, -40 * DAY - 3])
        self.reached, self.ended = set(), set()
        self.matches, self.deleted = set(), set()
        self.puzzles, self.days, self.changes = set(), set(), {}
        self.circle, self.group_changes = Circle(house, "Ana", "Luis"), {}
        self.cousin = Phone(house, "Luis", -200 * DAY)
        for phone in (*self.phones, self.cousin):
            phone.sync()
        self.back_up()

    def note(self, phone):
        for (kind, *key), value in phone.storage.values.items():
            if kind == "table":
                seating = json.loads(value["seating"])
                self.reached.add((seating["origin"], seating["choices"]))
            elif kind == "known":
                self.matches.add(key[0])

    def in_play(self, phone):
        entries = [each for each in phone.export()["entries"] if each["key"].startswith("table/")]
        return {t["id"]: (each["key"][6:], t["choices"]) for each in entries for t in each["value"]["tables"]}

    def open(self, phone):
        if len(phone.tables()) < 3:
            phone.open(**self.random.choice(GAMES))

    def play(self, phone):
        if tables := phone.tables():
            id = self.random.choice(tables)
            for _ in range(self.random.choice([1, 3, 8, 30])):
                if not phone.act(id, self.random.choice):
                    break

    def play_apart(self, phone):
        """Two phones go on with the same match, each unaware of the other."""
        both = [phone, self.random.choice([each for each in self.phones if each is not phone])]
        for each in both:
            each.online, each.faults = True, []
            each.sync()
            each.online = False
        for id in sorted({*both[0].tables()} & {*both[1].tables()})[:1]:
            for each, choose in zip(both, (min, max), strict=True):
                for _ in range(self.random.randint(1, 5)):
                    each.act(id, choose)
                self.note(each)
                self.note_endings(each)

    def take_back(self, phone):
        for id in phone.tables()[:1]:
            if (to := phone("table", id)["you"]["take_back"]) is not None:
                phone("command", id, {"type": "take_back", "to": to})

    def give_up(self, phone):
        for id in phone.tables()[-1:]:
            phone("dismissTable", id)

    def note_endings(self, phone):
        """Reads the tables themselves, and not the product's record of what has ended."""
        for (kind, *key), value in phone.storage.values.items():
            if kind == "table" and ("unfinished", *key) not in phone.storage.values and value["touched_ms"]:
                seating = json.loads(value["seating"])
                self.ended.add((seating["origin"], seating["choices"]))

    def delete_match(self, phone):
        for match in phone("history")["matches"][:1]:
            phone("deleteMatch", match["id"])
            self.deleted.add(match["id"])

    def daily(self, phone):
        """Only the phone whose clock is right, since a try from the future is refused until its day."""
        if phone.wrong_by <= 0:
            today = str(date.fromtimestamp(phone.clock.now()))
            phone.finish(phone.open(kind="daily", today=today), self.random.choice)
            self.days |= {each["day"] for each in phone("calendar")["results"]}

    def puzzle(self, phone):
        puzzle = phone("nextPuzzle")
        phone("tryPuzzle", puzzle["id"], {"move": self.random.choice(puzzle["legal_moves"])})
        self.puzzles.add(puzzle["id"])

    def setting(self, phone):
        phone("changeSettings", {"felt": self.random.choice(FELTS)})
        rules = {"name": self.random.choice("AB")}
        phone("saveRules", rules | {"game": "pujas"}) if self.random.random() < 0.6 else phone(
            "forgetRules", rules
        )

    def pad(self, phone):
        once, pads = f"{self.random.getrandbits(64):016x}", phone("pads")["pads"]
        if not pads or self.random.random() < 0.2:
            phone("openPad", {"once": once, "seats": [{"name": "Ana"}, {"name": "Luis"}]})
        elif self.random.random() < 0.2:
            phone("deletePad", self.random.choice(pads)["id"])
        else:
            pad = phone("pad", self.random.choice(pads)["id"])
            round = {"dealer": 0, "out": [0], "cards": [0, self.random.randint(1, 3)]}
            change = {"type": "write_round", "number": len(pad["lines"]) + 1, "round": round}
            answer = phone(
                "changePad", pad["id"], {"once": once, "revision": pad["revision"], "change": change}
            )
            assert isinstance(answer, dict) or answer == "pad_over"
        self.note_pads(phone)

    def note_pads(self, phone):
        for (kind, of, *_), value in ((key, v) for key, v in phone.storage.values.items() if len(key) > 1):
            if (kind, of) == ("document", "pad"):
                pad = json.loads(value["text"])
                seen = self.group_changes if pad["group"] else self.changes
                seen.setdefault(pad["result"], set()).add((frozenset(pad["changes"]), pad["deleted"]))

    def group_pad(self, phone, random):
        """Another member scores too, on a phone whose clock is months behind."""
        if random.random() < 0.3:
            phone = self.cousin
            phone.faults = [random.choice([None, "lost", "unanswered", "twice"])]
            phone.sync()
        once = f"{random.getrandbits(64):016x}"
        held = [*filter(None, map(phone.pad, phone.group_pads()))]
        if not held or random.random() < 0.15:
            seats = [{"name": "Ana"}, {"name": "Luis"}]
            phone("openPad", {"once": once, "seats": seats, "group": self.circle.id, "house": {"target": 12}})
        elif (pad := random.choice(held))["winners"]:
            assert phone("rematchPad", pad["id"])["group"] == self.circle.id
        else:
            phone.score(pad["id"], random.randrange(2), random.randint(1, 3), once)
        self.note_pads(phone)

    def sync(self, phone):
        phone.online = True
        phone.faults = self.random.choices([None, "lost", "unanswered", "twice"], [7, 1, 1, 2], k=6)
        phone.sync()

    def go_offline(self, phone):
        phone.online = False

    def repeat_an_old_request(self, phone):
        if phone.requests:
            self.house.run(phone.deliver(self.random.choice(phone.requests)))

    def kill_during_a_sync(self, phone):
        phone.storage.writes_left = self.random.randrange(4)
        phone.sync()
        phone.launch()

    def kill_the_server(self, phone):
        """It dies between two of its writes."""
        store, left = self.house.store, iter(range(self.random.randrange(5, 25)))
        run = store._run

        async def run_until_killed(work):
            if next(left, None) is None:
                raise StoreError("database_unavailable")
            return await run(work)

        store._run = run_until_killed
        phone.sync()
        del store._run
        self.house.restart()

    def back_up(self, phone=None):
        data, backup = (sqlite3.connect(self.folder / name) for name in ("data/cinquillo.db", "backup.db"))
        with closing(data), closing(backup):
            data.backup(backup)

    def restore_the_server(self, phone):
        self.house.store.close()
        shutil.copyfile(self.folder / "backup.db", self.folder / "data/cinquillo.db")
        self.house.store = SqlStore(self.folder / "data")
        self.house.restart()

    def lose_the_storage(self, phone):
        """As Safari does. What was never saved would be lost with it, so everything is saved first."""
        self.settle()
        self.back_up()
        phone.storage.values.clear()
        phone.launch()

    def settle(self):
        for phone in (phones := [self.cousin, *self.phones]):
            phone.online, phone.faults = True, []
            phone.launch()
        for status in [phone.sync() for phone in 3 * phones][-len(phones) :]:
            assert (status["unsaved"], status["refused"], status["problem"]) == (False, 0, None)


ACTIONS = {
    Family.open: 4,
    Family.play: 14,
    Family.play_apart: 3,
    Family.take_back: 1,
    Family.give_up: 1.5,
    Family.delete_match: 1.5,
    Family.daily: 0.5,
    Family.puzzle: 1,
    Family.setting: 3,
    Family.pad: 5,
    Family.sync: 12,
    Family.go_offline: 6,
    Family.repeat_an_old_request: 2,
    Family.kill_during_a_sync: 2,
    Family.kill_the_server: 2,
    Family.back_up: 1,
    Family.restore_the_server: 1,
    Family.lose_the_storage: 0.4,
}


def begins(longer, shorter):
    return longer[0] == shorter[0] and longer[1].startswith(shorter[1])


def check_tables(family, phone):
    in_play = [*family.in_play(phone).values()]
    assert len(in_play) == len(phone.tables())
    for reached in family.reached:
        assert any(begins(kept, reached) for kept in [*in_play, *family.ended]), "a choice was lost"
    for n, one in enumerate(in_play):
        assert not any(begins(other, one) for other in in_play[:n] + in_play[n + 1 :]), "a match was doubled"
        assert not any(begins(ended, one) for ended in family.ended), "a match came back"


def check_pads(family, phone):
    pads = {e["key"][4:]: e["value"]["versions"] for e in phone.export()["entries"] if e["key"][:4] == "pad/"}
    assert len(pads) == len(phone("pads")["pads"])
    for id, seen in family.changes.items():
        deletions = [changes for changes, deleted in seen if deleted]
        kept = [set(each.get("changes", ())) for each in pads.get(id, ()) if not each.get("deleted")]
        assert all(any(changes <= other for other in kept + deletions) for changes, _ in seen), (
            "a round was lost"
        )
        assert not any(changes <= deletion for changes in kept for deletion in deletions), "a pad came back"


def check_group_pads(family):
    versions = family.circle.export()["pads"]
    assert {each["result"] for each in versions} == family.group_changes.keys()
    for id, seen in family.group_changes.items():
        kept = [set(each["changes"]) for each in versions if each["result"] == id]
        assert all(any(changes <= other for other in kept) for changes, _ in seen), "a round was lost"
    counting = {each["result"]: each for each in reversed(versions)}
    counted = [each for each in family.circle.results() if not each.void]
    assert sorted(each.id for each in counted) == sorted(id for id, it in counting.items() if it["ended_ms"])
    assert all(abs(each.played_ms / 1000 - family.house.clock.now()) < DAY for each in counted)
    for phone in (family.cousin, *family.phones):
        for pad in map(phone.pad, phone.group_pads()):
            there = family.house.run(family.house.service.pads.state("Ana", pad["id"]))
            assert (pad["totals"], pad["others"].keys()) == ([*there.totals], there.others.keys())


def run_family(folder, seed, steps=STEPS):
    (folder / "data").mkdir()
    with house_at(folder / "data") as house:
        family = Family(house, folder, random := Random(seed))
        in_group = Random(f"group {seed}")
        for action in random.choices([*ACTIONS], [*ACTIONS.values()], k=steps):
            action(family, phone := random.choice(family.phones))
            family.note(phone)
            family.note_endings(phone)
            if in_group.random() < 0.15:
                family.group_pad(phone, in_group)
        family.settle()
        newcomer = Phone(house, "Ana")
        newcomer.sync()
        on_server = comparable(house.export("Ana"))
        for phone in [*family.phones, newcomer]:
            assert comparable(phone.export()) == on_server
        assert {match["id"] for match in newcomer("history")["matches"]} == family.matches - family.deleted
        assert len({match["record"] for match in on_server["matches"]}) == len(on_server["matches"])
        assert {each["puzzle"] for each in on_server["progress"] if "puzzle" in each} == family.puzzles
        assert {each["day"] for each in on_server["progress"] if "day" in each} >= family.days
        check_tables(family, newcomer)
        check_pads(family, newcomer)
        check_group_pads(family)
        house.store.close()
    return family


@pytest.mark.parametrize("seed", range(2))
def test_three_phones_and_a_server_end_alike_with_nothing_lost_doubled_or_brought_back(tmp_path, seed):
    family = run_family(tmp_path, seed)
    assert family.matches and family.ended and family.changes and family.group_changes
