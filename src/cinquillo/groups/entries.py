"""Joining copies of a set of entries, so that all copies end alike whatever was exchanged in whatever order.

Each kind of entry says how its versions combine. That must not depend on their order, or on how often one is
repeated. Changes are ordered by counting them, since a device's clock may be wrong by months.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Generic, TypeVar

E = TypeVar("E")

UNCOUNTED = -1
"""The count of a value that is only a guess, such as one from release 1.1's file. Any other beats it."""


@dataclass(frozen=True)
class Kind(Generic[E]):
    id_of: Callable[[E], str]
    """The entry's id, which is the same in every copy."""
    combine: Callable[[Sequence[E]], Sequence[E]]
    """From all the versions of one entry to those that are kept. The first is the one that counts."""


def merge(kind: Kind[E], *copies: Iterable[E]) -> list[E]:
    versions: dict[str, list[E]] = {}
    for entry in chain(*copies):
        versions.setdefault(kind.id_of(entry), []).append(entry)
    return [entry for some in versions.values() for entry in kind.combine(some)]


def text_of(value: object) -> str:
    """The same text for the same value on every device. Comparing these settles a tie."""
    return json.dumps(value, sort_keys=True, default=vars)


def latest_changes(versions: Sequence[Any], settings: Mapping[str, Sequence[str]]) -> Any:
    """Each setting takes the value that has been changed most often, which is the latest.

    `settings` gives each setting's fields, and a version's `changes` counts how often each was changed.
    """
    values: dict[str, Any] = {}
    counts = {}
    for setting, fields in settings.items():
        ranked = []
        for version in versions:
            has = {field: getattr(version, field) for field in fields}
            is_set = any(value is not None for value in has.values())
            ranked.append(((version.changes.get(setting, 0), is_set, text_of(has)), has))
        (counts[setting], *_), latest = max(ranked, key=lambda pair: pair[0])
        values |= latest
    return replace(versions[0], **values, changes={name: count for name, count in counts.items() if count})


def counted(before: Any, changes: Mapping[str, Any], settings: Mapping[str, Sequence[str]]) -> Any:
    """Edits a group or a member, and raises the count of each setting that the edit changed."""
    counts = dict(before.changes)
    for setting, fields in settings.items():
        if any(field in changes and changes[field] != getattr(before, field) for field in fields):
            counts[setting] = max(counts.get(setting, 0), 0) + 1
    return replace(before, **changes, changes=counts)


def unextended(versions: Sequence[E], extends: Callable[[E, E], bool], rank: Callable[[E], Any]) -> list[E]:
    """A log that extends another replaces it, and two that diverge are both kept, the higher rank first."""
    kept: list[E] = []
    for version in sorted(versions, key=rank, reverse=True):
        if not any(extends(other, version) for other in kept):
            kept = [*(other for other in kept if not extends(version, other)), version]
    return kept
