"""The last release, from this repository's history, to measure beside the present code."""

import compileall
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from drivers.process import ENGLISH

RELEASE_1_1 = "8f21c28"
ROOT = Path(__file__).parents[1]


def environment(source: Path = ROOT / "src") -> dict[str, str]:
    compileall.compile_dir(source, quiet=1)
    return ENGLISH | {"PYTHONPATH": str(source)}


@contextmanager
def released(commit: str) -> Iterator[dict[str, str]]:
    """An environment in which `python -m cinquillo` is that release, with today's libraries."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", commit, "src"], cwd=ROOT, check=True, capture_output=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield environment(Path(folder, "src"))
