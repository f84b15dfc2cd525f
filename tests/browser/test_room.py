"""Play online, from the first screen to a second match with the same people."""

import pytest
from playwright.sync_api import expect

from cinquillo.protocol.fields import PACES
from drivers.pages import MY_MOVE, accessibility_faults, go, layout_faults, open_hub, press
from tests.browser.test_home import CONTROLS, OPEN_MORE, OVERFLOW
from tests.servers import threaded_server

pytestmark = pytest.mark.plain

PLAY_ON = """() => {
  let done = null;
  window.playing = setInterval(() => {
    const step = document.querySelector(".felt")?.dataset.step;
    const target = document.querySelector(".hand .playable, .result:not(.final) .next .primary");
    if (target && done !== step) [done = step, target.click()];
  }, 30);
}"""


@pytest.fixture
def room(tmp_path, monkeypatch):
    """Its matches last a round, its robots do not pause, and they fill a table after two seconds."""
    monkeypatch.setitem(PACES, "normal", 0)
    monkeypatch.setattr("cinquillo.room.matching.FILL_MS", 2500)
    monkeypatch.setattr("cinquillo.room.tables.HOUSE", {"players": 4, "target": 1})
    with threaded_server(tmp_path, features=("room",), proxies=("127.0.0.1",)) as running:
        yield running


def stranger(visit, room, number, **settings):
    return visit(
        room.url, context={"extra_http_headers": {"x-forwarded-for": f"192.0.2.{number}"}}, **settings
    )


def play_online(*pages):
    links = [page.get_by_role("link", name="Play online") for page in pages]
    for act in (lambda link: link.wait_for(), lambda link: link.press("Enter")):
        for link in links:
            act(link)


def test_two_strangers_meet_play_a_rated_match_and_play_again_until_one_leaves(room, visit):
    ana, blas = pages = [stranger(visit, room, n, name=name) for n, name in enumerate(("Ana", "Blas"))]
    play_online(*pages)
    for page in pages:
        page.wait_for_selector(".felt")
    assert ana.url == blas.url
    expect(ana.get_by_role("img", name="Computer · Normal")).to_have_count(2)
    assert layout_faults(ana) == []
    assert "Blas" not in ana.locator("main").inner_text()

    press(ana, "Say something")
    ana.get_by_label("Mute the others").check()
    press(ana, "Hello!")
    expect(blas.locator(".toast")).to_contain_text("Hello!")
    press(blas, "Say something")
    press(blas, "Thank you!")
    expect(blas.locator(".toast")).to_contain_text("Thank you!")
    for page in pages:
        page.evaluate(PLAY_ON)
    expect(ana.get_by_text("Thank you!")).to_have_count(0, timeout=1)
    for page in pages:
        expect(page.locator(".result.final")).to_contain_text("Your rating: ")
        page.evaluate("clearInterval(playing)")
    expect(ana.get_by_role("link", name="Review")).to_be_visible()

    first = ana.url
    ana.get_by_role("button", name="Play again").press("Enter")
    expect(blas.locator(".result")).to_contain_text("wants another")
    blas.get_by_role("button", name="Play again").press("Enter")
    for page in pages:
        page.wait_for_selector(".felt:not(:has(.result))")
    assert ana.url == blas.url != first

    for name in ("Menu", "Leave the table"):
        blas.get_by_role("button", name=name).press("Enter")
    expect(blas.locator("dialog")).to_contain_text("counts as last place")
    blas.locator("dialog .primary").press("Enter")
    expect(ana.get_by_role("img", name="Computer · Normal")).to_have_count(3)
    expect(blas.get_by_role("button", name="Play", exact=True)).to_be_visible()
    go(blas, "room")
    expect(blas.locator(".room-you")).to_contain_text("after 2 matches")


def test_only_a_tap_joins_the_queue_and_a_childs_game_does_not_lead_there(room, visit):
    page = stranger(visit, room, 1, size=(320, 568))
    expect(page.locator(CONTROLS)).to_have_count(9)
    page.evaluate(OPEN_MORE)
    go(page, "room")
    press(page, "Change nickname")
    page.get_by_role("combobox", name="Nickname").select_option("Faro")
    page.get_by_role("combobox", name="From").select_option("Vigo")
    press(page, "Save")
    expect(page.locator(".room-you")).to_contain_text("Faro de Vigo")
    expect(page.locator(".room-people")).to_have_text("0 people playing")
    assert accessibility_faults(page) == []

    go(page)
    expect(page.locator(".resume")).to_be_visible()
    assert page.evaluate(OVERFLOW) == 0
    page.get_by_role("button", name="Children").press("Enter")
    page.wait_for_selector(MY_MOVE)
    page.go_back()
    expect(page.locator(CONTROLS)).to_have_count(8)
    page.reload()
    expect(page.locator(CONTROLS)).to_have_count(8)
    open_hub(page, "Learn")
    go(page)

    play_online(page)
    expect(page.get_by_text("This match does not count for your rating.")).to_be_visible()
    page.go_back()
    expect(page.locator(".resume")).to_contain_text("Faro de Vigo")


def test_a_server_without_the_room_shows_none(server, visit):
    page = visit(server.url + "#/room")
    expect(page.locator(CONTROLS)).to_have_count(8)
