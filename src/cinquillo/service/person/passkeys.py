"""A person's passkeys. They are discoverable, so nothing is typed to use one."""

from dataclasses import dataclass, replace

from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import HexId
from cinquillo.protocol.person import Credential, Key, PasskeyOptions, PasskeyState, PasskeyWanted
from cinquillo.service.calls import call
from cinquillo.service.documents import Documents
from cinquillo.service.locks import Locks
from cinquillo.service.person.passes import BRIEF_SECONDS, Passes
from cinquillo.service.person.people import People
from cinquillo.service.person.profile import Site
from cinquillo.service.person.someone import described
from cinquillo.service.ports import Ports
from cinquillo.table import tokens

MAX_PASSKEYS = 20
_WAITING = "waiting"


@dataclass(frozen=True)
class _Passkey:
    device: str
    credential: str
    """The id that the authenticator gave the passkey. The document's id is its hash."""
    public_key: str
    count: int
    made_ms: int
    used_ms: int | None = None


@dataclass(frozen=True)
class _Ceremony:
    """The challenge that a browser was last given. It is stored, so that any server can take the answer."""

    challenge: str
    until_ms: int


class Passkeys:
    def __init__(self, ports: Ports, people: People, passes: Passes) -> None:
        self._ports, self._people, self._passes = ports, people, passes
        self._passkeys = Documents(ports, "passkey", lambda was: _Passkey(**was), lambda it: [it.device])
        self._ceremonies = Documents(ports, "ceremony", lambda was: _Ceremony(**was), lambda _: [_WAITING])
        self._locks = Locks(ports.cluster.lock)

    @call("passkeyOptions", "POST me/passkeys/options", "exports", repeat="by_caller", on_device=False)
    async def options(self, device: str, browser: str, site: Site, wanted: PasskeyWanted) -> PasskeyOptions:
        """Begins to make a passkey, or to use one. The challenge works once, for this browser alone."""
        from cinquillo.service.person import ceremonies

        origin, challenge = _origin(site), self._ports.random.randbytes(32).hex()
        if wanted.type == "get":
            options = ceremonies.request_options(origin, challenge)
        else:
            known = await self._check_may_add(device, browser)
            name, user = (await described(self._ports, device)).name, tokens.hashed(f"passkey/{device}")
            options = ceremonies.creation_options(origin, challenge, user, name, known)
        await self._ceremonies.put(browser, _Ceremony(challenge, self._ports.now_ms() + 1000 * BRIEF_SECONDS))
        return PasskeyOptions(options)

    @call("addPasskey", "POST me/passkeys", repeat="never", on_device=False)
    async def add(self, device: str, browser: str, site: Site, made: Credential) -> None:
        from cinquillo.service.person import ceremonies

        await self._check_may_add(device, browser)
        id, public_key, count = ceremonies.created(made.credential, _origin(site), await self._take(browser))
        passkey = _Passkey(device, id, public_key, count, self._ports.now_ms())
        # An authenticator chooses its own ids, so one that is taken must not replace someone's passkey.
        if await self._passkeys.add(tokens.hashed(id), passkey) is not passkey:
            raise Refusal("passkey_failed")

    @call("usePasskey", "POST me/passkeys/use", repeat="never", on_device=False)
    async def use(self, browser: str, site: Site, given: Credential) -> Key:
        """Checks a passkey's signature, and gives a key with which to arrive as its owner."""
        from cinquillo.service.person import ceremonies

        origin, challenge = _origin(site), await self._take(browser)
        id = tokens.hashed(ceremonies.signer(given.credential))
        if not (passkey := await self._passkeys.peek(id)):
            raise Refusal("unknown_passkey")
        count = ceremonies.signed(given.credential, origin, challenge, passkey.public_key, passkey.count)
        now_ms = self._ports.now_ms()
        passkey = await self._passkeys.edit(id, lambda was: replace(was, count=count, used_ms=now_ms))
        return Key(await self._passes.issue(passkey.device, "ticket"))

    @call("removePasskey", "DELETE me/passkeys/{id}", repeat="always", on_device=False)
    async def remove(self, device: str, id: HexId) -> None:
        await self.remove_all(device, id)

    async def remove_all(self, device: str, starting: str = "") -> None:
        for id in await self._passkeys.ids(device):
            if id.startswith(starting):
                await self._passkeys.put(id, None)

    async def listed(self, device: str) -> list[PasskeyState]:
        found = (await self._passkeys.find(device)).items()
        states = (PasskeyState(id[:16], it.made_ms, it.used_ms) for id, it in found)
        return sorted(states, key=lambda each: each.made_ms)

    async def hand_over(self, device: str, heir: str) -> None:
        for id, passkey in (await self._passkeys.find(device)).items():
            await self._passkeys.put(id, replace(passkey, device=heir))

    async def tidy(self) -> None:
        for browser, ceremony in (await self._ceremonies.find(_WAITING)).items():
            if ceremony.until_ms <= self._ports.now_ms():
                await self._ceremonies.put(browser, None)

    async def _check_may_add(self, device: str, browser: str) -> list[str]:
        """Gives the credential ids of the passkeys that the person has already."""
        if await self._people.lender_of(browser):  # The passkey would stay with the lender.
            raise Refusal("not_on_borrowed")
        if len(passkeys := await self._passkeys.find(device)) >= MAX_PASSKEYS:
            raise Refusal("too_many_passkeys", limit=MAX_PASSKEYS)
        return [each.credential for each in passkeys.values()]

    async def _take(self, browser: str) -> str:
        """Gives the browser's challenge, which no later request can then answer."""
        async with self._locks.hold(f"ceremony {browser}"):
            ceremony = await self._ceremonies.peek(browser)
            await self._ceremonies.put(browser, None)
        if not ceremony or ceremony.until_ms <= self._ports.now_ms():
            raise Refusal("passkey_failed")
        return ceremony.challenge


def _origin(site: Site) -> str:
    if not site.passkey_origin:
        raise Refusal("no_passkeys_here")
    return site.passkey_origin
