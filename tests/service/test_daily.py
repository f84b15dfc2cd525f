import asyncio
from datetime import date

from cinquillo.protocol.daily import PROGRESS_KIND, FirstTry, Streak
from cinquillo.protocol.errors import StoreError
from cinquillo.protocol.requests import NewTable
from cinquillo.protocol.validation import adapter
from cinquillo.table.daily_deal import reply
from tests.service.house import DAY, refusal

TODAY, TOMORROW = "2027-01-15", "2027-01-16"  # the house's clock starts at 08:00 UTC


def tap(house, device="Ana", today=TODAY, **wanted):
    house.open(device, kind="daily", today=today, **wanted)
    return house.state(device)


def calendar(house, device="Ana"):
    return house.run(house.service.daily.calendar(device))


def my_turn(house, device="Ana"):
    return house.play_until(lambda state: state.you.legal_moves or state.match.result, device)


def win(house):
    while not (state := my_turn(house)).match.result:
        view = house.run(house.service.tables.table(house.table, "Ana")).match.view(0)
        house.send("Ana", "play", move=reply(date.fromisoformat(state.daily.day), view))


def test_the_first_try_counts_once_and_later_ones_are_practice(house):
    first = tap(house)
    assert (first.daily.day, first.daily.first_try, first.level) == (TODAY, True, "hard")
    assert calendar(house).unfinished == [TODAY]
    left = len(house.finish_round("Ana").you.hand)
    kept = calendar(house)
    assert [(each.day, each.won, each.left) for each in kept.results] == [(TODAY, False, left)]
    assert (kept.unfinished, kept.streak) == ([], Streak(TODAY, 1, {TODAY: 1}))
    house.send("Ana", "leave")

    again = tap(house)
    assert (again.daily.first_try, again.hints, again.you.hand) == (False, True, first.you.hand)
    assert tap(house).id == again.id != first.id
    win(house)
    assert house.state("Ana").match.result.winners == (0,)
    assert calendar(house) == kept
    assert calendar(house, "Bea").results == []
    stored = house.run(house.store.progress.of_kind("Ana", PROGRESS_KIND))
    assert len(adapter(FirstTry).validate_python(stored[TODAY]).played) == 10 - left


def test_the_first_try_has_no_help(house):
    tap(house)
    state = house.play_until(lambda state: state.you.legal_moves and len(state.you.hand) < 9, "Ana")
    assert state.you.take_back is None
    assert refusal(house.send, "Ana", "take_back", to=0) == "no_take_back"
    assert refusal(house.send, "Ana", "set_options", hints=True) == "first_try"
    assert refusal(house.send, "Ana", "set_options", turn_seconds=20) == "first_try"
    coaching = house.service.coaching
    for ask in (coaching.hint, coaching.clues):
        assert refusal(house.run, ask(house.table, "Ana")) == "no_hints"
    assert refusal(house.run, house.service.challenges.send(house.table, "Ana")) == "round_not_over"
    assert refusal(house.run, house.service.daily.compare("Ana", TODAY)) == "play_first"
    assert house.send("Ana", "set_options", pace="fast").pace == "fast"


def test_giving_up_is_a_loss_and_gives_no_second_first_try(house):
    tap(house)
    house.play_until(lambda state: len(state.you.hand) == 8, "Ana")
    house.run(house.service.tables.dismiss(house.table, "Ana"))
    (result,) = calendar(house).results
    assert (result.won, result.left, result.gave_up) == (False, 8, True)
    assert not tap(house).daily.first_try
    house.run(house.service.history.delete("Ana"))
    assert calendar(house).results == []
    assert tap(house).daily.first_try


def test_a_last_move_that_cannot_be_stored_leaves_no_result(house, monkeypatch):
    save = house.store.tables.save

    async def failing(write):
        if write.progress:
            raise StoreError("cannot_save")
        await save(write)

    tap(house)
    monkeypatch.setattr(house.store.tables, "save", failing)
    assert refusal(win, house) == "cannot_save"
    assert calendar(house).results == []
    monkeypatch.undo()
    win(house)
    assert [result.won for result in calendar(house).results] == [True]


def test_taps_at_once_open_one_table(house):
    async def taps():
        wanted = NewTable(kind="daily", today=TODAY)
        return await asyncio.gather(*(house.service.tables.open("Ana", wanted) for _ in range(4)))

    assert len({state.id for state in house.run(taps())}) == 1


def test_a_tap_resumes_it_after_a_restart_and_past_midnight(house):
    id = tap(house).id
    hand = house.play_until(lambda state: len(state.you.hand) == 8, "Ana").you.hand
    house.restart()
    house.wait(DAY)
    resumed = tap(house, today=TOMORROW)
    assert (resumed.id, resumed.you.hand, resumed.daily.first_try) == (id, hand, True)
    house.finish_round("Ana")
    assert tap(house, today=TOMORROW).daily.day == TOMORROW
    house.finish_round("Ana")
    assert house.run(house.service.profile.me("Ana")).streak == Streak(TOMORROW, 2, {TODAY: 1, TOMORROW: 2})


def test_a_missed_day_ends_the_streak_and_can_only_be_practised(house):
    for today, wait in ((TODAY, 1), (TOMORROW, 2), ("2027-01-18", 0)):
        tap(house, today=today)
        house.finish_round("Ana")
        house.wait(wait * DAY)
    assert not tap(house, today="2027-01-18", day="2027-01-17").daily.first_try
    house.finish_round("Ana")
    kept = calendar(house)
    assert (kept.streak.last, kept.streak.days, kept.longest, len(kept.results)) == ("2027-01-18", 1, 2, 3)


def test_it_goes_by_the_players_date_if_any_place_has_it(house):
    assert tap(house, "Ana", "2027-01-14").you.hand != tap(house, "Bea").you.hand
    assert tap(house, "Old", None).daily.day == str(date.fromtimestamp(house.clock.now()))
    for today in ("2027-01-13", TOMORROW, "0001-01-01"):
        assert refusal(tap, house, today=today) == "wrong_date"
    for day in (TOMORROW, "2027-02-30", "1999-01-01"):
        assert refusal(tap, house, day=day) == "no_such_day"


def test_the_rivals_answer_the_same_moves_alike_after_a_take_back_and_a_restart(house):
    tap(house, "Bea", pace="instant")
    history = house.finish_round("Bea").match.history
    tap(house, "Bea", pace="slow", level="easy")
    state = house.play_until(lambda state: len(state.you.hand) == 6 and state.you.legal_moves, "Bea")
    house.send("Bea", "take_back", to=state.you.take_back)
    house.restart()
    assert house.finish_round("Bea").match.history == history


def test_the_expert_has_the_same_hand_and_sees_only_its_view(house, monkeypatch):
    hand, jobs = tap(house).you.hand, []
    history = house.finish_round("Ana").match.history

    async def first_card(job):
        jobs.append(job)
        return job.view.legal_moves[0]

    monkeypatch.setattr("cinquillo.analysis.direct.DirectAnalyst.analyse", lambda _, job: first_card(job))
    both = house.run(house.service.daily.compare("Ana", TODAY))
    assert both.you.played == [move for seat, move in history if seat == 0 and move != "pass"]
    assert sorted(both.you.played + both.you.left) == sorted(hand)
    assert both.expert == both.you  # it chose as Ana did, so it met the same replies
    assert {(job.level, job.view.seat, job.exact) for job in jobs} == {("expert", 0, True)}
