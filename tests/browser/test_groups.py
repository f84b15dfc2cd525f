"""A group, through its screens."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from drivers.pages import (
    accessibility_faults,
    finish_round_together,
    go,
    host_table,
    open_family,
    page_of,
    press,
)
from tests.servers import Device, eventually

pytestmark = pytest.mark.plain
SAMPLE = Path(__file__).parents[1] / "data" / "group-1.json"


def found(page, name="The <b>Garcías"):
    page.get_by_label("Name of the group").fill(name)
    page.get_by_label("Your name").fill("Ana")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=name)).to_be_visible()


def key(page, name):
    """By the keyboard, which the guard against double taps lets through at once."""
    page.get_by_role("button", name=name, exact=True).last.press("Enter")


def test_a_relative_comes_in_sits_with_one_tap_and_finds_it_all_on_a_new_phone(server, visit):
    ana = visit(f"{server.url}#/g", game="single", house={"players": 2})
    found(ana)
    key(ana, "Invite")
    link = ana.locator(".link-box input").input_value()
    ana.keyboard.press("Escape")
    luis = visit(f"{link}).", felt="wine")
    luis.get_by_label("Your name").fill("Luis")
    key(luis, "Come in")
    expect(ana.locator(".first-steps")).to_contain_text("Ana and Luis")  # there may be more to add
    key(ana, "Each on their own phone")
    press(luis, "Sit")
    luis.wait_for_selector(".lobby-tools")
    key(ana, "Deal")
    luis.wait_for_selector(".felt")
    for name in ("Menu", "Leave the table"):
        key(luis, name)
    expect(luis.locator("dialog")).to_contain_text("counts no win for someone who has left")
    key(luis, "Cancel")
    finish_round_together(ana, luis)
    luis.get_by_role("link", name="Standings").click()
    expect(luis.locator(".league tbody tr")).to_have_count(2)
    assert accessibility_faults(luis) == []
    go(ana, f"g/{luis.url.split('/')[-2]}/people")
    expect(ana.get_by_text("make them a keeper too")).to_be_visible()
    ana.get_by_role("button", name="Luis").press("Enter")
    key(ana, "Make a keeper")
    expect(ana.get_by_text("make them a keeper too")).to_have_count(0)
    key(luis, "Play")
    key(luis, "Get my link")
    expect(luis.locator("h1")).to_have_text("You and your devices")
    key(luis, "Get my link")
    phone = visit(luis.locator(".link-box input").input_value())
    key(phone, "Yes, and this device is mine")
    expect(phone.locator("html")).to_have_attribute("data-felt", "wine")
    expect(phone.get_by_role("link", name="Play with family")).to_have_attribute("href", re.compile("#/g/."))
    assert phone.url == server.url


def test_guests_are_kept_as_a_group_whose_tables_count_unless_one_says_otherwise(server, visit):
    ana = host_table(visit(server.url, game="single", house={"players": 2}), "Ana")
    bea = visit(ana.url, name="Bea")
    key(bea, "Sit down")
    bea.wait_for_selector(".lobby-tools")
    key(ana, "Deal")
    finish_round_together(ana, bea)
    key(ana, "Make a group")
    expect(bea.locator(".toast")).to_have_text("You are now in the group “Ana and company”.")
    bea.get_by_role("link", name="Standings").press("Enter")
    expect(bea.locator(".knock")).to_contain_text("Ana made this group")
    expect(bea.locator(".podium li")).not_to_have_count(0)
    assert accessibility_faults(bea) == []
    key(bea, "Stay")
    expect(bea.locator(".knock")).to_have_count(0)
    group = bea.url.split("/")[-2]
    for counts in (True, False):
        go(bea)
        open_family(bea)
        bea.get_by_role("switch", name="Count in the standings").set_checked(counts)
        with bea.expect_response("**/api/tables") as opened:
            key(bea, "Everyone on this device")
        assert opened.value.json()["group"] == (group if counts else None)
        bea.wait_for_selector(".lobby")


def test_a_member_is_told_of_a_device_let_in_as_them_and_shuts_it_out_or_joins_it(server, visit):
    ana = visit(f"{server.url}#/g")
    found(ana)
    key(ana, "Invite")
    link, _, _day_pass = ana.locator(".link-box input").input_value().rpartition("/")
    ana.keyboard.press("Escape")

    def knock(**settings):
        page = visit(link, **settings)
        page.get_by_label("Your name").fill("Cris")
        key(page, "Ask to come in")
        return page

    cris = knock(felt="wine")
    key(ana, "Let in")
    expect(cris.locator(".tabs")).to_be_visible()
    go(cris, "")
    laptop = knock()
    expect(ana.locator(".knock")).to_contain_text("place in this group, and nothing else")
    key(ana, "Let in")
    expect(laptop.locator(".tabs")).to_be_visible()
    cris.reload()
    cris.get_by_role("button", name="Another device has come in as you").click()
    expect(cris.locator(".knock")).to_contain_text("Ana let another device in as you")
    assert accessibility_faults(cris) == []
    key(cris, "Shut it out")
    expect(laptop.locator("main.notice")).to_be_visible()
    tablet = knock()
    expect(cris.locator(".knock")).to_contain_text("it will share your matches")
    cris.get_by_label("The code that it shows").fill(tablet.locator(".door-code").inner_text())
    key(cris, "It is me")
    expect(tablet.locator("html")).to_have_attribute("data-felt", "wine")
    replacement = knock()
    key(ana, "Let in, and shut out their old phone")
    expect(replacement.locator(".tabs")).to_be_visible()
    expect(cris.locator("main.notice")).to_be_visible()


def test_what_is_damaged_in_a_groups_file_is_told_in_plain_words(server, visit, tmp_path):
    page, saved = visit(f"{server.url}#/g"), json.loads(SAMPLE.read_text("utf-8"))

    def choose(**changes):
        (file := tmp_path / f"{min(changes)}.json").write_text(json.dumps(saved | changes))
        page.locator("input[type=file]").set_input_files(file)

    choose(group=saved["group"] | {"name": 7})
    expect(page.get_by_role("alert")).to_have_text("Import stopped. Part of it is missing or damaged.")
    choose(results=[{"seats": 7}, *saved["results"]], pads=[], tournaments=[{}] * 21)
    key(page, "Ana")
    items = ["Result 1", *(f"Tournament {number}" for number in range(1, 20))]
    lines = [f"{item} of the file: Part of it is missing or damaged." for item in items]
    expect(page.locator("li")).to_have_text([*lines, "More left out: 2."])


def test_a_group_is_imported_corrected_exported_and_deleted(device, tmp_path):
    page = device(place="g")
    page.locator("input[type=file]").set_input_files(SAMPLE)
    key(page, "Ana")
    page.get_by_role("link", name="Go to the group").press("Enter")
    key(page, "Matches")
    page.get_by_role("button", name="Correct").last.press("Enter")
    page.get_by_label("Seat 3").select_option("Luis")
    page.get_by_label("Points").last.fill("-4")
    key(page, "Save")
    expect(page.locator(".results > li").last).to_contain_text("Luis−4")
    key(page, "Group settings")
    with page.expect_download() as saved:
        key(page, "Export the whole group")
    exported = json.loads(saved.value.path().read_text("utf-8"))
    assert exported["group"]["zone"] == page.evaluate("Intl.DateTimeFormat().resolvedOptions().timeZone")
    min(exported["results"], key=lambda result: result["played_ms"])["corrections"][0]["undone"] = True
    (elsewhere := tmp_path / "undone.json").write_text(json.dumps(exported))
    place = page.url.partition("#/")[2]
    for file, updated in ((SAMPLE, 0), (elsewhere, 1)):
        page.keyboard.press("Escape")
        go(page, "g")
        page.locator("input[type=file]").set_input_files(file)
        expect(page.get_by_text(f"0 new, {updated} brought up to date")).to_contain_text("0 refused")
        page.get_by_role("link", name="Go to the group").press("Enter")
    key(page, "Matches")
    expect(page.locator(".results > li").last).to_contain_text("Correction undone")
    page.get_by_role("link", name="See the tournament").first.press("Enter")
    expect(page.get_by_role("heading", name="Copa de Reyes")).to_be_visible()
    page.go_back()
    key(page, "Group settings")
    key(page, "Delete the group")
    key(page, "Delete the group")
    page.wait_for_selector(".home")
    go(page, place)
    expect(page.get_by_text("That group isn’t here")).to_be_visible()


def test_a_group_takes_its_founders_time_zone_or_that_of_the_first_keeper_to_open_it(server, visit):
    ana = Device(server.url)
    older = ana.http.post("groups", json={"name": "Los Gil", "founder": {"name": "Ana"}}).json()["id"]
    cookies = page_of(visit, server, ana, "g").context.storage_state()
    page = visit(f"{server.url}#/g", context={"timezone_id": "Atlantic/Canary", "storage_state": cookies})
    with page.expect_response("**/api/groups") as founded:
        found(page)
    assert founded.value.json()["zone"] == "Atlantic/Canary"
    assert ana.http.get(f"groups/{older}").json()["zone"] is None
    go(page, f"g/{older}")
    eventually(lambda: ana.http.get(f"groups/{older}").json()["zone"] == "Atlantic/Canary")
