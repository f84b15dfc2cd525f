"""Exporting a group, and importing it here or elsewhere."""

import csv
import io
import json
from pathlib import Path

import pytest

from cinquillo.device.storage import MemoryStorage
from cinquillo.device.store import DeviceStore
from cinquillo.protocol.errors import Refusal
from cinquillo.service.groups import results as group_results
from cinquillo.service.ports.documents import ResultRow
from tests.service.circle import Circle, imported
from tests.service.house import House
from tests.test_formats import within

SAMPLE = Path(__file__).parents[1] / "data" / "group-1.json"


def holds_all_of(export, saved):
    """Whether a new export has all that an older one had. It has more fields, and its own order."""

    def in_order(book):
        return book | {
            part: sorted(book[part], key=lambda each: each["id"]) for part in ("pads", "tournaments")
        }

    saved = in_order(saved) | {"cinquillo_group": export["cinquillo_group"]}
    return within(saved, in_order(export)) == saved


def sample():
    return json.loads(SAMPLE.read_text("utf-8"))


def test_an_export_of_format_1_opens_whole_and_again_adds_nothing(anywhere):
    saved = sample()
    circle, reports = imported(anywhere, saved)
    assert all(saved[part] for part in reports)
    assert {part: (r.added, r.refused) for part, r in reports.items()} == {
        p: (len(saved[p]), []) for p in reports
    }
    assert holds_all_of(circle.export(), saved)
    again, reports = imported(anywhere, saved)
    assert (again.id, [report.added for report in reports.values()]) == (circle.id, [0, 0, 0])
    assert holds_all_of(circle.export(), saved)


def test_a_copy_has_the_same_standings_and_no_secret(anywhere):
    circle = Circle(anywhere, "Ana", "Luis", "Eva", name="Primos")
    key = circle.about("Ana", "personal_link", "Ana").personal_key
    circle.write(["Ana", "Luis"], ["Eva", "Ana", "Luis"])
    text = json.dumps(saved := circle.export())
    assert not any(secret in text for secret in (key, circle.state().invitation, "devices", "link"))
    copy, _ = imported(House(DeviceStore(MemoryStorage()), anywhere.run), saved, "Luis")
    assert copy.standings(member=circle.member("Ana")) == circle.standings()


def test_a_later_export_adds_what_is_new_and_namesakes_are_one_member(house):
    saved = sample()
    circle, _ = imported(house, saved)
    circle.send("Ana", "add_member", name="Nuevo")
    saved["group"]["members"].append({"id": "abcdef01", "name": "NUEVO", "avatar": "cat"})
    first = saved["results"][0]
    seats = [seat | {"member": "abcdef01" if seat["place"] == 1 else None} for seat in first["seats"]]
    saved["results"].append(first | {"id": "a" * 16, "seats": seats})
    first.update(void=True, corrected=True)
    _, reports = imported(house, saved)
    assert (reports["results"].added, circle.lines()["Nuevo"].wins) == (1, 1)
    assert circle.export()["results"][0]["void"]


def test_bad_results_are_listed_and_the_rest_are_taken(house):
    saved = sample()
    good = saved["results"][0]
    unknown = [good["seats"][0] | {"member": "0" * 8}, *good["seats"][1:]]
    saved["results"] = [None, good | {"game": "chess"}, good | {"id": "b" * 16, "seats": unknown}, good, good]
    report = imported(house, saved)[1]["results"]
    assert (report.added, report.known) == (1, 1)
    assert [(each.index, each.error.code) for each in report.refused] == [
        (0, "malformed"),
        (1, "malformed"),
        (2, "no_such_member"),
    ]


def test_an_import_needs_to_know_who_brings_it_and_has_a_quota(house, monkeypatch):
    with pytest.raises(Refusal, match="who_imports"):
        imported(house, sample(), "Nobody")
    monkeypatch.setattr(group_results, "QUOTA", 1)
    with pytest.raises(Refusal, match="results_full"):
        imported(house, sample())


