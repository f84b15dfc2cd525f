"""A match against the computer, through the page."""

import re

import pytest
from playwright.sync_api import expect

from drivers import pages
from drivers.pages import DESKTOP, MY_MOVE, PHONE, finish_round, hand, laid, move, press, step
from tests import servers
from tests.servers import Device, Process


def at_my_turn(page, ready=lambda page: True):
    """Plays on, dealing again if need be, until it is my turn and `ready(page)`."""
    while True:
        page.wait_for_selector(f"{MY_MOVE}, .result")
        if page.locator(".result").count():
            page.click(".result .primary")
            page.wait_for_selector(".result", state="detached")
        elif ready(page):
            return
        else:
            move(page)


def has_a_card_to_play(page):
    return page.locator(".hand .playable").count() and len(hand(page)) > 4


@pytest.mark.parametrize(
    ("backend", "size", "locale", "words"),
    [
        ("server", PHONE, "es-ES", ["Jugar", "Siguiente mano", "Jugar otra vez"]),
        ("app", DESKTOP, "en-US", ["Play", "Next round", "Play again"]),
    ],
    ids=["phone", "desktop app"],
)
def test_a_whole_match_to_thirty(device, backend, size, locale, words):
    play, next_round, again = words
    page = device(size, locale)
    press(page, play)
    while True:
        pages.hurry_round(page)
        left = page.locator(".standings .spread .face").count()
        expect(page.locator(".won .terms b, .won .gain")).to_have_text(["+5", f"+{left}", f"+{5 + left}"])
        if page.locator(".final").count():
            break
        press(page, next_round)
        page.wait_for_selector(".result", state="detached")
    assert max(map(int, page.locator(".standings .total b").all_inner_texts())) >= 30
    assert pages.accessibility_faults(page) == []
    press(page, again)
    expect(page.locator(".heading p")).to_contain_text(" 1 ·")


def test_the_same_hand_after_a_reload_a_closed_tab_going_offline_and_a_kill(tmp_path, visit):
    with Process(tmp_path) as server:
        page = visit(server.url, house={"target": 6})
        press(page, "Play")
        move(page)
        at_my_turn(page)
        before = hand(page), laid(page)

        def is_as_before():
            expect(page.locator(".banner")).to_have_count(0, timeout=20_000)
            page.wait_for_selector(MY_MOVE)
            return (hand(page), laid(page)) == before

        page.reload()
        assert is_as_before()
        page.goto("about:blank")
        page.goto(server.url)
        page.get_by_role("link", name="Continue").click()
        assert is_as_before()
        page.context.set_offline(True)
        expect(page.locator(".banner")).to_contain_text("No connection")
        page.context.set_offline(False)
        assert is_as_before()
        server.stop()
        expect(page.locator(".banner")).to_contain_text("No connection")
        server.start()
        assert is_as_before()
        finish_round(page)
        expect(page.locator(".final")).to_be_visible()


@pytest.mark.one_backend
def test_a_wrong_card_says_why_and_a_right_one_can_be_taken_back(device):
    page = device(DESKTOP, house={"target": 500})
    press(page, "Play")
    at_my_turn(
        page,
        lambda page: has_a_card_to_play(page) and laid(page) and page.locator("[aria-disabled=true]").count(),
    )
    before = hand(page), laid(page)
    expect(page.get_by_role("button", name="Pass")).to_be_disabled()
    page.locator(".hand [aria-disabled=true]").first.click(force=True)
    expect(page.locator(".toast")).to_have_text(re.compile(r"^The \w+ of \w+ has to come first\.$"))
    move(page)
    page.wait_for_selector(MY_MOVE)
    expect(page.locator(".board .last")).to_have_count(1)
    after = step(page)
    press(page, "Take my move back")
    pages.wait_for_step(page, after)
    assert (hand(page), laid(page)) == before


@pytest.mark.one_backend
def test_a_double_tap_plays_one_card(device):
    page = device(house={"target": 500})
    press(page, "Play")
    at_my_turn(page, has_a_card_to_play)
    held = len(hand(page))
    page.locator(".hand .playable").first.dblclick(position={"x": 20, "y": 20}, delay=60)
    page.wait_for_selector(MY_MOVE)
    page.wait_for_timeout(300)
    assert len(hand(page)) == held - 1


