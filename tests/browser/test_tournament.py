"""A tournament, through its screens."""

import pytest
from playwright.sync_api import expect

from drivers.pages import (
    DESKTOP,
    LANDSCAPE,
    accessibility_faults,
    finish_round_together,
    join_by_code,
    new_page,
    page_of,
)
from tests.browser.test_corrections import post
from tests.browser.test_groups import found, key
from tests.servers import Device

pytestmark = pytest.mark.plain

# Chromium fits a picture with no width to its grid column, but WebKit does not.
DECLARED_WIDTHS = "pictures => pictures.map((each) => String(each.computedStyleMap().get('width')))"


def set_up(page, medium=None):
    found(page)
    page.locator("a[href*='tournament/new']").press("Enter")
    page.get_by_label("Name", exact=True).fill("Copa <i>")
    if medium:
        page.get_by_role("radio", name=medium).check()
    page.get_by_role("radio", name="2", exact=True).check()
    for label in ("Matches", "Rounds in a match"):
        page.get_by_label(label, exact=True).and_(page.locator("input")).fill("1")
        page.keyboard.press("Tab")
    key(page, "Create the tournament")
    expect(page.get_by_role("heading", name="Copa <i>")).to_be_visible()


def test_players_enter_by_one_code_and_see_no_hand_until_every_table_has_finished(server, visit):
    organiser = visit(f"{server.url}#/g")
    set_up(organiser, "The same cards")
    code, players = organiser.locator(".short-code strong").inner_text(), {}
    for name in ("Luis", "Eva", "Pau"):
        page = players[name] = visit(server.url)
        join_by_code(page, code)
        page.locator(".my-place").get_by_label("Your name").fill(name)
        key(page, "Enter")
        expect(page.get_by_text("You are in.")).to_be_visible()
    screen = new_page(organiser.context)
    screen.set_viewport_size({"width": DESKTOP[0], "height": DESKTOP[1]})
    screen.goto(f"{organiser.url}/tv")
    key(organiser, "Deal match 1")
    expect(screen.locator(".seatings > ol > li")).to_have_count(2)
    first = organiser.locator(".seatings > ol > li").first
    early = [page for name, page in players.items() if name in first.inner_text()]
    finish_round_together(*early)
    expect(early[0].get_by_text("Cards stay hidden until every table has finished.")).to_be_visible()
    expect(early[0].locator(".result .card")).to_have_count(0)
    assert accessibility_faults(organiser) == []
    organiser.get_by_role("button", name="Table 2").press("Enter")
    organiser.get_by_role("button", name="Let the computer finish it").press("Enter")
    expect(screen.locator(".ladder li")).to_have_count(3)
    expect(early[0].get_by_text("Review", exact=True)).to_be_visible()
    assert accessibility_faults(screen) == screen.errors == []


def test_one_device_runs_a_tournament_of_real_cards(device):
    page = device(place="g")
    set_up(page, None if page.evaluate("'engine' in window") else "Real cards")
    expect(page.locator(".desk > .primary")).to_have_count(0)
    key(page, "Add players")
    for count, name in enumerate(("Luis", "Eva"), 1):
        page.locator("dialog").get_by_role("textbox").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator("dialog [role=status]")).to_contain_text(f"{count} player")
    key(page, "Done")
    expect(page.locator(".desk > .primary")).to_have_text("Seat match 1")
    key(page, "Seat match 1")
    key(page, "Table 1")
    page.get_by_role("link", name="Open the score pad").press("Enter")
    page.locator(".pad-plate", has_text="Eva").press("Enter")
    key(page, "3")
    key(page, "Save round 1")
    expect(page.locator(".verdict")).to_have_text("Eva wins the match")
    expect(page.locator("dialog")).to_have_count(0)  # or Back would only close it
    page.go_back()
    expect(page.get_by_text("Eva wins the tournament!")).to_be_visible()
    assert "auto" not in page.locator(".avatar").evaluate_all(DECLARED_WIDTHS)
    assert accessibility_faults(page) == []
    page.get_by_role("link", name="Group").press("Enter")
    key(page, "Standings")
    expect(page.locator(".league tbody tr").first).to_contain_text("Eva")
    key(page, "Group settings")
    key(page, "Delete the group")
    key(page, "Delete the group")
    page.wait_for_selector(".home")


def test_a_club_is_added_at_once_and_a_small_big_screen_shows_every_name_whole(server, visit):
    ana = Device(server.url)
    group = post(ana, "groups", name="Casino", founder={"name": "Ana"})["id"]
    for letter in "ABCDEFGHIJKLMNO":
        post(ana, f"groups/{group}/commands", type="add_member", name=f"María del Carmen Gil {letter}")
    made = post(ana, "tournaments", group=group, once="the-first", game="classic", medium="pads", size=2)
    page = page_of(visit, server, ana, f"tournament/{made['id']}")
    key(page, "Add players")
    key(page, "Add these 16")
    expect(page.locator("dialog [role=status]")).to_have_text("16 players")
    key(page, "Done")
    key(page, "Seat match 1")
    page.wait_for_selector(".seatings")
    page.set_viewport_size({"width": LANDSCAPE[0], "height": 256})
    page.clock.install()
    page.evaluate("location.hash += '/tv'")
    names = page.locator(".hall .seatings bdi")
    expect(names).to_have_count(16)
    assert names.evaluate_all("names => names.every((name) => name.scrollWidth <= name.clientWidth)")
    assert accessibility_faults(page) == []
    expect(names.last).not_to_be_in_viewport()
    page.clock.run_for(8000)
    assert page.locator(".tables-panel").evaluate("panel => panel.scrollTop") > 0
    page.go_back()
    key(page, "End it now")
    key(page, "End it now")
    expect(page.locator(".prize-giving h2")).to_be_in_viewport()
