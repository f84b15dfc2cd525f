import csv
import json
import os
import re
import signal
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from cinquillo import Rules
from cinquillo.arena.ranking.clock import TimeLimits
from cinquillo.arena.ranking.run import run_ranking
from cinquillo.arena.run import run_arena
from cinquillo.cli import app
from tests.servers import COMMAND, eventually

FIRST, LAST = "return view.legal_moves[0]", "return view.legal_moves[-1]"
CLASSIC = Rules.preset()
posix = pytest.mark.skipif(os.name != "posix", reason="it needs signals")


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def ranking_of(*names, rules=CLASSIC, **settings):
    usual = {"against": "hard", "rounds": 8, "limits": TimeLimits(), "seed": 1, "jobs": 2}
    return run_ranking(rules, names, **usual | settings)


def rank(line):
    return CliRunner().invoke(app, ["rank", "--jobs", "2", "--seed", "1", *line.split()])


def figures(row):
    return row.win_share, row.mean_score, row.lead


@posix
def test_each_broken_bot_is_named_with_its_cause_and_changes_nobodys_figures(write_bot, capfd):
    broken = {
        "syntax": ("", "return (", r"cannot be loaded: SyntaxError.*\(syntax.py, line 4\)"),
        "raising": ("import nowhere", FIRST, "cannot be loaded: ModuleNotFoundError"),
        "leaving": ("import sys; sys.exit()", FIRST, "cannot be loaded: SystemExit"),
        "illegal": ("", "return 'bid 3'", "made an illegal move, 'bid 3'.*in deal 0"),
        "late": ("", f"1 / (len(view.hand) - 5); {FIRST}", r"raised ZeroDivisionError.*late.py, line 4"),
        "exit": ("import os", "os._exit(0)", "ended its process with exit code 0"),
        "señal": ("import ctypes", "ctypes.string_at(0)", r"crashed with signal 11.*\(señal.py, line 4\)"),
        "flood": ("", "while True: print('x' * 9999)", "flooded the output"),
        "meddler": ("import random; random.Random = None", FIRST, "broke the game: TypeError"),
    }
    for name, (before, body, _) in broken.items():
        write_bot(body, f"class/{name}.py", before)
    Path("class/train.py").write_text("open('ran', 'w')")
    sound = write_bot(f"print('hello'); {FIRST}", "class/sound.py")
    ranking = ranking_of("class")
    causes = dict(ranking.unranked)
    assert "no class with a choose" in causes.pop("train.py")
    assert [name for name, (*_, said) in broken.items() if not re.match(said, causes[f"{name}.py"])] == []
    assert (capfd.readouterr(), Path("class/ran").exists(), ranking.partial) == (("", ""), False, False)
    (only,) = ranking.ranked
    alone = run_arena(CLASSIC, [sound, "hard", "hard", "hard"], rounds=8, seed=1, jobs=1)
    assert figures(only.row) == figures(alone.bots[0])
    assert only.printed == len(capfd.readouterr().err) > 0


@pytest.mark.parametrize(
    ("before", "body", "limits", "said"),
    [
        ("while True: pass", FIRST, {"loading": 0.2}, r"stuck for more than 0.2 .*line 1\), while loading"),
        # It holds the interpreter's lock, so no Python thread or signal handler could stop it.
        ("", "sum(range(10**15))", {"spare": 0.2}, r"was stuck .*line 4\), in deal 0"),
        ("import time", f"time.sleep(0.03); {FIRST}", {"spare": 0.3, "mean_move": 0.001}, "allows 0.001"),
    ],
    ids=["import", "loop", "slow"],
)
def test_a_bot_that_takes_too_long_is_stopped(write_bot, before, body, limits, said):
    (entry,) = ranking_of(write_bot(body, before=before), limits=TimeLimits(**limits)).unranked
    assert re.search(said, entry.cause)


@posix
def test_a_child_that_outlives_its_bot_holds_nothing_up(write_bot):
    bot = write_bot("os._exit(3) if os.fork() else time.sleep(600)", before="import os, time")
    assert [entry.cause for entry in ranking_of(bot).unranked] == [
        "ended its process with exit code 3, in deal 0"
    ]


