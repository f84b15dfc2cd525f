import asyncio
import json
from itertools import count
from pathlib import Path

import pytest

from cinquillo import Rules
from cinquillo.device.messages import read
from cinquillo.game.errors import InvalidRules
from cinquillo.groups import members
from cinquillo.groups.group import Group, Member
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.pads import (
    NewPad,
    PadChange,
    PadRound,
    PadSeat,
    RemoveRound,
    Reseat,
    WriteRound,
)
from cinquillo.protocol.results import GroupResult
from cinquillo.service.pads import pads as service_pads
from cinquillo.service.pads import store as pad_store
from tests.service.circle import Circle, imported

ID, GROUP = "0123456789abcdef", "feedfacefeedface"
ANA, LUIS = (
    Member("0000000a", "Ana", "fox", True, ("Ana",)),
    Member("0000000b", "Luis", "owl", False, ("Luis",)),
)
SAMPLE = json.loads((Path(__file__).parents[1] / "data/pad-1.json").read_text("utf-8"))
ONCE = (f"request-{number}" for number in count())


def found_group(house, id=GROUP):
    house.run(house.service.groups.documents.put(id, Group(id, id, "Los Peña", "key", everyone=(ANA, LUIS))))


def start(house, /, device="Ana", names=("Ana", "Luis"), **wanted):
    wanted = {"game": "single", "once": next(ONCE), "seats": [PadSeat(name=name) for name in names]} | wanted
    return house.run(house.service.pads.open(device, NewPad(**wanted)))


def won_by(seat, pad, number=None):
    round = WriteRound("write_round", number or len(pad.lines) + 1, PadRound(dealer=0, out=[seat]))
    return PadChange(next(ONCE), pad.revision, round)


def send(house, pad, asked, device="Ana"):
    if not isinstance(asked, PadChange):
        asked = PadChange(next(ONCE), pad.revision, asked)
    return house.run(house.service.pads.change(device, pad.id, asked))


def results(house, group=GROUP):
    return [
        read(GroupResult, json.loads(text)) for text in house.run(house.store.results.numbered(group, 0, 99))
    ]


def listed(house, device):
    return [pad.id for pad in house.run(house.service.pad_lists.of_device(device)).pads]


def test_what_is_sent_twice_is_done_once_even_across_a_restart(anywhere):
    pad = start(anywhere, once="the-same", house={"target": 3})
    send(anywhere, pad, asked := won_by(1, pad))
    anywhere.restart()
    assert send(anywhere, pad, asked).totals == (0, 1)
    assert start(anywhere, once="the-same", house={"target": 3}).totals == (0, 1)
    assert listed(anywhere, "Ana") == [pad.id]


def test_of_two_phones_that_write_the_last_round_at_once_one_is_told_and_there_is_one_result(anywhere):
    found_group(anywhere)
    pad, first = start(anywhere, group=GROUP), anywhere.service.pads
    anywhere.restart()  # a second service on the same store, as another tab of the app is

    async def both():
        writes = (
            first.change("Ana", pad.id, won_by(0, pad)),
            anywhere.service.pads.change("Luis", pad.id, won_by(1, pad)),
        )
        return await asyncio.gather(*writes, return_exceptions=True)

    kept, refused = sorted(anywhere.run(both()), key=lambda answer: isinstance(answer, Refusal))
    assert refused.code == "pad_changed"
    (result,) = results(anywhere)
    assert [(seat.member, seat.total) for seat in result.seats] == list(
        zip((ANA.id, LUIS.id), kept.totals, strict=True)
    )


def test_a_correction_replaces_or_voids_the_result(anywhere):
    def told():
        (result,) = results(anywhere)
        return [seat.place for seat in result.seats], result.void

    found_group(anywhere)
    pad = start(anywhere, group=GROUP)
    assert results(anywhere) == []
    pad = send(anywhere, pad, won_by(0, pad))
    assert told() == ([1, 2], False)
    pad = send(anywhere, pad, won_by(1, pad, 1), "Luis")
    assert told() == ([2, 1], False)
    pad = send(anywhere, pad, RemoveRound("remove_round", 1))
    assert told()[1]
    pad = send(anywhere, pad, won_by(0, pad))
    assert told() == ([1, 2], False)
    anywhere.run(anywhere.service.pads.delete("Ana", pad.id))
    assert told() == ([1, 2], False)


def test_a_pad_is_its_devices_or_its_groups_and_nobody_elses(house):
    found_group(house)
    pads, own, shared = house.service.pads, start(house), start(house, "Luis", group=GROUP)
    assert [pad.id for pad in house.run(house.service.membership.state("Ana", GROUP)).pads] == [shared.id]
    assert house.run(pads.state("Ana", shared.id)).group_name == "Los Peña"
    with pytest.raises(Refusal, match="no_such_group"):
        start(house, "Eva", group=GROUP)
    with pytest.raises(Refusal, match="pad_not_yours"):
        house.run(pads.delete("Luis", start(house, group=GROUP).id))
    house.run(house.service.groups.documents.edit(GROUP, lambda group: members.remove(group, LUIS)))
    assert listed(house, "Luis") == []
    for device, pad in (("Eva", shared), ("Luis", shared), ("Luis", own)):
        for asking in (pads.state, pads.rematch, pads.delete):
            with pytest.raises(Refusal, match="no_such_pad"):
                house.run(asking(device, pad.id))
        with pytest.raises(Refusal, match="no_such_pad"):
            send(house, pad, won_by(0, pad), device)


