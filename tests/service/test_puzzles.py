import asyncio
from dataclasses import asdict, replace
from functools import cache
from random import Random

import pytest

from cinquillo import IllegalMove, Match, Rules, write_record
from cinquillo.coach.puzzles import lead, shipped
from cinquillo.coach.replay import positions
from cinquillo.coach.review import review
from cinquillo.device.messages import read
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.puzzles import OwnMistake, PuzzleMove, PuzzleTry
from cinquillo.protocol.requests import PastMatch, Settings
from cinquillo.service.learning import puzzles
from tests.service.house import DAY


def ask(house, theme=None, device="Ana"):
    return house.run(house.service.puzzles.next(device, theme))


def answer(house, puzzle, move, device="Ana"):
    return house.run(house.service.puzzles.attempt(device, puzzle.id, PuzzleMove(move)))


def play(house, right, theme=None):
    """Gives the puzzle, and the progress after it."""
    puzzle = ask(house, theme)
    told = answer(house, puzzle, shipped()[puzzle.id].figures[0 if right else 1][0])
    assert told.right == right
    return puzzle, told.progress


@cache
def careless_round(game, **house):
    """The last round of a match played by lot: its positions, a seat that clearly erred, and its review."""
    for seed in range(20):
        random, match = Random(seed), Match.new(Rules.preset(game, **house), seed)
        while not match.is_over:
            over = match.round.is_over
            match = match.next_round() if over else match.play(random.choice(match.round.legal_moves()))
        found = positions(match, match.round_number)
        for seat in set(range(match.rules.players)) - set(found[0].eliminated):
            judged = review([position.view(seat) for position in found], seat in match.round.winners, "easy")
            clear = [c for c in judged.choices if lead(found[c.ply].view(seat), c.best, c.played) >= 1]
            if clear and all(choice.played.behind > 0.002 for choice in clear):  # or the match is settled
                return found, seat, judged, clear
    raise AssertionError("nobody erred")


def keep(house, game="classic", **rules):
    found, seat, judged, clear = careless_round(game, **rules)
    house.run(house.service.puzzles.keep_mistakes("Ana", found, seat, "easy", judged))
    return {found[choice.ply].round.history: (found[choice.ply].view(seat), choice) for choice in clear}


def due(house):
    return house.run(house.service.profile.me("Ana")).puzzles_due


def unsolved(house):
    return sum(each["due_ms"] is not None for each in stored(house).values())


def stored(house, kind="mistake"):
    return house.run(house.store.progress.of_kind("Ana", kind))


def solve_own(house, kept):
    puzzle = ask(house)
    return answer(house, puzzle, kept[puzzle.match.history][1].best.move)


def test_the_grade_rises_and_falls_with_the_answers(house):
    rising = [play(house, True) for _ in range(7)]
    assert [puzzle.grade for puzzle, _ in rising] == [1, 1, 1, 2, 2, 2, 3]
    assert len({puzzle.id for puzzle, _ in rising}) == 7
    _, progress = play(house, False)
    assert (progress.grade, progress.solved, progress.run, progress.best_run) == (2, 7, 0, 7)
    house.restart()
    assert ask(house).progress == progress
    assert ask(house, device="Luis").progress.solved == 0


@pytest.mark.parametrize(
    ("game", "rules", "measure"),
    [
        ("classic", {}, "chance"),
        ("fantan", {}, "chance"),
        ("penalty", {}, "penalty"),
        ("classic", {"scoring": "penalty"}, "penalty"),
        ("parejas", {"players": 3}, "chance"),
    ],
)
def test_the_first_puzzles_are_scored_as_the_players_own_game_is(house, game, rules, measure):
    house.run(house.service.profile.change("Ana", Settings(game=game, house=rules), ["game", "house"]))
    assert {play(house, right)[0].measure for right in [True, False] * 4} == {measure}


def test_the_other_scoring_comes_later_or_with_its_theme(house):
    assert ask(house, "shedding").measure == "penalty"
    measures = [play(house, False)[0].measure for _ in range(puzzles.FIRST_PUZZLES + 3)]
    assert measures.index("penalty") == puzzles.FIRST_PUZZLES


def test_only_the_first_try_counts_even_when_two_come_at_once(house):
    puzzle = ask(house)
    assert ask(house).id == puzzle.id
    best, other, *_ = (move for move, *_ in shipped()[puzzle.id].figures)

    async def both():
        return await asyncio.gather(
            *(house.service.puzzles.attempt("Ana", puzzle.id, PuzzleMove(m)) for m in (other, best))
        )

    first, second = house.run(both())
    assert (first.right, second.right, first.counted, second.counted) == (False, True, other, other)
    assert first.progress == second.progress == ask(house).progress
    assert second.progress.solved == 0
    assert read(PuzzleTry, stored(house, "puzzle")[puzzle.id]).move == other


def test_a_card_that_cannot_go_is_no_try(house):
    puzzle = ask(house)
    with pytest.raises(IllegalMove, match="cannot pass"):
        answer(house, puzzle, "pass")
    with pytest.raises(Refusal, match="not_found"):
        answer(house, replace(puzzle, id="0" * 10), puzzle.legal_moves[0])
    assert stored(house, "puzzle") == {}


