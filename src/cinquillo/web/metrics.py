"""Prometheus metrics, on a port of their own. The library is loaded only if they are asked for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.service.ports.tables import Write
from cinquillo.store import SqlStore

Gauges = dict[str, tuple[str, Callable[[], float]]]
"""Maps each gauge's name to its description and a function that reads it."""


@contextmanager
def metrics(host: str, port: int, store: SqlStore, gauges: Gauges) -> Iterator[None]:
    try:
        import prometheus_client as prometheus
    except ImportError:
        raise Refusal("needs_extra", extra="metrics") from None

    registry = prometheus.CollectorRegistry()
    prometheus.ProcessCollector(registry=registry)
    for name, (meaning, read) in gauges.items():
        prometheus.Gauge(f"cinquillo_{name}", meaning, registry=registry).set_function(read)
    moves = prometheus.Counter("cinquillo_moves", "Moves stored.", registry=registry)
    seconds = prometheus.Histogram("cinquillo_write_seconds", "Until a write is stored.", registry=registry)
    failures = prometheus.Counter("cinquillo_write_failures", "By cause.", ["code"], registry=registry)
    save = store.tables.save

    async def counted(write: Write) -> None:
        try:
            with seconds.time():
                await save(write)
        except StoreError as error:
            failures.labels(error.code).inc()
            raise
        moves.inc(sum(step.kind == "move" for step in write.steps))

    try:
        server, _ = prometheus.start_http_server(port, host, registry)
    except OSError as error:
        raise Refusal("cannot_listen", host=f"{host}:{port}", cause=error.strerror) from None
    store.tables.save = counted  # type: ignore[method-assign]
    try:
        yield
    finally:
        server.shutdown()
        server.server_close()