def test_namesakes_keep_their_own_neighbours_and_a_file_may_hold_several_bots(write_bot):
    for student, index in (("ana", 0), ("eva", -1)):
        before = "from helper import INDEX; open('helper.py').close()"
        write_bot("return view.legal_moves[INDEX]", f"class/{student}/bot.py", before)
        Path(f"class/{student}/helper.py").write_text(f"INDEX = {index}")
    first = (
        f"from cinquillo.bots import Bot\nclass First(Bot):\n def choose(self, view): {FIRST}\nAlso = First"
    )
    write_bot(LAST, "class/both.py", first)
    ranking = ranking_of("class/ana/bot.py", "class/eva/bot.py", "class/both.py", rounds=40)
    rows = {each.row.name.removeprefix("class/"): figures(each.row) for each in ranking.ranked}
    assert len(rows) == 4
    assert rows["ana/bot.py"] == rows["both.py:First"] != rows["both.py:Mine"] == rows["eva/bot.py"]


@pytest.mark.parametrize(
    ("rules", "count", "by"),
    [
        (Rules.preset("parejas"), {"rounds": 40}, "win_share"),
        (Rules.preset("pujas", players=2), {"rounds": 40}, "lead"),
        (Rules.preset("penalty", players=3, target=20), {"rounds": None, "matches": 12}, "win_share"),
    ],
    ids=["teams", "two with penalties", "matches"],
)
def test_any_game_is_ranked_by_what_counts_in_it(rules, count, by):
    upper, lower = ranking_of("easy", "hard", rules=rules, against="easy", **count).ranked
    assert (upper.row.name, upper.row.positions) == ("hard", rules.side_of(0))
    assert getattr(upper.row, by).mean > getattr(lower.row, by).mean


@pytest.mark.parametrize("game", ["classic", "parejas"])
def test_no_bot_can_remember_a_deal_from_another_seat_even_its_partners(hoarder, game):
    ranking = ranking_of(hoarder, rules=Rules.preset(game), rounds=16)
    assert (len(ranking.ranked), ranking.unranked) == (1, ())


def test_names_and_causes_stay_text_everywhere(write_bot):
    name = Path(write_bot(FIRST, "class/=[red]&\x1b.py")).name.removesuffix(":Mine")
    write_bot("raise ValueError('[/b]\\x1b[2J')", "class/@bad.py")
    shown, escaped = rank("class --rounds 8"), name.replace("\x1b", "\\x1b")
    assert (shown.exit_code, escaped in shown.stdout, "\x1b" in shown.stdout) == (0, True, False)
    assert "- @bad.py raised ValueError: [/b]\\x1b[2J" in shown.stdout
    exported = rank("class --rounds 8 --csv --plot class.svg")
    good, bad = csv.DictReader(exported.stdout.splitlines())
    assert [(row["place"], row["name"]) for row in (good, bad)] == [("1", "'" + escaped), ("", "'@bad.py")]
    assert (bad["cause"].startswith("raised"), "Not ranked: 1" in exported.stderr) == (True, True)
    assert escaped in [node.text for node in ElementTree.parse("class.svg").iter()]


def test_it_fails_when_nobody_is_ranked():
    Path("empty.py").touch()
    result = rank("empty.py --json --plot class.svg")
    assert (result.exit_code, json.loads(result.stdout)["ranked"]) == (1, [])


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("easy --against wizard", "no level called 'wizard'"),
        ("easy --move-time nan", "over 0 seconds"),
        ("easy --rounds 0", "at least 1"),
        ("easy --game parejas --players 3", "players cannot be 3"),
        ("easy --plot class.png", "must end in .svg"),
    ],
)
def test_bad_input_is_refused(line, said):
    result = rank(line)
    assert (result.exit_code, result.stdout, said in result.stderr) == (2, "", True)


@posix
def test_ctrl_c_ranks_those_that_have_finished_and_leaves_no_process(write_bot):
    stuck = "import os, pathlib, time; pathlib.Path('pid').write_text(str(os.getpid())); time.sleep(600)"
    for name, before in (("a", ""), ("b", stuck), ("c", "")):
        write_bot(FIRST, f"class/{name}.py", before)
    line = [*COMMAND, "rank", "class", "--jobs", "1", "--rounds", "4", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(line, text=True, start_new_session=True, **pipes) as process:
        eventually(lambda: Path("class/pid").exists() and Path("class/pid").read_text())
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        out, err = process.communicate(timeout=60)
    whole = json.loads(out)
    assert (process.returncode, whole["partial"], whole["ranked"][0]["name"]) == (130, True, "a.py")
    assert whole["unranked"] == [{"name": name, "cause": "had not finished"} for name in ("b.py", "c.py")]
    assert err.startswith("PARTIAL: interrupted with 2 still to finish")
    with pytest.raises(ProcessLookupError):
        os.kill(int(Path("class/pid").read_text()), 0)
