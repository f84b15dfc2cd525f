"""Takes the README's picture from a real match: `python -m scripts.screenshot`."""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import pages
from tests.servers import Process

PICTURE = Path(__file__).parents[1] / "docs/images/table.png"


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Process(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = pages.launch(playwright)
        page = pages.visit(browser, server.url, settings={"pace": "instant"}, reduced_motion="reduce")
        pages.press(page, "Play")
        while len(pages.laid(page)) < 12 or not page.locator(".hand .playable").count():
            pages.move(page)
            page.wait_for_selector(pages.MY_MOVE)
        shots = []
        for width, height in (pages.DESKTOP, (390, 800)):
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_timeout(300)
            shots.append(base64.b64encode(page.screenshot()).decode())
        both = browser.new_page(viewport={"width": 1694, "height": 800})
        images = "".join(
            f'<img style="border-radius:18px" src="data:image/png;base64,{shot}">' for shot in shots
        )
        both.set_content(f'<body style="margin:0;display:flex;gap:24px">{images}')
        both.screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    main()
