"""The app loses nothing: through kills, second tabs, updates and storage that fails. Its host is stopped."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from drivers import pages
from drivers.pages import MY_MOVE, go, hand, killed_afterwards, move, press, step
from drivers.site import built_site, file_host, probed_copy
from drivers.webkit import webkit
from tests.servers import Process, eventually

DATA = Path(__file__).parents[1] / "data"
CALL = """async ([name, ...args]) => {
  const { backend } = await import(new URL("js/backend/index.js", location.href));
  return backend[name](...args).catch((error) => error.code);
}"""
UNTIL = """async ([wanted]) => {
  const { backend } = await import(new URL("js/backend/index.js", location.href));
  return new Promise((resolve, reject) => {
    setTimeout(reject, 110_000, new Error(`never ${JSON.stringify(wanted)}`));
    backend.watchApp((app) => Object.keys(wanted).every((name) => app[name] === wanted[name]) && resolve());
  });
}"""
FINISH = """async ([id]) => {
  const { backend } = await import(new URL("js/backend/index.js", location.href));
  return new Promise((resolve) => backend.follow("table", id, {}, ({ state: { step, match, you } }) => {
    if (match.result) resolve(match.hand_sizes);
    else if (you.legal_moves.length && !you.forced)
      backend.command(id, { type: "play", step, move: you.legal_moves[0] });
  }));
}"""
COUNT_STORED = """return new Promise((resolve) => {
  indexedDB.open("cinquillo").onsuccess = ({ target }) =>
    (target.result.transaction("values").objectStore("values").count().onsuccess = (counted) =>
      resolve(counted.target.result));
})"""
# Its first four bytes, which are 0 once it has been spoilt.
SNAPSHOT = """async (spoil) => {
  const cache = await caches.open(`cinquillo ${location.pathname} snapshot`);
  const [key] = await cache.keys();
  if (key && spoil) await cache.put(key, new Response(new Uint8Array(32 << 20)));
  const kept = key && (await cache.match(key));
  return kept && new Uint32Array(await (await kept.blob()).slice(0, 4).arrayBuffer())[0];
}"""

DOWNLOAD_UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  await new Promise((resolve) => installing.addEventListener("statechange", resolve));
  return installing.state;
}"""
# It says that it is ready and answers nothing, which saves seconds at each launch.
IDLE_ENGINE = """window.Worker = class {
  postMessage(message) { if (message.parts) this.onmessage({ data: { status: { engine: "ready" } } }); }
  terminate() {}
}"""
EMPTY_CACHES = "async () => { for (const name of await caches.keys()) await caches.delete(name); }"
COME_BACK = "document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))"
# Safari on iOS 18 crashes on Python's call trampoline, which is the only module that exports this name.
IOS_18 = """WebAssembly.Module = new Proxy(WebAssembly.Module, { construct(Module, [bytes]) {
  if (new TextDecoder().decode(bytes).includes("trampoline_call")) console.error("iOS 18 would crash");
  return new Module(bytes);
} });"""
# WebKit hangs now and then if a worker ends with two transactions under way, so two are never allowed.
ONE_TRANSACTION = """{
  const begin = IDBDatabase.prototype.transaction;
  let busy = false;
  IDBDatabase.prototype.transaction = function (...how) {
    if (busy) console.error("two transactions at once");
    const transaction = begin.apply(this, how);
    busy = true;
    for (const end of ["complete", "abort"]) transaction.addEventListener(end, () => (busy = false));
    return transaction;
  };
}"""
SAVE_AFTER_RELOAD = """if (performance.getEntriesByType("navigation")[0].type === "reload")
  backend.openTable({}).then(() => console.log("saved after a reload"));"""


def pass_by_hand(page, url):
    """The player in release 1.1's sample must pass and draw, which would change the hand being checked."""
    page.request.get(f"{url}api/me")
    assert page.request.patch(f"{url}api/me", data={"auto_pass": False}).ok