def test_names_stay_text_in_a_spreadsheet(house):
    circle = Circle(house, "Ana", "=1+1", 'Peña, "la"')
    circle.write(["=1+1", 'Peña, "la"', "@guest", "Ana"])
    circle.send("Ana", "edit_member", member=circle.member("Ana"), name="-Ana")
    text = house.text_of(house.service.group_copies.export("Ana", circle.id, "csv"))
    rows = list(csv.DictReader(io.StringIO(text.encode().decode("utf-8-sig"))))
    assert [(row["name"], row["place"], row["member"]) for row in rows] == [
        ("'=1+1", "1", "1"),
        ('Peña, "la"', "2", "1"),
        ("'@guest", "3", "0"),
        ("'-Ana", "4", "1"),
    ]
    assert rows[0]["played"] == "2027-01-15T08:00:00+00:00"


def test_a_stored_group_of_format_1_opens_whole(anywhere):
    kept, store = json.loads(SAMPLE.with_name("stored-group-1.json").read_text("utf-8")), anywhere.store
    for each in kept["documents"]:
        anywhere.run(store.documents.save(each["kind"], each["id"], 1, json.dumps(each["value"]), (), ()))
    circle = Circle(anywhere, id=kept["documents"][0]["id"])
    anywhere.run(store.results.save([ResultRow(circle.id, r["id"], json.dumps(r)) for r in kept["results"]]))
    saved, state = circle.export(), circle.state("Luis's tablet")
    before = {"group": sample()["group"], "results": kept["results"]}
    assert within(before, saved) == before
    assert (state.me, [knock.name for knock in state.knocks]) == (circle.member("Luis"), ["Sol"])
    assert circle.door("new", key=kept["personal_key"]).name == "Luis"
    assert circle.lines(2025)["Pepe"].wins == 1


def test_a_stored_group_and_tournament_of_format_2_open_whole(house):
    kept = json.loads(SAMPLE.with_name("stored-group-2.json").read_text("utf-8"))
    ids = {each["kind"]: each["id"] for each in kept["documents"]}
    for each in kept["documents"]:
        text = json.dumps(each["value"])
        house.run(house.store.documents.save(each["kind"], each["id"], 1, text, each["keys"], ()))
    house.run(house.service.joining.finish_all())
    circle = Circle(house, "Ramón", id=ids["group"])
    state = circle.state("Ramón's tablet")
    assert (len(state.newcomers), [knock.agreed for knock in state.knocks]) == (1, [True])
    assert circle.door("phone", key=kept["personal_key"]).joins
    assert house.run(house.service.tournaments.state("laptop", ids["tournament"])).place_moved


def test_an_export_of_format_2_opens_whole(anywhere):
    saved = json.loads(SAMPLE.with_name("group-2.json").read_text("utf-8"))
    circle, _ = imported(anywhere, saved)
    assert holds_all_of(circle.export(), saved)
    check_the_book_of_the_samples(circle)


def test_a_stored_group_of_format_3_and_its_pads_of_format_2_open_whole(anywhere):
    kept, store = json.loads(SAMPLE.with_name("stored-group-3.json").read_text("utf-8")), anywhere.store
    for each in kept["documents"]:
        text = json.dumps(each["value"])
        anywhere.run(store.documents.save(each["kind"], each["id"], 1, text, each["keys"], ()))
    circle = Circle(anywhere, id=kept["documents"][0]["id"])
    anywhere.run(store.results.save([ResultRow(circle.id, r["id"], json.dumps(r)) for r in kept["results"]]))
    assert holds_all_of(circle.export(), json.loads(SAMPLE.with_name("group-2.json").read_text("utf-8")))
    check_the_book_of_the_samples(circle)


def check_the_book_of_the_samples(circle):
    """One of three pads was scored apart in two copies, one was corrected, and one was deleted."""
    assert sorted(len(result.corrections) for result in circle.results()) == [0, 0, 1]
    assert sum(line.wins for line in circle.lines().values()) == 3
    assert [member.name for member in circle.state().members] == ["Ana", "Abuela", "Ramón"]
    circle.send("Ana", "undo_merge", member=circle.state().merges[0].member)
    assert circle.member("Moncho")
