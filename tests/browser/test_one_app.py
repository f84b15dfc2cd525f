"""The app at a server's own address. The server is a real process, which is really stopped."""

import asyncio
import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from cinquillo.device.engine import Engine
from cinquillo.device.storage import MemoryStorage
from cinquillo.service.ports.clocks import SystemClock
from drivers import pages
from drivers.pages import (
    MY_MOVE,
    accessibility_faults,
    go,
    hand,
    hurry_round,
    move,
    open_family,
    press,
    start_daily,
    step,
)
from tests.browser.test_app_keeping import DATA, call, pass_by_hand, until
from tests.browser.test_pad import expect_totals, keys
from tests.servers import Device, threaded_server

pytestmark = pytest.mark.plain

IS_HELD = """async () => {
  const { backend } = await pageModule("backend/index.js");
  await new Promise((resolve, reject) => {
    setTimeout(reject, 110_000, new Error("never moved to the device"));
    backend.watchApp(({ held }) => held.includes(location.hash.slice(-16)) && resolve());
  });
}"""
STORE = """(values) => new Promise((resolve) => {
  const request = indexedDB.open("cinquillo", 1);
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore("values");
    for (const [key, value] of values) store.put(value, key);
  };
  request.onsuccess = () => resolve(request.result.close());
})"""
SIGN_OUT = "pageModule('backend/index.js').then(({ backend }) => void backend.signOut({ others: false }))"
# It never starts, like an engine on a slow phone.
SLOW_ENGINE = "window.Worker = class { postMessage() {} terminate() {} }"
NO_STORAGE = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }"
PAD = {
    "once": "a" * 16,
    "seats": [{"name": name, "avatar": "fox", "member": None} for name in ("Ana", "Luis")],
}


@pytest.fixture
def blank(chromium):
    """A browser that has never been to the server."""
    page = pages.visit(chromium, "about:blank", plain=True)
    yield page
    page.context.close()
    assert page.errors == []


def on_server(page, server, path):
    """What the server itself holds for this browser."""
    return page.request.get(f"{server.url}api/{path}").json()


def requests_of(page):
    """The list to which the address of each later request is added."""
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    return asked