def call(page, *call):
    return page.evaluate(CALL, list(call))


def until(page, **wanted):
    page.evaluate(UNTIL, [wanted])


def was_restored(page):
    return page.workers[-1].evaluate("performance.getEntriesByName('restored').length > 0")


def tab(context, url):
    page = context.new_page()
    page.on("worker", pages.seed_worker)
    page.set_default_timeout(60_000)
    page.emulate_media(reduced_motion="reduce")
    page.add_init_script(pages.PLAIN)
    page.goto(url)
    return page


def sit_down(page, **wanted):
    id = call(page, "openTable", wanted)["id"]
    page.evaluate("id => location.assign(`#/t/${id}`)", id)
    page.wait_for_selector(".felt")
    # Only now, since a page that opens a table sets it to the pace in the settings.
    call(page, "command", id, {"type": "set_options", "pace": "instant"})
    page.wait_for_selector(MY_MOVE)
    return id


def test_a_killed_browser_comes_back_to_the_same_hand_and_a_second_tab_follows(playwright, site, tmp_path):
    with file_host(site) as host, killed_afterwards(playwright, tmp_path) as context:
        page = tab(context, host.url)
        until(page, offline="ready")
        host.stop()
        assert len([path for path, size in host.sent if path.startswith("engine/") and size]) == 7
        call(page, "changeSettings", {"pace": "instant"})  # or the second tab would slow the table down
        id = sit_down(page, game="sevens", house={"players": 2})
        eventually(lambda: page.evaluate(SNAPSHOT, False))
        other = tab(context, page.url)
        dealt = call(other, "openTable", {})["you"]["hand"]
        assert was_restored(other)
        for mover, follower in [(page, other), (other, page), (page, other)]:
            move(mover)
            mover.wait_for_selector(MY_MOVE)
            pages.wait_for_step(follower, step(mover) - 1)
            eventually(lambda: other.wait_for_timeout(20) or step(page) == step(other))
        page.wait_for_selector(MY_MOVE)
        url, shown = page.url, (step(page), hand(page))
    with killed_afterwards(playwright, tmp_path) as context:
        page = tab(context, url)
        # Chance is not in the snapshot that both launches came from.
        assert call(page, "openTable", {})["you"]["hand"] != dealt and was_restored(page)
        state = call(page, "table", id)
        assert (state["step"], state["you"]["hand"]) == shown


def test_in_webkit_it_plays_offline_through_a_kill_and_the_death_of_the_network_process(site, tmp_path):
    def ask(window, script, *arguments):
        return window.run(f"return ({script})(arguments[0])", list(arguments))

    probed = probed_copy(site, tmp_path / "site", SAVE_AFTER_RELOAD, IOS_18 + ONE_TRANSACTION)
    with file_host(probed) as host, webkit(tmp_path) as window:
        window.driver.set_script_timeout(120)
        window.driver.get(host.url)
        window.press("Play")
        ask(window, UNTIL, {"offline": "ready"})
        window.unpaint()
        window.wait(".felt")
        host.stop()
        id = window.driver.current_url.rpartition("/")[2]
        ask(window, CALL, "changeSettings", {"pace": "instant"})
        ask(window, CALL, "command", id, {"type": "set_options", "pace": "instant", "level": "expert"})
        for _ in range(2):
            window.wait(MY_MOVE)
            window.move()
        window.wait(MY_MOVE)
        shown = window.all(".hand .card", "dataset.card")
    with webkit(tmp_path) as window:
        window.driver.set_script_timeout(120)
        window.driver.get(f"{host.url}#/t/{id}")
        state = ask(window, CALL, "table", id)
        assert state["you"]["hand"] == shown
        assert ask(window, CALL, "hint", id)["move"] in state["you"]["legal_moves"]
        window.wait(MY_MOVE)
        window.move()
        window.run("location.assign('#/')")  # drawing each move would take most of this test's time
        assert 0 in ask(window, FINISH, id)
        # Leaving in the middle of a write must not block the storage for the next page.
        busy = ask(window, CALL, "openTable", {"pace": "instant"})["id"]
        window.run(f"({FINISH})([arguments[0]]); return new Promise((go) => setTimeout(go, 100))", busy)
        window.driver.get(host.url + "licences.txt")
        assert window.run(COUNT_STORED) > 0

        window.driver.get(host.url)
        ask(window, UNTIL, {"engine": "ready"})
        window.kill_network_process()
        eventually(lambda: window.logged("saved after a reload"), 120)


