import pytest
from playwright.sync_api import expect

from drivers.pages import accessibility_faults, hurry_round, press
from tests.service.test_journey import entry

pytestmark = pytest.mark.plain

IMPORT = "async (entries) => (await pageModule('backend/index.js')).backend.importEntries({ entries })"


def test_a_won_stop_gives_a_prize_and_opens_the_next(server, visit):
    page = visit(f"{server.url}#/journey")
    expect(page.locator(".stop h2")).to_have_text("Stop 1 Tenerife")
    page.evaluate(IMPORT, [entry("tenerife")])
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.locator(".spain .pin").nth(2).click()
    expect(page.locator(".stop")).to_contain_text("Win the stop before this one first.")
    assert accessibility_faults(page) == []
    page.get_by_role("button", name="Cádiz").click()
    press(page, "Play")
    hurry_round(page)
    while page.get_by_role("link", name="Map").count():
        page.get_by_role("button", name="Play again").press("Enter")
        page.wait_for_selector(".result", state="detached")
        hurry_round(page)
    expect(page.locator(".rewards")).to_contain_text("Off the mark")
    page.get_by_role("button", name="Use it").press("Enter")
    expect(page.locator("html")).to_have_attribute("data-back", "town-cadiz")
    page.get_by_role("link", name="Continue").press("Enter")
    expect(page.locator(".stop h2")).to_have_text("Stop 3 Seville")
    page.evaluate("location.hash = '#/achievements'")
    expect(page.locator(".earned").first).to_contain_text("Off the markWin a match.See the match")
    assert accessibility_faults(page) == []
