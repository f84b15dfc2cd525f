import sys

import pytest

from cinquillo.arena.errors import ArenaError
from cinquillo.arena.loader import find_bot, load_bot, split_name


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


def test_a_windows_drive_is_part_of_the_path():
    assert split_name(r"C:\bots\mine.py:Mine") == (r"C:\bots\mine.py", "Mine")


@pytest.mark.parametrize("name", [r"C:\bots\mine.py", "mine.py", "mine.py:", ":Mine"])
def test_a_name_needs_a_file_and_a_class(name):
    with pytest.raises(ArenaError, match=r"path/to/file\.py:Class"):
        split_name(name)


def test_a_bot_may_import_its_neighbours_and_share_a_name_with_a_library(write_bot, tmp_path):
    (tmp_path / "arena_neighbour.py").write_text("MOVE = 'pass'")
    bot = write_bot(
        "return random.choice([MOVE])", "random.py", "import random; from arena_neighbour import MOVE"
    )
    assert load_bot(find_bot(bot))().choose(None) == "pass"


@pytest.mark.parametrize(
    ("before", "name", "said"),
    [
        ("", "absent.py:Mine", "there is no file .*absent.py"),
        ("", "mine.py:Other", "no class Other; it has Mine"),
        ("class Idle: ...", "mine.py:Idle", r"not a class with a choose\(view\)"),
        ("\ndef (", "mine.py:Mine", r"SyntaxError: .*mine.py, line 2\)"),
        ("import no_such_library", "mine.py:Mine", r"ModuleNotFoundError: .*mine.py, line 1\)"),
        ("raise SystemExit('\\x1b[2J')", "mine.py:Mine", r"SystemExit: \\x1b\[2J"),
    ],
)
def test_a_bot_that_cannot_be_loaded_says_why(write_bot, tmp_path, before, name, said):
    write_bot("pass", before=before)
    with pytest.raises(ArenaError, match=f"Cannot load .*{name}: .*{said}"):
        load_bot(find_bot(str(tmp_path / name)))
