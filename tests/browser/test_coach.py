"""Learning: the tutorial, a hint, a review and history."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from drivers.pages import (
    COMPILING,
    DESKTOP,
    MY_MOVE,
    accessibility_faults,
    finish_round,
    go,
    hand,
    hurry_round,
    layout_faults,
    move,
    open_settings,
    press,
    start_daily,
    start_lesson,
)

pytestmark = pytest.mark.plain


@pytest.mark.one_backend
def test_the_tutorial_teaches_each_thing_in_turn(device):
    page = device()
    start_lesson(page)
    for words in [
        "5 of coins starts",
        "Put your 6",
        "after the 7",
        "Any 5 opens",
        "so pass",
        "block with the 4",
    ]:
        expect(page.locator(".tip")).to_contain_text(words)
        if "block" in words:
            assert layout_faults(page) == accessibility_faults(page) == []
            page.get_by_role("button", name="4 of clubs").click(position={"x": 20, "y": 20})
            expect(page.locator(".toast")).to_contain_text("for this lesson play the 6 of clubs")
        move(page)
    finish_round(page)
    expect(page.locator(".won .terms > span, .won .gain")).to_have_text(
        ["Going out +5", "Rivals’ cards +6", "+11"]
    )
    expect(page.locator(".lesson")).to_contain_text("You score 5")


def test_a_hint_a_review_a_retry_and_a_record_taken_elsewhere(device, tmp_path):
    page = device(DESKTOP, game="cabron", house={"target": 1})
    press(page, "Play")
    while page.wait_for_selector(MY_MOVE) and not page.get_by_role("button", name="Hint").is_enabled():
        move(page)
    press(page, "Hint")
    expect(page.locator(".tip")).to_contain_text(
        re.compile("Points this round|By now no card"), timeout=COMPILING
    )
    name = page.locator(".hand .playable:has(.pointer)").get_attribute("aria-label")
    expect(page.locator(".tip strong")).to_have_text(re.compile(name, re.IGNORECASE))
    press(page, "Hint")
    expect(page.locator(".tip")).to_have_count(0)
    press(page, "Hint")
    page.wait_for_selector(".hand .pointer")
    press(page, "Menu")
    press(page, "What the passes tell")
    expect(page.locator(".clue-list h3", has_text="Lola")).to_be_visible()
    page.keyboard.press("Escape")
    hurry_round(page)

    page.get_by_role("link", name="Review").click()
    page.get_by_text("The round in figures").click()
    expect(page.locator(".choice-counts")).to_contain_text("mistake")
    page.get_by_role("slider").press("Home")
    expect(page.locator(".open-hands .face")).to_have_count(40)
    press(page, "Next choice")
    expect(page.locator(".happening .judged")).to_have_text(re.compile("The best card|Nothing to be done"))
    assert accessibility_faults(page) == []
    with page.expect_download() as saved:
        press(page, "Save the match")
    text = saved.value.path().read_text()
    mine = page.locator(".open-hands li").first.locator(".face").count()
    press(page, "Try again from here")
    expect(page.locator(".hand .card")).to_have_count(mine)

    other = device(place="history")
    for contents, seen in (
        (text.partition("# seats")[0][:-20].encode(), "cut short"),
        (text.upper().replace("\n", "\r\n").encode("utf-16"), "Whose play"),
    ):
        (tmp_path / "record.txt").write_bytes(contents)
        go(other, "history")
        other.get_by_label("Open a match").set_input_files(tmp_path / "record.txt")
        expect(other.locator(".review")).to_contain_text(seen)


def test_the_deal_of_the_day_is_the_same_for_everyone(device):
    hands = []
    for _ in range(2):
        page = device()
        start_daily(page)
        page.wait_for_selector(MY_MOVE)
        hands.append(hand(page))
    assert hands[0] == hands[1]
    expect(page.locator(".heading p")).to_have_text("Deal of the day")


def test_history_is_exported_imported_and_deleted_and_a_challenge_is_taken_up(device, backend, tmp_path):
    page = device(game="single", name="Ana", house={"players": 2})
    press(page, "Play")
    page.wait_for_selector(MY_MOVE)
    dealt = hand(page)
    hurry_round(page)
    press(page, "Challenge")
    link = page.get_by_label("Link", exact=True).input_value()
    assert link.startswith(page.url.partition("#")[0] + "#/c/")
    open_settings(page)
    with page.expect_download() as saved:
        press(page, "Export")
    exported = json.loads(saved.value.path().read_text())

    other = device(place=link.partition("#/")[2])
    if backend == "app":  # The tests share one app, which knows its own link.
        expect(other.get_by_text("This is your own link")).to_be_visible()
        sample = json.loads((Path(__file__).parents[1] / "data/challenge-link-1.json").read_text("utf-8"))
        go(other, f"c/{sample['id']}")
        dealt = sample["hand"]
    other.wait_for_selector(MY_MOVE)
    assert hand(other) == dealt
    total = sum(len(exported[name]) for name in ("matches", "progress", "entries"))
    for encoding, seen in (
        ("utf-16", "Import finished"),
        ("utf-8-sig", f"Import finishedAdded0Already here{total}"),
    ):
        (tmp_path / "history.json").write_bytes(json.dumps(exported).encode(encoding))
        open_settings(other)
        other.get_by_label("Import").set_input_files(tmp_path / "history.json")
        expect(other.locator(".import")).to_contain_text(seen)
    expect(other.locator(".roster li")).to_contain_text("One round")
    assert accessibility_faults(other) == []
    press(other, "Delete all")
    other.click("dialog .primary")
    expect(other.locator(".history")).to_contain_text("will be listed here")
