"""Learning: the tutorial, children's mode, a hint, a review and history."""

import json
import re

from playwright.sync_api import expect

from drivers.pages import (
    DESKTOP,
    MY_MOVE,
    accessibility_faults,
    finish_round,
    hand,
    layout_faults,
    move,
    press,
)

COMPILING = 120_000


def test_the_tutorial_teaches_each_thing_in_turn(server, visit):
    page = visit(server.url)
    press(page, "Learn")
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
    expect(page.locator(".won .sum")).to_have_text("5 + 3 + 2 + 1 = 11")
    expect(page.locator(".lesson")).to_contain_text("You score 5")


def test_a_child_plays_by_following_the_hand_and_hears_what_to_do(server, visit):
    page = visit(server.url, locale="es-ES")
    page.evaluate("""() => {
      window.said = [];
      window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
      speechSynthesis.getVoices = () => [{ lang: "es-ES", localService: true }];
      speechSynthesis.speak = ({ text }) => said.push(text);
    }""")
    press(page, "Niños")
    while page.wait_for_selector(".place .pointer, .celebration").evaluate("e => e.matches('.pointer')"):
        held = len(hand(page))
        page.locator(".place:has(.pointer)").dispatch_event("click")
        expect(page.locator(".hand .card")).to_have_count(held - 1)
    said = page.evaluate("said")
    assert any(sentence.startswith("¡Te toca!") for sentence in said)
    assert said[-1] == page.inner_text(".celebration h2")
    press(page, "Jugar otra vez")
    expect(page.locator(".hand .card")).to_have_count(10)


def test_a_hint_a_review_a_retry_and_a_record_taken_elsewhere(server, visit, tmp_path):
    page = visit(server.url, DESKTOP, game="cabron", house={"target": 1})
    press(page, "Play")
    while page.wait_for_selector(MY_MOVE) and not page.get_by_role("button", name="Hint").count():
        move(page)
    press(page, "Hint")
    expect(page.locator(".tip")).to_contain_text("You would win", timeout=COMPILING)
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
    finish_round(page)

    page.get_by_role("link", name="Review").click()
    expect(page.locator(".happening")).to_contain_text("Real choices")
    expect(page.locator(".open-hands .face")).to_have_count(40)
    press(page, "Next choice")
    expect(page.locator(".happening .best")).to_have_text("The best card")
    assert accessibility_faults(page) == []
    with page.expect_download() as saved:
        press(page, "Save the record")
    text = saved.value.path().read_text()
    mine = page.locator(".open-hands li").first.locator(".face").count()
    press(page, "Try again from here")
    expect(page.locator(".hand .card")).to_have_count(mine)

    other = visit(server.url + "#/history")
    for contents, seen in (
        (text[:-20].encode(), "cut short"),
        (text.upper().replace("\n", "\r\n").encode("utf-16"), "Real choices"),
    ):
        (tmp_path / "record.txt").write_bytes(contents)
        other.goto(server.url + "#/history")
        other.get_by_label("Open a record").set_input_files(tmp_path / "record.txt")
        expect(other.locator(".review")).to_contain_text(seen)


def test_history_is_exported_imported_and_deleted_and_a_challenge_is_taken_up(server, visit, tmp_path):
    page = visit(server.url, game="single", name="Ana")
    press(page, "Play")
    page.wait_for_selector(MY_MOVE)
    dealt = hand(page)
    finish_round(page)
    press(page, "Challenge")
    other = visit(page.get_by_label("Link", exact=True).input_value())
    other.wait_for_selector(MY_MOVE)
    assert hand(other) == dealt

    page.goto(server.url + "#/history")
    with page.expect_download() as saved:
        press(page, "Export")
    exported = json.loads(saved.value.path().read_text())
    other.goto(server.url + "#/history")
    for contents, seen in (
        (json.dumps(exported)[:-5].encode(), "not a Cinquillo history"),
        (json.dumps(exported | {"cinquillo_history": 2}).encode(), "newer Cinquillo"),
        (json.dumps(exported).encode("utf-16"), "Added1Already here0"),
        (json.dumps(exported).encode("utf-8-sig"), "Added0Already here1"),
    ):
        (tmp_path / "history.json").write_bytes(contents)
        other.get_by_label("Import").set_input_files(tmp_path / "history.json")
        expect(other.locator(".import")).to_contain_text(seen)
    expect(other.locator(".roster li")).to_contain_text("One round")
    assert accessibility_faults(other) == []
    press(other, "Delete all")
    other.click("dialog .primary")
    expect(other.locator(".history")).to_contain_text("will be listed here")
