"""A match at leisure, whose players are seldom there together."""

import pytest

from cinquillo.protocol.errors import Refusal
from cinquillo.service.tables.stored_table import StoredTable
from cinquillo.table.timers import waiting_for
from tests.service.house import DAY, refusal
from tests.service.test_several_servers import site  # noqa: F401

SISTERS = ("Ana", "Bea")


def stored(house):
    """The table as it is in the store. Looking at it this way wakes nothing."""
    return house.run(StoredTable.load(house.service.tables._ports, house.table)).table


def leave(house, *devices):
    house.disconnect(*devices)
    house.wait(30)


def dealt(house, /, **wanted):
    """Ana invites and goes, and Bea sits down and deals. Her page is left open."""
    house.open("Ana", shared=True, leisure=True, **wanted)
    leave(house, "Ana")
    house.send("Bea", "sit", name="Bea")
    return house.send("Bea", "deal")


def restart(house):
    house.restart()
    house.run(house.service.loaded_tables.resume_unattended())
    house.run(house.service.catch_up.run_if_due())
    house.wait(1)


@pytest.mark.parametrize(
    ("game", "rules"),
    [("classic", {"players": 2, "target": 25}), ("classic", {"target": 20}), ("pujas", {"rounds": 2})],
)
def test_two_sisters_who_never_meet_are_asked_only_for_choices_and_shown_everything_once(house, game, rules):
    dealt(house, game=game, house=rules, pace="slow")
    shown = {name: [] for name in SISTERS}
    results = {name: [] for name in SISTERS}
    restart(house)
    while person := waiting_for(stored(house)):
        name = person.name
        house.wait(3 * DAY)
        house.run(house.service.loaded_tables.delete_abandoned())
        state = house.state(name)
        assert not any(seat.covered or seat.idle for seat in state.seats)
        shown[name] += [move for round in state.you.missed for move in round.moves]
        results[name] += [(round.scores, round.totals) for round in state.you.missed if round.winners]
        assert house.send(name, "seen", step=state.step).you.missed == []
        if not state.match.winners:
            assert len(state.you.legal_moves) > 1
            match = house.send(name, "play", move=state.you.legal_moves[-1]).match
            shown[name].append(match.history[-1])
            results[name] += [(list(match.result.scores), list(match.totals))] if match.result else []
        restart(house)  # The server dies before it has made the moves that follow.
    match = stored(house).match
    rounds = [*match.past_rounds, match.round]
    assert match.is_over
    assert len(rounds) > 1
    totals = [
        [sum(round.scores[seat] for round in rounds[:n]) for seat in range(len(match.totals))]
        for n in range(1, len(rounds) + 1)
    ]
    for name in SISTERS:
        assert shown[name] == [move for round in rounds for move in round.history]
        assert results[name] == [
            (list(round.scores), so_far) for round, so_far in zip(rounds, totals, strict=True)
        ]
    assert house.run(house.store.tables.moving_alone()) == []


def test_the_invitation_outlasts_weeks_and_the_host_cannot_deal_before_anyone_comes(house):
    house.open("Ana", shared=True)
    code = house.send("Ana", "set_options", leisure=True).code
    assert refusal(house.send, "Ana", "deal") == "leisure_needs_company"
    house.restart()
    house.wait(21 * DAY)
    assert house.run(house.service.tables.find_code(code)) == house.table
    house.send("Bea", "sit", name="Bea")
    house.wait(3600)
    assert house.send("Bea", "deal").host == 1


def test_being_away_costs_nobody_their_seat(house):
    dealt(house)
    house.wait(3600)
    assert refusal(house.send, "Bea", "remove", player=1) == "host_only"
    assert refusal(house.send, "Eva", "ask", player=1) == "seat_at_leisure"
    house.connect("Ana", "Eva")
    (ask,) = house.send("Eva", "ask", player=1).asks
    house.disconnect("Ana")
    house.wait(11)
    assert refusal(house.send, "Bea", "answer", ask=ask.id, allow=True) == "seat_at_leisure"
    assert house.send("Ana", "answer", ask=ask.id, allow=True).you.joined == [0]
    assert refusal(house.send, "Ana", "cover", player=2) == "at_leisure"
    assert refusal(house.send, "Ana", "set_options", turn_seconds=20) == "at_leisure"
    assert refusal(house.send, "Ana", "set_options", auto_play="passes") == "at_leisure"
    assert refusal(house.send, "Ana", "set_options", leisure=False) == "match_in_play"


def visit(house, device, days):
    """Comes back after so many days and reads what happened, as a page does."""
    house.restart()
    house.wait(days * DAY)
    return house.send(device, "seen", step=house.state(device).step)


def test_a_host_who_has_not_moved_for_two_weeks_can_be_removed(house):
    dealt(house)
    house.play_until(lambda _: (person := waiting_for(stored(house))) and person.name == "Ana", "Bea")
    assert [visit(house, "Bea", days).host for days in (6, 7, 2)] == [1, 1, 2]
    house.connect("Ana")
    assert house.state("Bea").host == 1
    leave(house, "Ana")
    house.send("Bea", "remove", player=1)
    assert house.finish_round("Bea").match.result


