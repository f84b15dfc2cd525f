"""Everything sent to each seat and to a spectator, checked against where the cards really were."""

import json
import re
from contextlib import ExitStack

import pytest

from cinquillo import Round, read_record
from cinquillo.game.presets import PRESETS
from tests.servers import Device, family, finish_round

GAMES = [(game, {}) for game in PRESETS] + [("classic", {"players": 2}), ("pujas", {"players": 2})]


def may_be_named(round, seat):
    view = round.view(seat or 0)
    public = {*view.table, *view.open_places, *sum(view.dead, ()), *(sale.card for sale in view.sales)}
    if view.auction:
        public.add(view.auction.card)
    if round.is_over:
        public.update(*round.hands)
    return public | set(view.hand if seat is not None else ())


@pytest.mark.parametrize(("game", "house"), GAMES, ids=str)
def test_no_hidden_card_is_ever_sent(server, game, house):
    ana, bea = family(server.url, "Ana", "Bea", game=game, house=house)
    seats = {ana: 0, bea: 1, Device(server.url, ana.table): None}
    received = {device: [] for device in seats}
    for device, texts in received.items():
        device.http.event_hooks["response"] = [
            lambda response, texts=texts: texts.append(response.read().decode())
        ]
    with ExitStack() as stack:
        sockets = {device: stack.enter_context(device.socket(max_queue=None)) for device in seats}
        ana.advance("deal")
        last = finish_round(*seats)["step"]
        for device, socket in sockets.items():
            while json.loads(text := socket.recv(10)).get("step") != last:
                received[device].append(text)
            received[device].append(text)

    del ana.http.event_hooks["response"][:]
    played = read_record(ana.http.get(f"tables/{ana.table}/record").text).round
    rounds = [Round(played.deal)]
    for _, move in played.history:
        rounds.append(rounds[-1].play(move))
    for device, seat in seats.items():
        assert len(received[device]) > 3
        for text in received[device]:
            step = json.loads(text).get("step")
            named = set(re.findall(r"\b(?:\d+|[AJQK])[ocebdhs]\b", text))
            assert named <= (may_be_named(rounds[step - 1], seat) if step else set())
            assert "seed" not in text
