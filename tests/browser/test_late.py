"""What the page fetches only when it needs it."""

from playwright.sync_api import expect

from drivers.pages import go, page_of
from tests.servers import Device

LATE = ("french", "/history/", "/review/", "/puzzles/", "/late/", "/help/", "en.json")
DRAWN = "document.querySelector('.hand [data-face^=fr-]').naturalWidth > 0"


def test_it_is_not_fetched_before_and_comes_after_the_network_has_been_cut(server, visit):
    me = Device(server.url)
    page = page_of(visit, server, me, "home")
    fetched = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert any("spanish" in name for name in fetched)
    assert [name for name in fetched if any(part in name for part in LATE)] == []

    page.route("**/french.svg", lambda route: route.abort())
    go(page, "t/" + me.open(game="sevens")["id"])
    expect(page.locator(".toast")).to_contain_text("pictures could not be loaded")
    assert not page.evaluate(DRAWN)
    page.unroute_all()
    expect(page.locator(".toast")).to_have_count(0)
    assert page.evaluate(DRAWN)

    page.context.set_offline(True)
    go(page, "history")
    expect(page.locator(".notice")).to_contain_text("Trying again")
    page.context.set_offline(False)
    expect(page.locator(".history")).to_contain_text("will be listed here")
