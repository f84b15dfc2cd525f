"""Making sure that only one server uses a data folder, and finding a port for it."""

import errno
import json
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from cinquillo.protocol.errors import Refusal
from cinquillo.store.engines import give_to_folders_owner
from cinquillo.store.faults import named_faults

DEFAULT_PORT = 8555
_STARTING_SECONDS = 10


@dataclass(frozen=True)
class Address:
    url: str
    invite_url: str | None


class AlreadyRunning(Exception):
    def __init__(self, address: Address) -> None:
        self.address = address


@contextmanager
def sole_server(folder: Path) -> Iterator[None]:
    """Lock a data folder for this process, or raise `AlreadyRunning` with the other server's address.

    The system frees the lock when its process dies, so a crash leaves nothing to clear away.
    """
    lock = FileLock(folder / "server.lock")
    deadline = time.monotonic() + _STARTING_SECONDS
    with named_faults():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        while not lock.is_locked:
            try:
                lock.acquire(timeout=0.2)
            except Timeout:
                with suppress(OSError, ValueError, TypeError):  # the other server may still be starting
                    raise AlreadyRunning(
                        Address(**json.loads((folder / "server.json").read_text()))
                    ) from None
                if time.monotonic() > deadline:
                    raise Refusal("folder_in_use") from None
        give_to_folders_owner(folder / "server.lock")
        (folder / "server.json").unlink(missing_ok=True)
    try:
        yield
    finally:
        lock.release()


def publish(folder: Path, address: Address) -> None:
    with named_faults():
        (folder / "server.json").write_text(json.dumps(asdict(address)))


def listen(host: str, port: int | None) -> socket.socket:
    """Listen on `port`. If it is None, use the default or one near it, so that bookmarks tend to keep
    working."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    for candidate in [port] if port is not None else [*range(DEFAULT_PORT, DEFAULT_PORT + 10), 0]:
        try:
            listener = socket.create_server(
                (host, candidate), family=family, backlog=2048, dualstack_ipv6=both
            )
        except (TypeError, UnicodeError) as error:  # a name that cannot be encoded
            raise Refusal("cannot_listen", host=host, cause=str(error)) from None
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise Refusal("cannot_listen", host=host, cause=error.strerror) from None
        else:
            # Connections inherit this option. asyncio sets it only if a socket's `proto` says TCP, which on
            # Windows none does.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise Refusal("port_taken", port=port)
