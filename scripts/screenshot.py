"""Takes the READMEs' pictures from real play: `python -m scripts.screenshot`."""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from drivers import pages
from drivers.process import Process

FOLDER = Path(__file__).parents[1] / "docs/images"
PHONE = (390, 800)
DESKTOP = (1280, PHONE[1])
GAP = 24


def shot(page: Page, size: tuple[int, int] = PHONE) -> tuple[int, bytes]:
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.mouse.move(0, 0)
    page.wait_for_timeout(400)
    return size[0], page.screenshot()


def side_by_side(browser: Browser, name: str, shots: list[tuple[int, bytes]]) -> None:
    width = sum(width + GAP for width, _ in shots) - GAP
    sheet = browser.new_page(viewport={"width": width, "height": PHONE[1]})
    images = "".join(
        f'<img style="border-radius:18px" src="data:image/png;base64,{base64.b64encode(png).decode()}">'
        for _, png in shots
    )
    sheet.set_content(f'<body style="margin:0;display:flex;gap:{GAP}px;background:#fff">{images}')
    sheet.screenshot(path=FOLDER / name, quality=88)


def play_to_a_choice(page: Page) -> None:
    """Plays until the middle of a round, at a turn with at least two cards to choose from."""
    while True:
        page.wait_for_selector(f"{pages.MY_MOVE}, .result")
        if page.locator(".result").count():
            page.click(".result .primary")
            page.wait_for_selector(".result", state="detached")
        elif 12 <= len(pages.laid(page)) <= 22 and page.locator(".hand .playable").count() > 1:
            return
        else:
            pages.move(page)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Process(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = pages.launch(playwright)

        def visit(locale: str, *rivals: str) -> Page:
            settings = {"pace": "instant", "rivals": rivals, "remarks": False}
            return pages.visit(browser, server.url, PHONE, locale, settings, reduced_motion="reduce")

        page = visit("en-GB", "ramon", "begona", "ines")
        pages.press(page, "Play")
        play_to_a_choice(page)
        # The hand keeps a gap under the last tap, which would look like a fault at another size.
        page.reload()
        page.wait_for_selector(".hand .playable")
        side_by_side(browser, "table.jpg", [shot(page, DESKTOP), shot(page)])

        page = visit("es-ES")
        page.wait_for_selector(".home")
        shots = [shot(page)]
        pages.press(page, "Jugar")
        play_to_a_choice(page)
        pages.press(page, "Pista")
        page.wait_for_selector(".hand .pointer", timeout=120_000)
        page.wait_for_selector(".toast", state="detached")
        shots.append(shot(page))
        pages.finish_round(page)
        shots.append(shot(page))
        page.click(".result a[href*=review]")
        page.wait_for_selector(".review-lead")
        side_by_side(browser, "phones.jpg", [*shots, shot(page)])


if __name__ == "__main__":
    main()
