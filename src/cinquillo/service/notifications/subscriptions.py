"""Which browsers have asked for notifications.

A subscription is stored under its browser and names no person, so it follows the browser when two people are
joined. It is deleted when the browser is signed out.
"""

from dataclasses import replace
from typing import Any

from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.protocol.notifications import Subscribe, Subscribed, is_push_service
from cinquillo.protocol.zones import checked_zone
from cinquillo.service.calls import call
from cinquillo.service.documents import Documents
from cinquillo.service.notifications.subscription import Subscription, read_subscription
from cinquillo.service.person.people import People
from cinquillo.service.person.profile import NO_SITE, Site
from cinquillo.service.ports import Ports
from cinquillo.service.ports.pusher import Keys, Pusher
from cinquillo.table import tokens

WAITING = "waiting"
"""The key that finds the subscriptions with something unsent."""
_OURS = "server"


def _keys(subscription: Subscription) -> list[str]:
    return [tokens.id_from(subscription.endpoint), *([WAITING] if subscription.is_waiting else [])]


class Subscriptions:
    def __init__(self, ports: Ports, people: People, pusher: Pusher | None) -> None:
        self._people, self._pusher = people, pusher
        self.documents = Documents(ports, "subscription", read_subscription, _keys)
        self._signing = Documents(ports, "push_keys", lambda stored: Keys(*stored))

    @call("notifications", "GET me/notifications", repeat="by_caller", on_device=False)
    async def state(self, browser: str) -> Subscribed:
        """Returns the key to subscribe with, and this browser's subscription."""
        await self._check_own(browser)
        key, found = (await self.signing_keys()).public, await self.readable(browser)
        endpoint, lang = (found.endpoint, found.lang) if found else (None, None)
        return Subscribed(key, endpoint, lang, (await self._people.tenure(browser)).forgotten)

    @call("subscribe", "PUT me/notifications", "stored", repeat="by_caller", on_device=False)
    async def subscribe(self, browser: str, wanted: Subscribe, site: Site = NO_SITE) -> None:
        """Has this person's notifications sent to this browser. Repeat it to change the zone or language."""
        await self._check_own(browser)
        if not is_push_service(wanted.endpoint):
            raise Refusal("unknown_push_service")
        checked_zone(wanted.zone)
        # A browser that has lost its cookie is someone new, and must not go on getting the last person's.
        for other in set(await self.documents.ids(tokens.id_from(wanted.endpoint))) - {browser}:
            await self.end(other)
        given: dict[str, Any] = vars(wanted) | {"site": site.passkey_origin}
        if await self.readable(browser):
            await self.documents.edit(browser, lambda found: replace(found, **given))
        else:
            await self.documents.put(browser, Subscription(**given))

    @call("unsubscribe", "DELETE me/notifications", repeat="by_caller", on_device=False)
    async def unsubscribe(self, browser: str) -> None:
        """Stops all notifications to this browser."""
        await self._check_own(browser)
        await self.end(browser)

    async def end(self, browser: str) -> None:
        await self.documents.put(browser, None)

    async def readable(self, browser: str) -> Subscription | None:
        """A damaged subscription counts as none, so that the page makes another."""
        try:
            return await self.documents.peek(browser)
        except StoreError as error:
            if not error.is_damaged_entry:
                raise
            return None

    async def owned_by(self, device: str) -> list[str]:
        """The subscribed browsers that are a person's own, with any that they have lent."""
        browsers = []
        for browser in sorted(await self._people.browsers_of(device) | await self._people.lent_by(device)):
            if await self.readable(browser) and await self._people.lender_of(browser) in (None, device):
                browsers.append(browser)
        return browsers

    async def signing_keys(self) -> Keys:
        """The keys are made when first needed. If two servers make them at once, both use the first
        stored."""
        if not self._pusher:
            raise Refusal("not_found")
        return await self._signing.peek(_OURS) or await self._signing.add(
            _OURS, await self._pusher.new_keys()
        )

    async def _check_own(self, browser: str) -> None:
        if await self._people.lender_of(browser):
            raise Refusal("borrowed_notifications")
