"""The ways into a group: knocking and being let in, bringing a day pass, or opening a personal link."""

from dataclasses import replace
from hmac import compare_digest
from random import Random
from typing import Literal, NamedTuple

from cinquillo.groups import day_passes, devices, members
from cinquillo.groups.group import Group, Knock, Member, Newcomer
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import AVATARS
from cinquillo.protocol.groups import AnswerKnock, AtDoor, DoorState
from cinquillo.table import tokens

MAX_KNOCKS = 64
WEEK_MS = 7 * 24 * 3600 * 1000


class LinkTarget(NamedTuple):
    """The member as whom a personal link lets someone in."""

    member: Member
    device: str | None
    """The member's own device that made the link. None if someone else made it for them."""


def link_target(group: Group, key: str) -> LinkTarget | None:
    key_hash = tokens.hashed(key)
    for member in group.members:
        for link in member.links:
            if compare_digest(link.key_hash, key_hash):
                return LinkTarget(member, link.device)
    return None


def waiting(group: Group, now_ms: int) -> list[Knock]:
    """The knocks that have not expired. One lasts a week from the knock, or from `opens_ms` if
    that is set."""
    return [knock for knock in group.knocks if now_ms < (knock.opens_ms or knock.knocked_ms) + WEEK_MS]


# What someone outside the group sees and does.


def seen_from(group: Group, device: str, key: str, now_ms: int) -> DoorState:
    mine, link = group.on_device(device), link_target(group, key)
    if link and link.device != device:
        if mine and mine != link.member:
            raise Refusal("someone_else_here", name=mine.name, other=link.member.name)
        return DoorState(group.name, "expected", link.member.name, link.member.avatar)
    if mine:
        return DoorState(group.name, "inside", mine.name, mine.avatar)
    if not compare_digest(tokens.hashed(group.invitation), tokens.hashed(key)):
        raise Refusal("old_group_link")
    if not (knock := knock_from(group, device, now_ms)):
        return DoorState(group.name, "outside")
    if knock.refused:
        return DoorState(group.name, "refused", knock.name, knock.avatar)
    return DoorState(
        group.name, "waiting", knock.name, knock.avatar, opens_ms=knock.opens_ms, code=knock.code
    )


def approach(
    group: Group, device: str, asked: AtDoor, now_ms: int, random: Random, *, may_join: bool = True
) -> Group:
    seen = seen_from(group, device, asked.key, now_ms)
    if asked.type == "enter" and (link := link_target(group, asked.key)):
        return _enter(group, link, device, now_ms, random)
    if seen.status in ("inside", "expected"):
        return group
    others = [knock for knock in waiting(group, now_ms) if knock.device != device]
    if asked.type == "withdraw":
        return replace(group, knocks=tuple(others))
    # Someone who is already waiting need only open a link that has a pass.
    caller = asked if asked.type == "knock" else seen if seen.status == "waiting" else None
    if caller and day_passes.is_valid(group, asked.day_pass, now_ms) and not group.claimed(caller.name):
        group, newest = members.enrol(group, caller.name, _face(group, caller.avatar), random)
        return devices.add(group, newest, device)
    if asked.type != "knock" or (seen.status, seen.name) == ("waiting", asked.name):
        return _opened_by_time(group, device, now_ms)
    if not asked.name:
        raise Refusal("name_needed")
    if sum(not knock.refused for knock in others) >= MAX_KNOCKS:
        raise Refusal("door_crowded")
    if len(others) >= MAX_KNOCKS:
        others.remove(next(knock for knock in others if knock.refused))
    member = group.claimed(asked.name) if may_join else None
    code = tokens.new_code(random) if asked.with_code and may_join else None
    knock = Knock(
        _new_id(random),
        device,
        asked.name,
        asked.avatar,
        now_ms,
        joins=member.id if member else None,
        code=code,
    )
    return replace(group, knocks=(*others, knock))


def _enter(group: Group, link: LinkTarget, device: str, now_ms: int, random: Random) -> Group:
    if not link.device:
        return devices.add(group, link.member, device)
    newcomer = Newcomer(_new_id(random), device, link.member.id, now_ms, accepted_by=(link.device,))
    return _admit(group, link.member, newcomer)


def _opened_by_time(group: Group, device: str, now_ms: int) -> Group:
    knock = knock_from(group, device, now_ms)
    if not (knock and knock.opens_ms and knock.opens_ms <= now_ms and not knock.refused):
        return group
    member = group.claimed(knock.name)
    vouching = [each for id in knock.agreed if (each := group.find(id)) and not each.removed]
    if not (member and vouching and _is_sole_keeper(group, member)):
        return group
    return _admit(group, member, _newcomer(knock, vouching[0], now_ms))


def knock_from(group: Group, device: str, now_ms: int) -> Knock | None:
    return next((knock for knock in waiting(group, now_ms) if knock.device == device), None)


def _new_id(random: Random) -> str:
    return random.randbytes(4).hex()


