"""Builds the image, and tries what a family relies on. It stops at the first thing that is not so."""

import argparse
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from playwright.sync_api import Browser, Page, expect, sync_playwright

from benchmarks import smallest_plan
from drivers import pages
from drivers.postgres import free_port
from drivers.process import eventually
from scripts.image.buildah import Container, build, running

SETTINGS = {"name": "Ana", "pace": "instant", "level": "expert"}


def passed(what: str) -> None:
    print(f"ok: {what} ({time.monotonic() - began:.0f} s)", flush=True)


def compiled(container: Container) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in container.root.glob("var/cache/cinquillo/**/*.nbi")}


@contextmanager
def serving(volume: Path, **variables: str) -> Iterator[Container]:
    with running(volume, CINQUILLO_HOST="127.0.0.1", **variables) as container:
        kernel = compiled(container)
        assert kernel
        assert all(b"x86-64-v2" in index or b"generic" in index for index in kernel.values())
        yield container
        assert Path(f"/proc/{container.pid}").stat().st_uid == (volume / "cinquillo.db").stat().st_uid != 0
        assert compiled(container) == kernel
        assert container.stop() == 0
        passed("it ran as an ordinary user, compiled nothing, and stopped cleanly")


def start_a_match(browser: Browser, url: str) -> Page:
    """The table is for several phones, so the server holds it and not the app."""
    page = pages.visit(browser, url, settings=SETTINGS, plain=True)
    page.context.set_default_timeout(pages.COMPILING)
    pages.press(page, "Settings")
    expect(page.locator("dialog")).to_contain_text("Ready to play offline", timeout=pages.COMPILING)
    page.keyboard.press("Escape")
    passed("the app is ready to play offline")
    pages.press(pages.host_table(page), "Deal")
    for _ in range(3):
        pages.move(page)
    page.wait_for_selector(pages.MY_MOVE)
    return page


def finish_the_match(page: Page) -> None:
    page.context.set_default_timeout(pages.COMPILING)
    while True:
        pages.hurry_round(page)
        if page.get_by_role("button", name="Rematch").count():
            return
        page.click(".result .primary")
        page.wait_for_selector(".result", state="detached")


def answers(url: str) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}api/health", trust_env=False).is_success
    return False


def check(browser: Browser, volume: Path) -> None:
    url = f"http://127.0.0.1:{(port := str(free_port()))}/"
    with serving(volume, CINQUILLO_PORT=port) as container:
        eventually(container.is_healthy, 120)
        passed("it is healthy, on a volume that was root's")
        page = start_a_match(browser, url)
        table, hand, cookies = page.url, pages.hand(page), page.context.cookies()
    page.context.close()
    with serving(volume, PORT=port, **smallest_plan.RENDER) as container:
        eventually(lambda: answers(url), 120)
        # This browser has only the cookie, so the hand can come from nowhere but the volume.
        page = pages.visit(browser, table, plain=True, storage_state={"cookies": cookies})
        page.wait_for_selector(pages.MY_MOVE)
        assert pages.hand(page) == hand != []
        passed("a new container, with Render's variables, has the same hand")
        finish_the_match(page)
        assert page.errors == []
        page.context.close()
        passed("the match was played to its end")
        assert smallest_plan.measure(url, container.pid)
        passed("it fits the smallest plan")


parser = argparse.ArgumentParser("scripts/check-image", description=__doc__)
parser.add_argument("--no-build", action="store_true", help="try the image that was last built")
options, began = parser.parse_args(), time.monotonic()
if not options.no_build:
    build()
    passed("the image is built")
with TemporaryDirectory() as folder, sync_playwright() as playwright:
    check(pages.launch(playwright), Path(folder))
