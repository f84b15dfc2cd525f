"""Joining the page's modules and styles, since a service worker takes milliseconds to hand over each file."""

import re
import subprocess
import tempfile
from pathlib import Path

from scripts.app.runtime import pyodide_folder

# The backend stays a module of its own, so that it is the same one for a test or a benchmark that imports it.
PAGE = ("js/main.js", "js/backend/index.js")
WORKER = "js/backend/device/worker.js"
CLASSIC = "js/old_browser.js"
STYLE = r' *<link rel="stylesheet" href="(.*?)">\n'


def bundled(files: dict[str, bytes]) -> dict[str, bytes]:
    page = files["index.html"].decode()
    styles = b"\n".join(files[path] for path in re.findall(STYLE, page))
    joined = {"css/all.css": styles, CLASSIC: files[CLASSIC], **_joined_modules(files)}
    early = "".join(f'    <link rel="modulepreload" href="{path}">\n' for path in joined if "chunk" in path)
    page = re.sub(f"({STYLE})+", f'    <link rel="stylesheet" href="css/all.css">\n{early}', page)
    others = {path: data for path, data in files.items() if not path.startswith(("js/", "css/"))}
    return others | joined | {"index.html": page.encode()}


def _joined_modules(files: dict[str, bytes]) -> dict[str, bytes]:
    esbuild = pyodide_folder().with_name(".bin") / "esbuild"
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        for path in filter(lambda path: path.startswith("js/"), files):
            (work / path).parent.mkdir(parents=True, exist_ok=True)
            (work / path).write_bytes(files[path])
        options = ["--bundle", "--format=esm", "--outbase=js", "--outdir=out/js", "--log-level=warning"]
        for entries in ([*PAGE, "--splitting"], [WORKER]):
            subprocess.run([esbuild, *entries, *options], cwd=work, check=True)
        return {
            p.relative_to(work / "out").as_posix(): p.read_bytes() for p in sorted(work.glob("out/**/*.js"))
        }
