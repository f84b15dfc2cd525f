"""A result for programs to read."""

import csv
import io
import json
from math import isfinite
from typing import Any

from cinquillo.arena.errors import printable
from cinquillo.arena.results import Result, Row
from cinquillo.protocol.spreadsheets import inert

FIGURES = ("win_share", "mean_score", "lead")
_COLUMNS = [column for figure in FIGURES for column in (figure, f"{figure}_half_width")]


def as_json(result: Result) -> str:
    whole = {
        **_run(result),
        "house_rules": result.contest.rules.house_rules,
        "entrants": [_fields(row) for row in result.entrants],
        "bots": [_fields(row) for row in result.bots],
    }
    return json.dumps(whole, indent=2) + "\n"


def as_csv(result: Result) -> str:
    text, run = io.StringIO(), _run(result)
    writer = csv.DictWriter(text, ["kind", "name", "positions", *_COLUMNS, *run], lineterminator="\n")
    writer.writeheader()
    run["partial"] = json.dumps(result.partial)
    for kind, rows in (("entrant", result.entrants), ("bot", result.bots)):
        for row in rows:
            cells = {
                "kind": kind,
                "name": inert(printable(row.name)),
                "positions": " ".join(map(str, row.positions)),
            }
            writer.writerow(_fields(row) | cells | run)
    if not result.played:
        writer.writerow(run)  # so that the file still says it is partial
    return text.getvalue()


def _run(result: Result) -> dict[str, Any]:
    return {
        "game": result.contest.rules.game,
        "seed": result.contest.seed,
        "unit": result.contest.unit,
        "planned": result.planned,
        "played": result.played,
        "deals": result.deals,
        "partial": result.partial,
    }


def _fields(row: Row) -> dict[str, Any]:
    values = [value for figure in FIGURES for value in getattr(row, figure) or (None, None)]
    known = [value if value is not None and isfinite(value) else None for value in values]
    return {"name": row.name, "positions": row.positions, **dict(zip(_COLUMNS, known, strict=True))}
