"""The tries that a person's duels are made of, as entries."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from cinquillo.protocol.duels import KeptTry
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import clean_name
from cinquillo.service.pacing import paced
from cinquillo.service.ports.person import DUELS
from cinquillo.service.ports.store import Store
from cinquillo.service.sync.source import Deletable, Outcome, outcome_of, stamp_of
from cinquillo.table import challenge_text, duels


def _read(stored: Any) -> KeptTry | None:
    with suppress(TypeError):  # A damaged try must not hide the rest.
        return KeptTry(**stored)
    return None


class DuelEntries(Deletable[KeptTry]):
    name, value_type = DUELS, KeptTry

    def __init__(self, store: Store) -> None:
        self._progress = store.progress

    async def all(self, device: str) -> dict[str, KeptTry]:
        stored = await self._progress.of_kind(device, DUELS)
        return {id: tried for id, each in stored.items() if (tried := _read(each))}

    async def stamps(self, device: str) -> dict[str, str]:
        return {id: stamp_of(tried) async for id, tried in paced((await self.all(device)).items())}

    async def read(self, device: str, ids: Collection[str]) -> dict[str, KeptTry]:
        return {id: tried for id, tried in (await self.all(device)).items() if id in ids}

    def check(self, id: str, value: KeptTry) -> None:
        real = challenge_text.try_of(challenge_text.played_in(value.challenge), 0, mine=value.mine)
        is_real = all(getattr(real, name) == getattr(value, name) for name in ("cards", "game", "merit"))
        if not (is_real and id == duels.id_of(value) and value.name == clean_name(value.name)):
            raise Refusal("malformed", field="'challenge'")

    async def merge(self, device: str, id: str, value: KeptTry) -> Outcome:
        return (await self.merge_all(device, {id: value}))[id]

    async def merge_all(self, device: str, values: Mapping[str, KeptTry]) -> dict[str, Outcome]:
        outcomes: dict[str, Outcome] = {}

        def merged(id: str, stored: Any) -> Any:
            kept = duels.combined(values[id], (here := _read(stored)) or values[id])
            outcomes[id] = outcome_of(here, kept)
            return asdict(kept)

        await self._progress.edit_all(device, DUELS, [*values], merged)
        return outcomes

    async def drop(self, device: str, id: str) -> None:
        await self._progress.edit(device, DUELS, id, lambda _: None)
