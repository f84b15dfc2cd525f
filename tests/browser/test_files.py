"""Files that people give to the wrong button, or that cannot be opened at all."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from drivers.pages import go, open_settings

pytestmark = pytest.mark.plain

DATA = Path(__file__).parents[1] / "data"
GROUP, HISTORY = (json.loads((DATA / f"{kind}-1.json").read_text("utf-8")) for kind in ("group", "history"))
RECORD = HISTORY["matches"][0]["record"]
BUTTONS = [("", "Import"), ("history", "Open a match"), ("g", "Import a group")]


def saved(value, encoding="utf-8"):
    return json.dumps(value, ensure_ascii=False).encode(encoding)


def give(page, button, contents):
    if button[0]:
        go(page, button[0])
    else:
        open_settings(page)
    file = {"name": "file.txt", "mimeType": "text/plain", "buffer": contents}
    page.get_by_label(button[1], exact=True).set_input_files(file)


def test_each_button_takes_each_kind_of_file(device):
    page = device()
    for number, button in enumerate(BUTTONS):
        give(page, button, saved(HISTORY, "utf-16"))
        expect(page.locator(".counts dd")).to_have_text(["0", "1", "0"] if number else ["1", "0", "0"])
        page.locator(".import").get_by_label("Close").press("Enter")
        give(page, button, f"# Begoña's\r\n{RECORD}".encode("cp1252"))
        page.wait_for_selector(".review")
        give(page, button, saved(GROUP | {"cinquillo_group": 1 + number % 2}, "utf-8-sig"))
        if not number:
            page.get_by_role("button", name="Ana", exact=True).press("Enter")
        page.get_by_role("link", name="Go to the group").press("Enter")
        page.wait_for_selector(".tabs")

    page.get_by_role("button", name="Group settings").press("Enter")
    page.get_by_label("Time zone").select_option("Asia/Tokyo")
    expect(page.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    with page.expect_download() as download:
        page.get_by_role("button", name="Results as a spreadsheet").press("Enter")
    with ZipFile(download.value.path()) as workbook:
        assert "<t>Luis</t>" in workbook.read("xl/worksheets/sheet1.xml").decode()
    for _ in range(2):
        page.get_by_role("button", name="Delete the group").last.press("Enter")
    page.wait_for_selector(".home")


def test_a_file_that_cannot_be_opened_says_why(server, visit):
    page = visit(server.url)
    unfit = [
        (b"", "It is empty"),
        (b"\xef\xbb\xbf\r\n", "It is empty"),
        (saved(HISTORY)[:-5], "cut short"),
        (saved(GROUP)[: saved(GROUP).index("í".encode()) + 1], "cut short"),
        (saved(GROUP, "cp1252"), "spoils the accents"),
        (saved(GROUP, "utf-16-le"), "spoils the accents"),
        (saved(GROUP | {"cinquillo_group": 3}), "group was exported by a newer"),
        (saved(HISTORY | {"cinquillo_history": 3}), "history is from a newer"),
        (saved(GROUP | {"group": None}), "missing or damaged"),
        (b"PK\x03\x04\x14\x00", "a spreadsheet"),
        (b"<!doctype html><title>Cinquillo</title>", "not a history, a group or a match"),
        (b'{"matches": []}', "not a history, a group or a match"),
    ]
    for number, (contents, why) in enumerate(unfit):
        give(page, BUTTONS[number // 4], contents)
        expect(page.locator("dialog").last).to_contain_text(why)
        page.get_by_role("button", name="Done").press("Enter")
        expect(page.get_by_text(why)).to_have_count(0)
        page.keyboard.press("Escape")
    give(page, BUTTONS[2], RECORD.replace("record 1", "record 2").encode())
    expect(page.locator("main")).to_contain_text("newer Cinquillo")
    give(page, BUTTONS[0], RECORD[: RECORD.rindex("end")].encode())
    expect(page.locator("main")).to_contain_text("cut short")