@contextmanager
def hanging(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


def test_a_first_visit_moves_to_the_device_and_what_is_played_offline_reaches_everywhere(app_server, visit):
    page = visit(app_server.url, name="Abuela", auto_pass=False, game="sevens")
    press(page, "Play")
    move(page)
    page.wait_for_selector(MY_MOVE)
    table, shown = page.url[-16:], (step(page), hand(page))
    assert on_server(page, app_server, f"tables/{table}")["step"] == shown[0]
    page.evaluate(IS_HELD)
    until(page, offline="ready")
    assert (step(page), hand(page)) == shown

    app_server.stop()
    move(page)
    page.wait_for_selector(MY_MOVE)
    shown = (step(page), hand(page))
    expect(page.locator(".banner")).to_have_count(0)
    go(page, "g/" + "0" * 16)
    expect(page.get_by_text("No connection")).to_be_visible()
    go(page)
    start_daily(page)
    hurry_round(page)
    call(page, "changeSettings", {"felt": "blue"})
    pad = call(page, "openPad", PAD)["id"]
    go(page)
    expect(page.locator(".app-news")).to_have_text("Not yet saved to the server")
    open_family(page)
    expect(page.locator(".needs-connection")).to_be_visible()
    assert accessibility_faults(page) == []

    app_server.start()
    expect(page.locator(".needs-connection")).to_have_count(0)
    go(page)
    expect(page.locator(".app-news")).to_have_text("Ready to play offline")
    streak = call(page, "me")["streak"]

    # Only the cookie is left, as on a second device, or on the first once Safari has deleted its storage.
    other = visit(app_server.url, context={"storage_state": {"cookies": page.context.cookies()}})
    until(other, local=True)
    with hanging(app_server):
        me = call(other, "me")
        assert (me["settings"]["name"], me["settings"]["felt"]) == ("Abuela", "blue")
        assert me["streak"] == streak and streak["recent"]
        assert [each["id"] for each in call(other, "pads")["pads"]] == [pad]
        other.get_by_role("link", name="Continue").click()
        other.wait_for_selector(MY_MOVE)
        assert (other.url[-16:], step(other), hand(other)) == (table, *shown)
        other.context.close()

        second_tab = pages.new_page(page.context)
        second_tab.goto(f"{app_server.url}#/t/{table}")
        until(second_tab, engine="ready")
        go(page, f"t/{table}")
        move(second_tab)
        pages.wait_for_step(page, shown[0])
        expect(second_tab.locator(".banner")).to_have_count(0)

    # An invitation does not wait for the engine.
    host = Device(app_server.url)
    host.open(shared=True, name="Nieta")
    second_tab.add_init_script(SLOW_ENGINE)
    second_tab.goto("about:blank")
    second_tab.goto(f"{app_server.url}#/t/{host.table}")
    second_tab.get_by_role("button", name="Sit down").click()
    expect(second_tab.locator(".short-code")).to_be_visible()
    expect(second_tab.locator(".engine")).to_have_count(0)

    # Whoever borrows the browser sees nothing of its storage, and leaves it as it was.
    go(page)
    host.http.patch("me", json={"name": "Nieta"})
    call(page, "arrive", {"type": "borrow", "key": host.http.post("me/link").json()["key"]})
    assert (call(page, "me")["settings"]["name"], call(page, "pads")["pads"]) == ("Nieta", [])
    call(page, "signOut", {"others": False})
    assert "Nieta" not in page.evaluate("localStorage.getItem('cinquillo me')")
    page.reload()
    until(page, local=True, engine="ready")
    assert [each["id"] for each in call(page, "pads")["pads"]] == [pad]

    call(page, "newLink")
    with second_tab.expect_navigation(url=app_server.url), page.expect_navigation(url=app_server.url):
        page.evaluate(SIGN_OUT)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    assert "Abuela" not in page.evaluate("JSON.stringify(localStorage)")
    assert second_tab.errors == []


def test_a_pad_and_a_lobby_that_were_begun_on_the_server_go_on_without_it(app_server, visit):
    page = visit(app_server.url, auto_pass=False)
    page.wait_for_selector(".home")
    go(page, "pad/" + call(page, "openPad", PAD)["id"])
    page.locator(".pad-plate", has_text="Ana").press("Enter")
    keys(page, 3, "Save round 1")
    expect_totals(page, 8, 0)
    keys(page, "Score round 2", "Ana", 1, "Save round 2")
    expect_totals(page, 14, 0)
    page.evaluate(IS_HELD)
    app_server.stop()
    keys(page, "Score round 3", "Luis", 2, "Save round 3")
    expect_totals(page, 14, 7)

    app_server.start()
    wanted = {"shared": True, "one_device": True, "name": "Eva", "pace": "instant"}
    go(page, "t/" + page.request.post(f"{app_server.url}api/tables", data=wanted).json()["id"])
    page.wait_for_selector(".lobby")
    expect(page.locator(".invitation")).to_have_count(0)
    call(page, "synchronise")
    press(page, "Deal")
    page.evaluate(IS_HELD)
    app_server.stop()
    assert move(page)


async def with_a_group(values):
    """Storage in which a group has been founded and has a pad, as an app with no server leaves it."""
    storage, answers = MemoryStorage(), asyncio.Queue()
    storage.values = {tuple(key): value for key, value in values}
    engine = Engine(storage, SystemClock(), answers.put_nowait)

    async def ask(name, *args):
        engine.receive(json.dumps({"id": 1, "name": name, "args": args}))
        answer = json.loads(await answers.get())
        await asyncio.sleep(0)
        return answer["value"]

    group = (await ask("foundGroup", {"name": "Los Peña", "founder": {"name": "Ana", "avatar": "fox"}}))["id"]
    await ask("openPad", PAD | {"group": group, "enrol": True})
    return group, [*storage.values.items()]


def test_what_an_earlier_app_stored_opens_whole_and_reaches_the_server(app_server, blank):
    kept = json.loads((DATA / "app-storage-1.json").read_text("utf-8"))
    with ThreadPoolExecutor() as aside:  # Playwright has this thread's event loop.
        group, values = aside.submit(asyncio.run, with_a_group(kept["values"])).result()
    page = blank
    page.goto(f"{app_server.url}app/licences.txt")
    page.evaluate(STORE, values)
    pass_by_hand(page, app_server.url)
    page.goto(f"{app_server.url}app/#/t/{kept['table']}")
    expect(page.locator(".hand .card")).to_have_count(len(kept["hand"]), timeout=60_000)
    assert hand(page) == kept["hand"]
    until(page, local=True)
    me = on_server(page, app_server, "me")
    assert [table["id"] for table in me["tables"]] == [kept["table"]] and me["groups"] == []
    assert kept["settings"].items() <= me["settings"].items()
    (match,) = on_server(page, app_server, "history")["matches"]
    assert kept["match"].items() <= on_server(page, app_server, f"history/{match['id']}").items()

    go(page)
    page.locator(f'.tile[href="#/g/{group}"]').click()
    page.route(
        "**/api/groups/*/import",
        lambda route: route.fulfill(status=503, json={"error": {"code": "server_full"}}),
    )
    press(page, "Move to the server")
    expect(page.locator("p[role=alert]")).to_be_visible()
    assert len(call(page, "group", group)["pads"]) == 1
    page.unroute_all()
    page.get_by_role("button", name="Move to the server").press("Enter")
    expect(page.locator(".toast")).to_have_text("The group is now on the server.")
    (moved,) = call(page, "me")["groups"]
    assert page.url.endswith(f"app/#/g/{moved['id']}") and moved["id"] != group
    assert len(on_server(page, app_server, f"groups/{moved['id']}")["pads"]) == 1


@pytest.mark.parametrize("where", ["plain http", "storage forbidden"])
def test_where_nothing_can_be_kept_the_server_answers_and_no_engine_is_fetched(site, tmp_path, blank, where):
    asked = requests_of(page := blank)
    page.clock.install()
    if where == "storage forbidden":
        page.add_init_script(NO_STORAGE)
    with threaded_server(tmp_path, app=site, public_url="http://home.test") as server:
        page.goto(server.url.replace("127.0.0.1", "home.test") if where == "plain http" else server.url)
        expect(page.locator(".app-news")).to_have_text("Spain’s family card game")
        press(page, "Play")
        page.wait_for_selector(".felt")
        page.clock.fast_forward(10_000)
        move(page)
    before_play = asked[: next(at for at, url in enumerate(asked) if url.endswith("api/tables"))]
    assert sum(url.endswith("api/me") for url in before_play) == 1
    assert [url for url in asked if "worker.js" in url or "engine/" in url] == []
