"""Real pages behind nginx, while the servers that they are connected to die."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from drivers.cluster import Cluster
from drivers.pages import finish_round_together, hand, host_table, press

pytestmark = pytest.mark.plain


def test_two_phones_keep_their_hands_and_finish_a_round_on_the_server_that_is_left(tmp_path, postgres, visit):
    with ExitStack() as stack:
        site = Cluster(stack, tmp_path, postgres)
        ana = visit(site.url, name="Ana", game="penalty", house={"players": 2})
        host_table(ana)
        bea = visit(ana.url, name="Bea")
        press(bea, "Sit down")
        expect(ana.locator(".chair", has_text="Bea")).to_be_visible()
        press(ana, "Deal")
        for page in (ana, bea):
            page.wait_for_selector(".hand .card")
        before = [hand(ana), hand(bea)]
        site.servers[0].stop()
        site.servers[1].stop()
        assert [hand(ana), hand(bea)] == before
        finish_round_together(ana, bea)
        totals = [page.locator(".standings li").count() for page in (ana, bea)]
        assert totals == [2, 2]
