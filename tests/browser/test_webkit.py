"""The page in Safari's engine."""

import pytest

from drivers import pages
from drivers.device import must_move
from drivers.pages import MY_MOVE
from drivers.webkit import PATIENCE, webkit
from tests.servers import Device, eventually

pytestmark = pytest.mark.plain

_SAVE_PACE = """return fetch("api/me", {
  method: "PATCH", headers: {"content-type": "application/json"}, body: '{"pace": "instant"}'})
  .then((reply) => reply.ok)"""
_COUNT_MESSAGES = """window.messages = 0;
window.WebSocket = class extends WebSocket {
  constructor(...given) { super(...given); this.addEventListener("message", () => window.messages++); }
};"""


def go_home(browser, url):
    browser.driver.get(url)
    browser.wait(".home")
    assert browser.run(_SAVE_PACE)
    browser.driver.refresh()
    browser.wait(".home")


def hand(browser):
    browser.wait(".hand .card")
    return browser.all(".hand .card", "dataset.card")


def test_a_hand_alone_through_a_restart_of_the_browser(server, tmp_path):
    with webkit(tmp_path / "profile") as browser:
        go_home(browser, server.url)
        browser.press("Play")
        browser.wait(MY_MOVE)
        table, dealt = browser.driver.current_url, hand(browser)
    with webkit(tmp_path / "profile") as browser:
        browser.driver.get(table)
        assert hand(browser) == dealt
        assert browser.run("return document.querySelector('.hand .face').naturalWidth") > 0
        eventually(
            lambda: browser.move() or set(browser.all(".board .laid", "dataset.card")) & set(dealt), PATIENCE
        )


def test_a_family_table_with_other_devices(server, visit):
    with webkit() as ana:
        go_home(ana, server.url)
        ana.run(_COUNT_MESSAGES)
        ana.unpaint()
        ana.press("Play with family")
        ana.type("input[autocomplete]", "Peña")
        ana.press("Each on their own phone")
        ana.wait(".lobby")
        bea, carlos = (Device(server.url, ana.driver.current_url.rpartition("/")[2]) for _ in range(2))
        bea.send("sit", name="Bea")
        carlos.send("sit", name="Carlos")
        eventually(lambda: ana.all(".chairs bdi")[:3] == ["Peña", "Bea", "Carlos"], PATIENCE)
        ana.press("Deal")
        assert len(hand(ana)) == 10
        chromium = pages.page_of(visit, server, bea)

        def whoever_is_to_move():
            ana.move()
            if chromium.locator(MY_MOVE).count():
                pages.move(chromium)
            if must_move(state := carlos.state()):
                carlos.play(state)
            return ana.all(".result")

        eventually(whoever_is_to_move, 2 * PATIENCE)
        chromium.wait_for_selector(".result")
        assert sorted(ana.all(".board .laid", "dataset.card")) == sorted(pages.laid(chromium))
        assert ana.run("return window.messages") > 10


def test_a_script_error_fails_the_test(server):
    with pytest.raises(AssertionError, match="on purpose"), webkit() as browser:
        browser.driver.get(server.url)
        browser.run("Promise.reject(new Error('on purpose'))")
        eventually(lambda: browser.errors)
