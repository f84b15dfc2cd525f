"""Each device's finished matches, and challenges. Every query names the device, so none reaches another's."""

import time
from typing import Any

from sqlalchemy import Integer, cast, func, select

from cinquillo.protocol.errors import Refusal
from cinquillo.store.database import Database
from cinquillo.store.schema import challenges, history, sittings, tables
from cinquillo.store.tidying import delete_tables

LISTED = 100
MOST_IMPORTED = 10_000


class Past:
    def __init__(self, database: Database) -> None:
        self._transaction = database.transaction

    def overview(self, device: str) -> dict[str, list[dict[str, Any]]]:
        mine, c = history.c.device == device, history.c
        latest = select(c.id, c.played_ms, c.game, c.level, c.won, c.choices, c.mistakes).where(mine)
        wins = select(
            c.game, c.level, func.count().label("played"), func.sum(cast(c.won, Integer)).label("won")
        )
        queries = {
            "matches": latest.order_by(c.played_ms.desc()).limit(LISTED),
            "wins": wins.where(mine).group_by(c.game, c.level).order_by(func.count().desc(), c.game, c.level),
        }
        with self._transaction() as connection:
            return {
                name: [dict(row) for row in connection.execute(query).mappings()]
                for name, query in queries.items()
            }

    def entries(self, device: str, id: str | None = None) -> list[str]:
        query = select(history.c.entry).where(history.c.device == device).order_by(history.c.played_ms)
        with self._transaction() as connection:
            found = list(connection.scalars(query if id is None else query.where(history.c.id == id)))
        if id is not None and not found:
            raise Refusal("not_found")
        return found

    def add(self, row: dict[str, Any]) -> bool:
        """False if it was there already."""
        mine = history.c.device == row["device"]
        with self._transaction() as connection:
            if connection.scalar(select(history.c.id).where(mine, history.c.id == row["id"])):
                return False
            if (connection.scalar(select(func.count()).where(mine)) or 0) >= MOST_IMPORTED:
                raise Refusal("history_full", limit=MOST_IMPORTED)
            connection.execute(history.insert(), row)
            return True

    def set_accuracy(self, device: str, id: str, accuracy: dict[str, int]) -> None:
        with self._transaction() as connection:
            connection.execute(
                history.update().where(history.c.device == device, history.c.id == id), accuracy
            )

    def delete(self, device: str, id: str | None = None) -> list[str]:
        """With no id, everything: the device's finished solo tables too, whose ids it gives."""
        mine = history.delete().where(history.c.device == device)
        finished = select(tables.c.id).join(sittings, sittings.c.table_id == tables.c.id)
        finished = finished.where(sittings.c.device == device, ~tables.c.resumable)
        with self._transaction() as connection:
            connection.execute(mine if id is None else mine.where(history.c.id == id))
            gone = list(connection.scalars(finished)) if id is None else []
            delete_tables(connection, gone)
            return gone

    def add_challenge(self, id: str, text: str) -> None:
        with self._transaction() as connection:
            if not connection.scalar(select(challenges.c.id).where(challenges.c.id == id)):
                connection.execute(
                    challenges.insert(), {"id": id, "challenge": text, "made_ms": time.time_ns() // 1_000_000}
                )

    def challenge(self, id: str) -> str:
        with self._transaction() as connection:
            text: str | None = connection.scalar(select(challenges.c.challenge).where(challenges.c.id == id))
        if text is None:
            raise Refusal("no_such_table")
        return text
