"""Nothing moves under a finger: a second tap on the same spot does nothing, and one elsewhere counts."""

import pytest

from drivers.pages import PHONE, TABLET, layout_faults
from tests.browser.scenes import as_json, stage

pytestmark = pytest.mark.plain

TOUCH = {"has_touch": True, "is_mobile": True}
NOTE_COMMANDS = """async () => {
  const { backend } = await pageModule("backend/index.js");
  window.sent = [];
  backend.command = async (_, { type, move }) => window.sent.push(move ?? type);
}"""
UNDER = "([x, y]) => document.elementFromPoint(x, y).closest('.playable')?.dataset.card ?? null"


def turns(house):
    """Ana's state at each of her turns in a round, and then its result. She plays her first legal move."""
    house.open("Ana", level="easy", pace="instant")
    states = []
    while True:
        state = house.play_until(lambda state: state.you.legal_moves or state.match.result, "Ana")
        states.append(as_json(state))
        if state.match.result:
            return states
        house.send("Ana", "play", move=state.you.legal_moves[0])


def table(visit, server, size):
    page = visit(server.url, size, context=TOUCH, auto_pass=False)
    page.evaluate(NOTE_COMMANDS)
    return page


def spot_on(page, selector):
    box = page.locator(selector).bounding_box()
    return [box["x"] + 22, box["y"] + min(box["height"] / 2, 50)]


def sent(page):
    return page.evaluate("window.sent.splice(0)")


def test_no_legal_card_comes_to_lie_where_the_last_was_tapped(server, visit, house):
    page, spot = table(visit, server, TABLET), None
    for state in turns(house)[:-1]:
        stage(page, state)
        move = state["you"]["legal_moves"][0]
        if move == "pass":
            spot = None
            continue
        if spot:
            assert [page.evaluate(UNDER, [spot[0] + dx, spot[1]]) for dx in (-15, 0, 15)] == [None] * 3
            assert layout_faults(page) == []
        spot = spot_on(page, f'.hand [data-card="{move}"]')
        page.touchscreen.tap(*spot)  # with no wait since the last
        page.wait_for_function("() => window.sent.length > 0")
        assert sent(page) == [move]


def test_a_late_second_tap_does_not_skip_the_result_and_an_aimed_one_does(server, visit, house):
    *_, last_turn, result = turns(house)
    page = table(visit, server, PHONE)
    stage(page, result)
    x, y = spot_on(page, ".result .primary")
    stage(page, last_turn)
    page.touchscreen.tap(x, y)
    page.wait_for_timeout(600)
    sent(page)
    stage(page, result)
    page.touchscreen.tap(x + 6, y - 6)
    page.wait_for_timeout(100)
    assert sent(page) == []
    page.touchscreen.tap(x + 100, y)
    page.wait_for_function("() => window.sent.length > 0")
    assert sent(page) == ["ready"]
