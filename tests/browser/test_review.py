"""The review of a round, on a phone."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from cinquillo import Match, Rules, write_record
from drivers.pages import (
    COMPILING,
    LANDSCAPE,
    PHONE,
    SIZES,
    accessibility_faults,
    go,
    hand,
    layout_faults,
    press,
)
from drivers.process import eventually
from tests.games import finish_round, match_with_an_early_loser

pytestmark = pytest.mark.plain

OVERLAPS = """() => {
  const parts = [...document.querySelectorAll(".review > :not(.review-steps)")];
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return parts.flatMap((a, n) => parts.slice(0, n)
    .filter((b) => meet(a.getBoundingClientRect(), b.getBoundingClientRect()))
    .map((b) => [a.className, b.className]));
}"""

IN_SIGHT = """(parts) => {
  scrollTo(0, 0);
  const bar = document.querySelector(".review-steps").getBoundingClientRect();
  return parts.every((part) => document.querySelector(part).getBoundingClientRect().bottom <= bar.top);
}"""


def open_record(page, path):
    go(page, "history")
    page.get_by_label("Open a match").set_input_files(path)


def told(page):
    page.wait_for_selector(".review-lead", timeout=COMPILING)
    if page.locator(".graph").is_hidden():
        page.get_by_text("The round in figures").press("Enter")
    return [page.inner_text(part) for part in (".overview", ".happening", ".open-hands")]


@pytest.mark.one_backend
def test_it_opens_on_the_worst_move_and_keeps_its_place_seat_and_names(device, backend, tmp_path):
    # With no opening card, the round's first move is a choice.
    played = finish_round(Match.new(Rules.preset("classic", anchor="leader"), 3), Random(3))
    seat = played.round.history[0][0]
    (tmp_path / "plain.txt").write_text(write_record(played))
    page = device()
    open_record(page, tmp_path / "plain.txt")
    press(page, f"Seat {seat}")
    page.wait_for_selector(".review-lead", timeout=COMPILING)
    assert re.fullmatch(
        r"The costliest card was the [^:%]+: better was the [^.%]+\.\s+The round in figures",
        page.inner_text(".overview"),
    )
    expect(page.locator(".review-lead .face")).to_have_count(2)
    opened = told(page)
    assert "mistake" in opened[0]
    assert "The worst move" in opened[1]
    assert page.locator(".tick").all_inner_texts() == ["0%", "50%", "100%"]
    assert page.locator(".options-list button").count() == page.locator(".open-hand .could").count() > 1
    assert accessibility_faults(page) == []

    for width, height in SIZES[::-1]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(OVERLAPS) == []
    page.get_by_text("The round in figures").press("Enter")
    for width, height in (LANDSCAPE, PHONE):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(IN_SIGHT, [".board-area", ".open-hand:has(.could)", ".happening .judged"])

    foreseen = page.locator(".foreseen:has(.face)")
    mistaken = foreseen.get_attribute("data-card")
    page.locator(".options-list button").first.click()
    expect(foreseen).not_to_have_attribute("data-card", mistaken)
    expect(page.locator(".board .effect").first).to_be_visible()

    with page.expect_download() as saved:
        press(page, "Save the match")
    open_record(page, saved.value.path())
    assert told(page) == opened

    page.get_by_role("slider").press("Home")
    expect(page.locator(".page-head")).to_contain_text("Move 1 of")
    expect(page.locator(".options-list button")).to_have_count(10)
    assert told(page)[0] == opened[0]
    page.get_by_role("slider").press("End")
    page.click(".review-lead")
    assert told(page) == opened
    page.locator(".graph .mistake").last.click()
    expect(page.locator(".happening .mistake")).to_be_visible()
    at_cross, mistaken = told(page), foreseen.get_attribute("data-card")
    press(page, "Try again from here")
    page.wait_for_selector(".hand .playable")
    assert mistaken in hand(page)
    expect(page.locator(".felt")).to_contain_text(f"Seat {(seat + 1) % 4}")
    page.go_back()
    assert told(page) == at_cross
    if backend == "server":  # the app takes seconds to start again
        page.reload()
        assert told(page) == at_cross


def test_a_match_in_which_i_was_eliminated_opens_on_my_last_round(server, visit):
    match, seat = match_with_an_early_loser()
    past = {"played_ms": 1, "seat": seat, "names": [*"ABCD"], "level": "hard", "record": write_record(match)}
    page = visit(server.url)
    page.route("**/api/history/mine", lambda route: route.fulfill(json=past))
    go(page, "review/h/mine")
    assert "Penalty points this round" in told(page)[0]
    expect(page.locator(".page-head")).to_contain_text("Round 1")
    page.get_by_label("Round").select_option("2")
    expect(page.locator(".overview")).to_contain_text("already out")
    page.locator(".seat-picks button").first.click()
    told(page)
    expect(page.locator(".page-head")).to_contain_text("Round 2")


@pytest.mark.one_backend
def test_a_bid_is_judged_beside_the_auction(device, tmp_path):
    start = Match.new(Rules.preset("pujas"), 1)
    (tmp_path / "bids.txt").write_text(write_record(finish_round(start.play("bid 20"), Random(1))))
    page = device()
    open_record(page, tmp_path / "bids.txt")
    press(page, f"Seat {start.round.turn}")
    lead, said, _ = told(page)
    assert lead.startswith("The costliest choice was made in the auction.")
    # A pass and the least bid are nearly level here.
    assert re.match(
        r"The worst move Better was to (bid 1.*offer so much|pass.*At this price)", said, re.DOTALL
    )
    assert sorted(page.locator(".options-list .call").all_inner_texts()) == ["Bid 1", "Bid 20", "Pass"]
    assert "No bids yet" in page.inner_text(".auction")
    assert accessibility_faults(page) == []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(OVERLAPS) == []


def with_a_worse_figure_first(route):
    hint = (reply := route.fetch()).json()
    if reply.ok:
        hint["options"][0]["figure"] = hint["options"][1]["figure"] + 1
    route.fulfill(response=reply, json=hint)


def test_a_hint_in_an_auction_turns_the_dial_back_and_points_at_its_button(server, visit, tmp_path):
    start = Match.new(Rules.preset("pujas"), 1)
    (tmp_path / "bids.txt").write_text(write_record(finish_round(start.play("bid 20"), Random(1))))
    page = visit(server.url)
    open_record(page, tmp_path / "bids.txt")
    press(page, f"Seat {start.round.turn}")
    told(page)
    press(page, "Try again from here")
    page.get_by_role("button", name="Bid more").press("Enter")
    expect(page.locator(".bid")).to_have_text("Bid 2")
    page.route("**/hint", with_a_worse_figure_first)
    press(page, "Hint")
    expect(page.locator(".odds")).to_contain_text("Bid 1:")
    expect(page.locator(".odds")).to_contain_text("for the match")
    expect(page.locator(".bid")).to_have_text("Bid 1")
    assert page.inner_text("button:has(.pointer)") + "." == page.inner_text(".tip strong")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        eventually(lambda: not layout_faults(page))


def test_six_options_stand_in_one_row_on_a_phone(server, visit, tmp_path):
    match, random = Match.new(Rules.preset("classic", players=3), 1), Random(1)
    while len(moves := match.view(match.round.turn).legal_moves) != 6:
        match = match.play(random.choice(moves))
    (tmp_path / "six.txt").write_text(write_record(finish_round(match, random)))
    page = visit(server.url)
    open_record(page, tmp_path / "six.txt")
    press(page, f"Seat {match.round.turn}")
    told(page)
    page.get_by_role("slider").press("Home")
    for _ in match.round.history:
        page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".options-list button")).to_have_count(6)
    assert len({option.bounding_box()["y"] for option in page.locator(".options-list button").all()}) == 1
