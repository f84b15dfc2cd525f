import json
import re
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from drivers.pages import LANDSCAPE, PHONE, accessibility_faults, go, new_page, open_family, page_of
from tests.servers import Device

pytestmark = pytest.mark.plain

OPEN = """async ([game, names, house]) => {
  const { backend } = await pageModule("backend/index.js");
  const seats = names.map((name) => ({ name }));
  return (await backend.openPad({ game, house, seats, once: `test-${Date.now()}` })).id;
}"""
SPILLS = "page => page.scrollWidth > innerWidth || page.scrollHeight > innerHeight"


def keys(page, *names):
    """By the keyboard, since taps as quick as a test's would be dropped as double ones."""
    for name in names:
        within = page.locator("dialog").last if page.locator("dialog").count() else page
        within.get_by_role("button", name=str(name), exact=True).last.press("Enter")


def open_pad(page, game="classic", names=("Ana", "Luis", "Eva"), **house):
    page.wait_for_selector("main")
    go(page, "pad/" + page.evaluate(OPEN, [game, names, house]))
    page.wait_for_selector(".pad")
    return page


def expect_totals(page, *totals):
    expect(page.locator(".pad-total")).to_have_text([f"Total {total}" for total in totals])
    expect(page.locator("dialog")).to_have_count(0)


@pytest.mark.one_backend
def test_a_match_is_scored_corrected_won_and_played_again(device):
    page = device()
    open_family(page)
    page.get_by_role("link", name="Score pad").press("Enter")
    for number, name in enumerate(("Ana", "<b>Luis", "Eva"), 1):
        page.get_by_role("textbox", name=f"Player {number}").fill(name)
    keys(page, "Move Eva up")
    assert accessibility_faults(page) == []
    page.get_by_role("button", name="Start scoring").dblclick()
    page.locator(".pad-plate", has_text="Eva").press("Enter")
    keys(page, 3, 4)
    assert accessibility_faults(page) == []
    page.get_by_role("button", name="Save round 1").dblclick()
    expect_totals(page, 0, 12, 0)
    keys(page, "Score round 2", "Eva", 9, 9, "Save round 2")
    expect(page.locator(".verdict")).to_have_text("Eva wins the match")
    assert accessibility_faults(page) == []
    keys(page, "Correct round 1", "Eva: went out", "<b>Luis", 1, "Save round 1")
    expect_totals(page, 0, 23, 9)
    keys(page, "Score round 3", "Eva", 1, 1, "Save round 3")
    expect_totals(page, 0, 30, 9)
    keys(page, "Rematch")
    expect_totals(page, 0, 0, 0)
    keys(page, "Menu", "Delete this pad", "Delete this pad")
    expect(page.locator(".pad-list li")).to_have_count(1)
    expect(page.locator(".pad-known button")).to_have_text(["Ana", "Eva", "<b>Luis"])


def test_other_games_ask_for_what_they_need_and_eight_players_fit(server, visit):
    page = visit(f"{server.url}#/pad")
    for number, name in enumerate(("Ana", "Luis", "Eva"), 1):
        page.get_by_role("textbox", name=f"Player {number}").fill(name)
    page.locator(".pad-game").press("Enter")
    keys(page, "More games")
    page.get_by_role("radio", name="Partners").check()
    expect(page.locator(".pad-game")).to_contain_text("Partners")
    keys(page, "Done", "Start scoring")
    expect(page.locator(".toast")).to_have_text("Partners is for 4 or 6 players.")
    page.reload()
    page.get_by_role("textbox", name="Player 4").fill("Teo")
    keys(page, "Start scoring", "Score round 1", "Team B Luis", 2, 3, "Save round 1")
    expect_totals(page, 0, 10, 0, 10)

    keys(open_pad(page, "pujas", target=20), "Score round 1", "Ana", 2, "king", "king ×1", "Next", 0)
    keys(page, "ace", "Next", "Higher numbers", 17, "Save round 1")
    expect_totals(page, 2, 24, 18)
    expect(page.locator("li.is-out")).to_contain_text("Luis")
    keys(open_pad(page, "cabron"), "Score round 1", 0, 0, 5, "Save round 1")
    expect_totals(page, 2, 2, 0)
    keys(
        open_pad(page, "doble", [*"ABCDEFGH"], scoring="places"), "Score round 1", *"HGFEDCB", "Save round 1"
    )
    expect_totals(page, *range(8))
    for width, height in (PHONE, LANDSCAPE):
        page.set_viewport_size({"width": width, "height": height})
        assert not page.locator("html").evaluate(SPILLS)


def test_a_round_outlasts_back_a_cut_network_and_a_reload_and_counts_once(server, visit):
    page = open_pad(visit(server.url))
    keys(page, "Score round 1", "Ana", 2)
    page.go_back()
    expect_totals(page, 0, 0, 0)
    page.route("**/changes", lambda route: route.abort())
    keys(page, "Score round 1", 3, "Save round 1")
    expect(page.locator(".banner")).to_contain_text("Trying again")
    page.unroute_all()
    page.route("**/changes", lambda route: [route.fetch(), route.abort()])  # now only the answer is lost
    page.reload()
    expect_totals(page, 10, 0, 0)
    page.unroute_all(behavior="ignoreErrors")
    keys(page, "Score round 2")
    expect(page.locator(".pad-lines tbody tr")).to_have_count(1)


