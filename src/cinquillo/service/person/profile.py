"""A device's settings and unfinished tables, and the choices on offer."""

from collections.abc import Callable, Collection
from dataclasses import asdict, replace
from functools import partial
from typing import Any, NamedTuple

from cinquillo.bots import CAST
from cinquillo.game.presets import PRESETS
from cinquillo.game.record import MAX_BYTES
from cinquillo.locales import LANGUAGES, Catalogue
from cinquillo.protocol import fields
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.replies import CastMember, GameOnOffer, Me, Menu, Sharing
from cinquillo.protocol.requests import MAX_IMPORT, MAX_SAVED_RULES, Named, SavedRules, Settings
from cinquillo.service.calls import call
from cinquillo.service.groups.groups import Groups
from cinquillo.service.learning import daily
from cinquillo.service.learning.first_tries import first_tries
from cinquillo.service.learning.puzzle_progress import count_due
from cinquillo.service.learning.won_stops import prizes
from cinquillo.service.person import settings as stored_settings
from cinquillo.service.person.people import People
from cinquillo.service.person.settings import check_exists
from cinquillo.service.ports import Ports
from cinquillo.service.tables import unfinished
from cinquillo.service.tournaments.documents import entered
from cinquillo.table.player import BOTS

TURN_SECONDS = (20, 45, 90)


class Site(NamedTuple):
    """What the home screen shows about the server that hosts the game. In the offline app every field is
    empty."""

    lang: str | None = None
    invite_url: str | None = None
    sharing: Sharing | None = None
    passkey_origin: str | None = None
    """The origin for which passkeys are made, if the server has one at which they work."""
    features: tuple[str, ...] = ()


NO_SITE = Site()


class Profile:
    def __init__(self, ports: Ports, groups: Groups, people: People) -> None:
        self._ports, self._groups, self._people = ports, groups, people
        self._store, self._levels = ports.store, ports.analyst.levels

    @call("me", "GET me", repeat="by_caller", welcomes=True)
    async def me(self, device: str, site: Site = NO_SITE, browser: str = "") -> Me:
        """Returns all that the home screen needs. It also sets the device cookie, so call it first."""
        settings = await self.settings(device)
        if fields.CUSTOM in self._levels:  # whoever starts a server with their own bot has come to play it
            settings = replace(settings, level=fields.CUSTOM)
        elif settings.level == fields.CUSTOM:
            settings = replace(settings, level=Settings.level)
        tables = await unfinished.listed(self._store, device)
        due = await count_due(self._store, device, self._ports.now_ms())
        streak = daily.streak(await first_tries(self._store, device), self._ports.clock.now())
        groups, tournaments = await self._groups.of_device(device), await entered(self._ports, device)
        return Me(
            settings,
            tables,
            await self._menu(device),
            site.lang,
            site.invite_url,
            streak,
            due,
            groups,
            tournaments,
            site.sharing,
            await self._people.lender_of(browser) is not None,
            (await self._people.tenure(browser)).forgotten,
            site.features,
        )

    async def settings(self, device: str) -> Settings:
        return stored_settings.read(await self._store.settings.get(device))

    @call("changeSettings", "PATCH me", "stored", repeat="always")
    async def change(self, device: str, settings: Settings, sent: Collection[str]) -> None:
        """Changes only the settings that are sent."""
        for each in (settings, *settings.saved_rules):
            check_exists(each)
        changes = {name: value for name, value in asdict(settings).items() if name in sent}
        chosen = {settings.felt, settings.back} - {*fields.FELTS, *fields.BACKS}
        if chosen and not chosen.issubset(await prizes(self._store, device)):
            raise Refusal("prize_locked")
        await stored_settings.change(self._ports, device, lambda _: changes)

    @call("saveRules", "POST me/rules", "stored", repeat="always")
    async def save_rules(self, device: str, rules: SavedRules) -> list[SavedRules]:
        """Saves a set of rules, replacing any set of the same name. Returns all the saved sets."""
        if not rules.name:
            raise Refusal("malformed", field="'name'")
        check_exists(rules)

        def save(saved: list[SavedRules]) -> list[SavedRules]:
            if any(each.name == rules.name for each in saved):
                return [rules if each.name == rules.name else each for each in saved]
            if len(saved) >= MAX_SAVED_RULES:
                raise Refusal("too_many_rules", limit=MAX_SAVED_RULES)
            return [*saved, rules]

        return await self._edit_rules(device, save)

    @call("forgetRules", "POST me/rules/forget", repeat="always")
    async def forget_rules(self, device: str, which: Named) -> list[SavedRules]:
        """Deletes one saved set of rules, and returns the rest."""
        return await self._edit_rules(
            device, lambda saved: [each for each in saved if each.name != which.name]
        )

    async def hand_over(self, device: str, heir: str) -> None:
        """Move the device's saved rules to the heir, as far as there is room. The heir keeps its own
        settings."""
        # An app on the device still has its settings, and will offer them when it next synchronises.
        store = self._ports.store.settings
        await store.edit(heir, partial(stored_settings.outdating, other=await store.get(device)))
        if not (theirs := (await self.settings(device)).saved_rules):
            return

        def with_theirs(saved: list[SavedRules]) -> list[SavedRules]:
            for rules in theirs:
                if not any(replace(each, name=rules.name) == rules for each in saved):
                    name = fields.unused_name(rules.name, {each.name for each in saved}.__contains__)
                    saved = [*saved, replace(rules, name=name)]
            return saved[:MAX_SAVED_RULES]

        await self._edit_rules(heir, with_theirs)
        await self._edit_rules(device, lambda _: [])

    async def _edit_rules(
        self, device: str, edit: Callable[[list[SavedRules]], list[SavedRules]]
    ) -> list[SavedRules]:
        def changes(stored: dict[str, Any]) -> dict[str, Any]:
            return {"saved_rules": [asdict(each) for each in edit(stored_settings.saved_rules(stored))]}

        return (await stored_settings.change(self._ports, device, changes)).saved_rules

    async def _menu(self, device: str) -> Menu:
        won = await prizes(self._store, device)
        return Menu(
            games=[
                GameOnOffer(name, preset.deck, preset.picture.split()) for name, preset in PRESETS.items()
            ],
            levels=self._levels,
            paces=tuple(fields.PACES),
            avatars=fields.AVATARS,
            bots=BOTS,
            cast=[CastMember(each.id, each.name, each.level) for each in CAST.values()],
            phrases=fields.PHRASES,
            reactions=fields.REACTIONS,
            turn_seconds=TURN_SECONDS,
            languages={lang: Catalogue(lang)("language") for lang in LANGUAGES},
            max_record=MAX_BYTES,
            max_name=fields.MAX_NAME,
            max_saved_rules=MAX_SAVED_RULES,
            max_import=MAX_IMPORT,
            child_steps=fields.CHILD_STEPS,
            felts=(*fields.FELTS, *(name for name in won if name in fields.PRIZE_FELTS)),
            backs=(*fields.BACKS, *(name for name in won if name in fields.PRIZE_BACKS)),
        )
