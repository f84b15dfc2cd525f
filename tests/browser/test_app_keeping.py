"""The app loses nothing: through kills, second tabs, updates and storage that fails. Its host is stopped."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from drivers import pages
from drivers.pages import MY_MOVE, hand, killed_afterwards, move, step
from drivers.site import file_host
from drivers.webkit import webkit
from scripts.app.site import WORKER, write_site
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
  return new Promise((resolve) => backend.follow(id, false, ({ state: { step, match, you } }) => {
    if (match.result) resolve(match.hand_sizes);
    else if (you.legal_moves.length) backend.command(id, { type: "play", step, move: you.legal_moves[0] });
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


def call(page, *call):
    return page.evaluate(CALL, list(call))


def until(page, **wanted):
    page.evaluate(UNTIL, [wanted])


def was_restored(page):
    return page.workers[-1].evaluate("performance.getEntriesByName('restored').length > 0")


def tab(context, url):
    page = context.new_page()
    page.set_default_timeout(60_000)
    page.emulate_media(reduced_motion="reduce")
    page.add_init_script(pages.PLAIN)
    page.goto(url)
    return page


def sit_down(page, **wanted):
    id = call(page, "openTable", {"pace": "instant", **wanted})["id"]
    page.evaluate("id => location.assign(`#/t/${id}`)", id)
    page.wait_for_selector(MY_MOVE)
    return id


def test_a_killed_browser_comes_back_to_the_same_hand_and_a_second_tab_follows(playwright, site, tmp_path):
    with file_host(site) as host, killed_afterwards(playwright, tmp_path) as context:
        page = tab(context, host.url)
        until(page, offline="ready")
        host.stop()
        assert len([path for path, size in host.sent if path.startswith("engine/") and size]) == 7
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


def test_in_webkit_it_plays_offline_through_a_kill(site, tmp_path):
    def ask(window, script, *arguments):
        return window.run(f"return ({script})(arguments[0])", list(arguments))

    with file_host(site) as host, webkit(tmp_path) as window:
        window.driver.set_script_timeout(120)
        window.driver.get(host.url)
        window.press("Play")
        ask(window, UNTIL, {"offline": "ready"})
        window.unpaint()
        window.wait(".felt")
        host.stop()
        id = window.driver.current_url.rpartition("/")[2]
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


def test_a_download_that_breaks_off_is_tried_again_and_an_update_applies_whole_or_not_at_all(
    chromium, site, tmp_path
):
    def update(page):
        """How the new version's download ends."""
        return page.evaluate("""async () => {
          const { installing } = await (await navigator.serviceWorker.ready).update();
          await new Promise((resolve) => installing.addEventListener("statechange", resolve));
          return installing.state;
        }""")

    def versions(page):
        text = "async (path) => (await fetch(path)).text()"
        return [page.evaluate(text, path).endswith("/**/") for path in ("css/all.css", "js/main.js")]

    folder = shutil.copytree(site, tmp_path / "site")
    files = {
        p.relative_to(site).as_posix(): p.read_bytes()
        for p in site.rglob("*")
        if p.is_file() and p.name != WORKER
    }
    with file_host(folder) as host, chromium.new_context() as context:
        host.refuses = lambda path: path.startswith("engine/python")
        page = tab(context, host.url)
        until(page, engine="unreachable")
        host.refuses = "".__eq__
        until(page, offline="ready")
        assert len([path for path, _ in host.sent if path.startswith("engine/kernel")]) <= 2
        id = sit_down(page, game="penalty")
        write_site(folder, files | {name: files[name] + b"/**/" for name in ("css/all.css", "js/main.js")})
        host.refuses = "js/main.js".__eq__
        assert update(page) == "redundant"
        assert versions(page) == [False, False]
        host.refuses, host.sent = "".__eq__, []
        assert update(page) == "installed"
        assert {path for path, size in host.sent if size} <= {WORKER, "css/all.css", "js/main.js"}
        host.stop()
        move(page)
        page.wait_for_selector(MY_MOVE)
        assert versions(page) == [False, False]
        held = hand(page)
        eventually(lambda: page.evaluate(SNAPSHOT, False))
        page.evaluate(SNAPSHOT, True)

        def relaunched():
            for open_page in context.pages:
                open_page.close()
            return versions(tab(context, host.url + "licences.txt")) == [True, True]

        eventually(relaunched)
        page = tab(context, host.url)
        assert call(page, "table", id)["you"]["hand"] == held and not was_restored(page)
        eventually(lambda: page.evaluate(SNAPSHOT, False))  # the spoilt one has been replaced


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
        page.goto(f"{server.url}app/#/t/{kept['table']}")
        expect(page.locator(".hand .card")).to_have_count(len(kept["hand"]), timeout=60_000)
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


def test_where_storage_is_forbidden_it_plays_in_memory_and_says_so(chromium, site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    storage = folder / "js/backend/device/worker.js"
    storage.write_text(
        storage.read_text() + "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };"
    )
    with file_host(folder) as host, chromium.new_context(service_workers="block") as context:
        page = tab(context, host.url)
        sit_down(page, game="single", house={"players": 2})
        until(page, storage="forbidden")
        pages.hurry_round(page)
        assert len(call(page, "history")["matches"]) == 1
