"""The functions of `entries` on a device, where Pyodide calls them as WebAssembly.

The kernel has a memory of its own, so each call copies its arrays in and out again. An export takes the
address of a frame with two 64-bit words for each argument: an array's address and size in bytes, or an int
and 0. It gives 0 unless the function raised.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable
from functools import partial
from typing import Any

import js
from pyodide.ffi import to_js

_PAGE = 1 << 16


class _Entries:
    exports: Any = None

    def __getattr__(self, name: str) -> Callable[..., None]:
        if self.exports is None:
            raise RuntimeError("the kernel is not loaded: call webassembly.use first")
        return partial(_call, self.exports, name)


entries = _Entries()


def use(wasm: bytes) -> None:
    """Load kernel.wasm. Call it once, before the first search."""
    imports = js.Object.new()
    imports.env = js.Math  # the kernel needs nothing but functions such as `exp`
    entries.exports = js.WebAssembly.Instance.new(js.WebAssembly.Module.new(to_js(wasm)), imports).exports


def _call(exports: Any, name: str, *arguments: int | array[Any]) -> None:
    start, memory = getattr(exports, "__heap_base").value, exports.memory
    frame, places, size = array("q"), [], 16 * len(arguments)
    for argument in arguments:
        if isinstance(argument, array):
            data = memoryview(argument).cast("B")
            frame.extend((start + size, len(data)))
            places.append((slice(size, size + len(data)), data))
            size += len(data) + -len(data) % 8
        else:
            frame.extend((argument, 0))
    # One block, because crossing into JavaScript costs more than copying does.
    block = memoryview(bytearray(size))
    block[: 16 * len(arguments)] = frame.tobytes()
    for place, data in places:
        block[place] = data
    if (lacking := start + size - memory.buffer.byteLength) > 0:
        memory.grow(lacking // _PAGE + 1)
    window = js.Uint8Array.new(memory.buffer, start, size)
    window.assign(block)
    if getattr(exports, name)(start):
        raise RuntimeError(f"the kernel failed in {name}")
    window.assign_to(block)
    for place, data in places:
        data[:] = block[place]
