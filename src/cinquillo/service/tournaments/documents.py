"""Tournaments as a store keeps them."""

from collections.abc import Iterator

from cinquillo.groups.tournaments.listings import listed
from cinquillo.groups.tournaments.tournament import Tournament, read_tournament
from cinquillo.protocol.replies import Entered
from cinquillo.service.documents import Documents
from cinquillo.service.ports import Ports
from cinquillo.service.ports.documents import Listing
from cinquillo.service.stored import compact, group_key, source_key

LISTED_MS = 14 * 24 * 3600 * 1000
"""How long a tournament stays on the home screen after its last deal. A club may play one round a week."""


def tournament_documents(ports: Ports) -> Documents[Tournament]:
    return Documents(
        ports,
        "tournament",
        read_tournament,
        _keys,
        "no_such_tournament",
        lambda each: group_key(each.group),
        _listing,
    )


def entrant_key(device: str) -> str:
    return f"device:{device}"


def code_key(code: str | None) -> str:
    return f"code:{code}"


def playing_key(device: str) -> str:
    return f"playing:{device}"


def undeleted_key(group: str) -> str:
    return f"undeleted:{group}"


def _listing(tournament: Tournament) -> Listing | None:
    return None if tournament.deleted else Listing(tournament.made_ms, compact(listed(tournament)))


def _keys(tournament: Tournament) -> Iterator[str]:
    yield group_key(tournament.group)
    if tournament.deleted:
        return
    yield undeleted_key(tournament.group)
    yield from (
        source_key(tournament.group, each.result_id) for _, _, each in tournament.sittings if each.result_id
    )
    yield from (entrant_key(each.device) for each in tournament.entrants if each.device)
    if tournament.stage != "over":
        yield code_key(tournament.code)
        yield from (playing_key(each.device) for each in tournament.present if each.device)


async def entered(ports: Ports, device: str) -> list[Entered]:
    """The tournaments that a device is still playing in, latest first, for the home screen."""
    found = (await tournament_documents(ports).find(playing_key(device))).values()
    lately = (each for each in found if each.touched_ms > ports.now_ms() - LISTED_MS)
    return sorted(
        (Entered(t.id, t.plan.name, t.touched_ms) for t in lately), key=lambda each: -each.touched_ms
    )
