"""What the app's worker fetches: Pyodide, its standard library, our Python and the kernel."""

import gzip
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from platformdirs import user_cache_path

import cinquillo
from scripts.app.kernel import compile_kernel
from scripts.app.runtime import PACKAGE, pyodide_folder

SOURCE = Path(cinquillo.__file__).parent
NOT_IN_THE_ENGINE = ("arena", "cli", "envs", "page", "store", "terminal", "web")


def _left_out(folder: str, _names: list[str]) -> tuple[str, ...]:
    return ("__pycache__", *(NOT_IN_THE_ENGINE if Path(folder) == SOURCE else ()))


def engine_files() -> dict[str, bytes]:
    """The engine's parts by name. They are gzipped, since a host may not compress or know their types."""
    pyodide = pyodide_folder()
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        shutil.copytree(SOURCE, work / "game/cinquillo", ignore=_left_out)
        shutil.copy(PACKAGE / "launch.py", work / "game")
        for package, path in wheels().items():
            with zipfile.ZipFile(path) as wheel:
                wheel.extractall(work / "game", [n for n in wheel.namelist() if n.startswith(f"{package}/")])
        subprocess.run(["node", PACKAGE / "precompile.mjs", pyodide, work], check=True)
        compile_kernel(work / "kernel.wasm")
        packed = {
            "python": (pyodide / "pyodide.asm.wasm").read_bytes(),
            "library": (work / "library.zip").read_bytes(),
            "game": _archive(work / "game"),
            "kernel": (work / "kernel.wasm").read_bytes(),
            "loader": (pyodide / "pyodide.mjs").read_bytes(),
            "runtime": without_wasm_gc((pyodide / "pyodide.asm.mjs").read_bytes()),
            "lock": json.dumps(
                json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
            ).encode(),
        }
    return {name: gzip.compress(data, 9, mtime=0) for name, data in packed.items()}


def without_wasm_gc(runtime: bytes) -> bytes:
    """Makes Python call its C functions through JavaScript, as it does in a browser without wasm-gc.

    The wasm-gc trampoline crashes Safari on iOS and iPadOS 18 (pyodide/pyodide#5428 and #5670), and a worker
    cannot tell an iPad from a Mac. Only stack switching needs that trampoline, and the app uses none.
    """
    chooser = b"function getPyEMTrampolinePtr(){"
    if runtime.count(chooser) != 1:
        raise ValueError("This Pyodide picks its call trampoline differently. Check that it is safe on iOS.")
    return runtime.replace(chooser, chooser + b"return 0;")


def wheels() -> dict[str, Path]:
    """The paths of the pure Python wheels that the engine needs, by package.

    pip checks their hashes, whether it downloads them or finds them in the cache.
    """
    folder, wanted = user_cache_path("cinquillo", appauthor=False) / "wheels", PACKAGE / "requirements.txt"
    options = ["--quiet", "--no-deps", "--require-hashes", "--only-binary=:all:", "--platform=any"]
    command = [
        sys.executable,
        "-m",
        "pip",
        "download",
        *options,
        f"--dest={folder}",
        f"--requirement={wanted}",
    ]
    if subprocess.run([*command, "--no-index", f"--find-links={folder}"], capture_output=True).returncode:
        subprocess.run(command, check=True)
    pins = [line.split()[0].split("==") for line in wanted.read_text().splitlines()]
    return {package: next(folder.glob(f"{package}-{version}-*-any.whl")) for package, version in pins}


def _archive(folder: Path) -> bytes:
    """Packs a folder for `writeFiles` in worker.js: a line of JSON with names and sizes, then the files."""
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }
    return b"".join(
        [json.dumps([(name, len(data)) for name, data in files.items()]).encode(), b"\n", *files.values()]
    )