def test_a_download_that_breaks_off_is_tried_again_and_what_is_lost_from_the_cache_comes_back(chromium, site):
    with file_host(site) as host, chromium.new_context() as context:
        host.refuses = lambda path: path.startswith("engine/python")
        page = tab(context, host.url)
        until(page, engine="unreachable")
        host.refuses = "".__eq__
        until(page, offline="ready")
        assert len([path for path, _ in host.sent if path.startswith("engine/kernel")]) <= 2
        id = sit_down(page, game="penalty")
        held = hand(page)
        go(page)
        eventually(lambda: page.evaluate(SNAPSHOT, False))

        page.evaluate(EMPTY_CACHES)
        context.new_cdp_session(page).send("Network.clearBrowserCache")
        host.refuses = "decks/french.svg".__eq__
        page.reload()
        expect(page.locator(".offline")).to_have_text("Saving it for playing offline…")
        host.refuses = "".__eq__
        page.evaluate(COME_BACK)
        expect(page.locator(".offline")).to_have_text("Ready to play offline")
        host.stop()

        eventually(lambda: page.evaluate(SNAPSHOT, False))
        page.evaluate(SNAPSHOT, True)
        page.reload()
        assert call(page, "table", id)["you"]["hand"] == held and not was_restored(page)
        eventually(lambda: page.evaluate(SNAPSHOT, False))  # the spoilt one has been replaced


def test_an_update_is_offered_once_it_is_whole_and_never_interrupts_a_match(chromium, site):
    def release(page):
        return page.evaluate("window.release ?? 'this'")

    next_site, said = built_site(next_release=True), []
    with file_host(site) as host, chromium.new_context() as context:
        context.on("console", lambda note: said.append(note.text))
        playing = tab(context, host.url)
        until(playing, offline="ready")
        id = sit_down(playing, game="penalty")
        other = pages.new_page(context)
        other.add_init_script(IDLE_ENGINE)
        other.goto(host.url)
        offer = other.get_by_role("button", name="New version: update")

        host.folder, host.refuses = next_site, "js/main.js".__eq__
        assert playing.evaluate(DOWNLOAD_UPDATE) == "redundant"
        other.reload()
        expect(other.locator(".offline")).to_have_text("Ready to play offline")
        assert release(other) == "this"

        host.refuses, host.sent = "".__eq__, []
        playing.evaluate(COME_BACK)
        expect(offer).to_be_visible()
        assert pages.accessibility_faults(other) == []
        assert not [path for path, _ in host.sent if path.startswith(("engine/python", "decks/"))]
        host.stop()
        other.reload()
        other.wait_for_selector(".offline")
        assert release(other) == "next"

        move(playing)
        playing.wait_for_selector(MY_MOVE)
        held = hand(playing)
        assert release(playing) == "this" and "the next release" not in said
        with playing.expect_event("load"):
            go(playing)
        assert call(playing, "table", id)["you"]["hand"] == held
        assert release(playing) == "next" and "the next release" in said

        # A host may go back to an earlier build, and that is an update like any other.
        host.folder = site
        host.start()
        playing.evaluate(COME_BACK)
        with other.expect_event("load"):
            offer.click()
        assert release(other) == "this"


