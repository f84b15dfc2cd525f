"""Screens that several people look at: a device that is passed around, and the big screen."""

from playwright.sync_api import expect

from tests.browser.pages import hand, page_of, press
from tests.servers import family


def test_the_clues_stay_behind_the_cover(server, visit):
    (both,) = family(server.url, "Ana", house={"players": 2})
    both.send("sit", name="Bea", same_device=True)
    both.send("set_options", hints=True)
    both.advance("deal")
    page = page_of(visit, server, both, clues=True)
    asked = []
    clues = {"rivals": [{"seat": 0, "holds": ["1o"], "lacks": []}], "awaited": []}
    page.route("**/clues", lambda route: (asked.append(route), route.fulfill(json=clues)))
    page.reload()
    press(page, "Menu")
    expect(page.get_by_role("button", name="What the passes tell")).to_have_count(0)
    press(page, "Close")
    assert asked == []
    page.click(".cover .button")
    press(page, "Menu")
    press(page, "What the passes tell")
    expect(page.locator(".clue-list")).to_have_count(1)
    both.play(both.state())  # as the timer might, with the dialog still open
    page.wait_for_selector(".cover")
    assert (page.locator(".clue-list").count(), len(asked)) == (0, 1)


def test_a_big_screen_stays_one_by_every_way_back_until_told_otherwise(server, visit):
    (ana,) = family(server.url, "Ana")
    ana.advance("deal")
    page = page_of(visit, server, ana)
    page.goto(page.url + "/tv")

    def by_menu(item, link):
        press(page, "Menu")
        press(page, item)
        page.get_by_role("link", name=link).first.click()

    for come_back in (
        lambda: by_menu("How to play", "Back to the table"),
        lambda: by_menu("Home", "Continue"),
        lambda: page.evaluate("history.go(-4)"),
        page.go_back,
        page.reload,
    ):
        page.wait_for_selector(".felt.tv")
        come_back()
        page.wait_for_url("**/tv")
        page.wait_for_selector(".felt")
        assert hand(page) == []
    press(page, "Menu")
    for _ in range(2):
        press(page, "Stop being the big screen")
    expect(page.locator(".hand .card")).to_have_count(10)
