"""Queries on documents."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, select

from cinquillo.protocol.errors import StoreError
from cinquillo.service.ports.documents import GROUP, Document, Listing, ResultRow
from cinquillo.store import results as result_queries
from cinquillo.store.schema import document_keys, documents, results

_DOCUMENT = select(documents.c.id, documents.c.version, documents.c.text)


def get(connection: Connection, kind: str, id: str) -> Document | None:
    row = connection.execute(_DOCUMENT.filter_by(kind=kind, id=id)).first()
    return Document(*row) if row else None


def find(connection: Connection, kind: str, key: str) -> list[Document]:
    ids = select(document_keys.c.id).filter_by(kind=kind, key=key)
    return [
        Document(*row)
        for row in connection.execute(_DOCUMENT.filter_by(kind=kind).where(documents.c.id.in_(ids)))
    ]


def ids(connection: Connection, kind: str, key: str) -> list[str]:
    return sorted(connection.scalars(select(document_keys.c.id).filter_by(kind=kind, key=key)))


def ids_by_key(connection: Connection, kind: str, keys: Collection[str]) -> dict[str, str]:
    query = select(document_keys.c.key, document_keys.c.id).filter_by(kind=kind)
    return {row.key: row.id for row in connection.execute(query.where(document_keys.c.key.in_(list(keys))))}


def listed(connection: Connection, kind: str, keys: Collection[str], limit: int) -> list[str]:
    having = select(document_keys.c.id).filter_by(kind=kind).where(document_keys.c.key.in_(list(keys)))
    query = (
        select(documents.c.listing)
        .filter_by(kind=kind)
        .where(documents.c.id.in_(having), documents.c.listing.is_not(None))
    )
    return list(connection.scalars(query.order_by(documents.c.listed_ms.desc(), documents.c.id).limit(limit)))


def save(
    connection: Connection,
    kind: str,
    id: str,
    version: int,
    text: str | None,
    keys: Collection[str],
    rows: Sequence[ResultRow],
    listing: Listing | None = None,
) -> None:
    which = {"kind": kind, "id": id}
    listed_ms, short = listing or (None, None)
    values = {"version": version, "text": text, "listed_ms": listed_ms, "listing": short}
    if version == 1:
        connection.execute(documents.insert().values(**which, **values))
    else:
        change = documents.delete() if text is None else documents.update().values(values)
        if not connection.execute(change.filter_by(**which, version=version - 1)).rowcount:
            raise StoreError("conflict")
    had = set(connection.scalars(select(document_keys.c.key).filter_by(**which)))
    if gone := had.difference(keys):
        connection.execute(document_keys.delete().filter_by(**which).where(document_keys.c.key.in_(gone)))
    if new := set(keys) - had:
        connection.execute(document_keys.insert(), [which | {"key": key} for key in new])
    if text is None and kind == GROUP:
        connection.execute(results.delete().filter_by(group_id=id))
    result_queries.save(connection, rows)
