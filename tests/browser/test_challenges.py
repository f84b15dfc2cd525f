import pytest
from playwright.sync_api import expect

from drivers.pages import accessibility_faults, go, hurry_round, press

pytestmark = pytest.mark.plain


def place_of_link(page):
    return page.get_by_label("Link", exact=True).input_value().partition("#/")[2]


def test_a_challenge_asks_for_a_name_and_its_answer_starts_a_tally(server, visit):
    ana = visit(server.url, game="single", house={"players": 2})
    press(ana, "Play")
    hurry_round(ana)
    press(ana, "Challenge")
    expect(ana.get_by_role("button", name="Make the link")).to_be_disabled()
    ana.get_by_label("Your name").fill("Ana")
    press(ana, "Make the link")
    sent = place_of_link(ana)

    bea = visit(f"{server.url}#/{sent}", name="<b>Bea")
    expect(bea.locator(".tip")).to_contain_text("Ana challenges you")
    hurry_round(bea)
    press(bea, "Send my answer")
    expect(bea.locator(".side")).to_have_text(["You0", "Ana0"])

    go(ana, place_of_link(bea))
    expect(ana.locator(".duel h2")).to_have_text("A draw")
    go(ana, sent)
    expect(ana.get_by_text("This is your own link")).to_be_visible()
    ana.get_by_role("link", name="My challenges").click()
    expect(ana.locator(".duel li")).to_have_count(1)
    expect(ana.locator(".scoreboard")).to_contain_text("<b>Bea0Challenges won · 1 draw")
    assert accessibility_faults(ana) == []
