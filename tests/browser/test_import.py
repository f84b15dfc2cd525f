"""Importing a history."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from drivers.pages import accessibility_faults, open_settings
from tests.servers import Device, eventually, finish_round

pytestmark = pytest.mark.plain


@pytest.fixture
def matches(server):
    """250 different ones, which is more than two requests hold."""
    me = Device(server.url)
    me.open(game="single", house={"players": 2})
    finish_round(me)
    (match,) = eventually(lambda: me.http.get("history/export").json()["matches"])
    return [match | {"played_ms": n, "origin": None} for n in range(250)]


def choose_file(page, matches, encoding="utf-16", **more):
    page.route("**/accuracy", lambda route: route.fulfill(json={"choices": 1, "mistakes": 0}))
    contents = json.dumps({"cinquillo_history": 1, "matches": matches, **more}, ensure_ascii=False).encode(
        encoding
    )
    open_settings(page)
    page.get_by_label("Import").set_input_files(
        {"name": "history.json", "mimeType": "application/json", "buffer": contents}
    )


def test_every_good_match_is_taken_and_the_rest_are_listed(device, matches):
    matches[1] = matches[0]
    matches[2] = "nonsense"
    matches[120]["record"] = matches[120]["record"][:-20]
    matches[130]["record"] = "x" * 1_500_000
    page = device()
    slow_down = {"error": {"code": "too_fast", "params": {}, "message": ""}}
    page.route("**/import", lambda route: route.fulfill(status=429, json=slow_down), times=1)
    choose_file(page, matches)
    page.get_by_text("Import finished").wait_for()
    expect(page.locator(".counts dd")).to_have_text(["246", "1", "3"])
    expect(page.locator(".refusals li")).to_contain_text(["Match 3 ", "Match 121 ", "Match 131 "])
    expect(page.locator(".sheet")).to_contain_text("of 246")
    assert accessibility_faults(page) == []
    page.get_by_role("textbox", name="Page 1 of 13").fill("13")
    page.keyboard.press("Enter")
    expect(page.locator(".roster li")).to_have_count(6)
    expect(page.locator(".roster li").last).to_contain_text("1970")
    assert page.url.endswith("#/history/13")
    page.locator(".roster .who").first.click()
    page.locator(".review .page-head a").click()
    expect(page.locator(".roster li")).to_have_count(6)


def test_an_import_outlasts_a_lost_connection_and_one_that_is_refused_says_what_was_kept(
    server, visit, matches
):
    page = visit(server.url)
    held = []
    page.route("**/import", lambda route: held.append(route))
    choose_file(page, matches)
    eventually(lambda: page.locator("progress").count() and held)
    held[0].continue_()
    expect(page.locator(".import")).to_contain_text("100 of 250")
    page.get_by_role("link", name="Learn").click()
    page.wait_for_selector(".hub")
    held[1].abort()
    page.go_back()
    expect(page.locator(".banner")).to_have_text("No connection. Trying again…")
    eventually(lambda: page.locator("progress").count() and len(held) == 3)
    held[2].fulfill(status=503, json={"error": {"code": "disk_full", "params": {}, "message": ""}})
    expect(page.locator(".import")).to_contain_text("try again. It got through 100 of 250")
    page.unroute("**/import")
    choose_file(page, matches)
    page.get_by_text("Import finished").wait_for()
    expect(page.locator(".counts dd")).to_have_text(["150", "100", "0"])


@pytest.mark.one_backend
def test_an_imported_study_shows_as_a_skill_with_a_theme_to_work_on(device, matches):
    losses = [["blocking", 60, 100]] * 20 + [["opening", 0, 100]] * 20
    page = device()
    choose_file(
        page, [match | {"study": {"choices": 40, "mistakes": 3, "losses": losses}} for match in matches[:8]]
    )
    expect(page.locator(".skill-now")).to_have_text("About as good as Hard")
    expect(page.locator(".level-cards .reached")).to_have_text(["Hard"])
    page.click(".skill-link")
    expect(page.locator(".work-on h2")).to_contain_text("Blocking")
    expect(page.locator(".trend li")).to_have_count(8)
    expect(page.locator(".themes b")).to_have_text(["A strong point", "A weak point"])
    assert "±" not in page.text_content("main")
    assert accessibility_faults(page) == []


def test_saved_mistakes_are_not_reported_as_puzzles_played(server, visit):
    sample = json.loads((Path(__file__).parents[1] / "data/history-1-progress.json").read_text("utf-8"))
    _, puzzle, mistake = sample["progress"]
    page = visit(server.url)
    choose_file(page, [], progress=[mistake, puzzle, mistake | {"mistake": "0" * len(mistake["mistake"])}])
    expect(page.locator(".import .small-print")).to_contain_text(
        "has one puzzle or deal of the day. The file also has 2 of your mistakes"
    )
    expect(page.locator(".refusals li")).to_contain_text("Saved mistake 2 of the file")
