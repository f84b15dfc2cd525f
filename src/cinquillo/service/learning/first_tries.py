"""A person's first tries at the deal of the day, as their progress keeps them."""

from contextlib import suppress
from datetime import date
from typing import Any

from cinquillo.protocol.daily import PROGRESS_KIND, FirstTry
from cinquillo.service.ports.store import Store
from cinquillo.service.stored import UNREADABLE
from cinquillo.table.daily_deal import played_again


async def first_tries(store: Store, device: str) -> dict[date, FirstTry]:
    stored = (await store.progress.of_kind(device, PROGRESS_KIND)).values()
    return {date.fromisoformat(tried.day): tried for tried in filter(None, map(read_first_try, stored))}


def read_first_try(stored: Any) -> FirstTry | None:
    with suppress(*UNREADABLE):  # A damaged try must not hide the rest.
        date.fromisoformat(stored["day"])
        return FirstTry(**stored)
    return None


def is_possible(tried: FirstTry) -> bool:
    """Replays a try against the day's rivals. It must end the round, unless it was given up."""
    round = played_again(date.fromisoformat(tried.day), tried.played)
    return bool(round and (round.is_over or tried.gave_up))