@pytest.mark.one_backend
def test_tap_to_confirm(device):
    page = device(DESKTOP)
    press(page, "Settings")
    page.get_by_label("Tap again to confirm").check()
    press(page, "Close")
    press(page, "Play")
    while page.wait_for_selector(MY_MOVE).get_attribute("data-card") is None:
        move(page)
    card = page.locator(".hand .playable").first
    code = card.get_attribute("data-card")
    card.click()
    expect(page.locator(".status")).to_contain_text("again")
    assert code in hand(page)
    expect(card).to_have_css("z-index", "auto")  # or it would hide its neighbour from a change of mind
    card.click()
    expect(page.locator(f'.board .laid[data-card="{code}"]')).to_be_visible()


@pytest.mark.one_backend
def test_passing_by_itself(device):
    page = device(house={"players": 6, "target": 500})
    press(page, "Play")
    while "You pass." not in page.text_content("#spoken"):
        target = page.wait_for_selector(".hand .playable, .result .primary")
        before = step(page)
        target.dispatch_event("click")
        pages.wait_for_step(page, before)
    assert "No card fits: you pass" in page.text_content("#spoken")


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_cards_fly_unless_motion_is_reduced(server, visit, motion, flies):
    page = visit(server.url, pace="fast", context={"reduced_motion": motion})
    page.evaluate("""() => {
      const animate = Element.prototype.animate;
      window.flown = false;
      Element.prototype.animate = function (...args) {
        window.flown = true;
        return animate.apply(this, args);
      };
    }""")
    press(page, "Play")
    while not laid(page):
        move(page)
    assert page.evaluate("window.flown") == flies


def test_once_out_i_can_watch_or_skip_to_the_end(server, visit):
    me, state = Device(server.url), None
    while not (state and state["you"]["can_skip"]):
        me.open(game="penalty", house={"players": 6, "target": 10})
        state = servers.finish_round(me)
    page = pages.page_of(visit, server, me)
    expect(page.get_by_role("button", name="Watch")).to_be_visible()
    page.click(".result .skip")
    expect(page.locator(".final h2")).to_contain_text("the match")
    page.get_by_role("link", name="Review").press("Enter")
    expect(page.locator(".review .page-head p")).to_be_visible()
    assert page.locator(".seat-picks").count() == 0  # it opens on the last round that I was dealt into


@pytest.mark.plain
def test_settings_that_wait_behind_a_slow_save_outlast_the_page(server, visit):
    page = visit(server.url)
    press(page, "Change game")
    page.evaluate(
        """() => {
          const real = fetch;
          window.fetch = (url, how) => {
            if (how?.method !== "PATCH") return real(url, how);
            window.fetch = real;
            return new Promise(() => {});
          };
        }"""
    )
    page.get_by_label("Hard").check()
    page.get_by_label("Your name").fill("Eva")
    page.reload()
    servers.eventually(lambda: pages.saved_settings(page)["name"] == "Eva")
    assert pages.saved_settings(page)["level"] == "hard"


def test_options_and_language_are_remembered(device):
    page = device(locale="ca-ES")
    expect(page.locator("html")).to_have_attribute("lang", "ca")
    page.locator(".language").select_option("English")
    press(page, "Change game")
    page.get_by_label("Hard").check()
    page.get_by_label("3", exact=True).click()
    page.get_by_role("textbox", name="Play to").fill("50")
    page.get_by_label("Your name").fill("<b>Eva</b>")
    press(page, "Play")
    expect(page.locator(".heading p")).to_have_text("Round 1 · to 50")
    pages.go(page)
    page.reload()
    expect(page.locator(".home-choice")).to_contain_text("Cinquillo · 3 players · Hard")
    press(page, "Another match")
    page.locator("dialog .primary").click()
    expect(page.locator(".heading p")).to_have_text("Round 1 · to 50")
    expect(page.locator(".turn-bar .name")).to_have_text("<b>Eva</b>")
