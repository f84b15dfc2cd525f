"""The first module that the worker imports, as `launch`.

`dataclasses` compiles each class's methods at every launch, which under Pyodide takes longer than all other
importing. The build imports this too, and saves `CODE` for later launches to find.
"""

import dataclasses
import marshal
from importlib import import_module
from pathlib import Path
from types import CodeType

FILE = Path(__file__).with_suffix(".code")
CODE: dict[str, CodeType] = marshal.loads(FILE.read_bytes()) if FILE.exists() else {}


def _run(source: str, *spaces: dict[str, object]) -> None:
    if source not in CODE:
        CODE[source] = compile(source, "<string>", "exec")
    exec(CODE[source], *spaces)


vars(dataclasses)["exec"] = _run
start = import_module("cinquillo.device.engine").start
