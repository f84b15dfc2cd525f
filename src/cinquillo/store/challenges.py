"""Queries on the rounds kept for others to try."""

from sqlalchemy import Connection, select

from cinquillo.store.schema import (
    challenges,
    insert_into,
)


def add(connection: Connection, id: str, text: str, now_ms: int) -> str:
    insert = insert_into(connection, challenges).values(id=id, challenge=text, made_ms=now_ms)
    connection.execute(insert.on_conflict_do_nothing())
    return id


def get(connection: Connection, id: str) -> str | None:
    text: str | None = connection.scalar(select(challenges.c.challenge).where(challenges.c.id == id))
    return text
