import pytest

from cinquillo import Rules
from cinquillo.arena import run
from cinquillo.arena.errors import ArenaError, BotError
from cinquillo.arena.run import Interrupted, run_arena
from cinquillo.bots.kernel.batch import play_deals

CLASSIC, DUEL = Rules.preset("classic"), Rules.preset("classic", players=2)
LINE_UP = ["hard", "normal", "easy", "easy"]


def test_the_kernels_games_are_credited_to_whoever_sat_there():
    result = run_arena(CLASSIC, ["Difícil", "easy", "easy", "easy"], rounds=397, seed=5, jobs=1)
    seatings = [["hard" if seat == mine else "easy" for seat in range(4)] for mine in range(4)]
    played = play_deals(CLASSIC, seatings, 5, range(100))
    assert (result.played, result.deals, result.partial) == (400, 100, False)
    assert result.bot("hard").mean_score.mean == played.scores.trace(axis1=1, axis2=2).sum() / 400
    assert result.bot("hard").win_share.mean == (played.winners == [1, 2, 4, 8]).sum() / 400


def test_the_kernel_gives_one_result_for_any_jobs_and_chunks(monkeypatch):
    first = run_arena(CLASSIC, LINE_UP, rounds=4000, seed=1, jobs=1)
    monkeypatch.setattr(run, "KERNEL_CHUNK", 70)
    assert run_arena(CLASSIC, LINE_UP, rounds=4000, seed=1, jobs=3) == first
    assert run_arena(CLASSIC, LINE_UP, rounds=4000, seed=2, jobs=1).bots != first.bots


def test_workers_give_one_result_for_any_jobs_even_to_a_careless_bot(write_bot):
    careless = write_bot(
        """
        self.asked = getattr(self, "asked", SALT) + 1
        moves = list(set(view.legal_moves))
        return moves[(self.asked + random.randrange(9) + numpy.random.randint(9)) % len(moves)]
        """,
        before="import random, numpy; SALT = random.randrange(99)",
    )
    one, two = (run_arena(CLASSIC, [careless, *LINE_UP[1:]], rounds=96, seed=1, jobs=n) for n in (1, 2))
    assert one == two


def test_a_bot_gets_views_of_the_same_deal_from_every_seat(write_bot, capfd):
    spy = write_bot("""
        if not vars(self):
            self.said = print(type(view).__name__, view.seat, *view.hand)
        return view.legal_moves[0]
    """)
    run_arena(CLASSIC, [spy, *LINE_UP[1:]], rounds=4, seed=1, jobs=1)
    seen = [line.split() for line in capfd.readouterr().err.splitlines()]
    assert [words[:2] for words in seen] == [["View", str(seat)] for seat in range(4)]
    assert sorted(card for words in seen for card in words[2:]) == sorted(CLASSIC.cards)


@pytest.mark.parametrize(("copies", "jobs"), [(1, 1), (3, 2)])
def test_no_bot_can_remember_a_deal_from_another_seat(hoarder, monkeypatch, copies, jobs):
    monkeypatch.setitem(run.WORKER_CHUNKS, "rounds", 1)
    result = run_arena(CLASSIC, [hoarder] * copies + LINE_UP[copies:], rounds=16, seed=1, jobs=jobs)
    assert result.played == 16


def test_two_bots_at_one_table_each_get_their_own_neighbours(write_bot, tmp_path):
    bots = []
    for student in ("ana", "eva"):
        body = f"assert NAME == {student!r}; return view.legal_moves[0]"
        bots.append(write_bot(body, f"{student}/bot.py", "from helper import NAME"))
        (tmp_path / student / "helper.py").write_text(f"NAME = {student!r}")
    assert run_arena(DUEL, bots, rounds=2, seed=1, jobs=1).played == 2


def test_matches_are_played_to_their_end():
    result = run_arena(Rules.preset("penalty", players=2, target=20), ["easy"] * 2, matches=6, seed=1, jobs=1)
    assert sum(row.win_share.mean for row in result.entrants) == pytest.approx(1)
    assert sum(row.mean_score.mean for row in result.entrants) > 20


def test_levels_play_through_views_where_the_kernel_cannot():
    result = run_arena(Rules.preset("domino", anchor="leader"), LINE_UP, rounds=8, seed=1, jobs=1)
    assert sum(row.win_share.mean for row in result.entrants) == pytest.approx(1)


def test_a_partial_result_is_that_of_a_shorter_run(monkeypatch):
    def interrupt(played, _planned):
        if played >= 400:
            raise KeyboardInterrupt

    monkeypatch.setattr(run, "KERNEL_CHUNK", 50)
    with pytest.raises(Interrupted) as stop:
        run_arena(CLASSIC, LINE_UP, rounds=10**14, seed=1, jobs=2, on_progress=interrupt)
    assert (stop.value.result.partial, stop.value.result.played) == (True, 400)
    assert stop.value.result.bots == run_arena(CLASSIC, LINE_UP, rounds=400, seed=1, jobs=1).bots


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return random.choice([])", r"raised IndexError: .*mine.py, line 4\)"),
        ("sys.exit(3)", r"raised SystemExit: 3 .*line 4"),
        ("return input()", r"raised EOFError.*line 4"),
        ("return 'bid 3'", r"illegal move, 'bid 3': there is no auction.*mine.py, line 3"),
        ("pass", r"illegal move, None: choose\(view\) must return"),
    ],
)
def test_a_failure_names_the_bot_the_cause_and_the_position(write_bot, body, said):
    bot = write_bot(body)
    with pytest.raises(BotError, match=said) as failure:
        run_arena(DUEL, ["easy", bot], rounds=2, seed=7, jobs=1)
    what, *lines = str(failure.value).splitlines()
    position = {label.strip(): value.strip() for label, value in (line.split(":") for line in lines)}
    assert what.startswith(bot)
    assert list(position) == ["game", "seed", "deal", "seat", "hand", "table", "legal moves"]
    assert [position[label] for label in ("game", "seed", "deal", "seat")] == [repr(DUEL), "7", "0", "1"]
    assert len(position["hand"].split()) == 10


def test_a_class_that_needs_arguments_is_reported(write_bot):
    bot = write_bot(
        "pass", before="class Needy:\n def __init__(self, depth): ...\n def choose(self, view): ..."
    )
    with pytest.raises(BotError, match=r"could not be made with Needy\(\): TypeError.*depth"):
        run_arena(DUEL, ["easy", bot.replace(":Mine", ":Needy")], rounds=2, seed=7, jobs=1)


def test_a_bot_that_takes_its_process_down_is_named(write_bot):
    with pytest.raises(BotError, match=r"mine.py:Mine died with exit code 9, in deals 0 to 3"):
        run_arena(DUEL, ["easy", write_bot("os._exit(9)")], rounds=100, seed=7, jobs=1)


def test_the_line_up_must_fill_the_table():
    with pytest.raises(ArenaError, match="4 players need 4 bots, not 2"):
        run_arena(CLASSIC, ["easy", "hard"], seed=1, jobs=1)
