"""What users stored with a release must open in every later one. The samples in data/ are never rewritten."""

import json
import shutil
from pathlib import Path

import pytest

from cinquillo.service.person.exports import FORMAT
from cinquillo.store.backup import restore
from cinquillo.store.restoring import restore_once
from cinquillo.store.schema import REVISION
from tests.authenticator import Authenticator
from tests.first_release import fingerprints
from tests.servers import Device, finish_round, run, threaded_server
from tests.service.circle import Circle
from tests.service.house import house_at
from tests.service.phones import Phone, comparable
from tests.service.test_arriving import ORIGIN, browsers
from tests.service.test_sync import import_all

DATA = Path(__file__).with_name("data")


def read(name):
    return json.loads((DATA / name).read_text("utf-8"))


def within(kept, now):
    """`now` without the fields that later versions add."""
    if isinstance(kept, dict):
        return {key: within(value, now[key]) for key, value in kept.items()}
    if isinstance(kept, list):
        return [within(*pair) for pair in zip(kept, now, strict=True)]
    return now


def returning(url, seat):
    device = Device(url, seat["table"])
    device.http.cookies.clear()
    device.http.cookies.set("cinquillo_device", seat["cookie"])
    return device


@pytest.mark.parametrize("version", range(1, REVISION + 1))
def test_a_database_of_each_version_opens_whole(version, location):
    sample, kept = DATA / f"database-{version}.db", read(f"database-{version}.json")
    if isinstance(location, Path):
        location.mkdir()
        shutil.copyfile(sample, location / "cinquillo.db")
    else:
        restore(sample, location)
    with threaded_server(location) as server:
        alone, host, guest, *_ = devices = [returning(server.url, seat) for seat in kept["seats"]]
        for device, seat in zip(devices, kept["seats"], strict=True):
            assert within(seat["state"], device.state()) == seat["state"]
        home = alone.http.get("me").json()
        # The samples' player never chose `auto_pass`, so they get its default, which has changed since 1.1.
        settings = kept["settings"] | {"auto_pass": True}
        assert within(settings, home["settings"]) == settings
        assert [table["id"] for table in home["tables"]] == [alone.table]
        history = read("history-1.json")["matches"]
        assert within(history, alone.http.get("history/export").json()["matches"]) == history
        assert host.http.post("codes", json={"code": host.state()["code"]}).json() == {"id": host.table}
        visitor = Device(server.url, guest.table)
        assert visitor.send("use_link", key=kept["link"])["you"]["hand"] == guest.state()["you"]["hand"]
        challenge = visitor.open(kind="challenge", challenge=kept["challenge"], pace="slow")
        assert challenge["you"]["hand"] == kept["challenge_hand"]
        assert finish_round(host, guest)["match"]["result"]
        group = alone.http.post("groups", json={"name": "Home", "founder": {"name": "Ana"}}).json()
        asked, group = {"type": "personal_link", "member": group["me"]}, group["id"]
        key = alone.http.post(f"groups/{group}/commands", json=asked).json()["personal_key"]
        (phone := Device(server.url)).http.post(f"groups/{group}/door", json={"type": "enter", "key": key})
        assert phone.http.get("history/export").json() == alone.http.get("history/export").json()


def test_a_stored_table_is_found_by_its_group_and_by_its_kind(location):
    kept = read("database-4.json")
    restore(DATA / "database-4.db", location)
    with threaded_server(location) as server:
        *_, host, leaver, child = [returning(server.url, seat) for seat in kept["seats"]]
        assert [table["id"] for table in host.http.get(f"groups/{kept['group']}").json()["tables"]] == [
            host.table
        ]
        assert [(table["id"], table["kept"]) for table in leaver.http.get("me").json()["tables"]] == [
            (host.table, True)
        ]
        begun = child.table
        assert child.open(kind="child")["id"] == begun


def test_a_stored_pad_is_listed(location):
    kept = read("database-5.json")
    restore(DATA / "database-5.db", location)
    with threaded_server(location) as server:
        host = returning(server.url, kept["seats"][-3])
        assert [pad["id"] for pad in host.http.get(f"groups/{kept['group']}").json()["pads"]] == [kept["pad"]]


def test_a_stored_room_keeps_its_ratings_and_its_match_in_play(location):
    kept = read("database-7.json")["room"]
    restore(DATA / "database-7.db", location)
    with threaded_server(location, features=("room",)) as server:
        player = returning(server.url, kept)
        assert within(kept["before"], player.http.get("room").json()) == kept["before"]
        player.send("leave")
        assert within(kept["after"], player.http.get("room").json()) == kept["after"]


