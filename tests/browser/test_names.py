"""Names and lists of names, as people paste and type them."""

import pytest
from playwright.sync_api import expect

from drivers.pages import accessibility_faults, go, page_of
from tests.servers import Device

pytestmark = pytest.mark.plain

THREE = ["Luis Gil", "Eva Sanz", "Pau Roca"]
LONG = "María de los Desamparados Gil"
LISTS = {
    "Luis Gil\r\n\r\nEva Sanz\r\nPau Roca\r\n": THREE,
    "Luis Gil, Eva Sanz y Pau Roca.": THREE,
    "Luis Gil, Eva Sanz, and Pau Roca": THREE,
    "Luis Gil;Eva Sanz;Pau Roca;": THREE,
    "Luis Gil\tEva Sanz\t\tPau Roca\n": THREE,
    "Luis Gil,\nEva Sanz,\nPau Roca": THREE,
    "Luis Gil, Eva Sanz\nPau Roca": THREE,
    "Torneo del 25:\n1. Luis Gil\n2) Eva Sanz\n3.- Pau Roca\n4.": THREE,
    "1. Luis Gil 2. Eva Sanz 3. Pau Roca": THREE,
    "Vienen: Luis Gil, Eva Sanz i Pau Roca": THREE,
    "- Luis Gil\n• Eva\u00a0Sanz\n* \u2060Pau Roca\n- LUIS GIL": THREE,
    "Nº\tNombre\tApellido\n1\tLuis\tGil\tl@example.org\n2\tEva\tSanz\n3\tPau\tRoca": THREE,
    "Curso 26/27\nNombre\tApellidos\tClase\nLuis\tGil\t3º B\nEva\tSanz\t3º A\nPau\tRoca\t": THREE,
    "Clase\tNombre\t1er apellido\nB\tLuis\tGil\nA\tEva\tSanz\nA\tPau\tRoca": THREE,
    '"Nombre"\t"Apellidos"\n"Luis"\t"Gil"\n"Eva"\t"Sanz"\n"Pau"\t"Roca"': THREE,
    "Nº;Nombre;Apellidos;Clase\r\n1;Luis;Gil;3º B\r\n2;Eva;Sanz;\r\n3;Pau;Roca;3º A\r\n": THREE,
    'Name,Class,Email\nLuis Gil,"3, B",l@example.org\n"Eva Sanz",A,\nPau Roca,A,': THREE,
    "Apellidos, Nombre\nGil, Luis\nSanz, Eva": ["Gil, Luis", "Sanz, Eva"],
    "Luis\tGil\nEva\tSanz\nPau\tRoca": THREE,
    'Name\n"Luis Gil"\n"Eva Sanz"\n"Pau Roca"': THREE,
    "Gil, Luis\nSanz Roca, Eva": ["Gil, Luis", "Sanz Roca, Eva"],
    "Ramón y Cajal\nAna E. Gil\nEva G.": ["Ramón y Cajal", "Ana E. Gil", "Eva G."],
    "Player 1\nPlayer 2": ["Player 1", "Player 2"],
    "Ana y Luis": ["Ana", "Luis"],
    "-Ana 2.": ["-Ana 2."],
}
READ = """async (texts) => {
  const { asOneLine, namesIn } = await pageModule("screens/shared/name_lists.js");
  return texts.map((text) => namesIn(asOneLine(text)).names);
}"""


def key(page, name):
    page.get_by_role("button", name=name, exact=True).last.press("Enter")


def paste(field, text):
    field.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    field.focus()
    field.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    field.press("Control+V")


def lines(page):
    return page.locator(".pad-seats input").evaluate_all("all => all.map((input) => input.value)")


def test_lists_are_read_as_people_write_them(server, visit):
    assert dict(zip(LISTS, visit(server.url).evaluate(READ, list(LISTS)), strict=True)) == LISTS


