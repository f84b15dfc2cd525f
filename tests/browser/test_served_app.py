"""An app beside a server of another version, beside another site, and in Safari's engine."""

import json
import signal

import pytest
from playwright.sync_api import expect

from drivers import pages
from drivers.pages import MY_MOVE, go, hand, move, press, step
from drivers.site import built_site, next_source, served_app
from drivers.webkit import webkit
from tests.browser.test_app_keeping import (
    CALL,
    COME_BACK,
    DATA,
    FINISH,
    UNTIL,
    call,
    pass_by_hand,
    sit_down,
    until,
)
from tests.servers import ENGLISH, Device, eventually

pytestmark = pytest.mark.plain

AS_LEFT_BY_1_1 = """async ([path, values]) => {
  await caches.open(`cinquillo ${path}`);
  localStorage.setItem("cinquillo.played", "yes");
  const request = indexedDB.open("cinquillo", 1);
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore("values");
    for (const [key, value] of values) store.put(value, key);
  };
  await new Promise((resolve) => (request.onsuccess = () => resolve(request.result.close())));
}"""
# Sends requests to the old service worker just as it stops, which has Chromium put off the update.
BUSY_AT_TAKEOVER = """{
  const post = ServiceWorker.prototype.postMessage;
  ServiceWorker.prototype.postMessage = function (...sent) {
    post.apply(this, sent);
    if (sent[0] === "take over") for (let ms = 0; ms < 150; ms += 4) setTimeout(fetch, ms, "api/health");
  };
}"""


def release(page):
    return page.evaluate("window.release ?? 'this'")


def test_an_older_app_plays_on_alone_and_updates_for_an_invitation(app_server, visit, tmp_path):
    next_site = built_site(next_release=True)
    page = visit(app_server.url, name="Abuela", auto_pass=False)
    # This browser is too old for the engine, so the server plays for it.
    old = visit(app_server.url)
    old.add_init_script("delete window.DecompressionStream")
    old.reload()
    press(old, "Play")
    old.wait_for_selector(".hand .card")
    until(old, usable=False)
    until(page, local=True, offline="ready")
    table = sit_down(page, game="penalty")
    # This tab has no engine, which saves a launch and which an invitation does not need.
    invited = pages.new_page(page.context)
    invited.add_init_script("window.Worker = class { postMessage() {} terminate() {} }")
    invited.add_init_script(BUSY_AT_TAKEOVER)
    invited.goto(app_server.url + "#/help")

    app_server.stop()
    move(page)
    page.wait_for_selector(MY_MOVE)
    newer = {"port": app_server.port, "env": ENGLISH | next_source(tmp_path / "next")}
    with served_app(app_server.folder, next_site, **newer) as server:
        page.evaluate(COME_BACK)
        until(page, outdated=True, update=True)
        host = Device(server.url)
        host.open(shared=True, name="Nieta")
        with invited.expect_event("load"):
            go(invited, f"t/{host.table}")
        invited.get_by_role("button", name="Sit down").wait_for()
        assert release(invited) == "next"

        move(page)
        page.wait_for_selector(MY_MOVE)
        shown = (step(page), hand(page))
        assert release(page) == "this" and page.locator(".banner").count() == 0
        with page.expect_event("load"):
            go(page)
        until(page, engine="ready")
        assert call(page, "synchronise")["problem"] is None
        there = page.request.get(f"{server.url}api/tables/{table}").json()
        assert (release(page), there["step"], there["you"]["hand"]) == ("next", *shown)

        old.wait_for_function("() => window.release === 'next'")
        old.wait_for_selector(".hand .card")


def test_two_servers_on_one_origin_share_no_storage_and_the_first_keeps_its_own(site, chromium, tmp_path):
    # A server answers with its sub-path and without, and a browser holds a different cookie for each.
    with served_app(tmp_path, site, "--public-url", "http://127.0.0.1/first/") as server:
        kept = json.loads((DATA / "app-storage-1.json").read_text("utf-8"))
        page = pages.visit(chromium, server.url + "licences.txt", plain=True)
        page.evaluate(AS_LEFT_BY_1_1, ["/first/app/", kept["values"]])
        page.goto(server.url)
        page.wait_for_selector(".home")
        until(page, local=True)
        assert call(page, "me")["tables"] == call(page, "history")["matches"] == []
        with page.expect_event("load"):
            page.evaluate("pageModule('backend/index.js').then(({ backend }) => void backend.forgetDevice())")

        pass_by_hand(page, f"{server.url}first/")
        page.goto(f"{server.url}first/#/t/{kept['table']}")
        expect(page.locator(".hand .card")).to_have_count(len(kept["hand"]))
        assert page.evaluate("localStorage.getItem('cinquillo.played')") == "yes"
        page.context.close()
        assert page.errors == []


def test_in_webkit_a_match_played_while_the_server_is_stopped_reaches_it(app_server):
    def ask(script, *arguments):
        return window.run(f"return ({script})(arguments[0])", list(arguments))

    def on_server(path):
        return window.run("return fetch(arguments[0]).then((answer) => answer.json())", f"api/{path}")

    with webkit() as window:
        window.driver.set_script_timeout(120)
        window.driver.get(app_server.url)
        window.press("Play")
        window.wait(".hand .card")
        window.unpaint()
        table = window.driver.current_url.rpartition("/")[2]
        assert on_server(f"tables/{table}")["id"] == table
        ask(CALL, "command", table, {"type": "set_options", "pace": "instant"})
        ask(UNTIL, {"local": True, "offline": "ready"})
        window.run("location.assign('#/')")  # drawing each move would take most of this test's time
        eventually(lambda: not ask(CALL, "synchronise")["unsaved"])

        app_server.stop(signal.SIGKILL)
        window.driver.refresh()
        ask(UNTIL, {"engine": "ready"})
        sizes = ask(FINISH, table)
        assert 0 in sizes and ask(CALL, "synchronise")["problem"] == "offline"

        app_server.start()
        eventually(lambda: on_server(f"tables/{table}")["match"]["hand_sizes"] == sizes, 60)
