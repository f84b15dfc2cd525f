"""Checking what comes from outside. This is the only part of the protocol that loads pydantic."""

from collections.abc import Callable, Sequence
from functools import cache
from types import UnionType
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from cinquillo.protocol.errors import Refusal

T = TypeVar("T")

adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def malformed(errors: Sequence[Any]) -> Refusal:
    return Refusal("malformed", field=ascii(".".join(map(str, errors[0]["loc"])))[:60])


def read_or_refusal(kind: type[T] | UnionType, value: object) -> T | Refusal:
    try:
        read: T = adapter(kind).validate_python(value)
    except ValidationError as error:
        return malformed(error.errors())
    except Refusal as error:
        return error
    return read
