import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from drivers.pages import (
    COMPILING,
    MY_MOVE,
    accessibility_faults,
    go,
    hand,
    hurry_round,
    page_of,
    press,
    start_daily,
)
from tests.servers import Device, finish_round

pytestmark = pytest.mark.plain


def test_the_deal_of_the_day_is_resumed_counted_compared_and_shared(device):
    page = device()
    start_daily(page)
    expect(page.locator(".tip")).to_contain_text("The first try counts")
    table, cards = page.url, hand(page)
    go(page)
    start_daily(page)
    page.wait_for_url(table)
    hurry_round(page)
    page.get_by_role("link", name="You and the expert").press("Enter")
    expect(page.locator(".try .face")).to_have_count(2 * len(cards), timeout=COMPILING)
    expect(page.locator(".day[aria-current]")).to_have_class(re.compile("won|lost"))
    assert accessibility_faults(page) == []
    press(page, "Share")
    text = page.locator("textarea").input_value()
    assert len(re.findall("[🟩⬜]", text)) == 20
    assert not re.search("coins|cups|swords|clubs", text)
    go(page)
    expect(page.locator(".tile:has(.today)")).to_contain_text("Played today. A streak of 1 day")
    streak, words = (page.locator(it).bounding_box() for it in (".run", ".tile:has(.today) .tile-words"))
    assert streak["x"] + streak["width"] <= words["x"]


def test_links_survive_punctuation_and_the_day_is_the_players_own(server, visit):
    ana, zone = Device(server.url), "Pacific/Kiritimati"
    ana.open(name="Ana")
    finish_round(ana)
    challenge = ana.http.post(f"tables/{ana.table}/challenge").json()["id"]
    page = visit(f"{server.url}#/c/{challenge}.", context={"timezone_id": zone})
    expect(page.locator(".tip")).to_contain_text("Ana challenges you with these cards. To beat:")

    rules = ana.http.post("rules/link", json={"name": "Los Peña"}).json()["id"]
    go(page, f"r/{rules}).")
    expect(page.get_by_text("Los Peña").first).to_be_visible()
    ana.open(name="Ana", shared=True)
    go(page, f"t/{ana.table}»,")
    page.wait_for_selector(".lobby")
    ana.advance("deal")
    go(page, f"t/{ana.table}/key/{ana.send('new_link')['key']}_…")
    page.wait_for_selector(MY_MOVE)

    go(page, "daily!")
    expect(page.locator(".day[aria-current]")).to_have_text(str(datetime.now(ZoneInfo(zone)).day))
    press(page, "Play")
    expect(page.locator(".heading")).to_contain_text("Deal of the day")
    expect(page.locator(".tip")).to_contain_text("The first try counts")


def test_todays_cards_stay_secret_and_home_turns_at_midnight(server, visit, tmp_path):
    ana = Device(server.url)
    today = ana.open(kind="daily")["daily"]["day"]
    finish_round(ana)
    (file := tmp_path / "ana.txt").write_text(record := ana.http.get(f"tables/{ana.table}/record").text)
    ana.table = ana.http.post("retries", params={"pace": "instant"}, content=record).json()["id"]
    finish_round(ana)
    page = page_of(visit, server, ana)
    expect(page.locator(".heading p")).to_have_text("Practice")
    expect(page.locator(".after-tools > *")).to_have_text(["Review", "Practise"])

    bea = visit(f"{server.url}#/history")
    bea.get_by_label("Open a match").set_input_files(file)
    expect(bea.locator(".review")).to_contain_text("once you have had your first try")
    assert bea.locator(".face").count() == 0
    press(bea, "Play")
    expect(bea.locator(".tip")).to_contain_text("The first try counts")

    go(page)
    tile = page.locator(".tile:has(.today)")
    expect(tile).to_contain_text("Played today")
    tomorrow = datetime.fromisoformat(today) + timedelta(1, seconds=1)
    page.clock.set_fixed_time(tomorrow)
    expect(tile.locator(".today")).to_have_attribute("data-day", str(tomorrow.day))
    expect(tile).to_have_text("ChallengesDeal of the day. A streak of 1 day")
