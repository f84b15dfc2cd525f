"""A match at leisure, and the moves that are made for people."""

import pytest
from playwright.sync_api import expect

from drivers import pages
from drivers.device import Device
from drivers.pages import page_of, press

pytestmark = pytest.mark.plain


def test_someone_who_comes_back_is_shown_the_round_that_ended_without_them_and_only_once(server, visit):
    ana = Device(server.url)
    ana.open(shared=True, name="Ana", leisure=True, house={"target": 500})
    bea = Device(server.url, ana.table)
    bea.send("sit", name="Bea")
    bea.advance("deal")
    while not (state := bea.state())["match"]["result"]:
        for sister in (ana, bea):
            if len((own := sister.state())["you"]["legal_moves"]) > 1:
                sister.play(own)
    away, present = (ana, bea) if 0 in state["result_unseen_by"] else (bea, ana)
    present.advance("ready")
    present.when(lambda state: state["match"]["round_number"] == 2)
    ended = away.state()["you"]["missed"][0]

    page = page_of(visit, server, away)
    told = page.get_by_role("dialog", name="While you were away")
    expect(told.locator(".missed-round").first.locator(".missed-moves li")).to_have_count(len(ended["moves"]))
    expect(told.locator(".missed-result")).to_contain_text(f"+{max(ended['scores'])}")
    assert away.state()["you"]["missed"]
    press(page, "To the table")
    away.when(lambda state: not state["you"]["missed"])
    expect(told).to_have_count(0)


def test_one_phone_is_offered_the_only_card_rule_and_then_changes_hands_only_for_choices(server, visit):
    phone = Device(server.url)
    phone.open(shared=True, one_device=True, name="Ana", auto_play="passes")
    for name in "BCDEF":
        phone.send("sit", name=name, same_device=True)
    page = page_of(visit, server, phone, f"t/{phone.table}")
    page.get_by_label("card when only one fits").click()
    expect(page.get_by_label("card when only one fits")).to_be_checked()
    press(page, "Deal")
    for _ in range(4):
        page.locator(".cover .button").dispatch_event("click")
        page.wait_for_selector(".hand .playable")
        assert page.locator(".hand .playable").count() > 1
        before = pages.step(page)
        page.locator(".hand .playable").first.dispatch_event("click")
        pages.wait_for_step(page, before)
    expect(page.locator("#spoken")).to_contain_text("has only one card that fits")
