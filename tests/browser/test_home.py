"""The first screen: how few controls it has, where the rest went, and that it fits a small phone."""

from playwright.sync_api import expect

from drivers.pages import MY_MOVE, accessibility_faults, go, open_hub, press

CONTROLS = ".home :is(a, button, select, input)"
OVERFLOW = "document.documentElement.scrollHeight - innerHeight"
OFFER = """async () => {
  const [{ store, update }, { note }] = await Promise.all(["store.js", "ui/notes.js"].map(pageModule));
  note("played");
  const app = { local: true, engine: "ready", offline: "ready", storage: "kept", left: [], held: [] };
  update(store, { app, installPrompt: {} });
}"""
OPEN_MORE = """async () => {
  const { backend } = await pageModule("backend/index.js");
  for (const wanted of [{ shared: true, name: "Ana" }, {}]) await backend.openTable(wanted);
}"""


def test_home_has_eight_controls_for_everyone_and_fits_a_small_phone(server, visit):
    page = visit(server.url, size=(320, 568), house={"target": 50})
    expect(page.locator(CONTROLS)).to_have_count(8)
    page.emulate_media(forced_colors="active")
    expect(page.locator(".home-choice")).to_have_css("border-top-width", "1px")
    page.emulate_media(forced_colors="none")
    for hub, first in (("Learn", "Your first round"), ("Challenges", "Deal of the day")):
        open_hub(page, hub)
        expect(page.locator(".hub-entry").first).to_contain_text(first)
        expect(page.get_by_role("link", name="I have played here before")).to_be_in_viewport()
        assert accessibility_faults(page) == []
        go(page)

    # The menu and the settings do not load late, since the connection may drop at any time.
    page.get_by_role("button", name="Play", exact=True).press("Enter")
    page.wait_for_selector(MY_MOVE)
    page.context.set_offline(True)
    for name in ("Menu", "Settings"):
        page.get_by_role("button", name=name).press("Enter")
    expect(page.get_by_role("button", name="Export")).to_be_attached()
    page.context.set_offline(False)

    page.evaluate(OPEN_MORE)
    go(page)
    expect(page.locator(".home-choice")).to_contain_text("Play to: 50Another match · 2 more unfinished")
    expect(page.locator(".home-news")).to_be_visible()
    expect(page.locator(CONTROLS)).to_have_count(8)
    assert page.evaluate(OVERFLOW) == 0
    press(page, "Another match")
    expect(page.locator(".dialog-body > :first-child")).to_contain_text("Expert")
    press(page, "Close")

    page.evaluate(OFFER)
    page.wait_for_selector(".offer")
    for width, height in ((320, 568), (360, 640), (640, 360)):
        page.set_viewport_size({"width": width, "height": height})
        corners, wordmark = (page.locator(part).bounding_box() for part in (".home-corners", ".home h1"))
        assert wordmark["y"] >= corners["y"] + corners["height"]
