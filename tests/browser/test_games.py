"""Each game of the family, chosen in the picker and played."""

import pytest
from playwright.sync_api import expect

from cinquillo.game.presets import PRESETS
from cinquillo.locales import Catalogue
from drivers.pages import MY_MOVE, accessibility_faults, finish_round, layout_faults, move, press

SHOWN = {"pujas": ".auction .lot", "parejas": ".partner-tag", "fantan": ".pot", "sevens": 'use[href^="#fr-"]'}


@pytest.mark.parametrize("game", PRESETS)
def test_a_round_of_each_game(server, visit, game):
    say = Catalogue("ca")
    page = visit(server.url, locale="ca")
    press(page, say("home.options"))
    press(page, say("picker.more_games"))
    page.click(f'.games [data-key="{game}"]')
    press(page, say("home.play"))
    expect(page.locator("h1")).to_have_text(say(f"game.{game}"))
    page.wait_for_selector(MY_MOVE)
    assert layout_faults(page) == []
    if game in SHOWN:
        expect(page.locator(SHOWN[game]).first).to_be_attached()
        assert accessibility_faults(page) == []
    finish_round(page)
    expect(page.locator(".result .won").first).to_be_visible()
    assert page.locator(".sheet").count() == (game != "single")
    assert bool(page.locator(".board .dead").count()) == (game == "cabron")


def test_a_bid_is_dialled(server, visit):
    page = visit(server.url, game="pujas")
    press(page, "Play")
    lowest = int(page.inner_text(".bid").split()[1])
    for _ in range(9):
        press(page, "Bid more")
    press(page, f"Bid {lowest + 9}")
    expect(page.get_by_role("img", name=f"takes the 5 of coins for {lowest + 9}")).to_be_visible()


def test_house_rules_are_saved_under_a_name_and_shown_at_the_table(server, visit):
    page = visit(server.url)
    press(page, "Options")
    page.get_by_text("More options").click()
    expect(page.get_by_label("Cards each")).to_have_count(0)
    page.get_by_label("2", exact=True).click()
    page.get_by_label("Cards each").select_option("12")
    page.get_by_label("Scoring").select_option("Penalties")
    expect(page.get_by_label("Losers pay")).to_have_count(0)
    page.get_by_label("Save these rules as").fill("Casa de la abuela")
    press(page, "Save")
    page.click('.games [data-key="parejas"]')
    expect(page.get_by_label("Cards each")).to_have_count(0)
    page.wait_for_load_state("networkidle")
    page.reload()
    press(page, "Options")
    press(page, "Casa de la abuela")
    press(page, "Play")
    move(page)
    expect(page.locator(".stock")).to_be_visible()
    press(page, "Rules")
    expect(page.locator(".rules")).to_contain_text("Each player gets 12 cards")
    expect(page.locator(".rules")).to_contain_text("Going over 100")