def test_a_result_that_the_host_never_looks_at_can_be_cleared_after_two_weeks(house):
    dealt(house, game="single")
    assert 0 in house.finish_round(*SISTERS).result_unseen_by
    visit(house, "Bea", 15)
    house.send("Bea", "remove", player=1)
    assert house.send("Bea", "deal").match.result is None


def test_keeping_the_host_waiting_does_not_make_anyone_host(house):
    dealt(house)
    house.play_until(lambda _: (person := waiting_for(stored(house))) and person.name == "Bea", "Ana")
    assert visit(house, "Bea", 15).host == 1


@pytest.mark.parametrize("wanted", [{}, {"shared": True, "one_device": True}])
def test_only_a_table_that_others_can_join_is_at_leisure(house, wanted):
    assert refusal(house.open, "Ana", leisure=True, **wanted) == "leisure_needs_phones"


def test_a_page_left_open_on_a_result_does_not_hold_up_the_next_round(house):
    dealt(house, house={"target": 500})
    ended = house.finish_round(*SISTERS)
    house.disconnect("Ana")
    house.wait(80)
    assert house.state("Bea").step == ended.step
    house.wait(11)
    assert house.state("Bea").match.round_number == 2


def test_the_end_of_the_match_stays_until_both_have_seen_it(house):
    dealt(house, game="single")
    ended = house.finish_round(*SISTERS)
    last = "Bea" if 0 in ended.result_unseen_by else "Ana"
    (other,) = set(SISTERS) - {last}
    assert refusal(house.send, last, "deal") == "result_unseen"
    assert refusal(house.send, "Eva", "sit", name="Eva") == "result_unseen"
    assert house.send(other, "seen", step=ended.step).you.missed == []
    assert house.send(last, "deal").match.result is None


def test_the_expert_is_waited_for_with_nobody_there(house):
    asked = []

    async def slow_to_start(job):
        asked.append(job)
        if len(asked) < 3:
            raise Refusal("warming_up")
        return job.view.legal_moves[-1]

    dealt(house, level="expert", pace="slow", seed=3)
    while (person := waiting_for(stored(house))) or not stored(house).to_move().level:
        if person:
            house.send(person.name, "play", move=house.state(person.name).you.legal_moves[0])
        else:
            house.wait(0.5)
    house.restart()
    analyst = house.service.tables._ports.analyst
    analyst.analyse, before = slow_to_start, stored(house)
    house.run(house.service.loaded_tables.resume_unattended())
    house.wait(30)
    legal = before.match.round.legal_moves()
    assert len(legal) > 1
    assert stored(house).match.round.history[len(before.match.round.history)][1] == legal[-1]
    assert asked[0] == asked[2]


def test_another_server_makes_the_moves_that_a_dead_one_left(site):  # noqa: F811
    a, b, c = site.alive.values()
    dealt(a, pace="slow")
    for dying, others in ((a, (b, c)), (b, (c,))):
        while person := waiting_for(stored(dying)):
            dying.send(person.name, "play", move=dying.state(person.name).you.legal_moves[0])
        step = stored(dying).step
        site.lose(dying)
        for other in others:
            other.run(other.service.loaded_tables.resume_unattended())
        site.wait(30)
        assert stored(c).step > step
        assert waiting_for(stored(c))
    writes = c.writes
    site.wait(60)
    assert c.writes == writes


def test_every_server_agrees_on_who_hosts_a_stalled_match(site):  # noqa: F811
    a, b, c = site.alive.values()
    dealt(a)
    a.play_until(lambda _: (person := waiting_for(stored(a))) and person.name == "Ana", "Bea")
    leave(a, "Bea")
    site.run(site.clock.sleep(15 * DAY))  # `site.wait` would go half a second at a time.
    b.connect("Bea")
    c.connect("a spectator")
    site.wait(1)
    assert (b.state("Bea").host, c.state("a spectator").host) == (2, 2)
    assert b.send("Bea", "remove", player=1).seats[0].level


def test_a_turn_that_the_server_stopped_before_announcing_is_announced_when_it_starts(house):
    dealt(house, house={"players": 2})
    house.play_until(lambda _: waiting_for(stored(house)) in stored(house).held_by("Ana"), "Bea")
    table = house.table
    house.open("Eva", "Luis")  # Its pages come back by themselves, so it is not opened.
    house.service.loaded_tables.close()
    house.notifier.sent.clear()
    house.wait(3 * DAY)
    restart(house)
    house.wait(30)
    assert [(device, told.address) for device, told in house.notifier.sent] == [("Ana", f"#/t/{table}")]
    assert house.service.loaded_tables.count == 1


def test_a_turn_that_one_of_several_servers_died_before_announcing_is_announced_by_another(site):  # noqa: F811
    a, b, _ = site.alive.values()
    b.run(b.service.catch_up.run_if_due())
    dealt(a, house={"players": 2})
    a.play_until(lambda _: waiting_for(stored(a)) in stored(a).held_by("Ana"), "Bea")
    site.lose(a)
    site.notifier.sent.clear()
    b.run(b.service.catch_up.run_if_due())
    site.wait(30)
    assert [(device, told.kind) for device, told in site.notifier.sent] == [("Ana", "turn")]
