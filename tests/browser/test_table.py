"""The hand, the controls, the auction and the result, as they are drawn."""

import pytest
from playwright.sync_api import expect

from drivers.pages import (
    DESKTOP,
    go,
    hand,
    laid,
    open_unfinished,
    page_of,
    press,
    saved_settings,
    start_lesson,
    step,
    wait_for_step,
)
from tests.browser.scenes import alone, as_json, scene, stage
from tests.servers import Device, eventually

WIDTHS = "cards => [...new Set(cards.map(card => card.offsetWidth))]"
BOXES = "all => all.map(each => { const { x, y } = each.getBoundingClientRect(); return [x, y]; })"


@pytest.fixture
def page(server, visit):
    return visit(server.url, auto_pass=False)


def test_cards_keep_their_size_and_order_and_controls_their_places(house, page):
    state = alone(house, "first turn", players=3)
    stage(page, state)
    cards, controls = page.locator(".hand .card"), page.locator(".controls .icon-button")
    order, widths, places = hand(page), cards.evaluate_all(WIDTHS), controls.evaluate_all(BOXES)
    passing = set()
    while not state["match"]["result"]:
        stage(page, state)
        assert hand(page) == [card for card in order if card in state["you"]["hand"]]
        assert (cards.evaluate_all(WIDTHS), controls.evaluate_all(BOXES)) == (widths, places)
        must_pass = state["you"]["legal_moves"] == ["pass"]
        # On a phone Pass shows only when it is wanted, and moves no other control.
        assert page.locator(".pass-place").is_visible() == must_pass
        passing.add(must_pass)
        house.send("Ana", "play", move=state["you"]["legal_moves"][0])
        state = scene(house, lambda state: state.you.legal_moves or state.match.result)
    assert (passing, len(widths), len(places)) == ({True, False}, 1, 2)


@pytest.mark.one_backend
def test_a_card_is_dragged_out_to_play_and_back_to_keep(device):
    page = device(confirm=True)
    start_lesson(page)
    card = page.locator(".hand .playable")
    box, before = card.bounding_box(), step(page)
    x, y = box["x"] + 20, box["y"] + 50

    def drag(*heights):
        page.mouse.move(x, y)
        page.mouse.down()
        for height in heights:
            page.mouse.move(x + 10, height, steps=2)
        expect(page.locator(".place.target")).to_have_count(1)
        page.mouse.up()
        expect(page.locator(".dragged")).to_have_count(0)

    drag(200, y)
    assert (step(page), card.bounding_box(), page.locator(".selected").count()) == (before, box, 0)
    drag(y + 18)  # a shaky tap, which this setting asks to confirm
    expect(page.locator(".selected")).to_have_count(1)
    drag(200)
    wait_for_step(page, before)
    assert "5o" in laid(page)


def test_a_slow_double_tap_does_not_show_the_next_players_hand(server, visit):
    both = Device(server.url)
    both.open(shared=True, name="Ana", house={"players": 2})
    both.send("sit", name="Bea", same_device=True)
    both.advance("deal")
    while both.state()["you"]["legal_moves"] == ["pass"]:
        both.play(both.state())
    page = page_of(visit, server, both)
    page.locator(".cover .button").press("Enter")
    before = step(page)
    # Two taps on one spot, 0.6 s apart by their own clocks, whatever is there by then.
    tap = """(target, at) => {
      const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
      target.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: at }));
    }"""
    page.locator(".hand .playable").first.evaluate(tap, 1000)
    wait_for_step(page, before)
    page.locator(".cover .button").evaluate(tap, 1600)
    assert hand(page) == []
    page.locator(".cover .button").evaluate(tap, 2100)
    assert hand(page)


def test_the_arrow_keys_work_before_tab_and_after_a_click(house, page):
    stage(page, alone(house, "first turn"))
    page.keyboard.press("ArrowRight")
    expect(page.locator(".hand .card").first).to_be_focused()
    page.mouse.click(180, 140)
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".hand .card").last).to_be_focused()


