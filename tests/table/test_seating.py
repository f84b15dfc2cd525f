from random import Random

import pytest

from cinquillo import Rules
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import AVATARS, clean_name
from cinquillo.table import browsers, leaving, play, seating, views
from cinquillo.table.player import BOTS, same_name
from cinquillo.table.presence import Presence, Timing
from cinquillo.table.table import Table

NOBODY = Presence(Timing(), 0, 0)


def table_of(*names, game="classic", **house):
    rules = Rules.preset(game, **house)
    table = Table("id", rules, (None,) * rules.players, code="123456")
    for name in names:
        table = seating.sit(table, name, name, "fox")
    return table


def after_leaving(table, seat):
    person = table.seats[seat]
    return leaving.leave(table, NOBODY, person.devices[0], [person]).table


def names(table):
    return [player and player.name for player in table.seats]


def test_a_table_grows_for_latecomers_as_far_as_the_game_allows():
    assert names(table_of(*"ABCDE", game="parejas")) == [*"ABCDE", None]
    assert table_of(*"ABC", players=2, hand_size=14, target=50).rules == Rules.preset(players=3, target=50)
    assert table_of(*"ABCDE", game="fantan").rules.rounds == 5
    with pytest.raises(Refusal, match="table_full"):
        table_of(*"ABCDEFG")


def test_a_person_takes_a_bots_seat_before_the_table_grows():
    table = seating.sit(seating.fill_with_bots(table_of("Ana")), "x", "Paco", "dog")
    assert names(table)[:2] == ["Ana", "Paco"]
    assert len(set(names(table))) == len({player.avatar for player in table.seats}) == 4


def test_a_bot_has_the_same_face_at_any_table_and_nobody_shares_one():
    assert sorted(BOTS.values()) == sorted(AVATARS)
    for face in AVATARS:
        table = seating.fill_with_bots(seating.sit(table_of(game="sevens", players=8), "a", "Ana", face))
        for name, wish in [("Bea", face), ("NURIA", table.seats[-1].avatar), ("Eva", "fox")]:
            before, table = table, seating.sit(table, name, name, wish)
            assert table.seats[0] == before.seats[0]
            assert len({player.avatar for player in table.seats}) == 8
            assert all(BOTS[bot.name] == bot.avatar for bot in table.seats if bot.level)


def test_a_bot_is_found_even_when_people_have_the_name_or_face_of_every_one():
    table = table_of(game="sevens", players=8)
    for name, face in zip(list(BOTS)[:7], list(BOTS.values())[5:], strict=True):
        table = seating.sit(table, name, name, face)
    seats = seating.fill_with_bots(table).seats
    assert len({player.name for player in seats}) == len({player.avatar for player in seats}) == 8


def test_bots_avoid_names_until_they_have_no_other():
    table = seating.fill_with_bots(table_of("Ana"), avoiding=[name for name in BOTS if name != "Chema"])
    assert names(table) == ["Ana", "Chema", "Lola", "Paco"]


def test_the_face_of_someone_who_left_is_kept_for_them():
    table = play.start_match(table_of("Ana", "Bea", "Eva"), Random(0)).table
    face = table.seats[1].avatar
    for seat in (1, 2):
        table = after_leaving(table, seat)
    assert face not in [player.avatar for player in table.seats]
    assert seating.seat_person(table, 1, "Bea", "Bea", face).seats[1].avatar == face


def test_a_smaller_table_drops_empty_seats_then_bots_and_never_people():
    table = seating.swap(seating.seat_bot(table_of("Ana", "Bea"), 2), 1, 3)
    assert names(seating.set_rules(table, Rules.preset(players=3))) == ["Ana", "Lola", "Bea"]
    assert names(seating.set_rules(table, Rules.preset(players=2))) == ["Ana", "Bea"]
    with pytest.raises(Refusal, match="too_many_people"):
        seating.resize(table_of(*"ABC"), 2)


def test_a_bot_finishes_the_cards_of_someone_who_leaves():
    table = play.start_match(table_of("Ana", "Bea"), Random(0)).table
    after = after_leaving(table, 1)
    assert (after.seats[1].level, after.match) == ("normal", table.match)


def test_many_browsers_never_push_out_the_first():
    table = table_of("Ana")
    for device in range(20):
        table = browsers.add_own(table, table.seats[0], str(device))
    own = table.seats[0].devices
    assert own == ("Ana", *map(str, range(13, 20)))
    for device in range(20):
        table = browsers.add_guest(table, table.seats[0], f"guest {device}")
    assert table.seats[0].devices == (*own, "guest 16", "guest 17", "guest 18", "guest 19")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  María \t José\r\n", "María José"),
        ("Mari\u0301a", "María"),
        ("\x1b[31mEva\u202e", "[31mEva"),
        ("👩‍👧 <b>やま</b>", "👩‍👧 <b>やま</b>"),
        ("🦖" * 24, "🦖" * 24),
        ("\u200b\u200d", ""),
    ],
)
def test_a_name_is_one_printable_line(typed, name):
    assert clean_name(typed) == name


def test_names_differ_by_their_accents_but_not_by_case_or_what_cannot_be_seen():
    alike = [("Peña", "PEN\u0303A"), ("Strauß", "STRAUSS"), ("Ana", "An\u200ba")]
    assert all(same_name(*pair) for pair in alike)
    assert not any(same_name(*pair) for pair in [("Peña", "Pena"), ("Inés", "Ines"), ("か", "が")])


def test_an_heir_takes_the_devices_place_in_all_that_the_table_remembers():
    table = play.start_match(table_of("Ana", "Bea", "Eva"), Random(0)).table
    table = browsers.add_guest(table, table.seats[0], "guest")
    table = leaving.remove(after_leaving(table, 1), table.seats[2], "Ana").table
    for device in ("Ana", "Bea", "Eva", "guest"):
        after = seating.handed_over(table, device, "heir").table
        assert views.for_device(after, NOBODY, "heir") == views.for_device(table, NOBODY, device)
        assert views.for_device(after, NOBODY, device) == views.for_device(after, NOBODY, "stranger")
        assert seating.handed_over(after, device, "heir").table == after
