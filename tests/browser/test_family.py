"""Several people at one table."""

import pytest
from playwright.sync_api import expect

from drivers import pages
from drivers.pages import (
    DESKTOP,
    MY_MOVE,
    accessibility_faults,
    finish_round_together,
    go,
    hand,
    host_table,
    join_by_code,
    move,
    page_of,
    press,
)
from tests.servers import Process, family, threaded_server

pytestmark = pytest.mark.plain

STILL = {"reduced_motion": "reduce"}


def stop_painting(page):
    """The cards' pictures cost more than all the rest of a round."""
    page.evaluate("document.querySelector('#sprites').replaceChildren()")


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Sit down")
    return page


def a_few_moves(*players):
    while len(pages.laid(players[0])) < 3:
        for page in players:
            if page.locator(MY_MOVE).count():
                move(page)


def test_three_browsers_and_a_bot_play_a_match_through_a_disconnection_and_a_restart(tmp_path, visit):
    with Process(tmp_path) as server:
        ana = host_table(visit(server.url, context=STILL, house={"scoring": "chips", "rounds": 2}), "Ana")
        expect(ana.locator(".local-only")).to_contain_text("Let phones join")
        bea = visit(ana.get_by_label("Link", exact=True).input_value(), context=STILL)
        carlos = visit(server.url, context=STILL)
        join_by_code(carlos, ana.inner_text(".short-code strong"))
        carlos.wait_for_selector(".lobby")
        face = bea.locator(".avatars .chosen").get_attribute("data-key")
        expect(carlos.locator(".avatars .chosen")).to_have_attribute("data-key", face)
        sit(bea, "Bea <img src=x>")
        expect(carlos.locator(f".avatars [data-key={face}]")).to_have_count(0)
        expect(carlos.locator(".avatars .chosen")).to_have_count(1)
        sit(carlos, "卡洛斯 🦖")
        expect(ana.locator(".chairs bdi")).to_have_text(["Ana", "Bea <img src=x>", "卡洛斯 🦖", "Empty seat"])
        press(ana, "Deal")
        everyone = [ana, bea, carlos]
        a_few_moves(*everyone)
        for page in everyone:
            stop_painting(page)

        bea.context.set_offline(True)
        expect(bea.locator(".banner")).to_contain_text("No connection")
        bea.context.set_offline(False)
        expect(bea.locator(".banner")).to_have_count(0, timeout=20_000)
        hands = [hand(page) for page in everyone]
        server.stop()
        expect(ana.locator(".banner")).to_contain_text("No connection")
        server.start()
        for page in everyone:
            page.wait_for_function("() => !document.querySelector('.banner')")
        assert [hand(page) for page in everyone] == hands

        finish_round_together(*everyone)
        while not ana.locator(".final").count():
            for page in everyone:
                press(page, "Next round")
            for page in everyone:
                page.wait_for_selector(".result", state="detached")
            finish_round_together(*everyone)
        assert len({page.inner_text(".tally") for page in everyone}) == 1
        table = carlos.url
        go(carlos)
        expect(carlos.locator(".new-match")).to_be_visible()  # and not Continue, since the match has ended
        press(ana, "Rematch")
        carlos.goto(table)
        expect(carlos.locator(".hand .card")).to_have_count(10)


def test_plain_http_under_a_sub_path_with_websockets_refused(tmp_path, visit):
    with threaded_server(tmp_path, public_url="http://home.test/juegos/cinquillo") as server:
        server.config.ws_protocol_class = None  # as behind a proxy that does not upgrade
        url = server.url.replace("127.0.0.1", "home.test") + "juegos/cinquillo/"
        ana = host_table(visit(url, context=STILL), "Ana")
        assert (
            ana.evaluate("[isSecureContext, 'clipboard' in navigator, 'wakeLock' in navigator]")
            == [False] * 3
        )
        expect(ana.locator(".qr path")).not_to_have_attribute("d", "")
        press(ana, "Copy")
        expect(ana.locator(".toast")).to_have_text("Link copied.")
        link = ana.get_by_label("Link", exact=True).input_value()
        assert link.startswith(url + "#/t/")
        bea = sit(visit(link, context=STILL), "Bea")
        expect(ana.locator(".small-table")).to_contain_text("Bea")
        assert accessibility_faults(ana) == []
        press(ana, "Deal")
        for page in (ana, bea):
            stop_painting(page)
        finish_round_together(ana, bea)