def test_a_theme_that_runs_out_goes_on_as_practice(house, monkeypatch):
    few = dict([each for each in shipped().items() if each[1].theme == "shedding"][:2])
    others = {id: each for id, each in shipped().items() if each.theme != "shedding"}
    monkeypatch.setattr(puzzles, "shipped", lambda: others | few)
    played = [play(house, True, "shedding") for _ in range(3)]
    assert {puzzle.id for puzzle, _ in played} == set(few)
    assert [(puzzle.practice, progress.solved) for puzzle, progress in played] == [(0, 1), (0, 2), (1, 2)]
    assert not ask(house).practice


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("classic", {}),
        ("classic", {"players": 2, "target": 5}),
        ("classic", {"scoring": "places", "anchor": "leader"}),
        ("penalty", {}),
        ("pujas", {}),
        ("cabron", {}),
        ("parejas", {}),
        ("fantan", {"rounds": 2}),
    ],
)
def test_a_mistake_comes_back_as_it_was_seen_until_it_is_solved(house, game, rules):
    kept = keep(house, game, **rules)
    assert (ask(house).grade, unsolved(house)) == (1, len(kept))
    house.wait(3 * DAY)
    assert due(house) == len(kept)
    for _ in kept:
        puzzle = ask(house)
        view, choice = kept[puzzle.match.history]
        assert (puzzle.grade, puzzle.level, puzzle.seat, puzzle.hand) == (None, "easy", view.seat, view.hand)
        assert (puzzle.match.totals, puzzle.match.round_number) == (view.totals, view.round_number)
        wrong = answer(house, puzzle, choice.played.move)
        assert (wrong.right, wrong.played, wrong.returns_days) == (False, choice.played.move, 3)
        assert [o.difference for o in wrong.options] == [o.difference for o in choice.options]
        again = answer(house, puzzle, choice.best.move)
        assert (again.counted, again.returns_days) == (choice.played.move, 3)
    assert ask(house).grade == 1
    house.wait(3 * DAY)
    for _ in kept:
        right = solve_own(house, kept)
        assert (right.right, right.returns_days) == (True, None)
    keep(house, game, **rules)
    house.wait(30 * DAY)
    assert (ask(house).grade, unsolved(house)) == (1, 0)
    assert [asdict(read(OwnMistake, each))["due_ms"] for each in stored(house).values()] == [None] * len(kept)


@pytest.mark.parametrize("way", ["study", "own review", "another's review"])
def test_only_going_over_ones_own_play_keeps_its_mistakes(house, way):
    found, seat, _, clear = careless_round("single")
    record, service = write_record(found[-1]), house.service
    if way == "study":
        house.run(service.exports.add_match("Ana", PastMatch(0, seat, [], "easy", record)))
        house.run(service.studies.study("Ana", *house.run(service.studies.skill("Ana")).unstudied))
    else:
        house.run(service.coaching.review("Ana", record, 0, seat, "easy", mine=way == "own review"))
    assert unsolved(house) == (0 if way == "another's review" else len(clear))


def test_a_history_that_is_deleted_during_a_study_leaves_no_mistakes(house, monkeypatch):
    found, seat, _, _ = careless_round("single")
    service, judge = house.service, house.service.coaching.judge
    house.run(service.exports.add_match("Ana", PastMatch(0, seat, [], "easy", write_record(found[-1]))))

    async def interrupted(*round):
        await service.history.delete("Ana")
        return await judge(*round)

    monkeypatch.setattr(service.coaching, "judge", interrupted)
    with pytest.raises(Refusal, match="not_found"):
        house.run(service.studies.study("Ana", *house.run(service.studies.skill("Ana")).unstudied))
    assert stored(house) == {}


def test_keeping_a_mistake_twice_changes_nothing(house):
    keep(house)
    before = stored(house)
    house.wait(DAY)
    keep(house)
    assert stored(house) == before != {}


def test_the_mistakes_kept_are_bounded(house, monkeypatch):
    for name, most in {"MOST_UNSOLVED": 1, "MOST_SOLVED": 2, "SOLVED_WHOLE": 1}.items():
        monkeypatch.setattr(puzzles, name, most)
    for game in ("classic", "penalty", "parejas"):
        kept = keep(house, game)
        keep(house, "pujas")
        house.wait(3 * DAY)
        assert due(house) == 1
        solve_own(house, kept)
    assert sorted(each["choice"] is None for each in stored(house).values()) == [False, True]


@pytest.mark.parametrize("damage", [{"record": "?"}, {"figures": []}, {"totals": [1]}, {"figures": [["1o"]]}])
def test_a_damaged_mistake_is_dropped(house, damage):
    keep(house)
    for id, each in stored(house).items():
        damaged = each | {"choice": each["choice"] | damage}
        house.run(house.store.progress.edit("Ana", "mistake", id, lambda _, value=damaged: value))
    house.run(house.store.progress.edit("Ana", "puzzle", "x", lambda _: [1]))
    house.wait(3 * DAY)
    assert (ask(house).grade, due(house)) == (1, 0)
