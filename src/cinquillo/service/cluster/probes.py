"""Asking a person's pages whether they are on screen, when they may be on any server.

Both the question and the answer travel in the table's `SharedState`, as two counts for each device.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from cinquillo.table.table import Table


class Probe(NamedTuple):
    asked: int = 0
    """The number of the last question put to the device."""
    answered: int = 0
    """The number of the last question that it answered."""


_NEVER_ASKED = Probe()


class Probes:
    """One server's knowledge of the questions and answers at one table."""

    def __init__(self) -> None:
        self.asking: Sequence[str] = ()
        """The devices to which the next write puts a new question."""
        self.unstored: dict[str, int] = {}
        """The answers from this server's pages that have yet to be written, by device."""
        self._stored: Mapping[str, Probe] = {}

    def adopt(self, stored: Mapping[str, Probe]) -> list[str]:
        """Takes the counts that are now in the store. Gives the devices that have a new question."""
        before, self._stored = self._stored, stored
        return [
            device
            for device, (asked, answered) in stored.items()
            if answered < asked and asked != before.get(device, _NEVER_ASKED).asked
        ]

    def answer(self, device: str) -> bool:
        """Notes that one of the device's pages is on screen. Gives False if nobody was asking."""
        asked, answered = self._stored.get(device, _NEVER_ASKED)
        if answered < asked:
            self.unstored[device] = asked
        return answered < asked

    def to_store(self, table: Table) -> dict[str, Probe]:
        """The counts for the next write, with the new questions and answers, for seated devices only."""
        probes = {**dict.fromkeys(self.asking, _NEVER_ASKED), **self._stored}
        return {
            device: Probe(probe.asked + (device in self.asking), self._last_answered(device))
            for device, probe in probes.items()
            if table.held_by(device)
        }

    def drop_stored_answers(self) -> None:
        """Called after a write. An answer that came during the write is kept for the next one."""
        self.unstored = {
            device: number
            for device, number in self.unstored.items()
            if device in self._stored and self._stored[device].answered < number
        }

    def questions_to(self, devices: Iterable[str]) -> dict[str, int]:
        """The number of the last question put to each of the devices."""
        return {device: self._stored[device].asked for device in devices if device in self._stored}

    def any_answered(self, questions: Mapping[str, int]) -> bool:
        return any(self._last_answered(device) >= number > 0 for device, number in questions.items())

    def _last_answered(self, device: str) -> int:
        return max(self._stored.get(device, _NEVER_ASKED).answered, self.unstored.get(device, 0))