def test_the_drafts_that_a_release_left_in_the_browser_still_count(server, visit):
    kept = json.loads((Path(__file__).parents[1] / "data/pad-drafts-1.json").read_text("utf-8"))
    page = visit(server.url)

    def reopen_with(drafts):
        key = f"cinquillo.pad.{open_pad(page).url.rpartition('/')[2]}"
        page.evaluate("([key, drafts]) => localStorage.setItem(key, drafts)", [key, drafts])
        page.reload()

    reopen_with(kept["unsent"])
    expect_totals(page, 10, 0, 0)
    reopen_with(kept["half_written"])
    keys(page, "Score round 1", 4, "Save round 1")
    expect_totals(page, 11, 0, 0)


def test_two_tabs_that_write_the_same_round_lose_neither_and_count_nothing_twice(server, visit):
    one = open_pad(visit(server.url))
    other = new_page(one.context)
    # Its socket connects to nothing, so it is never told of the other tab's rounds.
    other.route_web_socket("**/socket", lambda socket: None)
    other.route(re.compile("after="), lambda route: None)
    other.goto(one.url)
    other.wait_for_selector(".pad")
    keys(other, "Score round 1", "Luis", 1, 1)
    keys(one, "Score round 1", "Ana", 2, 3, "Save round 1")
    expect_totals(one, 10, 0, 0)
    keys(other, "Save round 1")
    expect(other.locator(".banner")).to_contain_text("round 1. Ana 10")
    keys(other, "Add mine as round 2")
    expect_totals(one, 10, 7, 0)
    for page in (one, other):
        keys(page, "Score round 3", "Eva", 1, 1, "Save round 3")
        expect_totals(page, 10, 7, 7)
    expect(other.locator(".toast")).to_contain_text("on the pad already")
    assert other.errors == []


def test_a_groups_pad_starts_from_its_members_and_rules_and_gives_it_a_result(server, visit):
    ana = Device(server.url)
    founding = {"name": "Los Peña", "founder": {"name": "Inés"}}
    group = ana.http.post("groups", json=founding).raise_for_status().json()["id"]
    command = partial(ana.http.post, f"groups/{group}/commands")
    command(json={"type": "set_group", "game": "single"}).raise_for_status()
    gone = command(json={"type": "add_member", "name": "Eva"}).json()["members"][-1]["id"]
    command(json={"type": "remove_member", "member": gone}).raise_for_status()
    page = page_of(visit, server, ana, f"pad/new/{group}")
    expect(page.locator(".pad-known button")).to_have_text(["Inés"])
    page.get_by_role("textbox", name="Player 1").fill("ines")
    page.get_by_role("textbox", name="Player 2").fill("Teo")
    expect(page.locator(".pad-guest")).to_have_count(2)
    keys(page, "Inés")
    expect(page.locator(".pad-guest")).to_have_count(1)
    page.get_by_role("switch").check()
    keys(page, "Start scoring", "Score round 1", "Teo", "Save round 1")
    expect(page.locator(".verdict")).to_have_text("Teo wins the match")
    (result,) = ana.http.get(f"groups/{group}/results").json()["results"]
    assert [(s["name"], s["place"]) for s in result["seats"] if s["member"]] == [("Inés", 2), ("Teo", 1)]


VISIBLE = """(headings) => headings.map((heading) => {
  const walker = document.createTreeWalker(heading, NodeFilter.SHOW_TEXT);
  let seen = "";
  while (walker.nextNode()) {
    const text = walker.currentNode;
    const box = text.parentElement;
    const edge = box.getBoundingClientRect().right - (box.scrollWidth > box.clientWidth ? 8 : -1);
    for (let at = 0; at < text.length; at++) {
      const letter = new Range();
      letter.setStart(text, at);
      letter.setEnd(text, at + 1);
      if (letter.getBoundingClientRect().right <= edge) seen += text.data[at];
    }
  }
  return seen;
})"""


def test_eight_names_that_begin_alike_can_be_told_apart_and_a_hand_stops_at_its_size(server, visit):
    names = ["María José", "María Luisa", "María del Mar", "María del Carmen", "Mariano", "Mariana"]
    page = open_pad(visit(server.url), "doble", [*names, "Francisco", "Francisca"], scoring="penalty")
    assert len(set(page.locator("thead .name").evaluate_all(VISIBLE))) == 8
    keys(page, "Score round 1", "Mariano")
    for card in page.locator(".pad-cards button").all()[:7]:
        card.press("Enter")
    expect(page.locator(".toast")).to_contain_text("María José cannot have 7 cards left")
    expect(page.locator(".pad-cards .due")).to_have_count(6)
    assert accessibility_faults(page) == []
