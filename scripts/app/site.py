"""Assembles the app's site: the server's page, with the device's backend, the engine and a service worker."""

import asyncio
import hashlib
import json
import shutil
from base64 import b64encode
from pathlib import Path

from cinquillo.analysis.direct import DirectAnalyst
from cinquillo.device.storage import MemoryStorage
from cinquillo.device.store import DeviceStore
from cinquillo.locales.catalogue import LANGUAGES, page_texts, texts
from cinquillo.service import Service
from cinquillo.service.ports.clocks import SystemClock
from cinquillo.web.options import is_built_app
from cinquillo.web.page import PREVIEW_LANGUAGE, STATIC, STYLES, index, styles
from scripts.app.bundle import bundled
from scripts.app.engine import engine_files
from scripts.app.licences import licences

WORKER = "service_worker.js"
BUILD = "build.json"
"""The build's id and its files' hashes. A page reads it to learn that the site has been published again."""
MANIFEST = "manifest.webmanifest"
POLICY = (
    "default-src 'self'; img-src 'self' data:; script-src 'self' 'wasm-unsafe-eval' blob:; "
    "object-src 'none'; base-uri 'none'"
)
NEEDS = {
    "node": "Node 20 or later (https://nodejs.org)",
    "npm": "npm, which comes with Node",
    "wasm-ld": "wasm-ld (apt install lld, or brew install lld)",
}
NOT_KEPT = (".nojekyll", "icons/preview.png", BUILD)


def build_site(folder: Path, url: str = "", lang: str = PREVIEW_LANGUAGE) -> None:
    if missing := [what for program, what in NEEDS.items() if not shutil.which(program)]:
        raise FileNotFoundError(f"it needs {' and '.join(missing)}")
    if folder.exists() and any(folder.iterdir()) and not is_built_app(folder):
        raise FileExistsError(f"{folder} has other files in it. Name a new or empty folder")
    write_site(folder, site_files(url, lang))


def worded_files(url: str, lang: str) -> dict[str, bytes]:
    """The files that contain translated text: the catalogues, the manifest and index.html.

    The page picks its own language, so `lang` affects only the link preview and the manifest.
    """
    manifest = json.loads((STATIC / MANIFEST).read_bytes())
    documents = {f"locales/{each}.json": page_texts(each) for each in LANGUAGES}
    documents[MANIFEST] = manifest | {"lang": lang, "description": texts(lang)["home.tagline"]}
    policy = f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    files = {path: json.dumps(each, ensure_ascii=False).encode() for path, each in documents.items()}
    return files | {"index.html": index(url, lang).replace("<title>", f"{policy}\n    <title>", 1).encode()}


def site_files(url: str, lang: str) -> dict[str, bytes]:
    ours = [
        path
        for path in sorted(STATIC.rglob("*"))
        if path.is_file() and path.suffix != ".ts" and path.parent.name != "css"
    ]
    files = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in ours}
    del files[WORKER]
    files |= worded_files(url, lang)
    files |= {STYLES: styles().encode(), "licences.txt": licences(), ".nojekyll": b""}
    parts: dict[str, object] = {}
    for name, data in engine_files().items():
        # Each part is named by its contents, so that no cache can mix two versions. The suffix is not .gz,
        # because some hosts would decompress such a file on the way.
        path = f"engine/{name}-{hashlib.sha256(data).hexdigest()[:12]}.pack"
        files[path] = data
        parts[name] = {"url": f"{path}?{_hash(data)}", "size": len(data)}
    newcomer = Service(DeviceStore(MemoryStorage()), DirectAnalyst(), SystemClock()).profile.me("")
    build = _hash(json.dumps(_hashes(files), sort_keys=True).encode())
    files[BUILD] = json.dumps({"build": build}).encode()
    app = {"build": build, "me": asyncio.run(newcomer), "parts": parts}
    backend = f"export const backend = deviceBackend({json.dumps(app, default=vars)});\n"
    files["js/backend/index.js"] = f'import {{ deviceBackend }} from "./device/index.js";\n{backend}'.encode()
    return bundled(files)


def write_site(folder: Path, files: dict[str, bytes]) -> None:
    """Writes the site's files into `folder`.

    build.json and the service worker are written last, so that neither lists a file that is not there yet.
    """
    listed = json.dumps(json.loads(files[BUILD]) | {"files": _hashes(files)}, indent=1).encode()
    worker = b"self.BUILD = " + listed + b";\n" + (STATIC / WORKER).read_bytes()
    others = {path: data for path, data in files.items() if path != BUILD}
    for path, data in (others | {BUILD: listed, WORKER: worker}).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    for old in (folder / "engine").iterdir():
        if f"engine/{old.name}" not in files:
            old.unlink()


def _hashes(files: dict[str, bytes]) -> dict[str, str]:
    return {path: _hash(data) for path, data in files.items() if path not in NOT_KEPT}


def _hash(data: bytes) -> str:
    return b64encode(hashlib.sha256(data).digest()).decode()
