"""Telling the user which extra to install when an environment's package is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        # Not "cinquillo[extra]": that name may lead pip to somebody else's package.
        advice = f'{error.name} is not installed. In the project\'s folder, run: pip install ".[{extra}]"'
        raise ModuleNotFoundError(advice, name=error.name) from None