def test_the_last_lots_bids_are_cleared(house, page):
    house.open("Ana", "Bea", game="pujas", house={"players": 2})
    house.send("Ana", "deal")
    first, second = sorted(["Ana", "Bea"], key=lambda name: not house.state(name).you.legal_moves)
    house.send(first, "play", move="bid 3")
    stage(page, as_json(house.state("Ana")))
    expect(page.locator(".said")).to_have_text(["Bid 3"])
    house.send(second, "play", move="pass")
    stage(page, as_json(house.state("Ana")))
    expect(page.locator(".sale")).to_have_count(1)
    expect(page.locator(".said")).to_have_count(0)


def test_a_result_counts_up_to_named_terms_with_the_winner_first(house, page):
    state = alone(house, "result", "fantan", pace="fast")
    result = state["match"]["result"]
    (winner,) = result["winners"]
    stage(page, state)
    first = page.locator(".standings li").first
    expect(first.locator(".name")).to_have_text(state["seats"][winner]["name"])
    expect(first.locator(".terms")).to_contain_text(f"Pot +{state['match']['pot']}")
    expect(first.locator(".gain")).to_have_text(f"+{result['scores'][winner]}")
    expect(page.locator(".pot")).to_have_text(f"Pot: {state['match']['pot']}")
    expect(page.locator(".finished .seal")).to_have_count(
        sum({f"A{suit}", f"K{suit}"} <= set(state["match"]["table"]) for suit in "dhsc")
    )


def test_going_out_second_shows_a_place_and_can_be_reviewed(house, page):
    def second(state):
        return list(state.match.finished[1:2]) == [state.you.seat]

    stage(page, alone(house, second, scoring="places"))
    expect(page.locator(".my-side .held")).to_have_text("Place 2")
    stage(page, scene(house, "result"))
    expect(page.get_by_role("link", name="Review")).to_be_visible()


def test_the_sheet_opens_at_the_latest_round(house, page):
    state = alone(house, "result", "sevens", players=8, scoring="penalty")
    state["match"] |= {"round_number": 40, "totals": [128] * 8}
    state["match"]["result"]["sheet"] *= 40
    stage(page, state)
    press(page, "Score sheet")
    expect(page.locator(".sheet tbody th").last).to_have_text("40")
    for part in ("tbody tr:last-child", "thead", "tfoot"):
        expect(page.locator(f".sheet {part}")).to_be_in_viewport(ratio=0.9)
    assert page.locator("tfoot td").first.evaluate("cell => cell.scrollWidth <= cell.clientWidth")


def test_home_continues_the_latest_match_and_finds_and_dismisses_any(device):
    page = device(DESKTOP, house={"players": 3, "target": 50})
    for _ in range(5):
        page.locator(".home-choice").press("Enter")
        page.locator("dialog .primary").press("Enter")
        page.wait_for_selector(".felt")
        go(page)
    start_lesson(page)
    page.wait_for_selector(".felt")
    go(page)
    expect(page.locator(".home-choice")).to_contain_text("5 more unfinished")
    expect(page.locator(".resume")).to_contain_text("Cinquillo · Round 1")
    expect(page.locator(".resume .score > span")).to_have_count(3)
    open_unfinished(page)
    press(page, "Remove")
    page.locator("dialog .primary").last.click()
    expect(page.locator(".unfinished li")).to_have_count(5)
    press(page, "Close")

    expect(page.locator(".house-rules")).to_contain_text("Play to: 50")
    press(page, "Reset")
    page.keyboard.press("Escape")
    expect(page.locator(".house-rules")).to_have_count(0)
    press(page, "Settings")
    page.get_by_role("group", name="Card backs").get_by_label("Night").check()
    page.get_by_role("group", name="Felt", exact=True).get_by_label("Blue").check()
    expect(page.locator("html[data-felt=blue][data-back=night]")).to_be_attached()
    eventually(lambda: saved_settings(page)["felt"] == "blue")
    assert saved_settings(page)["house"] == {"players": 3}


def test_forced_colours_and_an_automatic_dark_theme(house, page):
    stage(page, alone(house, "first turn"))
    status = page.locator(".status strong")
    page.emulate_media(color_scheme="dark")
    light = status.screenshot()
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert status.screenshot() == light
    page.emulate_media(forced_colors="active")
    expect(page.locator(".hand .playable").last).not_to_have_css("outline-style", "none")
    press(page, "Menu")
    press(page, "Settings")
    expect(page.get_by_role("switch").first).to_have_css("appearance", "auto")