def test_a_typed_name_is_a_member_if_one_has_it_and_becomes_one_only_if_asked(house):
    found_group(house)
    pad = start(house, names=(" LUIS ", "Eva"), group=GROUP)
    assert [(seat.name, seat.member) for seat in pad.seats] == [("Luis", LUIS.id), ("Eva", None)]
    pad = send(house, pad, won_by(1, pad))
    send(house, pad, Reseat("reseat", [pad.seats[0], PadSeat(name="ana")]))
    assert [seat.member for seat in results(house)[0].seats] == [LUIS.id, ANA.id]
    eva = start(house, names=("Ana", "Eva"), group=GROUP, enrol=True).seats[1]
    assert house.run(house.service.groups.get(GROUP)).member(eva.member).name == "Eva"


@pytest.mark.parametrize(
    ("names", "code"), [(("Eva", "eva "), "name_taken"), (("Eva", " "), "pad_name_needed")]
)
def test_names_must_tell_players_apart(house, names, code):
    with pytest.raises(Refusal, match=code):
        start(house, names=names)


def test_a_game_that_is_not_for_so_many_is_refused(house):
    with pytest.raises(InvalidRules):
        start(house, game="parejas")


def test_everyone_who_asks_for_a_rematch_gets_the_same_pad(house):
    found_group(house)
    pad, rematch = start(house, group=GROUP), house.service.pads.rematch
    with pytest.raises(Refusal, match="pad_not_over"):
        house.run(rematch("Ana", pad.id))
    send(house, pad, won_by(0, pad))
    second, same = (house.run(rematch(device, pad.id)) for device in ("Ana", "Luis"))
    assert (second.id, second.seats, second.lines) == (same.id, pad.seats, [])
    send(house, second, won_by(1, second))
    assert house.run(rematch("Luis", pad.id)).id not in (pad.id, second.id)
    assert len(results(house)) == 2


def test_a_device_and_a_group_each_have_a_limit_of_their_own(house, monkeypatch):
    monkeypatch.setattr(service_pads, "MAX_PADS", 1)
    monkeypatch.setattr(pad_store, "MAX_UNFINISHED", 1)
    found_group(house)
    shared, own = start(house, group=GROUP), start(house)
    with pytest.raises(Refusal, match="too_many_pads"):
        start(house)
    with pytest.raises(Refusal, match="too_many_unfinished_pads"):
        start(house, "Luis", group=GROUP)
    send(house, shared, won_by(0, shared))
    house.run(house.service.pads.delete("Ana", own.id))
    house.wait(1)
    assert {start(house).id, start(house, group=GROUP).id, shared.id} == set(listed(house, "Ana"))


def test_pads_follow_a_browser_that_becomes_anothers_and_outlast_the_clean_up(anywhere):
    pad = start(anywhere, "new phone")
    anywhere.run(anywhere.service.pads.hand_over("new phone", "Ana"))
    if hasattr(anywhere.store, "close"):  # the app has no clean-up
        anywhere.wait(1000 * 24 * 3600)
        anywhere.run(anywhere.service.loaded_tables.delete_abandoned(1))
    assert (listed(anywhere, "new phone"), listed(anywhere, "Ana")) == ([], [pad.id])


def test_a_pad_from_a_file_is_checked_taken_once_and_outlives_its_first_group(anywhere):
    family = Circle(anywhere, "Ana", "Luis")
    pad = start(anywhere, group=family.id, house={"target": 2})
    send(anywhere, pad, won_by(1, pad))
    saved = family.export()
    bad = saved["pads"][0] | {"rounds": [{"dealer": 0, "out": [5]}]}
    copy, reports = imported(anywhere, saved | {"pads": [bad, *saved["pads"] * 2]}, "Luis", "elsewhere")
    assert [each.error.code for each in reports["pads"].refused] == ["pad_who_went_out"]
    anywhere.run(anywhere.service.membership.delete("Ana", family.id))
    (id,) = listed(anywhere, "elsewhere")
    assert listed(anywhere, "Ana") == []
    taken = anywhere.run(anywhere.service.pads.state("elsewhere", id))
    send(anywhere, taken, won_by(1, taken), "elsewhere")
    assert [seat.total for seat in results(anywhere, copy.id)[0].seats] == [0, 2]


def test_a_pad_that_is_handed_out_twice_is_one_pad(anywhere):
    pads, run = anywhere.service.pads, anywhere.run
    rules, seats = Rules.preset("single", players=2), [PadSeat(name="Ana"), PadSeat(name="Luis")]
    run(pads.hand_out(ID, rules, seats, devices=["Ana"], back="#/cup/1"))
    assert run(pads.progress(ID)).rounds == 0
    with pytest.raises(Refusal, match="no_such_pad"):
        run(pads.state("Luis", ID))
    pad = run(pads.state("Ana", ID))
    pad = send(anywhere, pad, won_by(1, pad))
    run(pads.hand_out(ID, rules, seats, devices=["Luis"], back="#/cup/1"))
    assert (run(pads.progress(ID)).rounds, run(pads.state("Luis", ID)).places) == (1, (2, 1))
    for asking in (pads.rematch, pads.delete):
        with pytest.raises(Refusal, match="pad_handed_out"):
            run(asking("Luis", ID))


def test_a_pad_in_the_first_stored_format_opens_and_goes_on(anywhere):
    anywhere.run(
        anywhere.store.documents.save("pad", SAMPLE["id"], 1, json.dumps(SAMPLE), ["device:Ana"], ())
    )
    pad = anywhere.run(anywhere.service.pads.state("Ana", SAMPLE["id"]))
    assert [line.scores for line in pad.lines] == [[2, 36, 4], [7, None, 2]]
    last = PadRound(dealer=pad.dealer, out=[2], faces=[[12, 12], [], []], bids=[0, 0, 0], passes=[0, 0, 0])
    assert send(anywhere, pad, WriteRound("write_round", 3, last)).winners == (2,)
