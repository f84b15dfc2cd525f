"""The served page's files are cached for good, and a page never mixes two builds."""

import shutil

import pytest
from playwright.sync_api import expect

from cinquillo.web import first_words, page, page_files
from drivers.pages import go, new_page, press
from tests.servers import threaded_server


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Has servers send a copy of the page, and gives a way to add a line to one of its files."""
    copy = shutil.copytree(page.STATIC, tmp_path / "static")
    for module in (first_words, page, page_files):
        monkeypatch.setattr(module, "STATIC", copy)
    return lambda path, line: (copy / path).write_text(f"{(copy / path).read_text('utf-8')}{line}\n", "utf-8")


def test_a_second_visit_makes_five_requests_at_most(tmp_path, visit):
    """Under a sub-path, on plain http and at a name that the browser does not trust, as on a home network."""
    with threaded_server(tmp_path, public_url="http://home.test/juegos") as server:
        first = visit(server.url.replace("127.0.0.1", "home.test") + "juegos/")
        first.wait_for_selector(".home")
        first.wait_for_load_state("networkidle")
        url, second = first.url, new_page(first.context)
        first.close()
        before = server.server_state.total_requests
        assert before > 50
        second.goto(url)
        second.wait_for_selector(".home")
        second.wait_for_load_state("networkidle")
        assert server.server_state.total_requests - before <= 5
        assert second.errors == []


def test_an_old_tab_reloads_rather_than_take_the_new_builds_code(edit, server, visit):
    old = visit(server.url)
    old.wait_for_selector(".home")
    edit("js/main.js", "window.mainIsNew = true;")
    edit("js/screens/history/screen.js", "window.lateIsNew = true;")
    assert visit(server.url).evaluate("window.mainIsNew")
    press(old, "Play")
    old.wait_for_selector(".hand .card")
    assert not old.evaluate("window.mainIsNew")
    go(old, "history")
    expect(old.locator(".history")).to_be_visible()
    assert old.evaluate("[window.mainIsNew, window.lateIsNew]") == [True, True]


def test_an_old_tab_that_needs_other_words_reloads(edit, server, visit):
    old = visit(server.url)
    old.wait_for_selector(".home")
    edit("js/main.js", "window.mainIsNew = true;")
    visit(server.url)
    old.locator(".language").select_option("gl")
    old.wait_for_function("() => window.mainIsNew")
    expect(old.locator(".home")).to_be_visible()


def test_a_page_whose_files_are_asked_of_a_server_not_yet_upgraded_tries_again(server, visit):
    tab = visit(server.url)
    tab.wait_for_selector(".home")
    refused = []
    tab.route("**/js/store.js", lambda route: refused.append(route.fulfill(status=410)), times=1)
    tab.reload()
    expect(tab.locator(".home")).to_be_visible()
    assert refused
