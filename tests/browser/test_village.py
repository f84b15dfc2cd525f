"""A group's pad and standings with no signal. The server is a real process, which is really stopped."""

import pytest
from playwright.sync_api import expect

from drivers.pages import accessibility_faults, go, page_of
from tests.browser.test_app_keeping import until
from tests.browser.test_one_app import hanging
from tests.browser.test_pad import expect_totals, keys
from tests.servers import Device

pytestmark = pytest.mark.plain

UNSAVED = "Not yet saved to the server"
HAS_STANDINGS = """() => localStorage.getItem("cinquillo server's groups")?.includes('"wins":1')"""


def start_pad(page, *names):
    page.get_by_role("link", name="Score pad").press("Enter")
    keys(page, *names, "Start scoring")
    expect_totals(page, *[0] * len(names))


def test_a_groups_pad_is_scored_while_the_signal_comes_and_goes_and_counts_once(app_server, visit):
    ana = Device(app_server.url)
    founding = {"name": "Los Peña", "founder": {"name": "Ana"}}
    group = ana.http.post("groups", json=founding).raise_for_status().json()["id"]
    for command in (
        {"type": "set_group", "game": "classic", "house": {"target": 12}},
        {"type": "add_member", "name": "Luis"},
    ):
        ana.http.post(f"groups/{group}/commands", json=command).raise_for_status()
    page = page_of(visit, app_server, ana, f"g/{group}")
    until(page, local=True, offline="ready")
    line = page.locator(".pad-saving")

    # With a signal, the server has each round at once. One that hangs gets the same round later.
    start_pad(page, "Ana", "Luis")
    pad = page.url.rpartition("/")[2]
    keys(page, "Score round 1", "Luis", 1, "Save round 1")
    expect_totals(page, 0, 6)
    assert ana.http.get(f"pads/{pad}").json()["totals"] == [0, 6]
    with hanging(app_server):
        keys(page, "Score round 2", "Luis", 2, "Save round 2")
        expect(page.locator(".verdict")).to_have_text("Luis wins the match", timeout=20_000)
        expect(line).to_have_text(UNSAVED)
    expect(line).to_have_text("", timeout=20_000)
    there = ana.http.get(f"pads/{pad}").json()
    assert (there["totals"], there["others"]) == ([0, 13], {})
    go(page)
    page.wait_for_function(HAS_STANDINGS)

    app_server.stop()
    page.reload()
    page.locator(f'.tile[href="#/g/{group}"]').click()
    expect(page.get_by_text("No connection. Last updated")).to_be_visible()
    expect(page.get_by_role("button", name="Each on their own phone Needs a connection")).to_be_disabled()
    expect(page.get_by_role("button", name="Everyone on this device")).to_contain_text("will not count")
    start_pad(page, "Ana", "Luis")
    keys(page, "Score round 1", "Ana", 9, "Save round 1")
    expect(page.locator(".verdict")).to_be_visible()
    keys(page, "Rematch")
    expect_totals(page, 0, 0)
    keys(page, "Score round 1", "Ana", 1, "Save round 1")
    expect_totals(page, 6, 0)
    expect(line).to_have_text(UNSAVED)
    rematch = page.url.rpartition("/")[2]
    go(page, f"g/{group}")
    expect(page.locator(".going li", has_text=UNSAVED)).to_have_count(2)
    assert accessibility_faults(page) == []
    keys(page, "Standings")
    expect(page.locator(".league .wins")).to_have_text(["1", "0"])
    expect(page.get_by_text("One match scored on this device")).to_be_visible()

    app_server.start()
    expect(page.locator(".league .wins")).to_have_text(["1", "1"], timeout=20_000)
    expect(page.locator(".needs-connection")).to_have_count(0)
    assert ana.http.get(f"groups/{group}/results").json()["count"] == 2

    # The group is deleted while a round is only on the phone.
    go(page, f"pad/{rematch}")
    expect_totals(page, 6, 0)
    page.context.set_offline(True)
    expect(line).to_have_text("No connection. You can keep scoring.")
    ana.http.delete(f"groups/{group}").raise_for_status()
    keys(page, "Score round 2", "Luis", 1, "Save round 2")
    expect_totals(page, 6, 6)
    page.context.set_offline(False)
    expect(line).to_contain_text("could not be saved to Los Peña", timeout=20_000)
    expect_totals(page, 6, 6)
    go(page)
    expect(page.locator(".offer")).to_contain_text("It is now your own")
    assert page.evaluate("""localStorage.getItem("cinquillo server's groups")""") == "{}"