def test_a_seat_follows_its_owner_to_another_browser_and_tab(server, visit):
    ana = host_table(visit(server.url), "Ana")
    chat_app = sit(visit(ana.url), "Bea")
    expect(ana.locator(".small-table")).to_contain_text("Bea")
    chat_app.context.set_offline(True)
    chat_app.close()
    bea = sit(visit(ana.url), "bea")
    press(bea, "It’s me")
    expect(ana.locator(".banner")).to_be_visible()
    press(bea, "Cancel")
    expect(ana.locator(".banner")).to_have_count(0)
    expect(bea.locator(".banner, .toast")).to_have_count(0)
    press(sit(bea, "bea"), "It’s me")
    expect(ana.locator(".banner")).to_contain_text("Someone says they are Bea")
    press(ana, "Yes")
    expect(ana.locator(".toast")).to_contain_text("Bea is back")
    expect(ana.locator(".chairs .empty")).to_have_count(2)
    press(ana, "Deal")

    bea.wait_for_selector(".felt")
    press(bea, "Menu")
    press(bea, "Link to my seat")
    tablet = visit(bea.get_by_label("Link", exact=True).input_value())
    expect(bea.locator(".banner")).to_contain_text("opened in another browser")
    expect(tablet.locator(".hand .card")).to_have_count(10)
    assert tablet.url == ana.url
    tab = tablet.context.new_page()
    tab.goto(ana.url)
    for mover, other in ((tab, tablet), (tablet, tab)):
        while not mover.locator(MY_MOVE).count():
            if ana.locator(MY_MOVE).count():
                move(ana)
        other.wait_for_selector(MY_MOVE)
        assert other.title().startswith("▶ Your turn")
        move(mover)
        expect(other.locator(".hand .card")).to_have_count(len(hand(mover)))


def test_pass_and_play_covers_each_hand_and_a_big_screen_shows_none(device, backend):
    page = host_table(device(house={"players": 2}), "Ana")
    press(page, "Add a player on this device")
    page.get_by_label("Name", exact=True).fill("Bea")
    press(page, "Add")
    expect(page.locator("dialog")).to_have_count(0)
    if backend == "server":
        tv = page.context.new_page()
        tv.goto(page.get_by_role("link", name="big screen").evaluate("link => link.href"))
    press(page, "Deal")
    names = set()
    # The table passes for whoever cannot play, so the device may stay with one person for several turns.
    while len(names) < 2:
        page.wait_for_selector(MY_MOVE)
        if page.locator(".cover .button").count():
            names.add(page.inner_text(".cover .button"))
            assert hand(page) == []
        assert move(page)
    if backend == "server":
        expect(tv.locator(".rivals .seat")).to_have_count(2)
        assert hand(tv) == []


def test_a_phrase_arrives_in_the_readers_language_and_a_covered_seat_comes_back(server, visit):
    ana = host_table(visit(server.url, pace="slow"), "Ana")
    bea = sit(visit(ana.url), "Bea")
    expect(ana.locator(".small-table")).to_contain_text("Bea")
    watcher = visit(ana.url, locale="es-ES")
    watcher.wait_for_selector(".lobby")
    assert accessibility_faults(watcher) == []
    press(ana, "Deal")
    press(bea, "Say something")
    press(bea, "Well played!")
    expect(watcher.locator(".toast")).to_have_text("Bea: ¡Bien jugado!")
    assert hand(watcher) == []
    press(ana, "Menu")
    press(ana, "Players and options")
    press(ana, "Let the computer play for Bea")
    expect(watcher.locator(".toast")).to_have_text("El ordenador juega por Bea.")
    expect(bea.locator(".status")).to_have_text("The computer is playing for you")
    bea.reload()
    expect(ana.get_by_role("button", name="Let the computer play for Bea")).to_be_visible()


def test_someone_reading_the_help_is_present_and_is_called_back(server, visit):
    ana, bea = family(server.url, "Ana", "Bea", house={"players": 2})
    page = page_of(visit, server, bea, f"help/{ana.table}")
    page.wait_for_selector(".banners", state="attached")
    expect(page.locator(".banner")).to_have_count(0)
    if (state := ana.advance("deal"))["you"]["legal_moves"]:
        expect(page.locator(".banner")).to_contain_text("The cards have been dealt")
        ana.play(state)
    expect(page.locator(".banner")).to_contain_text("Your turn")
    page.locator(".banner").get_by_role("link", name="Back to the table").click()
    page.wait_for_selector(MY_MOVE)


def test_a_tv_that_comes_by_the_code_is_offered_the_big_screen(server, visit):
    (ana,) = family(server.url, "Ana")
    tv = visit(server.url, DESKTOP)
    join_by_code(tv, ana.state()["code"])
    expect(tv.locator(".lobby").get_by_role("button", name="Use as the big screen")).to_be_visible()
    ana.advance("deal")
    tv.locator(".banner").get_by_role("button", name="Use as the big screen").click()
    expect(tv).to_have_url(f"{server.url}#/t/{ana.table}/tv")
    expect(tv.locator(".banner")).to_have_count(0)
