"""Browsers that are old or strict. Chromium stands in for them, with the rules that WebKit's source gives."""

import re

import pytest
from playwright.sync_api import expect

from cinquillo.locales import Catalogue
from drivers.pages import MY_MOVE, move, page_of, press
from tests.servers import Device

# Playwright's own calls count as gestures to Chromium, so these go by the event that is being handled.
IOS = """
const inTap = () => window.event?.type === "click" && window.event.isTrusted;
window.said = [];
let mayTalk = false;
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: true }];
speechSynthesis.speak = ({ text }) => (mayTalk ||= inTap()) && said.push(text);
window.locks = 0;
navigator.wakeLock.request = async () => {
  if (!inTap()) throw new DOMException("Permission was denied", "NotAllowedError");
  locks++;
  return { released: false, release: () => locks-- };
};
"""
VOICE_THAT_ENDS = """
const begin = speechSynthesis.speak;
speechSynthesis.speak = (utterance) => [begin(utterance), setTimeout(() => utterance.onend?.(), 20)];
"""


def test_an_iphone_speaks_to_a_child(server, visit):
    page = visit(server.url)
    page.add_init_script(IOS)
    page.reload()
    press(page, "Children")
    page.wait_for_function("() => said.some((sentence) => sentence.startsWith('Your turn!'))")


def test_an_adult_can_have_the_moves_spoken(server, visit):
    me = Device(server.url)
    me.open(pace="instant")
    page = page_of(visit, server, me, sound=False)
    page.add_init_script(IOS + VOICE_THAT_ENDS)
    page.reload()
    move(page)
    page.wait_for_selector(MY_MOVE)
    press(page, "Menu")
    press(page, "Settings")
    page.get_by_label("Say the moves aloud").check()
    assert page.evaluate("said.filter(Boolean)") == []
    page.keyboard.press("Escape")
    page.evaluate("document.querySelector('#spoken').replaceChildren()")
    move(page)
    page.wait_for_function("() => said.filter(Boolean).length > 4")
    said = page.evaluate("said.filter(Boolean)")
    assert said[0].startswith("You ")
    assert set(said) <= set(page.locator("#spoken p").all_text_contents())


def test_an_iphone_opened_at_a_table_stays_awake_from_the_first_tap_until_it_leaves(server, visit):
    me = Device(server.url)
    me.open()
    page = page_of(visit, server, me)
    page.add_init_script(IOS)
    page.reload()
    page.wait_for_selector(MY_MOVE)
    assert page.evaluate("locks") == 0
    for name in ("Rules", "Close", "Menu"):
        press(page, name)
        assert page.evaluate("locks") == 1
    press(page, "Home")
    page.wait_for_selector(".home")
    assert page.evaluate("locks") == 0


@pytest.mark.parametrize(("locale", "lang"), [("ca-ES", "ca"), ("de-DE", "en")])
def test_an_old_browser_is_told_so_in_its_language(server, visit, locale, lang):
    page = visit(server.url, locale=locale)
    page.add_init_script("delete window.HTMLDialogElement")
    page.reload()
    expect(page.locator("main p")).to_have_text(Catalogue(lang)("old_browser"))
    expect(page.locator("html")).to_have_attribute("lang", lang)
    script = page.request.get(page.locator("body script").evaluate("script => script.src")).text()
    assert not re.search(r"=>|`|\?[.?]|\.\.\.|\b(const|let|class|async)\b|,\s*\)", script), "this is not ES5"
