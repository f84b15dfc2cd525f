"""Routes that belong to no table: the device's settings, the rules on offer and QR codes."""

from typing import Annotated, Any

import segno
from fastapi import APIRouter, Request, Response
from pydantic import Field

from cinquillo.bots import LEVELS
from cinquillo.game.house_rules import HOUSE_RULES, offer
from cinquillo.game.presets import PRESETS
from cinquillo.game.record import MAX_BYTES
from cinquillo.game.rules import fitted
from cinquillo.locales import LANGUAGES, Catalogue
from cinquillo.locales.rulebook import describe
from cinquillo.protocol.errors import Refusal
from cinquillo.table.commands import PHRASES, REACTIONS, TURN_SECONDS, Game, Message, one_of
from cinquillo.table.hall import Hall
from cinquillo.table.player import AVATARS, MAX_NAME
from cinquillo.table.settings import MAX_SAVED_RULES, Settings
from cinquillo.table.snapshot import rules_json
from cinquillo.table.table import CUSTOM, PACES
from cinquillo.web.addresses import invite_url
from cinquillo.web.device import device_of, welcome
from cinquillo.web.options import Options

RESUMABLE_SHOWN = 4

_MENU = {
    "games": [{"game": name, "deck": p.deck, "picture": p.picture.split()} for name, p in PRESETS.items()],
    "paces": list(PACES),
    "avatars": AVATARS,
    "phrases": PHRASES,
    "reactions": REACTIONS,
    "turn_seconds": TURN_SECONDS,
    "languages": {lang: Catalogue(lang)("language") for lang in LANGUAGES},
    "max_record": MAX_BYTES,
    "max_name": MAX_NAME,
    "max_saved_rules": MAX_SAVED_RULES,
}


class RulesQuestion(Game):
    lang: Annotated[str, one_of(*LANGUAGES)] = "en"


class QrText(Message):
    text: Annotated[str, Field(min_length=1, max_length=300)]


def home_routes(hall: Hall, options: Options) -> APIRouter:
    router = APIRouter()
    clerk, store = hall.clerk, hall.clerk.store

    @router.get("/health")
    async def health() -> dict[str, str]:
        """503 while the database cannot be reached."""
        await clerk.run(store.database.check)
        return {"app": "cinquillo", "status": "ok"}

    @router.get("/me")
    async def me(request: Request, response: Response) -> dict[str, Any]:
        """Sets the device cookie. Call it first."""
        device = welcome(request, response, secure=request.url.scheme == "https")
        settings = Settings.or_default(await clerk.run(store.settings, device))
        if options.own_bot or settings.level == CUSTOM:  # whoever starts with a bot has come to play it
            settings = settings.model_copy(update={"level": CUSTOM if options.own_bot else Settings().level})
        tables = [
            {
                "id": table.id,
                "shared": table.is_shared,
                "kind": table.kind,
                "game": table.rules.game,
                "names": [person.name for person in table.people],
                "touched_ms": touched_ms,
            }
            for table, touched_ms in await clerk.run(store.resumable, device, RESUMABLE_SHOWN)
        ]
        return {
            "settings": settings,
            "tables": tables,
            "lang": options.lang,
            "invite_url": invite_url(options, request.scope["server"][1]),
            "menu": _MENU | {"levels": (*LEVELS, CUSTOM) if options.own_bot else LEVELS},
        }

    @router.patch("/me", status_code=204)
    async def change_settings(request: Request, changes: Settings) -> None:
        """Changes only the settings that are sent."""
        if changes.game not in PRESETS or changes.lang not in (None, *LANGUAGES):
            raise Refusal("malformed", field="'lang'" if changes.game in PRESETS else "'game'")
        await clerk.run(store.change_settings, device_of(request), changes.model_dump(exclude_unset=True))

    @router.post("/rules")
    async def explain_rules(question: RulesQuestion) -> dict[str, Any]:
        """Drops the house rules that do not fit the game, and gives the valid choices for each."""
        rules = fitted(question.game, question.house)
        choices = {rule: offer(rules.game, rule, vars(rules)).choices for rule in HOUSE_RULES}
        choices["deck"] = [
            deck
            for deck in choices["deck"]
            if _keeps(rules.game, deck=deck, anchor=question.house.get("anchor"))
        ]
        return {
            "rules": rules_json(rules),
            "values": rules.house_rules,
            "choices": {rule: list(allowed) for rule, allowed in choices.items() if allowed},
            "sentences": describe(rules, Catalogue(question.lang)),
        }

    @router.post("/qr")
    async def qr(link: QrText) -> dict[str, list[str]]:
        """Rows of 0 and 1. A POST, so that a personal link never reaches a log."""
        return {"rows": ["".join(map(str, row)) for row in segno.make_qr(link.text, error="m").matrix]}

    return router


def _keeps(game: str, **house: Any) -> bool:
    return bool(fitted(game, house).deck == house["deck"])