def test_a_stored_link_code_passkey_and_deletion_still_work(location):
    kept = read("person-1.json")
    with house_at(location) as house:
        for each in kept["documents"]:
            house.run(house.store.documents.save(each["kind"], each["id"], 1, each["text"], each["keys"], ()))
        ana, luis, new = (each.play() for each in browsers(house, "Ana", "Luis", "new"))
        house.run(house.service.tidy_people())
        assert (ana.you().who.matches, luis.you().who.matches) == (1, 0)
        passkey = Authenticator(ORIGIN, b"sample", secret=kept["passkey_secret"])
        for key in (kept["link"], kept["code"], new.present(passkey.get(kept["options"]))):
            assert new.arrive(key, "look").who == ana.you().who
        assert house.run(house.service.computer.players()) == {"Ana"}


def test_a_daily_backup_restores_by_its_date_with_all_that_was_synchronised(tmp_path):
    kept = read("database-7-synced.json")
    (tmp_path / "backups").mkdir()
    shutil.copyfile(DATA / "database-7-synced.db", tmp_path / "backups/0012-2027-01-15-daily.db")
    restore_once(tmp_path, "2027-01-15")
    with house_at(tmp_path) as house:
        assert within(kept["export"], house.export("Ana")) == kept["export"]
        house.table, hands = kept["leisure"]["table"], kept["leisure"]["hands"]
        assert {name: [*house.state(name).you.hand] for name in hands} == hands
        assert [name for name in hands if house.state(name).you.legal_moves] == kept["leisure"]["turn"]
        assert house.state("Luis").leisure
        # A phone that still has the deleted match is told that it has gone.
        phone = Phone(house, "Ana")
        assert phone("importMatch", kept["deleted"])["added"]
        phone.sync()
        assert comparable(phone.export()) == comparable(house.export("Ana"))
        assert len(phone.export()["matches"]) == len(kept["export"]["matches"])


def test_a_synchronised_apps_storage_opens_whole_and_sends_the_pad_that_it_scored_offline(location):
    kept, stored = read("database-7-synced.json"), read("app-storage-1-synced.json")
    restore(DATA / "database-7-synced.db", location)
    with house_at(location) as house:
        phone, pad = Phone(house, "Ana"), stored["pad"]
        phone.storage.values = {tuple(key): value for key, value in stored["values"]}
        export = comparable(kept["export"])
        assert within(export, comparable(phone.export())) == export
        assert within(pad, phone.pad(pad["id"])) == pad
        assert phone.sync()["refused"] == 0
        assert within(export, comparable(house.export("Ana"))) == export
        (sent,) = Circle(house, id=kept["group"]).state().pads
        assert (sent.id, [*sent.totals]) == (pad["id"], pad["totals"])


def test_an_export_with_every_kind_of_entry_imports_whole(tmp_path):
    export = read("database-7-synced.json")["export"]
    with house_at(tmp_path) as house:
        phone = Phone(house, "Ana")
        assert not any(report["refused"] for report in import_all(phone, export))
        assert within(comparable(export), comparable(phone.export())) == export


def test_a_link_to_a_challenge_against_the_cast_opens_with_the_same_rivals(tmp_path):
    link = read("challenge-link-1-rivals.json")
    with house_at(tmp_path) as house:
        phone = Phone(house, "Ana")
        assert phone("receiveChallenge", {"challenge": link["id"]})["duel"]["id"] == link["cards"]
        state = phone("openTable", {"kind": "challenge", "challenge": link["id"], "pace": "slow"})
        assert state["you"]["hand"] == link["hand"]
        assert [seat["character"] for seat in state["seats"]] == link["characters"]


def test_a_sign_out_that_a_restore_noted_is_repeated(location):
    with house_at(location) as house:
        for each in read("departure-1.json"):
            house.run(house.store.documents.save(each["kind"], each["id"], 1, each["text"], each["keys"], ()))
        house.run(house.service.tidy_people())
        assert house.run(house.service.people.tenure("Ana")).forgotten == 2


def test_the_terminals_saved_match_resumes(tmp_path):
    shutil.copyfile(DATA / "database-1.db", tmp_path / "cinquillo.db")
    said = run("terminal", "--data-dir", tmp_path).stdout
    assert "Los Seises" in said
    assert "Continuing your saved match" in said


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_an_exported_history_of_each_version_imports(version, server):
    me, (match,) = Device(server.url), read(f"history-{version}.json")["matches"]
    assert me.http.post("history", json=match).json() == {"added": True}
    assert within([match], me.http.get("history/export").json()["matches"]) == [match]


def test_a_win_at_each_stop_of_the_journey_imports(server):
    me, kept = Device(server.url), read("journey-1.json")
    assert me.http.post("history/entries", json=kept).json()["added"] == 20
    assert all(stop["won_ms"] for stop in me.http.get("journey").json()["stops"])
    assert me.http.get("history/export").json()["entries"] == kept["entries"]
    assert me.http.get("history/achievements").json()["pending"] == 0


def test_rules_that_the_first_release_had_give_the_same_values_deals_observations_and_records():
    released = read("release-1.json")
    assert [fingerprints(number) for number in range(120)] == released
