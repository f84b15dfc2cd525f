from collections import Counter

from drivers import pages, seeded


def test_the_app_deals_a_test_the_same_cards_each_time(open_app, monkeypatch):
    def dealt():
        page = open_app(pace="slow")
        pages.press(page, "Play")
        page.wait_for_selector(".hand .card")
        return pages.hand(page)

    monkeypatch.setattr(seeded, "_given", Counter())
    first = dealt()
    assert dealt() != first
    monkeypatch.setattr(seeded, "_given", Counter())  # as when the test is run again
    assert dealt() == first