def test_a_list_fills_a_group_a_tournament_and_a_pad_and_no_name_is_cut(device, backend):
    page = device(place="g")
    page.get_by_label("Name of the group").fill("Los Gil")
    page.get_by_label("Your name").fill(LONG)
    expect(page.locator(".field-error")).to_contain_text("24 characters at most")
    expect(page.get_by_label("Your name")).to_have_value(LONG)
    page.get_by_label("Your name").fill("Ana")
    page.keyboard.press("Enter")
    key(page, "Add someone")
    group = page.url.partition("#/g/")[2]
    field = page.get_by_label("Name", exact=True)
    paste(field, f"1. Luis Gil\n2. ana\n3. {LONG}\n4. Eva Sanz\n5. Luis Gil")
    expect(page.locator(".name-list li")).to_have_text(["Luis Gil", "ana", LONG, "Eva Sanz"])
    expect(page.locator("dialog")).to_contain_text("Repeated, and taken once: Luis Gil.")
    assert accessibility_faults(page) == []
    key(page, "Add these 4")
    expect(page.locator(".toast")).to_contain_text(f"Already here: ana. Not added: {LONG}. A name can")
    expect(field).to_have_value(LONG)
    field.fill("Ramón y Cajal")
    page.locator("dialog").get_by_role("switch").check()
    key(page, "Add")
    expect(page.locator("dialog")).to_have_count(0)

    go(page, f"pad/new/{group}")
    expect(page.locator(".pad-known button")).to_have_text(["Ana", "Luis Gil", "Eva Sanz", "Ramón y Cajal"])
    paste(page.get_by_role("textbox", name="Player 1"), "luis gil\nEva Sanz\nPau Roca")
    expect(page.locator(".pad-guest")).to_have_count(1)
    page.get_by_role("textbox", name="Player 4").fill("A, B, C, D, E y F")
    key(page, "Make these 6 players")
    expect(page.locator(".toast")).to_have_text("A pad has room for 8. Left out: F.")
    assert lines(page) == [*THREE, *"ABCDE"]

    go(page, f"tournament/new/{group}")
    if backend == "server":
        page.locator(".media input").last.check()
    page.locator(".setting-up .primary").press("Enter")
    key(page, "Add players")
    field.focus()
    page.keyboard.insert_text("\n".join(THREE))  # as a phone's keyboard pastes
    key(page, "Add these 3")
    expect(page.locator(".entrants .name-chip")).to_have_text(THREE)
    go(page, f"g/{group}")
    for name in ("Group settings", "Delete the group", "Delete the group"):
        key(page, name)
    page.wait_for_selector(".home")


def test_a_list_is_seated_on_a_shared_device_as_far_as_there_is_room(server, visit):
    host = Device(server.url)
    host.open(shared=True, name="Ana", game="parejas")
    page = page_of(visit, server, host, f"t/{host.table}")
    key(page, "Add a player on this device")
    paste(page.get_by_label("Name", exact=True), "\n".join("BCDEFG"))
    key(page, "Add these 6")
    expect(page.locator(".toast")).to_contain_text("Not added: G. The table is full")
    assert [seat["name"] for seat in host.state()["seats"]] == ["Ana", *"BCDEF"]


def test_a_members_seat_on_a_pad_is_theirs_until_someone_else_is_chosen(server, visit):
    ana = Device(server.url)
    group = ana.http.post("groups", json={"name": "Los Gil", "founder": {"name": "Ana"}}).json()["id"]
    ana.http.post(f"groups/{group}/commands", json={"type": "add_member", "name": "Eva"})
    asked = {"group": group, "seats": [{"name": "Ana"}, {"name": "Teo"}], "once": "once-only"}
    pad = ana.http.post("pads", json=asked).json()["id"]
    page = page_of(visit, server, ana, f"pad/{pad}")
    key(page, "Menu")
    key(page, "Names and pictures")
    for number in (1, 2):
        page.get_by_role("textbox", name=f"Player {number}").press("End")
        page.keyboard.type("s")
    assert lines(page) == ["Ana", "Teos"]
    key(page, "Someone else instead of Ana")
    key(page, "Eva")
    key(page, "Save")
    expect(page.locator(".pad-who .name")).to_have_text(["Eva", "Teos"])
    assert [bool(seat["member"]) for seat in ana.http.get(f"pads/{pad}").json()["seats"]] == [True, False]
