import pytest
from playwright.sync_api import expect, sync_playwright

from drivers import pages
from drivers.site import file_host
from tests.browser.scenes import backstage

NOTE_WORKER = "Worker = class extends Worker { constructor(...args) { window.engine = super(...args); } }"
NOTE_TAPS = "addEventListener('pointerup', () => (window.tapped = Date.now()), true)"
START_AFRESH = """async ([settings, lang, place]) => {
  const { backend } = await pageModule("backend/index.js");
  const find = (selector) => document.querySelector(selector);
  const go = (place) => [history.pushState(null, "", `#/${place}`), dispatchEvent(new Event("hashchange"))];
  go("");
  await backend.deleteHistory();
  await new Promise((drawn) => setTimeout(drawn));
  Object.assign(find(".language"), { value: lang }).dispatchEvent(new Event("change"));
  for (let tries = 0; document.documentElement.lang !== lang || find(".toast"); tries++) {
    if (tries > 250) throw new Error(`never settled: ${document.body.innerText}`);
    await new Promise((later) => setTimeout(later, 50));
  }
  for (const { id } of (await backend.me()).groups) await backend.deleteGroup(id);
  for (const { id } of (await backend.me()).tables) await backend.dismissTable(id);
  await backend.deleteHistory(); // again, since leaving a deal of the day counts as its first try
  await backend.changeSettings({ ...settings, lang });
  go(""); // which asks for the profile, ahead of the next line
  const { tables, tournaments } = await backend.history({ limit: 1 }).then(backend.me);
  if (tables.length || tournaments?.length) throw new Error(JSON.stringify({ tables, tournaments }));
  localStorage.clear();
  // A tap on the same spot within a second would count as half of a double tap.
  await new Promise((later) => setTimeout(later, Math.max(0, (window.tapped ?? 0) + 1050 - Date.now())));
  go(place);
}"""

expect.set_options(timeout=30_000)  # after a reload the app starts Python again


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def chromium(playwright):
    browser = pages.launch(playwright)
    yield browser
    browser.close()


@pytest.fixture
def visit(chromium, request):
    """Opens a page in a profile of its own, at instant pace. Any script error fails the test."""
    opened, plain = [], bool(request.node.get_closest_marker("plain"))

    def open_page(url, size=pages.PHONE, locale="en-GB", browser=chromium, context=None, **settings):
        opened.append(
            pages.visit(browser, url, size, locale, {"pace": "instant", **settings}, plain, **(context or {}))
        )
        return opened[-1]

    yield open_page
    for page in opened:
        if page.context.browser.is_connected():
            page.context.close()
    assert [error for page in opened for error in page.errors] == []


@pytest.fixture
def house(tmp_path):
    with backstage(tmp_path) as opened:
        yield opened


@pytest.fixture(scope="package")
def kept_app(chromium, site):
    """The app, launched after its file host has stopped. A launch takes seconds, so tests share this one."""
    with file_host(site) as host:
        page = pages.visit(chromium, host.url, plain=True)
        page.get_by_text("Ready to play offline").wait_for(timeout=90_000)
    page.add_init_script(f"{NOTE_WORKER}; {NOTE_TAPS}")
    page.reload()
    page.wait_for_selector(".home")
    page.defaults = pages.saved_settings(page)
    yield page
    page.context.close()


@pytest.fixture
def open_app(kept_app):
    """Gives the app as a newcomer finds it."""
    page = kept_app

    def start_afresh(size=pages.PHONE, locale="en-GB", place="", **settings):
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.evaluate(START_AFRESH, [page.defaults | {"pace": "instant", **settings}, locale[:2], place])
        pages.seed_worker(page.workers[-1])
        return page

    page.errors.clear()
    yield start_afresh
    page.unroute_all()
    assert page.errors == []


def pytest_generate_tests(metafunc):
    """Runs a test that has a `backend` on each one, unless the test chooses for itself."""
    marks = metafunc.definition
    if "backend" in metafunc.fixturenames and not any(
        "backend" in mark.args[0] for mark in marks.iter_markers("parametrize")
    ):
        metafunc.parametrize(
            "backend", ["app"] if marks.get_closest_marker("one_backend") else ["server", "app"]
        )


@pytest.fixture
def device(request, backend):
    """Opens the game on a new device, on each backend in turn. Use one device at a time."""
    if backend == "app":
        return request.getfixturevalue("open_app")
    server, visit = request.getfixturevalue("server"), request.getfixturevalue("visit")

    def open_page(size=pages.PHONE, locale="en-GB", place="", **settings):
        return visit(f"{server.url}#/{place}", size, locale, **settings)

    return open_page
