"""Nothing that one stranger does can spoil a table for the others."""

from tests.service.strangers import finish_match, room, sit_together


def test_coming_back_does_not_restart_a_turn_that_has_run_out(house):
    sit_together(house, "A", "B")
    turn = house.play_until(lambda state: state.you.legal_moves and not state.you.forced, "A", "B")
    for _ in range(22):
        house.wait(1)
        state = house.send("A", "back")
    assert state.step > turn.step

    turn = house.play_until(lambda state: state.you.legal_moves and not state.you.forced, "A", "B")
    house.wait(19)
    assert house.state("A").step == turn.step


def test_deleting_my_history_leaves_the_others_their_table(house):
    sit_together(house, "A", "B")
    finish_match(house, "A", "B")
    house.run(house.service.history.delete("A"))
    assert not house.pages["B"].is_over
    assert house.run(house.service.coaching.record(house.table, "B"))
    assert [len(house.export(device)["matches"]) for device in "AB"] == [0, 1]


def test_leaving_just_after_the_match_has_ended_changes_nothing(house):
    sit_together(house, "A", "B")
    ended = finish_match(house, "A", "B")
    assert house.send("A", "leave").seats == ended.seats
    house.run(house.service.tables.dismiss(house.table, "A"))
    assert (room(house, "A").matches, room(house, "A").last.left) == (1, False)
