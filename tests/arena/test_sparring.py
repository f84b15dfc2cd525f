import os
import signal

import pytest

from cinquillo import Match, Rules
from cinquillo.arena import sparring
from cinquillo.arena.sparring import SparringBot
from tests.servers import Device, Process, finish_round, run

FIRST, LAST = "return view.legal_moves[0]", "return view.legal_moves[-1]"


def a_choice():
    match = Match.new(Rules.preset(anchor="leader"), 1)
    return match.view(match.round.turn)


@pytest.fixture
def spar():
    bots, complaints = [], []

    def spar(name):
        bots.append(SparringBot(name, complaints.append))
        return bots[-1], complaints

    yield spar
    for bot in bots:
        bot.close()


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return 1 / 0", "ZeroDivisionError"),
        ("return 'pass'", "illegal move, 'pass'"),
        ("os._exit(7)", "died with exit code 7"),
        ("while True: pass", "took more than 0.3 seconds"),
    ],
)
def test_hard_moves_for_a_bot_that_fails_until_its_file_is_mended(spar, write_bot, monkeypatch, body, said):
    if "while" in body:
        monkeypatch.setattr(sparring, "SECONDS_TO_MOVE", 0.3)
    (bot, complaints), view = spar(write_bot(body)), a_choice()
    assert bot.choose(view) in view.legal_moves
    assert said in complaints[0]
    monkeypatch.undo()
    os.utime(write_bot(LAST).rpartition(":")[0], (1, 1))
    assert (bot.choose(view), len(complaints)) == (view.legal_moves[-1], 1)


def test_each_seat_keeps_its_own_bot_for_a_match(spar, write_bot, capfd):
    body = f"self.calls = getattr(self, 'calls', 0) + 1\nprint(view.seat, self.calls)\n{FIRST}"
    bot, _ = spar(write_bot(body))
    for seed in (1, 2):
        match = Match.new(Rules.preset("domino", players=2), seed)
        for _ in range(4):
            match = match.play(bot.choose(match.view(match.round.turn)))
    assert [line.split()[1] for line in capfd.readouterr().err.splitlines()] == list("11221122")


def test_it_plays_at_the_table_and_the_match_goes_on_without_it(write_bot, tmp_path):
    name = write_bot(f"print('asked for seat', view.seat)\n{FIRST}")
    with Process(tmp_path / "data", "--no-browser", "--bot", name) as server:
        me = Device(server.url)
        home = me.http.get("me").json()
        assert (home["settings"]["level"], home["menu"]["levels"][-1]) == ("custom", "custom")
        me.http.patch("me", json={"level": "custom"})
        me.open(level="custom")
        theirs = [seat for seat, _ in finish_round(me)["match"]["history"] if seat]
        assert "already running" in run("--bot", name, "--data-dir", tmp_path / "data").stderr
        assert server.stop(signal.SIGINT).count("asked for seat") == len(theirs)
        server.args = ("--no-browser",)
        server.start()
        home = me.http.get("me").json()
        assert (home["settings"]["level"], home["menu"]["levels"][-1]) == ("normal", "expert")
        me.advance("ready")
        assert finish_round(me)["match"]["round_number"] == 2


def test_a_bot_that_cannot_be_loaded_stops_the_launch(write_bot, tmp_path):
    done = run("--bot", write_bot("return ("), "--data-dir", tmp_path, "--no-browser", COLUMNS="300")
    assert (done.returncode, "SyntaxError" in done.stderr, "Traceback" in done.stderr) == (2, True, False)
