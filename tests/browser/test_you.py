"""Being the same person in another browser, and leaving one."""

import pytest
from playwright.sync_api import expect

from drivers.pages import accessibility_faults, go, hurry_round, new_page, open_settings, press
from tests.browser.test_app_keeping import call, until
from tests.servers import Device, eventually

pytestmark = pytest.mark.plain

AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}
STORED = "() => [...Object.keys(localStorage), ...Object.keys(sessionStorage)]"


def follow(page, name):
    page.get_by_role("link", name=name).click()


def confirm(page, name):
    page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()


def test_a_passkey_is_offered_once_and_brings_everything_back(server, visit):
    page = visit(server.url.replace("127.0.0.1", "localhost"), game="single", felt="wine")
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    devtools.send("WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR})
    open_settings(page)
    expect(page.get_by_role("link", name="I have played here before")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(page.locator(".offer")).to_have_count(0)
    press(page, "Play")
    hurry_round(page)
    go(page)
    follow(page, "Show me how")
    press(page, "Make a passkey")
    expect(page.get_by_text("Passkey made on")).to_be_visible()
    assert accessibility_faults(page) == []
    other_tab = new_page(page.context)
    other_tab.goto(page.url)
    other_tab.wait_for_selector(".someone")
    page.bring_to_front()
    press(page, "Forget me on this device")
    expect(page.get_by_role("dialog")).to_contain_text("To come back you will need your passkey")
    confirm(page, "Forget me")
    for tab in (page, other_tab):
        expect(tab.locator("html")).to_have_attribute("data-felt", "green")
        assert tab.evaluate(STORED) == ["cinquillo.sign_outs"]
    open_settings(page)
    follow(page, "I have played here before")
    press(page, "Use my passkey")
    expect(page.locator(".is-it-you")).to_contain_text("1 match")
    press(page, "Yes, and this device is mine")
    expect(page.locator("html")).to_have_attribute("data-felt", "wine")


def test_a_phone_is_borrowed_by_a_code_and_given_back_as_it_was(server, visit):
    ana, luis = visit(f"{server.url}#/you", name="Ana", felt="wine"), visit(server.url, name="Luis")
    press(luis, "Play")
    luis.wait_for_selector(".felt")
    luis.evaluate("localStorage.setItem('cinquillo.family', 'of Luis')")
    press(ana, "Add a device")
    expect(ana.get_by_role("button", name="Make a passkey")).to_have_count(0)
    go(luis, "you/back")
    luis.get_by_label("Code").fill("1234")
    press(luis, "Go on")
    expect(luis.get_by_role("alert")).to_contain_text("That code is wrong")
    luis.get_by_label("Code").fill(ana.locator(".device-code strong").inner_text())
    press(luis, "Go on")
    expect(luis.locator(".is-it-you .aside")).to_contain_text("Luis")
    assert accessibility_faults(luis) == []
    press(luis, "I am borrowing this device")
    expect(ana.get_by_text("Another device knows you now.")).to_be_visible()
    expect(luis.locator("html")).to_have_attribute("data-felt", "wine")
    luis.evaluate("pageModule('ui/notes.js').then(({ note }) => note('family', 'of Ana'))")
    follow(luis, "Give this device back")
    press(luis, "Forget me on this device")
    confirm(luis, "Forget me")
    expect(luis.get_by_role("link", name="Continue")).to_be_visible()
    assert luis.evaluate(STORED) == ["cinquillo.family"]
    assert luis.evaluate("localStorage.getItem('cinquillo.family')") == "of Luis"
    luis.request.delete(f"{server.url}api/me")  # The page does not see this, as if another device did it.
    luis.reload()
    luis.wait_for_selector(".home")
    assert luis.evaluate(STORED) == ["cinquillo.sign_outs"]


def delete_everything(page):
    press(page, "Settings")
    follow(page, "You and your devices")
    press(page, "Delete everything about me")
    expect(page.get_by_role("dialog").get_by_role("button", name="Delete everything")).to_be_disabled()
    page.get_by_label("I understand").check()
    confirm(page, "Delete everything")


def test_deleting_everything_leaves_a_newcomer(device):
    page = device(name="Ana", felt="wine")
    press(page, "Play")
    page.wait_for_selector(".felt")
    go(page)
    expect(page.get_by_role("link", name="Continue")).to_be_visible()
    delete_everything(page)
    expect(page.locator("html")).to_have_attribute("data-felt", "green")
    me = page.evaluate("pageModule('backend/index.js').then(({ backend }) => backend.me())")
    assert (me["tables"], me["settings"]["name"]) == ([], "")


def test_an_app_keeps_its_owners_things_from_a_borrower_and_empties_when_they_are_deleted(app_server, visit):
    def tables():
        return {table["id"] for table in call(page, "me")["tables"]}

    def arrive(answer):
        go(page, f"you/{key}")
        with page.expect_event("load"):
            for name in answer:
                press(page, name)
        page.wait_for_selector(".home")

    ana, page = Device(app_server.url), visit(app_server.url, name="Luis")
    theirs, key = ana.open(pace="slow")["id"], ana.http.post("me/link").json()["key"]
    until(page, local=True, offline="ready")
    own = call(page, "openTable", {"pace": "slow"})["id"]
    arrive(["I am borrowing this device"])
    assert tables() == {theirs}
    follow(page, "Give this device back")
    press(page, "Forget me on this device")
    with page.expect_event("load"):
        confirm(page, "Forget me")
    until(page, local=True, engine="ready")
    assert tables() == {own}
    arrive(["It is my own", "Join them"])
    call(page, "synchronise")
    eventually(lambda: tables() == {own, theirs})
    ana.http.delete("me").raise_for_status()
    with page.expect_event("load"):
        page.evaluate("dispatchEvent(new Event('online'))")
    until(page, local=True, engine="ready")
    assert (tables(), call(page, "me")["settings"]["name"]) == (set(), "")
