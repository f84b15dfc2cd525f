"""Helpers that use the page in Chromium as a player does, through Playwright."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error

from drivers.seeded import SEED_WORKER, is_testing, next_seed

PHONE, LANDSCAPE, TABLET, DESKTOP = (360, 640), (844, 390), (768, 1024), (1440, 900)
SIZES = [PHONE, (390, 844), LANDSCAPE, TABLET, DESKTOP]
MY_MOVE = ".hand .playable, .pass, .cover .button"
# The timeout, in milliseconds, for a server that has yet to compile its kernel.
COMPILING = 120_000
# Runs axe with the hidden sprites removed, since their thousands of shapes would take half of its time.
_AXE = """async () => {
  for (const animation of document.getAnimations())
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  const sprites = document.querySelector("#sprites");
  const drawings = [...sprites.children];
  sprites.replaceChildren();
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  sprites.append(...drawings);
  return violations;
}"""
_SMALL_PRINT = """() => [...document.querySelectorAll("body *:not(svg *)")]
  .filter((each) => [...each.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()))
  .filter((each) => each.getClientRects().length > 0 && parseFloat(getComputedStyle(each).fontSize) < 12)
  .map((each) => each.outerHTML.slice(0, 160))"""
# An init script that leaves the cards blank and turns sound off, which makes a round a third quicker. Other
# tests cover the pictures and the sound.
PLAIN = """delete window.AudioContext;
new MutationObserver((_, observer) => {
  const sprites = document.querySelector("#sprites");
  if (sprites) [sprites.append = () => {}, observer.disconnect()];
}).observe(document, { childList: true, subtree: true })"""
# A served page's scripts are in a folder that is named by a hash. `pageModule("store.js")` finds the page's
# own instance of a module there. The app is one bundle, and offers only "backend/index.js".
_PAGE_MODULE = """window.pageModule = (path) =>
  import(new URL(path, document.querySelector("script[type=module]").src))"""
_SAVE_SETTINGS = """async (settings) => (await fetch("me", {
  method: "PATCH", headers: {"content-type": "application/json"}, body: JSON.stringify(settings)})).ok"""


def chromium_path():
    """The path of an installed Chromium, or None to use Playwright's own."""
    # The headless shell comes first because it opens a profile in half the time.
    names = [
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
    ]
    return os.environ.get("CINQUILLO_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def _quick_start():
    """The flag that keeps Chromium from optimising WebAssembly, which in a short test only costs time."""
    return ["--js-flags=--liftoff-only"] * is_testing()


def launch(playwright):
    # home.test resolves to loopback but is not a secure context, so it behaves like a home network's address.
    insecure = "--host-resolver-rules=MAP home.test 127.0.0.1"
    args = [insecure, "--no-proxy-server", *_quick_start()]
    return playwright.chromium.launch(executable_path=chromium_path(), args=args)


def process_group(profile):
    """The process group of the Chromium that was started with this profile."""
    found = subprocess.run(["pgrep", "-o", "-f", f"user-data-dir={profile}"], capture_output=True, check=True)
    group = os.getpgid(int(found.stdout))
    assert group != os.getpgrp()
    return group


@contextmanager
def killed_afterwards(playwright, profile):
    context = playwright.chromium.launch_persistent_context(
        profile, executable_path=chromium_path(), args=_quick_start()
    )
    group = process_group(profile)
    try:
        yield context
    finally:
        os.killpg(group, signal.SIGKILL)
        with suppress(Error):
            context.close()


def visit(browser, url, size=PHONE, locale="en-GB", settings=None, plain=False, **options):
    """Opens a page in a new profile, with these settings already saved."""
    if plain:
        options.setdefault("reduced_motion", "reduce")
    context = browser.new_context(viewport={"width": size[0], "height": size[1]}, locale=locale, **options)
    context.set_default_timeout(20_000)
    context.add_init_script(_PAGE_MODULE)
    if plain:
        context.add_init_script(PLAIN)
    page = new_page(context)
    if settings:
        page.goto(url.partition("#")[0] + "api/me")
        assert page.evaluate(_SAVE_SETTINGS, settings)
    page.goto(url)
    return page


def new_page(context):
    page = context.new_page()
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda note: is_fault(note) and page.errors.append(note.text))
    if is_testing():
        page.on("worker", seed_worker)
    return page


def seed_worker(worker):
    """Makes the app's engine deal the same cards in every run of this test."""
    # The page may have been closed or reloaded meanwhile.
    with suppress(Error):
        worker.evaluate(SEED_WORKER, next_seed())


def saved_settings(page):
    return page.evaluate("pageModule('backend/index.js').then(({ backend }) => backend.me())")["settings"]


def go(page, place=""):
    """Goes to another screen without reloading the page."""
    page.evaluate("place => { location.hash = `#/${place}` }", place)


