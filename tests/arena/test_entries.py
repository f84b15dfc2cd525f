from pathlib import Path

import pytest

from cinquillo.arena.errors import ArenaError
from cinquillo.arena.ranking import entries
from cinquillo.arena.ranking.entries import Unranked, find_entries, name_of


@pytest.fixture(autouse=True)
def handed_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = "ana.py luis/src/bot.py luis/weights.bin eva.ipynb pau/notes.txt __init__.py .git/hook.py"
    for name in [*names.split(), "luis/env/pyvenv.cfg", "luis/env/lib.py", "../ana.py"]:
        Path("class", name).parent.mkdir(parents=True, exist_ok=True)
        Path("class", name).touch()
    Path("class/luis/again").symlink_to("..")


def test_a_folder_gives_each_students_code_and_names_whoever_has_none():
    found = find_entries(["class/", "Difícil"])
    assert list(map(name_of, found)) == ["ana.py", "eva.ipynb", "luis/src/bot.py", "pau", "hard"]
    assert [entry.cause for entry in found if isinstance(entry, Unranked)] == [
        "is not a .py file",
        "has no .py file",
    ]


def test_what_is_named_twice_plays_once_and_namesakes_are_told_apart():
    names = list(map(name_of, find_entries(["class", "./class/ana.py", "ana.py", "easy", "easy"])))
    assert [name for name in names if "ana" in name or name == "easy"] == ["class/ana.py", "ana.py", "easy"]


def test_a_student_is_not_taken_for_the_character_of_the_same_name():
    for student in ("nico", "Inés", "hard"):
        Path(student).mkdir()
        Path(student, "bot.py").touch()
    found = find_entries(["nico", "Inés", "Ramón", "hard"])
    assert list(map(name_of, found)) == ["nico/bot.py", "Inés/bot.py", "ramon", "hard"]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("clas", "no file, folder or level called 'clas'"),
        ("", "no file, folder or level"),
        ("absent.py:Mine", "there is no file"),
        ("class/pau", "no .py file in class/pau"),
        ("~nobody-at-all/bots", "Cannot read"),
    ],
)
def test_a_name_that_leads_to_no_bot_is_refused(name, said):
    with pytest.raises(ArenaError, match=said):
        find_entries([name])


def test_too_many_entries_are_refused(monkeypatch):
    monkeypatch.setattr(entries, "MOST_ENTRIES", 3)
    with pytest.raises(ArenaError, match="at most 3 entries"):
        find_entries(["class"])
