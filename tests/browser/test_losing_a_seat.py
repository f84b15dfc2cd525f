"""What a player sees when a seat is lost, shared or given up, and when a game is opened again."""

import pytest
from playwright.sync_api import expect

from drivers.pages import (
    accessibility_faults,
    host_table,
    layout_faults,
    new_page,
    open_unfinished,
    page_of,
    press,
)
from tests.servers import Device, family

pytestmark = pytest.mark.plain

DISMISS = "pageModule('backend/index.js').then(({ backend }) => backend.dismissTable(location.hash.slice(4)))"


def lobby_of(visit, server, device):
    page = page_of(visit, server, device, f"t/{device.table}", name="Bea")
    page.wait_for_selector(".lobby")
    return page


def test_someone_removed_while_away_is_told_at_home_and_asks_for_an_empty_seat(server, visit):
    ana, bea = family(server.url, "Ana", "Bea")
    ana.send("remove", player=2)
    page, host = page_of(visit, server, bea, "home", name="Bea"), lobby_of(visit, server, ana)
    expect(page.locator(".banner")).to_contain_text("Bea, the host has removed you")
    assert accessibility_faults(page) == []
    page.get_by_role("link", name="See the table").click()
    press(page, "Ask for a seat")
    expect(host.locator(".banner")).to_contain_text("Bea asks for a seat")
    press(host, "Yes")
    expect(page.locator(".chairs")).to_contain_text("You")
    expect(page.locator(".banner")).to_have_count(0)


def test_the_host_and_the_owner_are_told_of_a_kept_seat(server, visit):
    ana, bea = family(server.url, "Ana", "Bea", pace="slow")
    ana.advance("deal")
    (kept,) = bea.send("leave")["you"]["vacated"]
    host, owner = (page_of(visit, server, each) for each in (ana, bea))
    Device(server.url, ana.table).send("ask", player=kept, name="Carlos")
    expect(host.locator(".banner")).to_contain_text("kept for Bea, who would lose it")
    press(host, "Yes")
    expect(owner.locator(".banner")).to_contain_text("given your seat to someone else")
    assert layout_faults(owner) == []
    press(owner, "Close")
    expect(owner.locator(".banner")).to_have_count(0)


def test_a_second_browser_can_be_shut_out_after_a_reload_or_a_wrong_answer(server, visit):
    (ana,) = family(server.url, "Ana")
    other = Device(server.url, ana.table)
    other.send("use_link", key=ana.send("new_link")["key"])
    page = page_of(visit, server, ana, "home")
    page.get_by_role("link", name="See the table").click()
    page.wait_for_selector(".lobby")
    page.reload()
    expect(page.locator(".banner")).to_contain_text("opened in another browser")
    press(page, "It’s me")
    expect(page.locator(".banner")).to_have_count(0)
    for name in ("Menu", "Shut out other browsers", "Shut out other browsers"):
        press(page, name)
    other.when(lambda state: not state["you"]["seats"])


def test_saved_rules_suit_a_larger_family_and_what_does_not_fit_is_named(server, visit):
    ana, *_ = family(server.url, "Ana", "Bea", "Carlos", "Dora", "Eva")
    saved = {"name": "Grandma", "game": "penalty", "house": {"players": 4, "hand_size": 9}}
    ana.http.post("me/rules", json=saved)
    page = lobby_of(visit, server, ana)
    page.click(".game-chosen")
    press(page, "Grandma")
    expect(page.locator(".toast")).to_contain_text("Set aside while 5 play")
    page.reload()
    expect(page.locator(".set-aside")).to_be_visible()
    assert ana.state()["rules"]["game"] == "penalty"


def test_a_shared_device_gets_a_player_back_and_is_told_of_leaving_in_another_tab(device):
    page = host_table(device(pace="slow"), "Ana")
    press(page, "Add a player on this device")
    page.get_by_label("Name", exact=True).fill("Bea")
    press(page, "Add")
    expect(page.locator("dialog")).to_have_count(0)
    press(page, "Deal")
    page.wait_for_selector(".felt")
    for name in ("Menu", "Players and options", "Remove Bea", "Remove"):
        page.get_by_role("button", name=name, exact=True).last.press("Enter")
    expect(page.locator(".roster")).to_contain_text("in place of Bea")
    page.keyboard.press("Escape")
    for name in ("Menu", "Add a player on this device"):
        page.get_by_role("button", name=name, exact=True).last.press("Enter")
    page.get_by_label("Name", exact=True).fill("Bea")
    page.get_by_role("button", name="in place of Bea").click()
    expect(page.locator('[data-seat="1"]')).to_contain_text("Bea")
    page.evaluate(DISMISS)
    expect(page.locator(".notice")).to_contain_text("You have left this match")


def test_a_child_finds_the_same_game_and_a_match_given_up_ends_in_every_tab(device):
    page = device(pace="slow")
    press(page, "Children")
    page.wait_for_selector(".felt")
    address = page.url
    page.go_back()
    page.wait_for_selector(".home")
    page.get_by_role("button", name="Children").press("Enter")  # A second tap so soon would count as stray.
    page.wait_for_selector(".felt")
    assert page.url == address
    tab = new_page(page.context)
    tab.goto(address.partition("#")[0])
    open_unfinished(tab)
    tab.locator(".unfinished li", has_text="Children").first.get_by_role("button", name="Remove").click()
    press(tab, "Give up this match")
    expect(page.locator(".notice")).to_contain_text("You have left this match")
    tab.close()


def test_the_list_of_unfinished_matches_warns_of_a_lost_win_only_where_a_group_counts_it(server, visit):
    (ana,) = family(server.url, "Ana", pace="slow")
    ana.advance("deal")
    group = ana.http.post("groups", json={"name": "García", "founder": {"name": "Abuela"}}).json()
    ana.open(shared=True, name="Abuela", group=group["id"], pace="slow")
    ana.advance("deal")
    page = page_of(visit, server, ana, "home")
    open_unfinished(page)
    for name, loses_win in (("Abuela", True), ("Ana", False)):
        page.locator(".unfinished li", has_text=name).get_by_role("button", name="Remove").press("Enter")
        question = page.get_by_text("You will give up your seat").inner_text()
        assert ("counts no win for someone who has left" in question) is loses_win
        page.get_by_role("button", name="Leave the table").press("Enter")
        expect(page.locator(".unfinished li", has_text=name)).to_have_count(0)
