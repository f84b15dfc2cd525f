"""What a person has on this server, in brief."""

from cinquillo.protocol.daily import PROGRESS_KIND
from cinquillo.protocol.fields import AVATARS
from cinquillo.protocol.person import Someone
from cinquillo.service.groups.documents import group_documents
from cinquillo.service.learning.puzzle_progress import TRIES
from cinquillo.service.pads.documents import own_key, pad_documents
from cinquillo.service.ports import Ports
from cinquillo.service.ports.person import DUELS, WON_STOPS
from cinquillo.service.tables import unfinished
from cinquillo.service.tournaments.documents import entrant_key, tournament_documents


async def described(ports: Ports, device: str) -> Someone:
    store = ports.store
    settings, tables = await store.settings.get(device), await unfinished.latest_rows(store, device)
    name, avatar = settings.get("name", ""), settings.get("avatar", AVATARS[0])
    for group in () if name else (await group_documents(ports).find(device)).values():
        if member := group.on_device(device):
            name, avatar = member.name, member.avatar
    latest = [row.played_ms for row in await store.history.latest(device, 0, 1)]
    return Someone(
        name,
        avatar,
        sum(each.played for each in await store.history.wins(device)),
        len(tables),
        max([*latest, *(row.touched_ms for row in tables)], default=None),
    )


async def has_played(ports: Ports, device: str) -> bool:
    """Whether a person has anything to lose. A name or a choice of colour does not count."""
    store = ports.store
    return bool(
        await store.history.latest(device, 0, 1)
        or await store.tables.resumable(device, 1)
        or await group_documents(ports).ids(device)
        or await pad_documents(ports).ids(own_key(device))
        or await tournament_documents(ports).ids(entrant_key(device))
        or await store.progress.of_kind(device, PROGRESS_KIND)
        or await store.progress.of_kind(device, TRIES)
        or await store.progress.of_kind(device, DUELS)
        or await store.progress.of_kind(device, WON_STOPS)
        or (await store.settings.get(device)).get("saved_rules")
    )
