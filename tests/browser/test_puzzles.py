"""Solving puzzles, on a phone."""

import pytest
from playwright.sync_api import expect

from cinquillo.coach.puzzles import shipped
from drivers.pages import accessibility_faults, go, hand, press

pytestmark = pytest.mark.plain

# With a longer name for a theme than English has, and twice the cards to choose from.
ROWS_WHEN_CROWDED = """() => {
  const [head, list] = [".page-head", ".options-list"].map((part) => document.querySelector(part));
  const copies = [...list.children].map((option) => list.appendChild(option.cloneNode(true)));
  copies.push(head.lastChild.appendChild(new Option("Desfer-se de les cartes més altes")));
  const rows = [head, list].map(({ children }) => {
    const boxes = [...children].map((child) => child.getBoundingClientRect());
    return 1 + boxes.filter((box, n) => n > 0 && box.top >= boxes[n - 1].bottom).length;
  });
  for (const copy of copies) copy.remove();
  return rows;
}"""
# Lists the parts of the answer that are printed over each other, cut off or too small to read.
ANSWER_FAULTS = """() => {
  const panel = document.querySelector(".puzzle > .paper");
  const parts = [...panel.querySelectorAll("h2, .measure, .because, .options-list button, .primary")];
  const inked = (part) => {
    const range = new Range();
    range.selectNodeContents(part);
    return (part.matches("p") ? range : part).getBoundingClientRect();
  };
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom - 2 && b.top < a.bottom - 2;
  const edge = panel.getBoundingClientRect();
  return [
    ...parts.flatMap((a, n) => parts.slice(0, n).filter((b) => meet(inked(a), inked(b)))),
    ...parts.filter((part) => inked(part).bottom > edge.bottom || inked(part).right > innerWidth),
    ...[...panel.querySelectorAll("*")].filter((part) => parseFloat(getComputedStyle(part).fontSize) < 12),
  ].map((part) => part.textContent);
}"""


def asked(page):
    page.wait_for_selector(".hand .playable")
    return shipped()[page.locator(".puzzle").get_attribute("data-puzzle")]


def choose(page, card):
    page.locator(f'.hand [data-card="{card}"]').press("Enter")


@pytest.mark.one_backend
def test_each_answer_is_explained_and_counted(device):
    page = device(place="puzzles/blocking")
    first = asked(page)
    moves = [move for move, *_ in first.figures]
    assert (first.theme, hand(page)) == ("blocking", [*map(str, first.view().hand)])
    assert accessibility_faults(page) == []
    expect(page.get_by_label("Theme")).to_have_css("appearance", "none")  # or it is unreadable in WebKit
    expect(page.locator(".move")).to_have_count(0)
    press(page, "What you know")
    expect(page.locator(".move").first).to_be_hidden()
    page.get_by_text("The moves so far").press("Enter")
    expect(page.locator(".move:visible")).to_have_count(len(first.view().history))
    page.keyboard.press("Escape")
    choose(page, moves[-1])
    expect(page.locator("h2.wrong")).to_be_visible()
    expect(page.locator(".because")).not_to_be_empty()
    expect(page.locator(".options-list button")).to_have_count(len(moves))
    expect(page.locator(".foreseen:has(.face)")).to_have_attribute("data-card", moves[-1])
    page.locator(".options-list button").first.press("Enter")
    expect(page.locator(".foreseen:has(.face)")).to_have_attribute("data-card", moves[0])
    assert accessibility_faults(page) == []
    assert page.evaluate(ROWS_WHEN_CROWDED) == [1, 1]

    page.get_by_role("button", name="Next puzzle").press("Enter")
    second = asked(page)
    assert second != first
    choose(page, second.figures[0][0])
    expect(page.locator(".solution h2")).to_have_text("Right!")
    go(page, "puzzles")
    assert asked(page) not in (first, second)
    expect(page.locator(".solving dd")).to_have_text(["1/5", "1", "1", "1"])


def test_a_long_answer_can_be_read_on_a_small_phone_with_large_cards_and_text(server, visit):
    page = visit(f"{server.url}#/puzzles/shedding", (320, 568), "eu-ES", large_cards=True)
    choose(page, asked(page).figures[-1][0])
    options, browser = page.locator(".options-list button"), page.context.new_cdp_session(page)
    options.first.wait_for()
    for font in (16, 24):
        browser.send("Page.setFontSizes", {"fontSizes": {"standard": font}})
        for width, height in [(320, 568), (360, 640), (390, 844), (568, 320), (844, 390)]:
            page.set_viewport_size({"width": width, "height": height})
            places = set()
            for option in options.all():
                option.dispatch_event("click")
                expect(option).to_have_attribute("aria-pressed", "true")
                assert page.evaluate(ANSWER_FAULTS) == [], (font, width)
                places.add(options.first.evaluate("card => card.offsetTop"))
            assert len(places) == 1, (font, width)
