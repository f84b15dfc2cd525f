"""Clumsy fingers, late arrivals and awkward names. Tables are set up through the protocol, which is quick."""

import re

import pytest
from playwright.sync_api import expect

from drivers.pages import DESKTOP, LANDSCAPE, MY_MOVE, hand, layout_faults, move, page_of, press, step
from tests.servers import Device, eventually, family, finish_round

LONG_NAME = "Wenceslao Maximiliano II"


def test_a_double_tap_neither_tries_a_card_nor_lifts_the_next_cover(server, visit):
    (host,) = family(server.url, LONG_NAME, game="pujas", house={"players": 2}, pace="slow")
    host.send("sit", name=LONG_NAME[::-1], same_device=True)
    host.send("set_options", turn_seconds=20)
    host.advance("deal")
    page = page_of(visit, server, host)
    box = page.locator(".cover .button").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    assert layout_faults(page) == []
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.wait_for_timeout(100)
    assert page.locator(".toast").count() == 0  # the card under the cover was not tried

    before = step(page)
    page.mouse.click(*spot)
    host.play(host.state())
    page.wait_for_selector(f'.felt:not([data-step="{before}"]) .cover')
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert hand(page) == []


def test_a_countdown_does_not_hold_up_an_automatic_pass(server, visit):
    ana, bea = family(server.url, "Ana", "Bea", house={"players": 2, "target": 500}, pace="slow")
    ana.send("set_options", turn_seconds=20)
    ana.advance("deal")
    while (state := ana.state())["you"]["legal_moves"] != ["pass"]:
        if state["match"]["result"]:
            ana.advance("ready")
            bea.advance("ready")
        else:
            mover = [ana, bea][state["match"]["turn"]]
            mover.play(mover.state())
    page = page_of(visit, server, ana, auto_pass=True)
    expect(page.locator("#spoken")).to_contain_text("You pass.", timeout=10_000)


def test_a_latecomer_asks_after_the_match_and_the_host_answers_from_inside_a_dialog(server, visit):
    (ana,) = family(server.url, "Ana", game="single", house={"players": 2})
    ana.advance("deal")
    finish_round(ana)
    host = page_of(visit, server, ana)
    press(host, "Menu")
    press(host, "Invite")
    late = visit(host.url, name="Bea")
    late.locator(".result").get_by_role("button", name="Ask for a seat").click()
    late.get_by_role("button", name="Take over from").click()
    press(host, "Yes")
    press(host, "Close")
    press(host, "Rematch")
    expect(late.locator(".hand .card")).to_have_count(10)

    ana.send("leave")
    expect(late.locator(".toast")).to_have_text("Ana has left the table. Bea is now the host.")


def test_turning_the_phone_works_after_going_straight_from_one_table_to_another(server, visit):
    me = Device(server.url)
    me.open(game="single")
    finish_round(me)
    page = page_of(visit, server, me)
    page.goto(f"{server.url}#/t/{me.open()['id']}")
    page.wait_for_selector(MY_MOVE)
    for width, height in (DESKTOP, LANDSCAPE):
        page.set_viewport_size({"width": width, "height": height})
        assert layout_faults(page) == []


@pytest.mark.one_backend
def test_giving_up_says_nothing_and_leaves_no_way_back(device):
    page = device()
    press(page, "Play")
    press(page, "Menu")
    for _ in range(2):
        press(page, "Give up this match")
    page.wait_for_selector(".home")
    assert page.locator(".toast").count() == 0
    page.go_back()
    assert "#/t/" not in page.url


@pytest.mark.parametrize(
    ("place", "name"),
    [("", "Play"), ("help", "Play"), ("t/{}", "Practise"), ("review/t/{}", "Try again from here")],
    ids=["home", "how to play", "after practice", "try again"],
)
def test_a_slow_double_tap_opens_one_table(server, visit, place, name):
    me = Device(server.url)
    me.open(kind="daily")
    finish_round(me)
    page = page_of(visit, server, me)
    page.goto(f"{server.url}#/{place.format(me.table)}")
    held = []
    page.route(re.compile(r"api/(tables$|retries)"), lambda route: held.append(route))
    for _ in range(2):
        press(page, name)
    page.evaluate("fetch('api/health').then(() => {})")  # any second request is ahead of this one
    assert len(held) == 1
    held[0].continue_()
    page.wait_for_selector(MY_MOVE)
    assert me.table not in page.url


def test_the_late_half_of_a_double_tap_presses_nothing_at_the_new_table(server, visit):
    page = visit(f"{server.url}#/help")
    page.wait_for_selector(".help")
    reached = page.evaluate(
        """async () => {
          const reached = [];
          const tap = (target, timeStamp) => {
            const click = new MouseEvent("click", { bubbles: true, detail: 1, clientX: 99, clientY: 99 });
            target.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: timeStamp }));
          };
          tap(document.querySelector(".help .primary"), 0);
          await new Promise((arrived) => addEventListener("hashchange", arrived));
          document.body.addEventListener("click", (click) => reached.push(click.timeStamp));
          for (const ms of [600, 1100]) tap(document.body, ms);
          return reached;
        }"""
    )
    assert reached == [1100]


def test_someone_removed_during_a_match_is_told_why_even_after_a_reload(server, visit):
    ana, bea = family(server.url, "Ana", "Bea")
    state = ana.advance("deal")
    page = page_of(visit, server, bea)
    ana.send("remove", player=next(seat["id"] for seat in state["seats"] if seat["name"] == "Bea"))
    expect(page.locator(".banner")).to_contain_text("the host has removed you")
    page.reload()
    expect(page.locator(".banner")).to_contain_text("the host has removed you")
    press(page, "Close")
    expect(page.locator(".banner")).to_have_count(0)


@pytest.mark.parametrize("socket", ["works", "drops the move", "closes"])
def test_a_move_takes_the_socket_or_else_the_route_and_is_made_once(server, visit, socket):
    me = Device(server.url)
    me.open()
    before = me.my_turn()
    page = page_of(visit, server, me)
    heard, posts = [], []

    def relay(near):
        def forward(message):
            if socket == "works" or "command" not in message:
                far.send(message)
            elif socket == "closes":
                far.send(message)
                near.close()

        far = near.connect_to_server()
        near.on_message(forward)
        far.on_message(lambda message: (near.send(message), heard.append(message)))

    page.route_web_socket("**/socket*", relay)
    page.on("request", lambda request: request.url.endswith("/commands") and posts.append(request))
    page.reload()
    eventually(lambda: page.locator(MY_MOVE).count() and heard)
    move(page)
    seat = before["you"]["seat"]
    moves = me.my_turn()["match"]["history"][len(before["match"]["history"]) :]
    assert [mover for mover, _ in moves].count(seat) == 1
    assert len(posts) == (socket != "works")
    assert page.locator(".toast").count() == 0
