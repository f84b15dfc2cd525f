"""A group's results, as spreadsheets read them."""

import csv
import io
from datetime import datetime, timedelta
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from cinquillo.arena.exports import csv_text
from cinquillo.service.groups import copies
from tests.service.circle import Circle

NAMES = ["x;=1+1;", 'x;"@A1', "=1+1", "Peña & <Gil>", "007", "a; -1", "Ana-Luz"]


def exported(house, format):
    circle = Circle(house)
    circle.send("Ana", "set_group", zone="Europe/Madrid")
    circle.write(NAMES[:3], NAMES[3:])
    return house.bytes_of(house.service.group_copies.export("Ana", circle.id, format))


def formulas(text, separator):
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    return [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


def test_the_workbook_has_names_as_text_and_dates_in_the_groups_zone(house, monkeypatch):
    monkeypatch.setattr(copies, "AT_ONCE", 1)
    with ZipFile(io.BytesIO(exported(house, "xlsx"))) as archive:
        parts = {name: ElementTree.fromstring(archive.read(name)) for name in archive.namelist()}
    rows = parts["xl/worksheets/sheet1.xml"].findall(".//{*}row")
    assert [(row[5].get("r"), row[5].get("t"), "".join(row[5].itertext())) for row in rows] == [
        (f"F{number}", "inlineStr", name) for number, name in enumerate(["name", *NAMES], 1)
    ]
    played = datetime(1899, 12, 30) + timedelta(days=float(rows[1][0].findtext("{*}v")))
    assert played == datetime(2027, 1, 15, 9)


@pytest.mark.parametrize("separator", ",;")
def test_no_csv_has_a_formula_whichever_sign_it_is_split_at(house, separator):
    text = exported(house, "csv").decode("utf-8-sig")
    assert '"2027-01-15T09:00:00+01:00"' in text and '"Ana-Luz"' in text
    assert formulas(text, separator) == []
    assert formulas(csv_text(["name"], [{"name": name} for name in NAMES], {"seed": 1}), separator) == []


def test_a_leaver_in_first_place_is_marked_so_that_the_wins_can_be_recounted(house):
    circle = Circle(house, "Ana", "Luis")
    (result,) = circle.write(["Luis", "Ana"])
    seats = [vars(seat) | {"left": seat.name == "Luis"} for seat in result.seats]
    circle.send("Ana", "correct_result", result=result.id, seats=seats)
    text = house.text_of(house.service.group_copies.export("Ana", circle.id, "csv"))
    rows = csv.DictReader(io.StringIO(text))
    assert [(row["name"], row["place"], row["left"]) for row in rows] == [
        ("Luis", "1", "1"),
        ("Ana", "2", "0"),
    ]
