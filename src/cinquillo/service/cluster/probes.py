"""Asking a person's pages whether they are on screen, when they may be on any server.

The question and the answer both travel in the table's `Company`, as two counts for each device.
"""

from collections.abc import Iterable, Mapping, Sequence

from cinquillo.table.table import Table

Counts = Mapping[str, Sequence[int]]
"""By device: the number of the last question, and of the last that was answered."""

_NEVER_ASKED = (0, 0)


class Probes:
    def __init__(self) -> None:
        self.asking: Sequence[str] = ()
        """The devices that the next write asks."""
        self.unstored: dict[str, int] = {}
        """The answers of pages here, until a write has them."""
        self._stored: Counts = {}

    def adopt(self, stored: Counts) -> list[str]:
        """Gives the devices that have a new question to answer."""
        before, self._stored = self._stored, stored
        return [
            device
            for device, (asked, answered) in stored.items()
            if answered < asked and asked != before.get(device, _NEVER_ASKED)[0]
        ]

    def answer(self, device: str) -> bool:
        """A page here is on screen. False if nobody was asking."""
        asked, answered = self._stored.get(device, _NEVER_ASKED)
        if answered < asked:
            self.unstored[device] = asked
        return answered < asked

    def to_store(self, table: Table) -> Counts:
        counts = {**dict.fromkeys(self.asking, _NEVER_ASKED), **self._stored}
        return {
            device: [asked + (device in self.asking), self._last_answered(device)]
            for device, (asked, _) in counts.items()
            if table.held_by(device)
        }

    def were_stored(self) -> None:
        """An answer that came during the write is still owed."""
        self.unstored = {
            device: number
            for device, number in self.unstored.items()
            if device in self._stored and self._stored[device][1] < number
        }

    def questions_to(self, devices: Iterable[str]) -> dict[str, int]:
        return {device: self._stored[device][0] for device in devices if device in self._stored}

    def any_answered(self, questions: Mapping[str, int]) -> bool:
        return any(self._last_answered(device) >= number > 0 for device, number in questions.items())

    def _last_answered(self, device: str) -> int:
        return max(self._stored.get(device, _NEVER_ASKED)[1], self.unstored.get(device, 0))
