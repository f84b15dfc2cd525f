"""Takes the manual's pictures from real play, in English and Spanish: `python -m scripts.screenshot`.

Name some strips, such as `group score-pad`, to take only those.
"""

import base64
import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from drivers import pages
from drivers.process import Process

ROOT = Path(__file__).parents[1]
LOCALES = {"en": "en-GB", "es": "es-ES"}
PHONE = (390, 760)
GAP = 24
# The browser maps this name to the server, so that an invitation shows a name and no IP address.
HOST = "cartas.example"
FAMILY = {"Ana": "fox", "Carmen": "owl", "Luis": "bear", "Eva": "rabbit"}
# Each round is the seat that went out, and the cards left to every seat.
ROUNDS = [(1, [2, 0, 3, 1]), (0, [0, 1, 1, 2]), (1, [1, 0, 2, 2])]
_POST = """async ([path, body]) => {
  const headers = { "content-type": "application/json" };
  const reply = await fetch(`api/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}"""


@dataclass
class Camera:
    """Opens phones in one language, and finds their buttons by the catalogue's keys."""

    browser: Browser
    lang: str

    def word(self, key: str, **values: object) -> str:
        words = json.loads((ROOT / f"src/cinquillo/locales/{self.lang}.json").read_text("utf-8"))
        return str(words[key].format(**values))

    def phone(self, place: str = "", name: str = "Ana", **settings: object) -> Page:
        settings |= {"name": name, "avatar": FAMILY[name], "pace": "instant", "remarks": False}
        url = f"http://{HOST}/#/{place}"
        page: Page = pages.visit(
            self.browser, url, PHONE, LOCALES[self.lang], settings, reduced_motion="reduce"
        )
        page.wait_for_selector("main")
        return page

    def tap(self, page: Page, key: str, **values: object) -> None:
        press(page, self.word(key, **values))


def press(page: Page, name: str) -> None:
    """Uses the keyboard, which the guard against double taps lets through at once."""
    within = page.locator("dialog").last if page.locator("dialog").count() else page
    within.get_by_role("button", name=name).or_(within.get_by_role("link", name=name)).last.press("Enter")


def post(page: Page, path: str, **body: object) -> Any:
    return page.evaluate(_POST, [path, body])


def shot(page: Page, showing: str) -> bytes:
    page.wait_for_selector(showing, timeout=pages.COMPILING)
    page.wait_for_selector(".toast", state="detached")
    page.evaluate("document.activeElement.blur()")
    page.mouse.move(0, 0)
    page.wait_for_timeout(400)
    return page.screenshot()


def play_to_a_choice(page: Page) -> None:
    """Plays until the middle of a round, at a turn with at least two cards to choose from."""
    while True:
        page.wait_for_selector(f"{pages.MY_MOVE}, .result")
        if page.locator(".result").count():
            page.click(".result .primary")
            page.wait_for_selector(".result", state="detached")
        elif 12 <= len(pages.laid(page)) <= 22 and page.locator(".hand .playable").count() > 1:
            break
        else:
            pages.move(page)
    # The hand keeps a gap under the last tap, which would look like a fault in a picture.
    page.reload()
    page.wait_for_selector(".hand .playable")


def playing(camera: Camera) -> Iterator[bytes]:
    page = camera.phone(rivals=["ramon", "begona", "ines"])
    yield shot(page, ".home")
    page.locator(".new-match").press("Enter")
    play_to_a_choice(page)
    yield shot(page, ".felt")
    pages.hurry_round(page)
    yield shot(page, ".result")


def your_way(camera: Camera) -> Iterator[bytes]:
    page = camera.phone()
    camera.tap(page, "home.options")
    page.get_by_role("button", name=camera.word("ask")).press("Enter")
    yield shot(page, f"text={camera.word('ask.cards')}")
    page = camera.phone(large_cards=True)
    page.locator(".new-match").press("Enter")
    play_to_a_choice(page)
    yield shot(page, ".felt")
    page = camera.phone(child_help="ask")
    camera.tap(page, "kind.child")
    yield shot(page, ".hand .pointer")


def together(camera: Camera) -> Iterator[bytes]:
    host = camera.phone()
    camera.tap(host, "home.family")
    yield shot(host, ".ways")
    camera.tap(host, "family.phones")
    yield shot(host, ".lobby .invitation")
    guest = camera.phone(host.url.partition("#/")[2], "Carmen")
    yield shot(guest, ".lobby")


