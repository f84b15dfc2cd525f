"""A result for programs to read."""

import csv
import io
import json
from collections.abc import Sequence
from math import isfinite
from typing import Any

from cinquillo.arena.contest import Contest
from cinquillo.arena.errors import printable
from cinquillo.arena.results import Result, Row
from cinquillo.protocol.spreadsheets import inert

_FIGURES = ("win_share", "mean_score", "lead")
COLUMNS = [column for figure in _FIGURES for column in (figure, f"{figure}_half_width")]

Fields = dict[str, Any]


def as_json(result: Result) -> str:
    return json_text(
        result.contest,
        _run(result),
        entrants=[_fields(row) for row in result.entrants],
        bots=[_fields(row) for row in result.bots],
    )


def as_csv(result: Result) -> str:
    rows = [
        _fields(row) | {"kind": kind, "positions": " ".join(map(str, row.positions))}
        for kind, rows in (("entrant", result.entrants), ("bot", result.bots))
        for row in rows
    ]
    return csv_text(["kind", "name", "positions", *COLUMNS], rows, _run(result))


def json_text(contest: Contest, run: Fields, **lists: list[Fields]) -> str:
    return json.dumps({**run, "house_rules": contest.rules.house_rules, **lists}, indent=2) + "\n"


def csv_text(columns: Sequence[str], rows: Sequence[Fields], run: Fields) -> str:
    """Writes CSV in which every row ends with the `run` fields.

    With no rows, those fields make one row, so that a partial run can still be recognised.
    """
    text = io.StringIO()
    writer = csv.DictWriter(text, [*columns, *run], lineterminator="\n")
    writer.writeheader()
    writer.writerows({column: _cell(value) for column, value in (row | run).items()} for row in rows or [{}])
    return text.getvalue()


def setting(contest: Contest) -> Fields:
    return {"game": contest.rules.game, "seed": contest.seed, "unit": contest.unit}


def figures(row: Row) -> Fields:
    values = [value for figure in _FIGURES for value in getattr(row, figure) or (None, None)]
    known = [value if value is not None and isfinite(value) else None for value in values]
    return dict(zip(COLUMNS, known, strict=True))


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return json.dumps(value)
    return inert(printable(value)) if isinstance(value, str) else value


def _run(result: Result) -> Fields:
    counts = {"planned": result.planned, "played": result.played, "deals": result.deals}
    return {**setting(result.contest), **counts, "partial": result.partial}


def _fields(row: Row) -> Fields:
    return {"name": row.name, "positions": row.positions, **figures(row)}