def test_a_first_download_outlasts_a_new_publication_and_keeps_the_settings_chosen_meanwhile(chromium, site):
    next_site = built_site(next_release=True)
    with file_host(site) as host, chromium.new_context() as context:
        host.headers = {"Cache-Control": "max-age=600"}
        host.refuses = lambda path: path.startswith("engine/game")
        page = tab(context, host.url)
        press(page, "Settings")
        page.get_by_label("Large cards").check()
        page.get_by_role("dialog").get_by_label("Language").select_option(label="Español")
        expect(page.locator("html")).to_have_attribute("lang", "es")
        page.reload()
        expect(page.locator(".engine")).to_contain_text("Reintentando")

        with page.expect_event("load"):
            host.folder = next_site
        host.refuses = "".__eq__
        expect(page.locator(".offline")).to_have_text("Listo para jugar sin internet", timeout=90_000)
        assert page.evaluate("window.release") == "next"
        page.evaluate("localStorage.clear()")
        assert {"lang": "es", "large_cards": True}.items() <= call(page, "me")["settings"].items()


@pytest.mark.parametrize("version", [1])
def test_storage_of_each_version_opens_whole_and_when_full_refuses_the_move(
    chromium, site, tmp_path, version
):
    kept = json.loads((DATA / f"app-storage-{version}.json").read_text("utf-8"))
    with (
        Process(tmp_path, "serve", "--host", "127.0.0.1", "--app", site) as server,
        chromium.new_context() as context,
    ):
        page = tab(context, server.url + "app/licences.txt")
        page.evaluate(
            """([version, values]) => new Promise((resolve) => {
              const request = indexedDB.open("cinquillo", version);
              request.onupgradeneeded = () => {
                const store = request.result.createObjectStore("values");
                for (const [key, value] of values) store.put(value, key);
              };
              request.onsuccess = () => resolve(request.result.close());
            })""",
            [version, kept["values"]],
        )
        pass_by_hand(page, server.url)
        page.goto(f"{server.url}app/#/t/{kept['table']}")
        expect(page.locator(".hand .card")).to_have_count(len(kept["hand"]), timeout=60_000)
        until(page, local=True)
        home = call(page, "me")
        assert (hand(page), [table["id"] for table in home["tables"]]) == (kept["hand"], [kept["table"]])
        assert kept["settings"].items() <= home["settings"].items()
        assert (
            call(page, "pastMatch", call(page, "history")["matches"][0]["id"]).items()
            >= kept["match"].items()
        )

        # A profile's quota binds only now and then, so the refusal is made certain.
        (worker,) = page.workers
        worker.evaluate("""() => {
          self.put = IDBObjectStore.prototype.put;
          IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
        }""")
        state = call(page, "table", kept["table"])
        play = {"type": "play", "step": state["step"], "move": state["you"]["legal_moves"][0]}
        assert call(page, "command", kept["table"], play) == "storage_full"
        until(page, storage="full")
        assert hand(page) == kept["hand"]
        worker.evaluate("() => { IDBObjectStore.prototype.put = self.put; }")
        assert call(page, "command", kept["table"], play)["step"] == state["step"] + 1
        until(page, storage="at_risk")

        # Safari closes the connection of a page that is out of sight. The next save opens another.
        worker.evaluate("""() => {
          const begin = IDBDatabase.prototype.transaction;
          IDBDatabase.prototype.transaction = function (...how) {
            IDBDatabase.prototype.transaction = begin;
            this.close();
            return this.transaction(...how);
          };
        }""")
        assert call(page, "changeSettings", {"name": "Ana"})["settings"]["name"] == "Ana"


def test_where_storage_is_forbidden_it_plays_in_memory_and_says_so(chromium, site, tmp_path):
    forbid = "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };"
    folder = probed_copy(site, tmp_path / "site", worker=forbid)
    with file_host(folder) as host, chromium.new_context(service_workers="block") as context:
        page = tab(context, host.url)
        sit_down(page, game="single", house={"players": 2})
        until(page, storage="forbidden")
        pages.hurry_round(page)
        assert len(call(page, "history")["matches"]) == 1
