import re

import pytest
from playwright.sync_api import expect

from drivers.pages import go, move, press, saved_settings
from drivers.process import eventually

# The most that a sheet has to say, in the language that takes most room to say it.
LONGEST = {
    "name": "W" * 24,
    "game": "pujas",
    "house": {"players": 2, "deck": "french52", "hand_size": 12, "pass_fee": 2},
}


def test_the_questions_end_in_rules_that_can_be_sent_and_played(device, backend):
    page = device()
    press(page, "Change game")
    page.locator(".ask-home", has_text="at home").click()
    for answer in ("numbers40", "winner", "anticlockwise", "places", "rounds"):
        page.click(f'.answers [data-key="{answer}"]')
        expect(page.locator(".answers .chosen")).to_have_attribute("data-key", answer)
        if backend == "server":  # the app's page is opened without the cards' pictures
            expect(page.locator(".answer-picture img:not([src])")).to_have_count(0)
        page.get_by_role("button", name="Next").press("Enter")
    assert saved_settings(page)["house"].get("deck") is None
    page.get_by_label("Name of these rules").fill("<b>Abuela</b>")
    page.keyboard.press("Enter")
    expect(page.locator(".rule-sheet h2")).to_have_text("<b>Abuela</b>")
    press(page, "Send")
    link = page.locator(".link-box input").input_value().partition("#/")[2]

    other = {"name": "<b>Abuela</b>", "game": "doble", "house": {}}
    page = device(place=link, saved_rules=[other])
    expect(page.locator(".rule-sheet")).to_contain_text("After 4 rounds")
    expect(page.get_by_text("Saving will replace them")).to_be_visible()
    assert saved_settings(page)["saved_rules"] == [other]
    page.get_by_label("Name of these rules").fill("Pueblo")
    press(page, "Keep them")
    page.wait_for_selector(".home")
    assert [saved["name"] for saved in saved_settings(page)["saved_rules"]] == ["<b>Abuela</b>", "Pueblo"]
    page.get_by_role("button", name="Play", exact=True).press("Enter")
    move(page)
    press(page, "Rules")
    for said in ("runs 1 to 10", "to the right", "went out first starts", "play on for the next places"):
        expect(page.locator(".rules")).to_contain_text(said)
    go(page, link[:-9])
    expect(page.get_by_text("cut short or altered")).to_be_visible()


@pytest.mark.plain
def test_numbers_step_a_new_game_keeps_them_and_a_deleted_set_comes_back(server, visit):
    page = visit(server.url, saved_rules=[LONGEST])
    press(page, "Change game")
    target = page.get_by_role("textbox", name="Play to")
    page.get_by_role("button", name="Play to: more").click(click_count=3)
    expect(target).to_have_value("45")
    target.fill("501")
    target.press("Enter")
    expect(page.get_by_text("from 1 to 500")).to_be_visible()
    page.click('.games [data-key="parejas"]')
    eventually(lambda: saved_settings(page)["game"] == "parejas")
    assert saved_settings(page)["house"] == {"players": 4, "target": 45}
    page.get_by_role("button", name="Delete").click()
    eventually(lambda: not saved_settings(page)["saved_rules"])
    page.get_by_role("button", name="Undo").press("Enter")
    eventually(lambda: saved_settings(page)["saved_rules"] == [LONGEST])


def test_the_longest_rules_print_on_one_sheet(open_app):
    page = open_app(locale="ca", saved_rules=[LONGEST])
    press(page, "Canvia de joc")
    page.get_by_role("button", name="Envia o imprimeix").click()
    page.wait_for_selector(".rule-sheet .qr", state="attached")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
