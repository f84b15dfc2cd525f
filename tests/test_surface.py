"""What has been released must keep working, so every line of data/surface.txt must stay true."""

import re
from pathlib import Path

import pytest

from cinquillo import Match, Rules
from cinquillo.bots import make_bot
from cinquillo.game.house_rules import HOUSE_RULES
from tests.games import a_suit_each, play
from tests.surface import surface

ROOT = Path(__file__).parents[1]
PINNED = (ROOT / "tests/data/surface.txt").read_text("utf-8").splitlines()


@pytest.fixture(scope="module")
def offered():
    return surface()


def undocumented(lines):
    """The lines whose last word is nowhere in the manual."""
    manual = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/*/*.md"))
    manual += " ".join(f"--{rule.replace('_', '-')}" for rule in HOUSE_RULES)  # listed as keywords
    words = set(re.findall(r"[\w-]+", manual))
    # The manual gives a rule for variables and half widths, and writes out only some signatures.
    plain = [line.removesuffix("_half_width") for line in lines if not re.search(r"[$(]|^observation", line)]
    assert len(plain) > 100
    return [line for line in plain if re.findall(r"[\w-]+", line)[-1] not in words]


def test_nothing_that_is_promised_has_been_removed(offered):
    assert [line for line in PINNED if line not in offered] == []


def test_only_what_the_manual_shows_is_promised():
    assert undocumented(PINNED) == []


def test_the_manual_names_every_export_and_flag(offered):
    assert undocumented(line for line in offered if re.match(r"export |command \w+ --", line)) == []


@pytest.mark.parametrize(
    ("thing", "shown"),
    [
        (Rules.preset("penalty", players=3, target=50), "Rules.preset('penalty', players=3, target=50)"),
        (Rules.preset().cards[:2], "('1o', '2o')"),
        (play(a_suit_each(), "5o,5c"), "<Round of classic: seat 2 to move, table [5o 5c]>"),
        (Match.new(Rules.preset(players=2)), "<Match of classic: round 1, totals (0, 0)>"),
        (
            play(a_suit_each(), "5o").view(1),
            "<View of seat 1: hand [1c 2c 3c 4c 5c 6c 7c 10c 11c 12c], table [5o], legal [5c]>",
        ),
        (make_bot("hard"), "<Bot: hard>"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_objects_print_readably(thing, shown):
    assert repr(thing) == shown