def score_pad(camera: Camera) -> Iterator[bytes]:
    page = camera.phone("g")
    camera.tap(page, "pad")
    for number, name in enumerate(FAMILY, 1):
        page.get_by_role("textbox", name=camera.word("pad.player", number=number)).fill(name)
    yield shot(page, "main")
    camera.tap(page, "pad.start")
    for number, (winner, cards) in enumerate(ROUNDS, 1):
        page.locator(".pad-plate").nth(winner).press("Enter")
        page.wait_for_selector(".pad-round")
        for asked, count in enumerate(filter(None, cards)):
            if (number, asked) == (1, 1):
                yield shot(page, ".pad-round")
            page.locator("dialog").get_by_role("button", name=str(count), exact=True).press("Enter")
        camera.tap(page, "pad.save", number=number)
        page.wait_for_selector("dialog", state="detached")
    yield shot(page, ".pad")


def group(camera: Camera) -> Iterator[bytes]:
    page = camera.phone("g")
    page.get_by_label(camera.word("group.its_name")).fill(camera.word("groups.example"))
    camera.tap(page, "groups.found")
    yield shot(page, ".first-steps")
    id = page.url.rpartition("/")[2]
    for name, avatar in list(FAMILY.items())[1:]:
        post(page, f"groups/{id}/commands", type="add_member", name=name, avatar=avatar)
    seats = [{"name": name} for name in FAMILY]
    for number, (winner, cards) in enumerate([*ROUNDS, *ROUNDS, (3, [1, 2, 2, 0])]):
        pad = post(
            page, "pads", once=f"{id}-{number}", group=id, seats=seats, game="classic", house={"rounds": 1}
        )
        change = {"type": "write_round", "number": 1, "round": {"dealer": 0, "out": [winner], "cards": cards}}
        post(page, f"pads/{pad['id']}/changes", once="the-round", revision=pad["revision"], change=change)
    page.reload()
    page.locator(".tabs").get_by_role("button", name=camera.word("group.tab.standings")).press("Enter")
    yield shot(page, "text=Carmen")
    page.locator(".tabs").get_by_role("button", name=camera.word("group.tab.play")).press("Enter")
    camera.tap(page, "group.tournament")
    yield shot(page, f"text={camera.word('tournament.create')}")


def learning(camera: Camera) -> Iterator[bytes]:
    page = camera.phone()
    page.locator(".new-match").press("Enter")
    play_to_a_choice(page)
    camera.tap(page, "hint")
    yield shot(page, ".hand .pointer")
    pages.hurry_round(page)
    camera.tap(page, "review")
    yield shot(page, ".review-lead")
    pages.go(page, "challenges")
    yield shot(page, ".hub")


STRIPS: dict[str, Callable[[Camera], Iterator[bytes]]] = {
    "playing": playing,
    "your-way": your_way,
    "together": together,
    "score-pad": score_pad,
    "group": group,
    "learning": learning,
}


def side_by_side(browser: Browser, shots: list[bytes], path: Path) -> None:
    sheet = browser.new_page(viewport={"width": len(shots) * (PHONE[0] + GAP) - GAP, "height": PHONE[1]})
    images = "".join(
        f'<img style="border-radius:18px" src="data:image/png;base64,{base64.b64encode(png).decode()}">'
        for png in shots
    )
    sheet.set_content(f'<body style="margin:0;display:flex;gap:{GAP}px;background:#fff">{images}')
    sheet.screenshot(path=path, quality=70)


def main(names: list[str]) -> None:
    serve = ("serve", "--host", "127.0.0.1", "--public-url", f"http://{HOST}")
    with (
        tempfile.TemporaryDirectory() as folder,
        Process(Path(folder), *serve) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=pages.chromium_path(),
            args=[f"--host-resolver-rules=MAP {HOST} 127.0.0.1:{server.port}", "--no-proxy-server"],
        )
        for name in names:
            for lang in LOCALES:
                shots = list(STRIPS[name](Camera(browser, lang)))
                side_by_side(browser, shots, ROOT / f"docs/images/{name}.{lang}.jpg")
                for context in browser.contexts:
                    context.close()


if __name__ == "__main__":
    main(sys.argv[1:] or list(STRIPS))
