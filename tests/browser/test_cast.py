"""Choosing among the cast, and hearing them."""

from playwright.sync_api import expect

from drivers.pages import accessibility_faults, hurry_round, press

# A remark may go as soon as the round ends, so each is noted as it appears.
LISTEN = """() => {
  window.said = [];
  new MutationObserver((changes) => {
    for (const node of changes.flatMap((change) => [...change.addedNodes]))
      if (node.matches?.(".remark")) said.push(node.textContent);
  }).observe(document.body, { childList: true });
}"""


def test_the_chosen_sit_down_with_their_portraits_and_speak_until_told_not_to(server, visit):
    page = visit(server.url, context={"reduced_motion": "reduce"}, pace="instant", house={"target": 300})
    press(page, "Change game")
    press(page, "Rivals Anyone of that level")
    for name in ("Nico", "Ramón", "Inés", "Xoán"):
        page.locator(".character", has_text=name).click()
        expect(page.locator(".character[aria-pressed=true]", has_text=name)).to_be_visible()
    assert accessibility_faults(page) == []
    press(page, "Done")
    page.locator("dialog").get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".rivals .name")).to_have_text(["Ramón", "Inés", "Xoán"])
    expect(page.locator("symbol#avatar-ramon")).to_be_attached()

    page.evaluate(LISTEN)
    for _ in range(5):
        hurry_round(page)
        if said := page.evaluate("said"):
            break
        page.click(".result .primary")
        expect(page.locator(".result")).to_have_count(0)
    assert len(said) == 1 and "remark." not in said[0]

    page.click(".result .primary")
    press(page, "Menu")
    press(page, "Your rivals’ habits")
    expect(page.locator(".character", has_text="Ramón")).to_contain_text("Hoards the fives")
    page.get_by_role("switch", name="Rivals’ remarks").click()
    page.keyboard.press("Escape")
    page.evaluate("said.length = 0")
    hurry_round(page)
    assert page.evaluate("said") == []
