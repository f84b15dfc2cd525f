"""Bundles the page's modules, since a service worker takes milliseconds to serve each separate file."""

import subprocess
import tempfile
from pathlib import Path

from scripts.app.runtime import pyodide_folder

MAIN = "js/main.js"
BACKEND = "js/backend/index.js"
WORKER = "js/backend/device/worker.js"
CLASSIC = "js/old_browser.js"


def bundled(files: dict[str, bytes]) -> dict[str, bytes]:
    # The bundle re-exports its backend, so that a test or a benchmark that imports it gets the page's own
    # instance.
    scripts = {path: data for path, data in files.items() if path.startswith("js/")}
    scripts[MAIN] += b"export { backend };\n"
    with tempfile.TemporaryDirectory() as name:
        for path, data in scripts.items():
            Path(name, path).parent.mkdir(parents=True, exist_ok=True)
            Path(name, path).write_bytes(data)
        joined = {entry: esbuild(entry, "--bundle", "--format=esm", cwd=name) for entry in (MAIN, WORKER)}
    others = {path: data for path, data in files.items() if path not in scripts or path == CLASSIC}
    return others | joined | {BACKEND: b'export { backend } from "../main.js";\n'}


def esbuild(*arguments: str | Path, cwd: str | Path) -> bytes:
    command = [pyodide_folder().with_name(".bin") / "esbuild", "--log-level=warning", *arguments]
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE).stdout