def page_of(visit, server, device, place=None, **settings):
    """Opens the device's table, or another `place`, in a browser that has the device's cookie."""
    cookie = {"name": "cinquillo_device", "value": device.cookie, "domain": "127.0.0.1", "path": "/api"}
    stored = {"storage_state": {"cookies": [cookie]}}
    # Give the page the table's pace and passing, or it would change the table to its own defaults.
    if not place:
        state = device.state()
        settings.setdefault("pace", state["pace"])
        settings.setdefault("auto_pass", state["auto_play"] != "none")
    page = visit(f"{server.url}#/{place or f't/{device.table}'}", context=stored, **settings)
    page.wait_for_selector("main" if place else ".felt")
    return page


def is_fault(note):
    return note.type == "error" and not note.text.startswith(
        ("Failed to load resource", "WebSocket connection")
    )


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def open_family(page, name="Play with family"):
    """Goes from home to the family's screen. The keyboard is never taken for a double tap."""
    page.get_by_role("link", name=name).press("Enter")
    page.wait_for_selector("main.group")


def open_hub(page, name):
    """Goes from home to Learn or to Challenges."""
    page.locator(".tile", has_text=name).press("Enter")
    page.wait_for_selector(".hub")


def start_lesson(page):
    open_hub(page, "Learn")
    page.get_by_role("button", name="Your first round").press("Enter")


def start_daily(page):
    open_hub(page, "Challenges")
    page.get_by_role("button", name="Deal of the day").press("Enter")


def open_settings(page):
    """Goes home, and opens the settings there."""
    go(page)
    page.locator(".home-corners button").press("Enter")
    page.wait_for_selector("dialog[open]")


def open_unfinished(page):
    """Opens the list of unfinished matches from home."""
    page.locator(".home-choice").press("Enter")
    page.locator(".to-unfinished").press("Enter")


def host_table(page, name=None):
    """Goes from home to the lobby of a new table: for several phones, or for one where there is no server."""
    open_family(page)
    if name:
        page.get_by_label("Your name").fill(name)
    page.locator(".ways .primary").press("Enter")
    page.wait_for_selector(".lobby")
    return page


def join_by_code(page, code):
    open_family(page)
    page.get_by_label("Or join with a code").fill(code)
    page.keyboard.press("Enter")


def step(page):
    return int(page.locator(".felt").get_attribute("data-step"))


def hand(page):
    return page.locator(".hand .card").evaluate_all("cards => cards.map(card => card.dataset.card)")


def laid(page):
    return page.locator(".board .laid").evaluate_all("cards => cards.map(card => card.dataset.card)")


def wait_for_step(page, after):
    page.wait_for_selector(f'.felt:not([data-step="{after}"])')


def move(page):
    """Waits for the player's turn, and taps the card pointed at or else the first legal move.

    Returns False once the round is over.
    """
    page.wait_for_selector(f"{MY_MOVE}, .result")
    if page.locator(".cover .button").count():
        page.click(".cover .button")
    before = step(page)
    # Tap the top left corner, which no other card covers.
    spot = page.evaluate(
        """async () => {
          const target = [".hand .card:has(.pointer)", ".hand .playable", ".pass"]
            .map((selector) => document.querySelector(selector)).find(Boolean);
          if (!target || document.querySelector(".result")) return null;
          await Promise.allSettled(target.getAnimations().map((animation) => animation.finished));
          const { x, y } = target.getBoundingClientRect();
          return [x + 20, y + 20];
        }"""
    )
    if spot:
        # Never tap exactly the same point twice in a row, which the page would take for a double tap.
        page.taps = getattr(page, "taps", 0) + 1
        page.mouse.click(spot[0] - 5 * (page.taps % 2), spot[1])
        wait_for_step(page, before)
    return not page.locator(".result").count()


def finish_round(page):
    while move(page):
        pass


def hurry_round(page):
    """Finishes a round quickly: taps one move with the mouse, and has a script in the page click the rest."""
    move(page)
    page.wait_for_function(
        """(moves) => {
          const { dataset } = document.querySelector(".felt");
          const target = document.querySelector(moves);
          if (target && window.hurried !== location.hash + dataset.step) {
            window.hurried = location.hash + dataset.step;
            target.click();
          }
          return document.querySelector(".result") !== null;
        }""",
        arg=".hand .playable, .pass",
        polling=20,
        timeout=COMPILING,
    )


def finish_round_together(*pages):
    """Each page clicks its own moves, until every one shows the result."""
    for page in pages:
        page.evaluate(
            """(moves) => {
              let clicked = null;
              const timer = setInterval(() => {
                const step = document.querySelector(".felt")?.dataset.step;
                const target = document.querySelector(moves);
                if (document.querySelector(".result")) clearInterval(timer);
                else if (target && clicked !== step) {
                  if (!target.closest(".cover")) clicked = step;
                  target.click();
                }
              }, 30);
            }""",
            MY_MOVE,
        )
    for page in pages:
        page.wait_for_selector(".result", timeout=90_000)


def accessibility_faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate(_AXE)
    faults = [(fault["id"], [node["html"][:160] for node in fault["nodes"][:3]]) for fault in found]
    return faults + [("under 12 px", html) for html in page.evaluate(_SMALL_PRINT)[:3]]


def layout_faults(page):
    """Whatever at a table is hidden, clipped, covered or too small to touch."""
    return page.evaluate(Path(__file__).with_name("layout.js").read_text("utf-8"))
