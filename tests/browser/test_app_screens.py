"""What only the app shows, when it has no server."""

import json
import re
import struct

import pytest
from playwright.sync_api import expect

from cinquillo.web.page import STATIC
from drivers import pages
from drivers.pages import (
    MY_MOVE,
    accessibility_faults,
    go,
    hand,
    hurry_round,
    open_family,
    press,
    start_lesson,
)
from drivers.site import file_host
from tests.browser.conftest import NOTE_WORKER
from tests.servers import eventually

pytestmark = pytest.mark.plain

NO_ENGINE = "window.Worker = class { postMessage() {} terminate() {} }"
IPHONE = """Object.defineProperties(navigator, {
  userAgent: { value: "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Safari/604.1" },
  maxTouchPoints: { value: 5 },
});"""
# A headless browser never offers to install.
BROWSER_OFFERS = """() => {
  const event = new Event("beforeinstallprompt", { cancelable: true });
  return dispatchEvent(Object.assign(event, { prompt: async () => (window.prompted = true) }));
}"""


def report(page, **status):
    """Stands in for a fault. tests/app brings the real ones about."""
    page.evaluate("status => engine.onmessage({ data: { status } })", status)


@pytest.fixture
def first_visit(chromium, site):
    """A page whose engine's download breaks off, and its host, which is plain http by a name."""
    with file_host(site) as host:
        host.refuses = lambda path: path.startswith("engine/library")
        page = pages.visit(chromium, host.url.replace("127.0.0.1", "home.test"), plain=True)
        yield page, host
        page.context.close()
        assert page.errors == []


def test_play_waits_for_a_download_that_broke_off_and_deals_once(first_visit):
    page, host = first_visit
    expect(page.locator(".home .engine")).to_contain_text("Trying again")
    eventually(lambda: 0 < page.locator("progress").evaluate("bar => bar.value") < 1)
    assert accessibility_faults(page) == []
    start_lesson(page)
    expect(page.locator("h1")).to_have_text("Your cards are coming")
    assert accessibility_faults(page) == []
    page.go_back()
    page.get_by_role("link", name="Home").press("Enter")
    page.get_by_role("button", name="Play", exact=True).dblclick()
    expect(page.locator("h1")).to_have_text("Your cards are coming")
    host.refuses = lambda _path: False
    page.wait_for_selector(MY_MOVE, timeout=90_000)
    page.go_back()
    expect(page.locator(".resume")).to_be_visible()
    expect(page.locator(".home-choice")).not_to_contain_text("unfinished")
    expect(page.locator(".offline")).to_have_text("Here it needs a connection to open")
    press(page, "Settings")
    expect(page.locator(".keeping")).to_contain_text("cannot keep the game")
    expect(page.get_by_role("button", name="Install")).to_have_count(0)


@pytest.fixture
def new_tab(kept_app):
    """Opens the app in another tab, after `script`. Its engine never starts, which saves seconds."""
    page = pages.new_page(kept_app.context)
    page.add_init_script(NO_ENGINE)

    def open_after(script=""):
        page.add_init_script(script)
        page.goto(kept_app.url.partition("#")[0])
        return page

    yield open_after
    page.close()
    assert page.errors == []


def test_a_browser_that_cannot_run_it_is_told_so(new_tab):
    page = new_tab("delete window.DecompressionStream")
    expect(page.locator(".engine-failed")).to_contain_text("Safari 16.4")
    expect(page.get_by_role("button")).to_have_count(0)
    assert accessibility_faults(page) == []


def test_a_table_whose_engine_dies_says_so_and_comes_back(open_app):
    page = open_app()
    press(page, "Play")
    page.wait_for_selector(MY_MOVE)
    held = hand(page)
    report(page, loaded=0.5)
    expect(page.locator(".banners .engine")).to_contain_text("50%")
    assert accessibility_faults(page) == []
    report(page, engine="broken")
    with page.expect_event("load"):
        press(page, "Open it again")
    page.wait_for_selector(MY_MOVE)
    assert hand(page) == held
    expect(page.locator(".engine, .engine-failed")).to_have_count(0, timeout=20_000)


def test_a_challenge_that_is_cut_short_says_so_and_goes_home(open_app):
    page = open_app(place="c/" + "A" * 150)
    expect(page.locator(".toast")).to_contain_text("cut short")
    page.wait_for_selector(".home")


def test_installing_and_exporting_are_each_offered_once_there_is_a_reason(open_app):
    page = open_app(game="single", house={"players": 2})
    pages.saved_settings(page)  # which stores the copy that the next launch draws from
    page.reload()  # to forget the rounds of other tests
    page.wait_for_selector(".offline")
    assert not page.evaluate(BROWSER_OFFERS), "the browser would ask on arrival"
    expect(page.locator(".offline")).to_have_text("Ready to play offline")
    expect(page.locator(".offer")).to_have_count(0)
    press(page, "Play")
    hurry_round(page)
    go(page)
    expect(page.locator(".offer")).to_contain_text("home screen")
    assert accessibility_faults(page) == []
    press(page, "No, thanks")
    expect(page.locator(".offer")).to_have_count(0)

    page.reload()
    expect(page.locator(".offer")).to_contain_text("may delete your matches", timeout=20_000)
    page.evaluate(BROWSER_OFFERS)
    with page.expect_download() as saved:
        press(page, "Export matches")
    assert len(json.loads(saved.value.path().read_text())["matches"]) == 1
    press(page, "Close")
    expect(page.locator(".offer")).to_have_count(0)
    for storage, words in (("full", "no room"), ("forbidden", "allows no saving")):
        report(page, storage=storage)
        expect(page.locator(".offer")).to_contain_text(words)
        expect(page.get_by_role("button", name="Export matches")).to_be_visible()
    report(page, storage="at_risk")
    expect(page.locator(".offer")).to_have_count(0)

    press(page, "Settings")
    press(page, "Install")
    assert page.evaluate("prompted")
    page.evaluate("dispatchEvent(new Event('appinstalled'))")
    expect(page.get_by_role("button", name="Install")).to_have_count(0)


