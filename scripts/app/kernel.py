"""Compiles the kernel to WebAssembly, by retargeting Numba's LLVM code for each function in `entries`."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

import cinquillo

SOURCE = Path(cinquillo.__file__).parent
TRIPLE = "wasm32-unknown-unknown"
# Safari has had these WebAssembly features since version 15. Bulk memory removes the need to supply `memset`.
FEATURES = "+bulk-memory,+nontrapping-fptoint,+sign-ext"
# The C functions that JavaScript's `Math` supplies. A reference to any other undefined function fails the
# link.
IMPORTS = ("exp", "expm1", "log", "log1p", "log2", "pow", "tanh")

# The LLVM code of an exported function. It wraps Numba's calling convention, which takes pointers for the
# result and any exception, and then the arguments.
EXPORT = """
declare i32 @"{inner}"(i8**, i8**, i64*)
define i32 @"{name}"(i64* %frame) {{
  %result = alloca i8*, align 8
  %exception = alloca i8*, align 8
  %status = call i32 @"{inner}"(i8** %result, i8** %exception, i64* %frame)
  ret i32 %status
}}
"""


def compile_kernel(target: Path) -> None:
    """Write kernel.wasm to the file `target`. It is compiled only if its source has changed."""
    if not shutil.which("wasm-ld"):
        raise FileNotFoundError("Building the app needs wasm-ld: `apt-get install lld` or `brew install lld`")
    cache = user_cache_path("cinquillo", appauthor=False, ensure_exists=True)
    cached = cache / f"kernel-{_source_hash()}.wasm"
    with FileLock(cache / "kernel.lock"):
        if not cached.exists():
            with TemporaryDirectory(dir=cache) as folder:
                # Numba reads these settings when it is imported, so the build runs in a process of its own.
                settings = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": folder}
                settings["PYTHONPATH"] = str(SOURCE.parent)
                command = [sys.executable, "-P", __file__, folder]
                subprocess.run(command, env=os.environ | settings, check=True)
                Path(folder, "kernel.wasm").replace(cached)
    shutil.copyfile(cached, target)


def _source_hash() -> str:
    """A hash of the kernel's inputs. `game` is included, since some of its constants are compiled in."""
    files = [Path(__file__), *sorted(SOURCE.glob("bots/kernel/*.py")), *sorted(SOURCE.glob("game/*.py"))]
    return hashlib.sha256(b"".join(map(Path.read_bytes, files)) + version("numba").encode()).hexdigest()[:12]


def _build(folder: Path) -> None:
    import llvmlite.binding as llvm

    from cinquillo.bots.kernel import entries

    functions = {
        name: value.__wrapped__
        for name, value in vars(entries).items()
        if getattr(value, "__module__", None) == entries.__name__
    }
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine("mvp", FEATURES, opt=3)
    objects = []
    for name, function in functions.items():
        inner, code = _framed(function)
        module = llvm.parse_assembly(code)
        export = llvm.parse_assembly(EXPORT.format(name=name, inner=inner))
        export.triple, export.data_layout = module.triple, module.data_layout
        module.link_in(export)
        for variable in module.global_variables:
            # WebAssembly has no common linkage.
            if variable.linkage == llvm.Linkage.common:
                variable.linkage = llvm.Linkage.internal
        module.triple, module.data_layout = TRIPLE, str(machine.target_data)
        objects.append(folder / f"{name}.o")
        objects[-1].write_bytes(machine.emit_object(module))
    (folder / "imports").write_text("\n".join(IMPORTS))
    options = ["--no-entry", "--strip-all", "--stack-first", "--allow-undefined-file=imports"]
    exports = [f"--export={name}" for name in [*functions, "__heap_base"]]
    subprocess.run(["wasm-ld", *options, *exports, *objects, "-o", "kernel.wasm"], cwd=folder, check=True)


def _framed(function: Callable[..., None]) -> tuple[str, str]:
    """Compiles a wrapper that reads `function`'s arguments from a frame, and returns its symbol and LLVM
    code.

    cinquillo.bots.kernel.webassembly says what a frame holds.
    """
    import numba
    import numpy as np
    from numba.extending import intrinsic
    from numba.np.arrayobj import populate_array

    from cinquillo.bots.kernel.jit import inlined, row_types

    rows = row_types(function)
    samples: list[Any] = [0 if row is None else np.zeros(1, row) for row in rows]
    kinds = numba.types.Tuple([numba.typeof(sample) for sample in samples])

    def read(context: Any, builder: Any, _signature: Any, frame: Any) -> Any:
        word, arguments = context.get_value_type(numba.int64), []
        for index, (row, sample, kind) in enumerate(zip(rows, samples, kinds, strict=True)):
            value, size = (builder.load(builder.gep(frame[0], [word(2 * index + n)])) for n in (0, 1))
            if row is not None:
                array = context.make_array(kind)(context, builder)
                data = builder.inttoptr(value, array.data.type)
                shape = [builder.udiv(size, word(row.itemsize)), *map(word, row.shape)]
                strides = [*map(word, sample.strides)]
                value = populate_array(array, data, shape, strides, sample.itemsize, None)._getvalue()
            arguments.append(value)
        return context.make_tuple(builder, kinds, arguments)

    inner, unpack = inlined(function), intrinsic(lambda _context, frame: (kinds(frame), read))
    framed: Any = inlined(lambda frame: inner(*unpack(frame)))
    signature = (numba.types.CPointer(numba.int64),)
    framed.compile(signature)
    return framed.overloads[signature].fndesc.llvm_func_name, framed.inspect_llvm(signature)


if __name__ == "__main__":
    _build(Path(sys.argv[1]))
