"""Which browsers are one person. All of a person's browsers share one device id, the first browser's."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any

from cinquillo.protocol.sync import Tenure
from cinquillo.service.documents import Documents
from cinquillo.service.ports import Ports
from cinquillo.service.tables.tables import Tables

MAX_CACHED = 20_000
"""How many browsers' device ids are cached."""
_NOBODY = "nobody"


@dataclass
class _Alias:
    """Who a browser is now. A browser with no alias stored is the device of its own id."""

    device: str
    lender: str | None = None
    """The device that a borrowed browser goes back to being."""
    forgotten: int = 0
    """How many times the browser has been signed out, or its person deleted."""
    erased: int = 0
    """What `forgotten` rose to when the browser's person was last deleted."""


def _lender_key(device: str) -> str:
    return f"lender:{device}"


def _keys(alias: _Alias) -> list[str]:
    return [alias.device, *([_lender_key(alias.lender)] if alias.lender else [])]


class People:
    def __init__(self, ports: Ports, tables: Tables) -> None:
        self._tables, self._random = tables, ports.random
        self._aliases = Documents(ports, "alias", lambda was: _Alias(**was), _keys)
        self._known: dict[str, str] = {}
        self._changes = 0
        self._may_cache = ports.cluster.allows_caching
        self.on_sign_out: list[Callable[[str], Awaitable[None]]] = []
        """Each deletes something that is stored under a browser, before the browser's owner loses it."""

    async def device_of(self, browser: str) -> str:
        if device := self._known.get(browser):
            return device
        changes, alias = self._changes, await self._aliases.peek(browser)
        if changes != self._changes:  # an alias was written during the read
            return await self.device_of(browser)
        if not self._may_cache:  # Another server may change the alias, so it is not cached.
            return alias.device if alias else browser
        if len(self._known) >= MAX_CACHED:
            self._known.clear()
        return self._known.setdefault(browser, alias.device if alias else browser)

    async def browsers_of(self, device: str) -> set[str]:
        itself = [] if await self._aliases.peek(device) else [device]
        return {*await self._aliases.find(device), *itself}

    async def redirect(self, device: str, heir: str) -> None:
        """Make every browser of `device` one of the heir's."""
        for browser in await self.browsers_of(device):
            await self._change(browser, device=heir)
        for browser in await self.lent_by(device):
            await self._change(browser, lender=heir)
        await self._tables.reconnect(device)

    async def lender_of(self, browser: str) -> str | None:
        alias = await self._aliases.peek(browser)
        return alias.lender if alias else None

    async def lent_by(self, device: str) -> set[str]:
        """The device's browsers that someone else has borrowed."""
        return set(await self._aliases.ids(_lender_key(device)))

    async def lend(self, browser: str, lender: str, borrower: str) -> None:
        """Make the browser the borrower's until it is forgotten. Nothing of the lender's moves."""
        await self._change(browser, device=borrower, lender=await self.lender_of(browser) or lender)
        await self._tables.reconnect(lender)

    async def tenure(self, browser: str) -> Tenure:
        alias = await self._alias(browser)
        return Tenure(browser, alias.forgotten, alias.erased)

    async def forget(self, device: str, browsers: set[str], *, erased: bool = False) -> None:
        """Detach these browsers from the device. One that it borrowed goes back to its lender.

        Any other starts afresh as a new person, and an app in it empties its storage when it next
        synchronises. For one that the device has lent, that happens when the borrower gives it back.
        """
        for browser in sorted(browsers):
            alias = await self._alias(browser)
            count = alias.forgotten + 1
            counts = {"forgotten": count, "erased": count if erased else alias.erased}
            if alias.lender == device:
                await self._change(browser, lender=await self._fresh_device(), **counts)
            elif alias.lender:
                await self._change(browser, device=alias.lender)
            else:
                await self.start_afresh(Tenure(browser, **counts))
        await self._tables.reconnect(device)

    async def start_afresh(self, tenure: Tenure) -> None:
        """Make the tenure's browser a new person."""
        counts = {"forgotten": tenure.forgotten, "erased": tenure.erased}
        await self._change(tenure.browser, device=await self._fresh_device(), lender=None, **counts)

    async def _fresh_device(self) -> str:
        fresh = self._random.randbytes(32).hex()
        # No browser has the fresh id, so this alias stops `browsers_of` from counting it as one.
        await self._change(fresh, device=_NOBODY)
        return fresh

    async def _alias(self, browser: str) -> _Alias:
        return await self._aliases.peek(browser) or _Alias(browser)

    async def _change(self, browser: str, **changes: Any) -> None:
        alias = replace(before := await self._alias(browser), **changes)
        if alias.forgotten != before.forgotten:
            for delete in self.on_sign_out:
                await delete(browser)
        if alias.lender == alias.device:  # The browser is back with its owner.
            alias.lender = None
        try:
            await self._aliases.put(browser, alias)
        finally:
            self._changes += 1
            self._known.pop(browser, None)
