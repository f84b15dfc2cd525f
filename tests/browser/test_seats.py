"""Asking for a seat, and coming back to one."""

import pytest
from playwright.sync_api import expect

from drivers.pages import accessibility_faults, hand, layout_faults, open_unfinished, page_of, press
from tests.servers import Device, Process, family

pytestmark = pytest.mark.plain


def ask(page):
    page.get_by_role("button", name="Take over from").first.click()
    expect(page.locator(".banner")).to_contain_text("Waiting for someone")


def answer(host, name, allow):
    (id,) = (each["id"] for each in host.state()["asks"] if each["name"] == name)
    host.send("answer", ask=id, allow=allow)


def test_a_latecomer_is_told_that_a_seat_went_to_another_or_was_refused(server, visit):
    (ana,) = family(server.url, "Ana")
    bot = ana.advance("deal")["seats"][1]
    page = visit(f"{server.url}#/t/{ana.table}", name="Bea")
    press(page, "Ask for a seat")
    ask(page)
    rival = Device(server.url, ana.table)
    rival.send("ask", player=bot["id"], name="Carlos")
    answer(ana, "Carlos", True)
    expect(page.locator(".banner")).to_contain_text("no longer to be had")
    press(page, "Choose another")
    ask(page)
    answer(ana, "Bea", False)
    expect(page.locator(".banner")).to_contain_text("The table said no")
    press(page, "Close")
    expect(page.locator(".banner")).to_have_count(0)


def test_a_request_lost_in_a_restart_was_not_refused_and_can_be_made_again(tmp_path, visit):
    with Process(tmp_path) as server:
        (ana,) = family(server.url, "Ana")
        ana.advance("deal")
        page = visit(f"{server.url}#/t/{ana.table}", name="Bea")
        press(page, "Ask for a seat")
        ask(page)
        server.restart()
        page.get_by_text("Nobody answered").wait_for()
        press(page, "Ask again")
        expect(page.locator(".banner")).to_contain_text("Waiting for someone")
        answer(ana, "Bea", True)
        page.wait_for_selector(".hand .card")
        expect(page.locator(".banner")).to_have_count(0)


def go_back_to_it(page):
    open_unfinished(page)
    page.click(".unfinished a")


def test_a_match_that_everyone_left_can_be_continued_or_forgotten(server, visit):
    ana, bea = family(server.url, "Ana", "Bea", game="parejas", pace="slow")
    ana.advance("deal")
    ana.send("leave")
    held = bea.state()["you"]["hand"]
    bea.send("leave")
    page = page_of(visit, server, bea, "home")
    go_back_to_it(page)
    expect(page.locator('[data-seat="1"]')).to_contain_text("your seat")
    assert layout_faults(page) == accessibility_faults(page) == []
    press(page, "Back to my seat")
    expect(page.locator(".turn-bar .name")).to_have_text("Bea")
    page.wait_for_selector(".hand .card")
    assert set(hand(page)) <= set(held)

    for item in ("Leave the table", "Forget this match"):
        for name in ("Menu", item, item):
            press(page, name)
        page.wait_for_selector(".home")
        if item == "Leave the table":
            go_back_to_it(page)
    expect(page.locator(".home-choice")).not_to_contain_text("unfinished")
    expect(page.locator(".resume")).to_have_count(0)
