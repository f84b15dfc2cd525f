import pytest
from playwright.sync_api import sync_playwright

from drivers import pages


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def chromium(playwright):
    browser = pages.launch(playwright)
    yield browser
    browser.close()


@pytest.fixture
def visit(chromium):
    """Opens a page in a profile of its own, at instant pace. Any script error fails the test."""
    opened = []

    def open_page(url, size=pages.PHONE, locale="en-GB", browser=chromium, context=None, **settings):
        opened.append(
            pages.visit(browser, url, size, locale, {"pace": "instant", **settings}, **(context or {}))
        )
        return opened[-1]

    yield open_page
    for page in opened:
        if page.context.browser.is_connected():
            page.context.close()
    assert [error for page in opened for error in page.errors] == []
