"""A keeper's short-lived invitations, with which someone new does not wait at the door."""

from dataclasses import replace
from hmac import compare_digest

from cinquillo.groups.group import DayPass, Group, Member
from cinquillo.table import tokens

DAY_MS = 24 * 3600 * 1000
"""A family is rarely free at one hour, but reads its chat within a day."""
MAX_PASSES = 50


def add(group: Group, keeper: Member, key: str, now_ms: int) -> Group:
    """Earlier passes keep their own time, since they may have been sent to other people."""
    live = [each for each in group.day_passes if now_ms < each.until_ms]
    new = DayPass(tokens.hashed(key), keeper.id, now_ms + DAY_MS)
    return replace(group, day_passes=(*live, new)[-MAX_PASSES:])


def is_valid(group: Group, key: str, now_ms: int) -> bool:
    """Whether the key is that of a pass that has time left, and whose maker is still a keeper."""
    key_hash = tokens.hashed(key)
    found = (each for each in group.day_passes if compare_digest(each.key_hash, key_hash))
    return any(
        now_ms < each.until_ms and (maker := group.find(each.keeper)) and maker.keeper for each in found
    )