# What the members see and do.


def say_of(group: Group, me: Member, knock: Knock) -> Literal["decides", "vouches", "none"]:
    """What this member's yes to a knock is worth.

    Any member decides on someone new, or on an ordinary member who has no device. A knock in any other
    member's name is decided by that member or by a keeper. A sole keeper who has lost their device has nobody
    to ask, so the others can vouch for them: the door then opens after a week in which the keeper's device
    has not been seen. A count of votes would not do, since one member can let in any number of invented
    members.
    """
    member = group.claimed(knock.name)
    if me.keeper or member in (None, me) or not (member.devices or member.keeper or member.removed):
        return "decides"
    return "vouches" if _is_sole_keeper(group, member) else "none"


def awaiting(group: Group, me: Member, now_ms: int) -> list[Knock]:
    """The knocks that wait for an answer which this member can give, and has not."""
    unanswered = (k for k in waiting(group, now_ms) if not (k.refused or (k.opens_ms and me.id in k.agreed)))
    return [knock for knock in unanswered if say_of(group, me, knock) != "none"]


def _is_sole_keeper(group: Group, member: Member) -> bool:
    return [each for each in group.members if each.keeper and each.devices] == [member]


def answer(group: Group, device: str, me: Member, asked: AnswerKnock, now_ms: int, random: Random) -> Group:
    """Answers a knock, or a newcomer whom someone else let in. An answer that comes too late does nothing."""
    if newcomer := newcomer_for(group, device, asked.knock):
        if not asked.allow:
            return devices.remove(group, newcomer.device)
        accepted = replace(newcomer, accepted_by=(*newcomer.accepted_by, device))
        return _with_newcomer(group, accepted)
    if not (knock := _open_knock(group, asked.knock, now_ms)):
        return group
    member, say = group.claimed(knock.name), say_of(group, me, knock)
    if member and say == "none":
        raise Refusal("not_yours_to_answer", name=member.name)
    if not asked.allow:
        return _with_knock(group, replace(knock, refused=True))
    if say == "vouches":
        agreed = tuple(dict.fromkeys((*knock.agreed, me.id)))
        return _with_knock(group, replace(knock, agreed=agreed, opens_ms=knock.opens_ms or now_ms + WEEK_MS))
    group, member = members.enrol(
        group, member.name if member else knock.name, _face(group, knock.avatar), random
    )
    return _admit(group, member, _newcomer(knock, me, now_ms, device))


def _newcomer(knock: Knock, let_in_by: Member, now_ms: int, *accepted_by: str) -> Newcomer:
    """Once in, a caller no longer sees their code, so only a personal link can join them."""
    return Newcomer(
        knock.id, knock.device, let_in_by.id, now_ms, None if knock.code else knock.joins, accepted_by
    )


def code_of(group: Group, id: str) -> str | None:
    return next((knock.code for knock in group.knocks if knock.id == id), None)


def newcomer_for(group: Group, device: str, id: str) -> Newcomer | None:
    return next((each for each in devices.newcomers_for(group, device) if each.id == id), None)


def asking_to_join(group: Group, device: str, now_ms: int) -> dict[str, str]:
    """The devices that asked to become one person with this one, by the id of their knock or newcomer.

    Both sides must want to be joined. Otherwise a member could take a stranger's name, let the stranger in,
    and get their history.
    """
    me = group.on_device(device)
    callers = [knock for knock in waiting(group, now_ms) if not knock.refused]
    everyone: list[Knock | Newcomer] = [*callers, *devices.newcomers_for(group, device)]
    return {each.id: each.device for each in everyone if me and group.find(each.joins) == me}


def keeper_seen(group: Group) -> Group:
    """Cancel all vouching, since the keeper's device has been seen and so is not lost."""
    return replace(group, knocks=tuple(replace(knock, agreed=(), opens_ms=None) for knock in group.knocks))


def _open_knock(group: Group, id: str, now_ms: int) -> Knock | None:
    return next((knock for knock in waiting(group, now_ms) if knock.id == id and not knock.refused), None)


def _with_knock(group: Group, knock: Knock) -> Group:
    return replace(group, knocks=tuple(knock if each.id == knock.id else each for each in group.knocks))


def _admit(group: Group, member: Member, newcomer: Newcomer) -> Group:
    if group.on_device(newcomer.device):
        return group
    return _with_newcomer(devices.add(group, member, newcomer.device), newcomer)


def _with_newcomer(group: Group, newcomer: Newcomer) -> Group:
    others = tuple(each for each in group.newcomers if each.id != newcomer.id)
    return replace(group, newcomers=(*others, newcomer) if devices.yet_to_answer(group, newcomer) else others)


def _face(group: Group, wanted: str) -> str:
    """The face for a new member. Most people knock with the default face, so they get the least
    used instead."""
    taken = [member.avatar for member in group.members]
    return min(AVATARS, key=taken.count) if wanted == AVATARS[0] else wanted
