"""The stops of the journey that a person has won, as their progress keeps them."""

from contextlib import suppress
from typing import Any

from cinquillo.protocol.journey import WonStop
from cinquillo.service.ports.person import WON_STOPS
from cinquillo.service.ports.store import Store
from cinquillo.table.journey import STOPS


async def won_stops(store: Store, device: str) -> dict[str, WonStop]:
    stored = await store.progress.of_kind(device, WON_STOPS)
    return {town: won for town in STOPS if (won := read_won_stop(stored.get(town)))}


def read_won_stop(stored: Any) -> WonStop | None:
    with suppress(TypeError):  # A damaged win must not hide the rest.
        return WonStop(**stored)
    return None


async def prizes(store: Store, device: str) -> list[str]:
    """The felts and backs that a person has earned."""
    return [STOPS[town].prize for town in await won_stops(store, device)]
