"""Repeating the sign-outs and deletions that a restored backup is too old to know of."""

from cinquillo.protocol.sync import Tenure
from cinquillo.service.documents import Documents
from cinquillo.service.person.erasing import Erasing
from cinquillo.service.person.people import People
from cinquillo.service.ports import Ports
from cinquillo.service.ports.documents import DEPARTURE


class AfterRestore:
    def __init__(self, ports: Ports, people: People, erasing: Erasing) -> None:
        self._people, self._erasing = people, erasing
        self._later = Documents(ports, DEPARTURE, lambda stored: Tenure(**stored), lambda _: [DEPARTURE])

    async def repeat_all(self) -> None:
        """Call this at start-up, before any request. Every step can be repeated."""
        tenures = await self._later.find(DEPARTURE)
        for later in tenures.values():
            await self._erase_again(later)
        for browser, later in tenures.items():
            await self._sign_out_again(later)
            await self._later.put(browser, None)

    async def repeat(self, later: Tenure) -> None:
        """Repeats the sign-out or the deletion that one app remembers and this server does not."""
        await self._erase_again(later)
        await self._sign_out_again(later)

    async def _erase_again(self, later: Tenure) -> None:
        # If the browser changed hands in between, whoever deleted themselves on it was someone else.
        is_same_person = later.erased == (await self._people.tenure(later.browser)).forgotten + 1
        if is_same_person and not await self._people.lender_of(later.browser):
            await self._erasing.erase(await self._people.device_of(later.browser))

    async def _sign_out_again(self, later: Tenure) -> None:
        if later.forgotten > (await self._people.tenure(later.browser)).forgotten:
            await self._people.start_afresh(later)
