"""The service with a real store, no server, and a clock that moves only when a test says so."""

import asyncio
import json
from contextlib import closing, contextmanager
from random import Random

import pytest

from cinquillo.analysis.direct import DirectAnalyst
from cinquillo.protocol.commands import Command
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.requests import NewTable
from cinquillo.protocol.validation import adapter
from cinquillo.service import Service
from cinquillo.service.ports.clocks import SteppedClock
from cinquillo.store import SqlStore
from tests.service.notified import RecordingNotifier

DAY = 24 * 3600


class House:
    """Devices are named after their owners."""

    def __init__(self, store, run):
        self.store, self.run, self.random = store, run, Random(0)
        self.clock, self.service, self.table = SteppedClock(lambda: 1_800_000_000), None, None
        self.notifier = RecordingNotifier()
        self.restart()

    def restart(self):
        if self.service:
            self.service.loaded_tables.close()
        self.service = Service(
            self.store, DirectAnalyst(), self.clock, random=self.random, notifier=self.notifier
        )
        self.pages = {}

    def open(self, host, *guests, seed=1, **wanted):
        wanted = NewTable(**{"shared": bool(guests), "name": host} | wanted)
        self.table, self.pages = self.run(self.service.tables.open(host, wanted, seed=seed)).id, {}
        self.connect(host, *guests)
        for guest in guests:
            self.send(guest, "sit", name=guest)
        return self.table

    def connect(self, *devices):
        for device in devices:
            if device not in self.pages:
                self.pages[device] = self.run(self.service.tables.watch(self.table, device))

    def disconnect(self, *devices):
        for device in devices:
            if page := self.pages.pop(device, None):
                page.close()

    def state(self, device):
        self.connect(device)
        return self.pages[device].state()

    def send(self, device, type, **fields):
        if type in ("play", "deal", "ready", "skip", "end_match"):
            fields = {"step": self.state(device).step} | fields
        command = adapter(Command).validate_python({"type": type, **fields})
        return self.run(self.service.tables.command(self.table, device, command))

    def bytes_of(self, file):
        async def whole():
            return b"".join([part.encode() if isinstance(part, str) else part async for part in file.parts])

        return self.run(whole())

    def text_of(self, file):
        return self.bytes_of(file).decode()

    def export(self, device):
        return json.loads(self.text_of(self.service.exports.export(device)))

    def wait(self, seconds):
        self.run(self.clock.sleep(seconds))

    def play_until(self, reached, *devices):
        """These devices play their first legal move, while time passes for the bots."""
        for _ in range(1000):
            if reached(state := self.state(devices[0])):
                return state
            if mover := next((d for d in devices if self.state(d).you.legal_moves), None):
                self.send(mover, "play", move=self.state(mover).you.legal_moves[0])
            else:
                self.wait(0.5)
        raise AssertionError("it never happened")

    def finish_round(self, *devices):
        return self.play_until(lambda state: state.match.result, *devices)


def refusal(act, *args, **named):
    """The code with which the call is refused."""
    with pytest.raises(Refusal) as refused:
        act(*args, **named)
    return refused.value.code


@contextmanager
def house_at(location):
    with closing(SqlStore(location)) as store, asyncio.Runner() as runner:
        yield House(store, runner.run)
