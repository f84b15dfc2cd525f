import re

import pytest
from playwright.sync_api import expect

from drivers.pages import accessibility_faults, hurry_round, page_of, press
from tests.servers import Device

pytestmark = pytest.mark.plain


def test_the_days_table_is_live_hides_the_cards_until_played_and_is_shared(server, visit):
    ana, marta = Device(server.url), Device(server.url)
    group = ana.http.post("groups", json={"name": "Los García", "founder": {"name": "Ana"}}).json()
    path = f"groups/{group['id']}"
    marta.http.post(f"{path}/door", json={"type": "knock", "key": group["invitation"], "name": "<Marta>"})
    (knock,) = ana.http.get(path).json()["knocks"]
    ana.http.post(f"{path}/commands", json={"type": "answer_knock", "knock": knock["id"], "allow": True})
    ana.open(kind="daily", pace="instant")
    page = page_of(visit, server, ana, f"g/{group['id']}")
    page.click(".league-card")
    expect(page.locator(".league-day .waiting")).to_have_count(2)

    marta.open(kind="daily", pace="instant")
    while not (state := marta.my_turn())["match"]["result"]:
        marta.send("play", step=state["step"], move=state["you"]["legal_moves"][-1])
    expect(page.locator(".league-day li").first).to_contain_text(re.compile(r"<Marta>.*\d+ points"))
    expect(page.locator(".league-day li button")).to_have_count(0)

    press(page, "Play today’s deal")
    hurry_round(page)
    page.get_by_role("link", name="See the league").press("Enter")
    expect(page.locator(".league-month li")).to_have_count(2)
    assert accessibility_faults(page) == []
    press(page, "Share")
    text = page.locator("textarea").input_value()
    assert len(re.findall("[🟩⬜]", text)) == 20
    assert not re.search("coins|cups|swords|clubs", text)
    page.keyboard.press("Escape")
    page.locator(".league-day li button").press("Enter")
    expect(page.locator(".try .face")).to_have_count(20)
