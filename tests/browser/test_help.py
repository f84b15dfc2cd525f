"""How to play teaches the rules of the table that it was opened from."""

import pytest
from playwright.sync_api import expect

from drivers.pages import accessibility_faults, go, page_of, press
from tests.servers import Device, family

pytestmark = pytest.mark.plain


def pictured(page):
    return page.locator(".illustration .marked .face").evaluate_all(
        "all => all.map((each) => each.dataset.face)"
    )


@pytest.mark.one_backend
def test_it_teaches_the_tables_game_and_house_rules(device):
    page = device(game="fantan", house={"pass_fee": 3})
    press(page, "Play")
    press(page, "Menu")
    page.get_by_role("button", name="How to play").press("Enter")
    taught = page.locator(".help")
    expect(taught).to_contain_text("Each time you pass, you put 3 chips in the pot.")
    for classic in ("costs nothing", "5 of coins", "reach 30", "Each gets 10 cards"):
        expect(taught).not_to_contain_text(classic)
    assert {"fr-7s", "fr-7h"} <= set(pictured(page))
    assert accessibility_faults(page) == []


def test_it_follows_the_host_and_says_nothing_of_a_match_where_there_is_none(server, visit):
    ana, bea = family(server.url, "Ana", "Bea")
    page = page_of(visit, server, bea, f"help/{ana.table}")
    taught = page.locator(".help")
    expect(taught).to_contain_text("The first to reach 30 wins the match.")
    ana.send("set_rules", game="seises", house={"target": 50})
    expect(taught).to_contain_text("Whoever holds the 6 of coins starts")
    expect(taught).to_contain_text("reaching 50")

    go(page, f"help/{bea.open(kind='daily')['id']}")
    expect(taught).to_contain_text("Only one round is played at this table.")
    for untrue in ("reach 30", "shuffled afresh"):
        expect(taught).not_to_contain_text(untrue)
    go(page, f"t/{bea.table}")
    press(page, "Rules")
    expect(page.locator(".rules")).to_contain_text("Only one round")
    expect(page.locator(".rules")).not_to_contain_text("reaching 30")

    go(page, f"help/{Device(server.url).open(game='fantan')['id']}")  # someone else's
    expect(page.locator(".help [role=alert]")).to_be_visible()
    assert pictured(page) == []
