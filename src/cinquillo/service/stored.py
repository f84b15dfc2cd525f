"""Helpers for writing and reading the values that the service stores."""

import json

from cinquillo.protocol.results import GroupResult
from cinquillo.service.ports.documents import ResultRow

UNREADABLE = (ValueError, LookupError, TypeError, ArithmeticError, RecursionError)
"""The exceptions that reading a damaged value can raise."""

compact = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, default=vars).encode
"""Writes a value as JSON, dataclasses included."""


def group_key(group: str) -> str:
    """The key by which a group's things are found, and the topic on which their changes are told."""
    return f"group:{group}"


def person_key(device: str) -> str:
    """The topic on which a person's own news is told, such as a turn."""
    return f"person:{device}"


def table_key(table: str) -> str:
    """The subject of the notifications about a table, each of which replaces the last."""
    return f"table:{table}"


def source_key(group: str, result: str) -> str:
    """The key that finds the pad or the tournament from which a result came."""
    return f"source:{group}:{result}"


def result_row(group: str, result: GroupResult) -> ResultRow:
    return ResultRow(group, result.id, compact(result), result.played_ms)
