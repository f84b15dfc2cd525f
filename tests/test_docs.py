import re
from pathlib import Path

import pytest

from cinquillo import read_record

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("README*.md"), *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_the_examples_run(page):
    names = {}
    for example in blocks(page, "python"):
        exec(example, names)
    assert names


def test_the_sample_record_reads():
    (sample,) = blocks(ROOT / "docs/library.md", "text")
    assert len(read_record(sample).round.history) == 13


def test_links_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))]
    assert len(links) > 10
    assert [link for page, link in links if not (page.parent / link).exists()] == []
