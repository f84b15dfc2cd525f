"""Compiling, and the few machine operations that the kernel is built on."""

import hashlib
from collections.abc import Callable
from functools import wraps
from inspect import get_annotations
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros
from numba.extending import intrinsic
from platformdirs import user_cache_path

Array: TypeAlias = Any
"""An array, NumPy's or the standard library's, whose items compiled code treats as plain numbers."""

F = TypeVar("F", bound=Callable[..., Any])

# Numba notices a change only in a function's own file, so each version of the whole kernel gets a folder.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_CACHE = Path(numba.config.CACHE_DIR or user_cache_path("cinquillo", appauthor=False))
_CACHE /= "kernel-" + hashlib.sha256(_SOURCES).hexdigest()[:12]
# The kernel allocates nothing, and without Numba's runtime it does not count references to its arrays.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False}


def compiled(function: F) -> F:
    """Compiles a function that Python calls. It releases the GIL, and is cached on disk if possible."""
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_CACHE)
    try:
        return cast(F, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:
        return cast(F, numba.njit(**_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = usual


def inlined(function: F) -> F:
    return cast(F, numba.njit(forceinline=True, **_OPTIONS)(function))


def row_types(function: Callable[..., None]) -> list[np.dtype[Any] | None]:
    """For each parameter of an entry, the type of one row of its array, or None for an `int`."""
    *parameters, result = get_annotations(function).values()
    if result is not None or not all(kind is int or hasattr(kind, "__metadata__") for kind in parameters):
        raise TypeError(f"{function.__name__} must take only ints and annotated arrays, and return None")
    return [None if kind is int else np.dtype(kind.__metadata__) for kind in parameters]


def entry(function: F) -> F:
    """Compiles a function that the app also calls, as WebAssembly.

    Callers pass flat `array.array`s, and the function gets them shaped as its annotations say.
    """
    native, rows = compiled(function), row_types(function)

    @wraps(function)
    def call(*arguments: Any) -> None:
        pairs = zip(arguments, rows, strict=True)
        native(*[argument if row is None else np.frombuffer(argument, row) for argument, row in pairs])

    return cast(F, call)


def _popcount(_context: Any, mask: Any) -> Any:
    return numba.int64(numba.int64), lambda _context, builder, _signature, args: builder.ctpop(args[0])


def _first_item(_context: Any, array: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return context.make_array(array)(context, builder, args[0]).data

    return numba.types.CPointer(array.dtype)(array), build


# A flat array as a pointer. An index into it is not tested for being negative, which slows a tight loop.
unchecked: Callable[[Array], Array] = intrinsic(_first_item)
count: Callable[[int], int] = intrinsic(_popcount)
lowest_index: Callable[[int], int] = trailing_zeros
_uint64: Callable[[int], int] = numba.uint64
_int64: Callable[[int], int] = numba.int64


@inlined
def up_to_highest(mask: int) -> int:
    """Every bit from the lowest of all to the highest in `mask`."""
    return (1 << 64 - _int64(leading_zeros(mask))) - 1


@inlined
def random_bits(seed: int, index: int) -> int:
    """The `index`th output of SplitMix64. With no state, two playouts can share their luck exactly."""
    z = _uint64(seed) + _uint64(index + 1) * _uint64(0x9E3779B97F4A7C15)
    z = (z ^ z >> _uint64(30)) * _uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> _uint64(27)) * _uint64(0x94D049BB133111EB)
    return _int64(z ^ z >> _uint64(31))


@inlined
def below(bits: int, limit: int) -> int:
    """A random number from 0 to `limit` - 1, made from the low 32 of `bits`."""
    return (bits & 0xFFFFFFFF) * limit >> 32


@inlined
def any_of(cards: int, bits: int) -> int:
    """One card of a mask, chosen at random, or 0 if the mask is empty."""
    skip = below(bits, count(cards))
    # The common cases take no branch, because the processor cannot guess a random one.
    cards &= cards - (skip > 0)
    cards &= cards - (skip > 1)
    cards &= cards - (skip > 2)
    while skip > 3:
        cards &= cards - 1
        skip -= 1
    return cards & -cards
