"""The server's side of synchronising. It remembers nothing between requests: device/syncing.py leads."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager

from cinquillo.groups.entries import text_of
from cinquillo.protocol.errors import Problem, Refusal
from cinquillo.protocol.sync import BATCH_BYTES, Exchange, Exchanged, KeptEntry, Tenure, check_version
from cinquillo.service.calls import Reader, call
from cinquillo.service.locks import Locks
from cinquillo.service.person.people import People
from cinquillo.service.ports import Ports
from cinquillo.service.sync.digests import digest_of, in_buckets
from cinquillo.service.sync.holdings import Holdings


class Sync:
    def __init__(self, ports: Ports, people: People, holdings: Holdings) -> None:
        self._people, self._holdings = people, holdings
        self._locks = Locks(ports.cluster.lock)
        self.repeat_departure: Callable[[Tenure], Awaitable[None]] | None = None
        """`AfterRestore.repeat`. It is set later, since deleting a person needs this object's `lock`."""

    def lock(self, device: str) -> AbstractAsyncContextManager[None]:
        """Held while a person's entries are exchanged, so that nothing arrives during their deletion."""
        return self._locks.hold(f"sync {device}")

    @call(
        "sync",
        "POST sync",
        "imports",
        "stored",
        repeat="by_caller",
        on_device=False,
        slow=True,
        large=True,
        compressed=True,
    )
    async def exchange(self, browser: str, asked: Exchange, read: Reader) -> Exchanged:
        """Merges an app's entries, gives those that it wants, and says where the two still differ."""
        check_version(asked.version)
        await self._repeat_sign_out(browser, asked.tenure)
        device = await self._people.device_of(browser)
        async with self.lock(device):
            if await self._people.lender_of(browser):
                raise Refusal("borrowed")
            tenure = await self._people.tenure(browser)
            if await self._has_ended(asked.tenure, tenure):
                return Exchanged(tenure, forgotten=True)
            if device == await self._people.device_of(browser):
                return await self._exchange(device, asked, read, Exchanged(tenure))
        return await self.exchange(browser, asked, read)

    async def _repeat_sign_out(self, browser: str, held: Tenure | None) -> None:
        """A server that was restored from a backup may not know that this browser has changed hands."""
        if not (self.repeat_departure and held and held.browser == browser and held.forgotten):
            return
        if held.forgotten > (await self._people.tenure(browser)).forgotten:
            await self.repeat_departure(held)

    async def _has_ended(self, held: Tenure | None, now: Tenure) -> bool:
        """Whether the app's storage dates from before its browser was last signed out.

        A browser that only lost its cookie was not signed out, so its storage goes to its new cookie.
        """
        if held and held.browser != now.browser:
            now = await self._people.tenure(held.browser)
        return held is not None and held.forgotten < now.forgotten

    async def _exchange(self, device: str, asked: Exchange, read: Reader, answer: Exchanged) -> Exchanged:
        holdings = self._holdings
        arrivals = await holdings.check([holdings.parse(entry, read) for entry in asked.entries])
        good = {each.key: each for each in arrivals if isinstance(each, KeptEntry)}
        outcomes = {sent.key: each for sent, each in zip(asked.entries, arrivals, strict=True)}
        for key, outcome in (outcomes | await holdings.merge(device, [*good.values()])).items():
            if isinstance(outcome, Exception):
                answer.refused[key] = Problem.of(outcome)
        room = BATCH_BYTES
        for entry in await holdings.read(device, asked.wanted):
            if room <= 0:
                answer.left_out.append(entry.key)
            elif entry != good.get(entry.key):
                answer.entries.append(entry)
                room -= len(text_of(entry))
        if asked.digests:
            pairs = zip(await in_buckets(await holdings.stamps(device)), asked.digests, strict=True)
            answer.buckets = {
                str(n): ours for n, (ours, theirs) in enumerate(pairs) if digest_of(ours) != theirs
            }
        return answer
