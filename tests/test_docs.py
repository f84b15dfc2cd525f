import json
import re
from pathlib import Path

import pytest

from cinquillo import read_record
from tests.servers import Device, Process, run

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("README*.md"), *sorted(ROOT.glob("docs/*/*.md"))]
SPANISH_GUIDES = sorted(ROOT.glob("docs/players/*.es.md"))
ENGLISH_GUIDES = sorted(set(ROOT.glob("docs/players/*.md")) - set(SPANISH_GUIDES))


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.fixture
def students_folder(tmp_path, monkeypatch):
    """With the mine.py that the first bot's page has its reader write."""
    classes = [
        code for code in blocks(ROOT / "docs/programmers/first-bot.md", "python") if code.startswith("class")
    ]
    (tmp_path / "mine.py").write_text("\n".join(classes), "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_the_examples_run(page, students_folder):
    names = {}
    for example in blocks(page, "python"):
        exec(example, names)
    assert names


def test_the_students_commands_do_what_the_page_says(tmp_path, students_folder):
    page = ROOT / "docs/programmers/first-bot.md"
    first, second, table = (command.split()[1:] for command in blocks(page, "sh"))
    (alone, _), (blocker, long_suit, _) = (
        json.loads(run(*command, "--json").stdout)["bots"] for command in (first, second)
    )
    for bot in (alone, blocker, long_suit):
        name, share, half_width = bot["name"].split(":")[1], bot["win_share"], bot["win_share_half_width"]
        assert f"`{name}` wins {share:.2%} ± {100 * half_width:.2f}" in page.read_text("utf-8")
    with Process(tmp_path, *table, "--no-browser") as server:
        assert Device(server.url).http.get("me").json()["settings"]["level"] == "custom"


def test_the_sample_record_reads():
    (sample,) = blocks(ROOT / "docs/programmers/library.md", "text")
    assert len(read_record(sample).round.history) == 13


def test_links_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))]
    links = [(page, link) for page, link in links if not link.startswith("https://")]
    assert len(links) > 10
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_links_to_headings_find_them():
    def headings(page):
        titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}

    for page in PAGES:
        for link, heading in re.findall(r"\]\(([^)#]*)#([^)]+)", page.read_text("utf-8")):
            assert heading in headings(page.parent / link if link else page), page.name


def test_the_players_pages_stay_short():
    assert sum(len(page.read_text("utf-8").split()) for page in ENGLISH_GUIDES) <= 5000


def test_a_spanish_reader_has_every_guide_and_is_never_sent_to_english():
    assert {page.with_suffix(".es.md") for page in ENGLISH_GUIDES} == set(SPANISH_GUIDES)
    for page in SPANISH_GUIDES:
        links = re.findall(r"\]\(([^)#]+\.(?:md|jpg))", page.read_text("utf-8"))
        assert [link for link in links if ".es." not in link] == [page.name.replace(".es", "")]


# The guide to an address is left out, because most of its buttons are Render's or a phone's.
@pytest.mark.parametrize(
    "page",
    [page for page in [*ENGLISH_GUIDES, *SPANISH_GUIDES] if not page.name.startswith("family-address")],
    ids=lambda page: page.name,
)
def test_the_guides_name_buttons_as_the_screens_do(page):
    lang = "es" if page in SPANISH_GUIDES else "en"
    catalogue = json.loads((ROOT / f"src/cinquillo/locales/{lang}.json").read_text("utf-8"))
    bold = re.findall(r"\*\*(.+?)\*\*", page.read_text("utf-8"))
    # Bold text that ends in a comma or a full stop opens a paragraph, and is no button.
    buttons = {text for text in bold if text[-1] not in ",."}
    assert buttons
    assert buttons - set(catalogue.values()) == set()


def test_every_picture_is_shown_and_described():
    shown = [re.findall(r"!\[(.{40,}?)\]\(.*?images/(.*?)\)", page.read_text("utf-8")) for page in PAGES]
    assert {name for each in shown for _, name in each} == {path.name for path in ROOT.glob("docs/images/*")}