def test_an_iphone_is_shown_the_steps_until_it_is_installed(new_tab):
    page = new_tab(IPHONE + "localStorage.clear(); localStorage['cinquillo.played'] = 'yes'")
    press(page, "Install")
    expect(page.locator(".install-steps li")).to_contain_text(["Share", "Add to Home Screen", "icon"])
    assert accessibility_faults(page) == []
    new_tab("navigator.standalone = true")
    press(page, "Settings")
    expect(page.locator(":is(.keeping, .files) button")).to_have_text(["Export"])
    assert accessibility_faults(page) == []


@pytest.mark.parametrize(
    "stand_in",
    [
        IPHONE.replace("Safari/604.1", "Mobile/15E148 Instagram 334.0"),
        IPHONE.replace("iPhone", "Macintosh") + "delete Navigator.prototype.serviceWorker;",
    ],
    ids=["iPhone", "iPad"],
)
def test_a_browser_inside_another_ios_app_is_sent_to_safari(new_tab, stand_in):
    page = new_tab(stand_in + "localStorage.clear();")
    expect(page.locator(".offer")).to_contain_text("open this page in Safari")
    assert accessibility_faults(page) == []
    press(page, "Close")
    expect(page.locator(".offer")).to_have_count(0)
    press(page, "Settings")
    expect(page.locator(".keeping")).to_contain_text("open this page in Safari")
    expect(page.get_by_role("button", name="Install")).to_have_count(0)


def test_storage_that_is_lost_again_just_after_a_reload_offers_another(new_tab):
    page, lose = new_tab(NOTE_WORKER), "engine.onmessage({ data: { storageLost: true } })"
    page.wait_for_function("() => window.engine")
    with page.expect_event("load"):
        page.evaluate(lose)
    page.wait_for_function("() => window.engine")
    page.evaluate(lose)
    expect(page.get_by_role("button", name="Open it again")).to_be_visible()


def test_a_family_table_offers_nothing_that_needs_a_server(open_app):
    page = open_app(name="Ana")
    open_family(page)
    expect(page.get_by_role("button", name="Join")).to_have_count(0)
    assert accessibility_faults(page) == []
    press(page, "Everyone on this device")
    expect(page.locator(".chair")).to_have_count(4)
    expect(page.locator(".invitation")).to_have_count(0)
    press(page, "Deal")
    page.wait_for_selector(MY_MOVE)
    expect(page.get_by_role("button", name="Say something")).to_have_count(0)
    press(page, "Menu")
    expect(page.locator(".menu button")).to_have_text(
        [
            "Home",
            "Settings",
            "Help for a child",
            "How to play",
            "Players and options",
            "Add a player on this device",
            "Leave the table",
        ]
    )


@pytest.mark.parametrize(
    ("locale", "family", "link", "title"),
    [
        ("gl-ES", "Xogar en familia", "Como conseguilo (en castelán)", "Una dirección para tu familia"),
        # English is last, because the tests that open a new tab find the app as this one leaves it.
        ("en-GB", "Play with family", "How to get one", "An address for your family"),
    ],
)
def test_several_phones_lead_to_the_guide_and_back(open_app, locale, family, link, title):
    page = open_app(locale=locale)
    open_family(page, family)
    page.locator(".ways > button").press("Enter")
    page.get_by_role("link", name=link).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    expect(page.locator("a.button")).to_have_attribute("href", re.compile("^https://render.com/deploy"))
    page.get_by_role("link", name="← Cinquillo").click()
    page.wait_for_selector(".home")


def test_the_familys_address_is_taken_as_typed_and_remembered(new_tab):
    page = new_tab()
    open_family(page)
    # Each departure is noted and called off, so nothing is asked of these hosts.
    page.evaluate("""navigation.addEventListener("navigate", (event) => {
      if (event.destination.url === location.href) return;
      window.opened = event.destination.url;
      event.preventDefault();
    })""")
    press(page, "Each on their own phone")
    for typed, opened in {
        "javascript:alert(1)": None,
        "ftp://cartas.example": None,
        "la casa de Ana": None,
        " 192.0.2.7:8555 ": "http://192.0.2.7:8555/",
        "salon:8555": "http://salon:8555/",
        "Salon.local": "http://salon.local/",
        "HTTP://cartas.example": "http://cartas.example/",
        "cartas.example/juego/": "https://cartas.example/juego/",
    }.items():
        page.get_by_label("Your family’s address").fill(typed)
        press(page, "Open")
        assert page.evaluate("window.opened") == opened
        if not opened:
            expect(page.locator(".toast")).to_contain_text("not a web address")
    open_family(new_tab())
    press(page, "Each on their own phone")
    expect(page.get_by_label("Your family’s address")).to_have_value("cartas.example/juego/")


def test_a_server_with_no_app_offers_nothing_to_install(server, visit):
    page = visit(server.url)
    page.wait_for_selector(".home")
    expect(page.locator(".app-news, link[rel=manifest]")).to_have_count(0)


def test_each_picture_has_the_size_that_is_claimed_for_it():
    icons = json.loads((STATIC / "manifest.webmanifest").read_text("utf-8"))["icons"]
    claimed = {icon["src"]: icon["sizes"] for icon in icons}
    for name, size in (claimed | {"icons/apple-180.png": "180x180", "icons/preview.png": "1200x630"}).items():
        assert "{}x{}".format(*struct.unpack(">II", (STATIC / name).read_bytes()[16:24])) == size
