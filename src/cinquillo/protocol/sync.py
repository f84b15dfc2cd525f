"""Synchronising an app with its server. docs/programmers/formats.md describes each kind of entry."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from cinquillo.protocol.errors import Problem, Refusal
from cinquillo.protocol.fields import Count, Limit, Message

VERSION = 3
"""The edition of what an app and its server must agree on. Raise it when either could store or send something
that an older one would misread, such as a new game, setting or kind of entry."""

BUCKETS = 32
"""How many parts a person's entries are divided into, each with a digest of its own."""
MAX_ENTRIES = 100
"""The most entries in one request or one answer."""
BATCH_BYTES = 200_000
"""About how large a request or an answer is kept, so that one gets through a poor connection."""

Key = Annotated[str, Limit(pattern="^[a-z]{1,12}/.+$", max_length=80)]
"""An entry's kind and its id, such as "daily/2026-12-24"."""
Digests = Annotated[list[Annotated[str, Limit(max_length=16)]], Limit(min_length=BUCKETS, max_length=BUCKETS)]


def check_version(sent: int) -> None:
    if sent != VERSION:
        raise Refusal("app_older" if sent < VERSION else "server_older")


@dataclass
class Tenure(Message):
    """Tells one user of a browser from the next, so that an app's storage never passes between them."""

    browser: Annotated[str, Limit(pattern="^[0-9A-Za-z]{1,64}$")]
    forgotten: Count = 0
    """How many times the browser has been signed out, or its person deleted."""
    erased: Count = 0
    """What `forgotten` rose to when the browser's person was last deleted."""


@dataclass
class KeptEntry(Message):
    """One thing that a person keeps."""

    key: Key
    value: Any
    """Each kind of entry checks its own value, so that a bad entry spoils no other. Null once deleted."""
    life: Count = 0
    """How many times the entry has been deleted or brought back. An odd number means that it is deleted."""


@dataclass
class Exchange(Message):
    version: Count
    tenure: Tenure | None = None
    """Null until the app's storage has first met a server."""
    entries: Annotated[list[KeptEntry], Limit(max_length=MAX_ENTRIES)] = field(default_factory=list)
    """Entries for the server to merge with its own."""
    wanted: Annotated[list[Key], Limit(max_length=MAX_ENTRIES)] = field(default_factory=list)
    digests: Digests | None = None
    """The app's digest of each bucket, if it wants to compare."""


@dataclass
class Exchanged:
    tenure: Tenure
    forgotten: bool = False
    """Whether the app must empty its storage, which belongs to someone who was signed out or deleted."""
    refused: dict[str, Problem] = field(default_factory=dict)
    entries: list[KeptEntry] = field(default_factory=list)
    """The wanted entries that the server has, after merging."""
    left_out: list[str] = field(default_factory=list)
    """The wanted keys that did not fit in this answer."""
    buckets: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each bucket whose digests differ, by its number, the server's stamp of each entry in it."""


@dataclass
class Entries(Message):
    """Items of an export's `entries`. Each is checked separately, so a bad one does not spoil the rest."""

    entries: Annotated[list[Any], Limit(max_length=MAX_ENTRIES)]
