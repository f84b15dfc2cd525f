"""Installs Pyodide, the Python that runs on a device, at the version and hashes in package-lock.json."""

import shutil
import subprocess
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

PACKAGE = Path(__file__).parent


def pyodide_folder() -> Path:
    """The npm package's folder, installed first if need be. Several processes may ask at once."""
    modules, wanted = PACKAGE / "node_modules", (PACKAGE / "package-lock.json").read_bytes()
    # This marker is written last, so that an interrupted install counts as none.
    installed = modules / ".installed"
    # The lock file is kept outside node_modules, which `npm ci` empties.
    with FileLock(user_cache_path("cinquillo", appauthor=False, ensure_exists=True) / "pyodide.lock"):
        if not installed.exists() or installed.read_bytes() != wanted:
            if not (npm := shutil.which("npm")):
                raise FileNotFoundError("Building the app needs Node and npm: see https://nodejs.org")
            options = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
            subprocess.run([npm, "ci", *options], cwd=PACKAGE, check=True)
            installed.write_bytes(wanted)
    return modules / "pyodide"
