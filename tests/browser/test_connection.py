"""A lost connection, a second tab, and the browser's Back."""

import pytest
from playwright.sync_api import expect

from drivers.pages import MY_MOVE, go, new_page, page_of, press, saved_settings, step, wait_for_step
from tests.servers import Device, eventually

pytestmark = pytest.mark.plain

PROFILE = "pageModule('screens/shared/profile.js')"
TRYING = "No connection. Trying again…"


def test_what_says_trying_again_is_done_when_the_connection_is_back(server, visit):
    me = Device(server.url)
    me.open()
    me.my_turn()
    page = page_of(visit, server, me, "history")
    page.wait_for_selector(".history")  # so that its code has come
    go(page, f"t/{me.table}")
    page.wait_for_selector(MY_MOVE)
    before = step(page)
    page.context.set_offline(True)
    expect(page.locator(".banner")).to_have_text(TRYING)
    page.locator(MY_MOVE).first.dispatch_event("click")
    page.evaluate(f"""{PROFILE}.then(({{ remember, saveRules }}) => {{
      for (const level of ["easy", "hard"]) remember({{ level }});
      saveRules({{ name: "Casa", game: "doble", house: {{}} }});
    }})""")
    page.context.set_offline(False)
    wait_for_step(page, before)
    eventually(lambda: saved_settings(page)["saved_rules"])
    assert saved_settings(page)["level"] == "hard"
    expect(page.locator(".banner, .toast")).to_have_count(0)

    go(page, "help")
    page.wait_for_selector(".illustration")
    page.context.set_offline(True)
    press(page, "Play")  # which could open two tables if it were repeated
    expect(page.locator(".toast")).to_have_text("No connection. Try again when it is back.")
    go(page, "history")
    expect(page.locator(".banner")).to_have_text(TRYING)
    page.context.set_offline(False)
    expect(page.locator(".history")).to_contain_text("will be listed here")
    expect(page.locator(".banner")).to_have_count(0)


def test_a_second_tab_hears_of_each_setting(server, visit):
    page = visit(server.url)
    tab = new_page(page.context)
    tab.goto(server.url)
    for each, name in ((page, "Casa"), (tab, "Bar")):
        each.wait_for_selector(".home")
        assert each.evaluate(
            f"{PROFILE}.then((p) => p.saveRules({{name: '{name}', game: 'doble', house: {{}}}}))"
        )
    tab.evaluate(f"{PROFILE}.then((p) => p.remember({{ house: {{ players: 3 }} }}))")
    known = "pageModule('store.js').then(({ store }) => store.me.settings)"
    eventually(lambda: page.evaluate(known)["house"] == {"players": 3})
    assert [rules["name"] for rules in page.evaluate(known)["saved_rules"]] == ["Casa", "Bar"]


def test_back_is_not_trapped_by_an_earlier_visit_to_the_same_screen(server, visit):
    page = visit(f"{server.url}#/help")
    page.wait_for_selector(".help")
    go(page)
    for name in ("Change game", "Play", "Menu", "Give up this match", "Give up this match"):
        page.get_by_role("button", name=name, exact=True).last.press("Enter")
        page.wait_for_selector({"Change game": ".games", "Play": ".felt"}.get(name, "main"))
    page.wait_for_selector(".home")
    page.evaluate("history.back()")
    page.wait_for_function("() => history.state?.depth === 1")
    page.evaluate("history.back()")
    page.wait_for_selector(".help")


def test_closing_a_dialog_calls_off_what_waited_for_the_network(server, visit):
    page = visit(server.url, house={"hand_size": 7})
    press(page, "Change game")
    page.wait_for_selector("dialog .stepper")
    page.context.set_offline(True)
    press(page, "More games")
    page.click('.games [data-key="cabron"]')
    press(page, "Play")
    page.keyboard.press("Escape")
    page.context.set_offline(False)
    expect(page.locator(".toast")).to_contain_text("“Cards each” does not go with that choice")
    eventually(lambda: saved_settings(page)["game"] == "cabron")
    assert page.evaluate("fetch('api/me').then((answer) => answer.json())")["tables"] == []


def test_back_closes_one_dialog_at_a_time_and_a_pace_set_at_home_reaches_the_match(device, backend):
    page = device()
    press(page, "Play")
    page.wait_for_selector(".felt")
    table, dialogs = page.url, page.locator("dialog")
    press(page, "Menu")
    if backend == "server":  # the app's modules are bundled
        page.evaluate("pageModule('screens/shared/settings.js').then(({ openSettings }) => openSettings())")
    for count in (2, 1) if backend == "server" else (1,):
        expect(dialogs).to_have_count(count)
        page.evaluate("history.back()")
    expect(dialogs).to_have_count(0)
    assert page.url == table

    press(page, "Menu")
    press(page, "How to play")  # a button that leaves its dialog for another screen
    page.wait_for_selector(".help")
    for way, screen in [("back", ".felt"), ("back", ".home"), ("forward", ".felt"), ("forward", ".help")]:
        page.evaluate(f"history.{way}()")
        page.wait_for_selector(screen)

    go(page)
    press(page, "Settings")
    page.get_by_label("Slow").check()
    page.goto(table)
    pace = "id => pageModule('backend/index.js').then(async ({ backend }) => (await backend.table(id)).pace)"
    eventually(lambda: page.evaluate(pace, table.rpartition("/")[2]) == "slow")
    if backend == "server":
        press(page, "Menu")
        page.reload()
        page.wait_for_selector(".felt")
        page.evaluate("history.back()")
        page.wait_for_selector(".home")
