"""The home screen's news, as it arrives."""

import pytest
from playwright.sync_api import expect

from drivers.pages import accessibility_faults, go, page_of, press
from tests.servers import Device

pytestmark = pytest.mark.plain
PLACES = "() => [...document.querySelectorAll('.home-actions :is(a, button)')].map((it) => it.offsetTop)"


def test_home_tells_of_the_door_a_table_and_your_turn_and_nothing_moves(server, visit):
    marta, abuela, eva = (Device(server.url) for _ in range(3))
    group = marta.http.post("groups", json={"name": "García", "founder": {"name": "<b>Marta"}}).json()
    path = f"groups/{group['id']}"

    def knock(device, name):
        device.http.post(f"{path}/door", json={"type": "knock", "key": group["invitation"], "name": name})
        return {
            "type": "answer_knock",
            "knock": marta.http.get(path).json()["knocks"][0]["id"],
            "allow": True,
        }

    marta.http.post(f"{path}/commands", json=knock(abuela, "Abuela"))
    page = page_of(visit, server, abuela, "home", size=(320, 568))
    places, news = page.evaluate(PLACES), page.locator(".home-news")
    answer = knock(eva, "Eva")
    expect(news).to_contain_text("Eva is at the door")
    marta.open(shared=True, name="<b>Marta", group=group["id"], house={"players": 2})
    expect(news).to_contain_text("has opened a table")
    assert page.evaluate(PLACES) == places
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_in_viewport(ratio=1)
    assert accessibility_faults(page) == []

    press(page, "One more news item")
    marta.http.post(f"{path}/commands", json=answer)
    expect(page.locator(".all-news button").last).to_be_disabled()
    page.locator(".all-news").get_by_role("button", name="<b>Marta").press("Enter")
    page.get_by_role("button", name="Call to play").press("Enter")
    expect(page.locator(".toast")).to_contain_text("You have called Eva")
    assert marta.state()["seats"][1]["member"]

    with page.expect_response("**/api/me*"):
        go(page)
    if (state := marta.advance("deal"))["you"]["legal_moves"]:
        marta.play(state)
    expect(page.locator(".resume")).to_contain_text("Round 1")
    news.get_by_role("button", name="Your turn").click()
    page.wait_for_selector(".felt")
