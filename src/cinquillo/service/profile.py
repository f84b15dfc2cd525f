"""A device's settings and unfinished tables, and the choices on offer."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import asdict, replace

from cinquillo.game.presets import PRESETS
from cinquillo.game.record import MAX_BYTES
from cinquillo.locales import LANGUAGES, Catalogue
from cinquillo.protocol import fields
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.replies import GameOnOffer, Me, Menu, Unfinished
from cinquillo.protocol.requests import MAX_IMPORT, MAX_SAVED_RULES, SavedRules, Settings
from cinquillo.service import rows
from cinquillo.service.ports import Ports

UNFINISHED_SHOWN = 4
TURN_SECONDS = (20, 45, 90)


class Profile:
    def __init__(self, ports: Ports) -> None:
        self._store, self._levels = ports.store, ports.analyst.levels

    async def me(
        self, device: str, lang: str | None = None, invite_url: str | None = None, app_url: str | None = None
    ) -> Me:
        settings, tables = await self.settings(device), []
        if fields.CUSTOM in (*self._levels, settings.level):  # whoever starts with a bot has come to play it
            settings = replace(
                settings, level=fields.CUSTOM if fields.CUSTOM in self._levels else Settings.level
            )
        for row in await self._store.resumable(device, UNFINISHED_SHOWN):
            with suppress(*rows.UNREADABLE):  # one damaged table must not hide the others
                table = rows.seated_table(row)
                names = [p.name for p in table.people] or [p.former.name for p in table.players if p.former]
                tables.append(
                    Unfinished(
                        row.id, table.is_shared, table.kind.name, table.rules.game, names, row.touched_ms
                    )
                )
        return Me(settings, tables, self._menu(), lang, invite_url, app_url)

    async def settings(self, device: str) -> Settings:
        stored = await self._store.settings(device)
        try:
            stored["saved_rules"] = [SavedRules(**each) for each in stored.get("saved_rules", ())]
            return Settings(**stored)
        except (Refusal, *rows.UNREADABLE):
            return Settings()

    async def change(self, device: str, settings: Settings, names: Collection[str]) -> None:
        """Only the settings that are named."""
        if settings.game not in PRESETS:
            raise Refusal("malformed", field="'game'")
        await self._store.change_settings(device, {k: v for k, v in asdict(settings).items() if k in names})

    def _menu(self) -> Menu:
        return Menu(
            games=[
                GameOnOffer(name, preset.deck, preset.picture.split()) for name, preset in PRESETS.items()
            ],
            levels=self._levels,
            paces=tuple(fields.PACES),
            avatars=fields.AVATARS,
            phrases=fields.PHRASES,
            reactions=fields.REACTIONS,
            turn_seconds=TURN_SECONDS,
            languages={lang: Catalogue(lang)("language") for lang in LANGUAGES},
            max_record=MAX_BYTES,
            max_name=fields.MAX_NAME,
            max_saved_rules=MAX_SAVED_RULES,
            max_import=MAX_IMPORT,
        )
