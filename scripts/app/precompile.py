"""Runs under Pyodide: compiles /build/game in place, and writes the standard library as /build/library.zip.

Compiling at each launch would take three times as long. A standard module that the game never imports stays
as source, in case the library itself imports it later. Modules for networks, terminals and tools are left
out.
"""

import importlib
import marshal
import shutil
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zoneinfo import ZoneInfo

LEFT_OUT = """
    _pydatetime _pydecimal _pyio _pyrepl argparse bdb cmd compileall configparser cProfile ctypes dbm doctest
    email ftplib html http imaplib mailbox modulefinder multiprocessing netrc optparse pdb pickletools
    plistlib poplib profile pstats py_compile pyclbr pydoc shelve smtplib socketserver sqlite3 statistics
    tabnanny tarfile timeit tomllib trace unittest wave wsgiref xml xmlrpc zipapp
""".split()  # noqa: SIM905
ENCODINGS = (
    "__init__",
    "aliases",
    "ascii",
    "cp437",
    "idna",
    "iso8859_1",
    "latin_1",
    "unicode_escape",
    "utf_",
)
GAME = Path("/build/game")


def compiled(source: bytes, name: str, optimize: int = 0) -> bytes:
    return (
        MAGIC_NUMBER
        + bytes(12)
        + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=optimize))
    )


sys.dont_write_bytecode = True
sys.path.insert(0, str(GAME))
for module in ("launch", "cinquillo.bots.expert", "cinquillo.coach.clues", "openskill.models", "segno"):
    importlib.import_module(module)
ZoneInfo("Europe/Madrid")  # Reading a zone imports more of the library.

launch = sys.modules["launch"]
launch.FILE.write_bytes(marshal.dumps(launch.CODE))

(original,) = Path("/lib").glob("python*.zip")
used = {str(getattr(module, "__file__", "")).removeprefix(f"{original}/") for module in sys.modules.values()}
with zipfile.ZipFile(original) as source, zipfile.ZipFile("/build/library.zip", "w") as library:
    for name in sorted(source.namelist()):
        top, _, rest = name.removesuffix(".py").partition("/")
        if name in used:
            library.writestr(
                zipfile.ZipInfo(name + "c"), compiled(source.read(name), name, 0 if "pyodide" in top else 2)
            )
        elif top not in LEFT_OUT and (top != "encodings" or rest.startswith(ENCODINGS)):
            library.writestr(zipfile.ZipInfo(name), source.read(name))
    # The time zones are 600 small files. In the archive they need not be unpacked at each launch.
    for path in sorted((GAME / "tzdata").rglob("*")):
        if path.is_file() and path.suffix not in (".tab", ".zi"):
            library.writestr(zipfile.ZipInfo(str(path.relative_to(GAME))), path.read_bytes())
shutil.rmtree(GAME / "tzdata")

for path in list(GAME.rglob("*.py")):
    name = str(path.relative_to(GAME))
    # Strip the docstrings from third-party libraries, where they are half of the size.
    optimize = 0 if name.startswith("cinquillo/") else 2
    path.with_suffix(".pyc").write_bytes(compiled(path.read_bytes(), name, optimize))
    path.unlink()
