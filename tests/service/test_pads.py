import pytest

from cinquillo import Rules
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.pads import PadChange, PadRound, PadSeat, WriteRound

ID = "0123456789abcdef"


def test_a_pad_that_is_handed_out_twice_is_one_pad(anywhere):
    pads, run = anywhere.service.pads, anywhere.run
    seats = [PadSeat(name="Ana"), PadSeat(name="Luis")]
    run(pads.hand_out(ID, Rules.preset("single", players=2), seats, devices=["Ana"], back="#/cup/1"))
    assert run(pads.progress(ID)).finishers is None
    with pytest.raises(Refusal, match="no_such_pad"):
        run(pads.state("Luis", ID))
    run(
        pads.change(
            "Ana", ID, PadChange("once", 0, WriteRound("write_round", 1, PadRound(dealer=0, out=[1])))
        )
    )
    run(pads.hand_out(ID, Rules.preset("single", players=2), seats, devices=["Luis"], back="#/cup/1"))
    assert [seat.place for seat in run(pads.progress(ID)).finishers] == [2, 1]
    assert run(pads.state("Luis", ID)).back == "#/cup/1"
