"""The server's two settings for the garbage collector. docs/programmers/benchmarks.md has what each saves."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

OBJECTS_A_CONNECTION = 60


@contextmanager
def paused() -> Iterator[None]:
    """Pause garbage collection while libraries load, and leave their objects out of later collections.

    What a library creates on import never becomes garbage.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def scale_to(connections: int) -> None:
    """Collect less often as connections grow. A collection stops every table, and play leaves no cycles to
    free."""
    gc.set_threshold(max(700, OBJECTS_A_CONNECTION * connections), 2, 2)
