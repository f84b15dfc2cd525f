"""Keyboard, screen reader and small screens."""

import re

import pytest
from playwright.sync_api import expect

from drivers.pages import (
    DESKTOP,
    MY_MOVE,
    accessibility_faults,
    hurry_round,
    move,
    open_family,
    open_hub,
    press,
    step,
    wait_for_step,
)


def focused(page, selector):
    return page.evaluate("selector => document.activeElement.matches(selector)", selector)


@pytest.mark.one_backend
def test_a_round_by_keyboard_alone(device):
    page = device(DESKTOP)
    page.wait_for_selector(".home")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.wait_for_selector(MY_MOVE)
    while not focused(page, ".hand *, .pass"):
        page.keyboard.press("Tab")
    while not page.wait_for_selector(f"{MY_MOVE}, .result").evaluate("e => e.matches('.result')"):
        assert focused(page, ".hand .card, .pass"), "the focus was lost"
        if not focused(page, MY_MOVE):
            page.keyboard.press("ArrowDown")
        before = step(page)
        assert focused(page, MY_MOVE)
        page.keyboard.press("Enter")
        wait_for_step(page, before)
    assert focused(page, ".result .primary")
    assert re.search(r"(plays|You play) the \w+ of \w+\..*wins? the round", page.text_content("#spoken"))
    page.go_back()
    page.wait_for_selector(".home")
    assert page.text_content("#spoken") == ""


@pytest.mark.one_backend
def test_cards_are_named_buttons(device):
    page = device(locale="es-ES")
    press(page, "Jugar")
    page.wait_for_selector(MY_MOVE)
    named = page.get_by_role(
        "button", name=re.compile(r"^(as|[2-7]|sota|caballo|rey) de (oros|copas|espadas|bastos)$")
    )
    expect(named).to_have_count(10)
    assert page.locator(".hand [aria-disabled=false]").count() == page.locator(".hand .playable").count()


def test_axe_finds_nothing(server, visit):
    page = visit(server.url)
    faults = {}

    def check(name):
        faults[name] = accessibility_faults(page)

    def check_dialog(name):
        press(page, name)
        if name in ("Change game", "Rules"):
            page.wait_for_selector("dialog .stepper, .rules li", state="attached")
        check(name)
        page.keyboard.press("Escape")

    page.wait_for_selector(".home")
    check("home")
    for dialog in ("Change game", "Settings"):
        check_dialog(dialog)
    open_family(page)
    check("family")
    page.go_back()
    open_hub(page, "Learn")
    page.get_by_role("link", name="How to play").click()
    page.wait_for_selector(".help")
    check("help")
    press(page, "Play")
    move(page)
    page.wait_for_selector(MY_MOVE)
    check("table")
    check_dialog("Rules")
    check_dialog("Menu")
    hurry_round(page)
    check("result")
    assert {name: found for name, found in faults.items() if found} == {}
