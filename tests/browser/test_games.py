"""Each game of the family, chosen in the picker and played."""

from itertools import zip_longest

import pytest
from playwright.sync_api import expect

from cinquillo.bots import LEVELS
from cinquillo.game.presets import PRESETS
from cinquillo.locales import Catalogue
from drivers.pages import (
    COMPILING,
    MY_MOVE,
    go,
    hurry_round,
    move,
    press,
    saved_settings,
)
from tests.servers import eventually

SHOWN = {"pujas": ".auction .lot", "parejas": ".partner-tag", "fantan": ".pot", "sevens": "[data-face^=fr-]"}


@pytest.mark.plain
def test_a_round_of_each_game_and_against_each_level(device, backend):
    """The page is the same in the app, so there it is enough to meet each level."""
    say = Catalogue("ca")
    page = device(locale="ca")
    page.set_default_timeout(COMPILING)
    for game, level in zip_longest(PRESETS if backend == "server" else SHOWN, LEVELS, fillvalue="normal"):
        page.click(".home-choice")
        page.wait_for_selector(".games")
        if not page.locator(f'.games [data-key="{game}"]').count():
            press(page, say("picker.more_games"))
        page.click(f'.games [data-key="{game}"]')
        page.click(f'dialog [data-key="{level}"]')
        expect(page.locator(".home-choice")).to_contain_text(say(f"level.{level}"))
        press(page, say("home.play"))
        page.wait_for_selector(MY_MOVE)
        expect(page.locator("h1")).to_have_text(say(f"game.{game}"))
        if game in SHOWN:
            expect(page.locator(SHOWN[game]).first).to_be_attached()
        hurry_round(page)
        expect(page.locator(".result .won").first).to_be_visible()
        assert page.locator(".track").first.is_visible() == (game != "single"), game
        assert bool(page.locator(".board .dead").count()) == (game == "cabron"), game
        go(page)


@pytest.mark.one_backend
def test_a_bid_is_dialled(device):
    page = device(game="pujas")
    press(page, "Play")
    lowest = int(page.inner_text(".bid").split()[1])
    for _ in range(9):
        press(page, "Bid more")
    press(page, f"Bid {lowest + 9}")
    expect(page.get_by_role("img", name=f"You take the 5 of coins for {lowest + 9}")).to_be_visible()


def test_house_rules_are_saved_under_a_name_and_shown_at_the_table(device):
    page = device()
    press(page, "Change game")
    page.get_by_text("More options").click()
    page.get_by_label("2", exact=True).click()
    page.get_by_label("Cards each").select_option("12")
    page.get_by_label("Scoring").select_option("Penalties")
    expect(page.get_by_label("Losers pay")).to_have_count(0)
    page.get_by_label("Save these rules as").fill("Casa de la abuela")
    press(page, "Save")
    page.click('.games [data-key="parejas"]')
    expect(page.get_by_label("Cards each")).to_have_value("All")
    eventually(lambda: saved_settings(page)["game"] == "parejas")
    page.reload()
    press(page, "Change game")
    press(page, "Casa de la abuela")
    press(page, "Play")
    move(page)
    expect(page.locator(".stock")).to_be_visible()
    press(page, "Rules")
    expect(page.locator(".rules")).to_contain_text("Each player gets 12 cards")
    expect(page.locator(".rules")).to_contain_text("Going over 100")
