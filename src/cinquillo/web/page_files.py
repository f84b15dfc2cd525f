"""Sending the page. Its files are under v/HASH/, so a browser may cache them for good.

The hash is of their contents alone, so every server of one version agrees on it, and any change gives new
addresses. A file is never sent under another build's hash, so a page cannot mix the code of two builds.
"""

import hashlib
import re
from base64 import b64encode
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from cinquillo.locales.catalogue import first_language
from cinquillo.web.first_words import catalogues
from cinquillo.web.page import PREVIEW_LANGUAGE, STATIC, STYLES, index, styles, without_comments

TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_UNHASHED = ("locales/", "icons/", "notifications/")
"""The folders also served at a fixed address, for programs, link previews, very old browsers and the
worker that shows notifications."""
FOR_GOOD = {"cache-control": "max-age=31536000, immutable"}

# While servers are upgraded in turn, the index may come from one build and its files be asked of the other.
# This is inline because it must run when no file comes.
_TRY_AGAIN = (
    'addEventListener("error",function(e){if(/(main\\.js|all\\.css)$/.test(e.target.src||e.target.href))'
    "setTimeout(function(){location.reload()},2000)},true)"
)
INLINE_SCRIPT = b"'sha256-%s'" % b64encode(hashlib.sha256(_TRY_AGAIN.encode()).digest())
"""How a content security policy allows that script, and no other."""


class Build(NamedTuple):
    hash: str
    files: dict[str, bytes]


class PageFiles:
    """Holds the files as they are sent, and reads them again when a developer has edited one."""

    def __init__(self) -> None:
        self._build = Build("", {})

    async def send_index(self, request: Request) -> Response:
        page = index(*preview_of(request))
        page = re.sub('.*rel="manifest".*\n', "", page)  # only the app can be installed
        page = re.sub(r'( (?:href|src)=")', rf"\1v/{self._latest().hash}/", page)
        page = page.replace("</title>", f"</title>\n    <script>{_TRY_AGAIN}</script>")
        return HTMLResponse(page, headers={"vary": "Accept-Language"})

    async def send_hashed(self, request: Request) -> Response:
        asked, path = request.path_params["hash"], request.path_params["path"]
        build = self._build if asked == self._build.hash else self._latest()
        if asked == build.hash:
            return _file(build, path, FOR_GOOD)
        # An old tab cannot tell that a card's back or the cloth is missing, and a newer one does no harm.
        if request.headers.get("accept", "").startswith("image/") and path.endswith((".svg", ".png")):
            return _file(build, path)
        return Response(None, 410, {"cache-control": "no-store"}, TYPES.get(Path(path).suffix))

    async def send_unhashed(self, request: Request) -> Response:
        if not (path := request.path_params["path"]).startswith(_UNHASHED):
            raise HTTPException(404)
        return _file(self._build if self._build.files else self._latest(), path)

    def _latest(self) -> Build:
        paths = sorted(path for path in STATIC.rglob("*") if path.suffix in TYPES and path.is_file())
        self._build = _read_build(tuple((path, path.stat().st_mtime_ns) for path in paths))
        return self._build


def preview_of(request: Request) -> tuple[str, str]:
    """The address and the language for the index's link preview."""
    options, accepted = request.app.state.options, request.headers.get("accept-language", "")
    lang = options.lang or first_language(accepted.split(",")) or PREVIEW_LANGUAGE
    return options.reached_at(request.headers.get("host", "")).public_url or str(request.base_url), lang


@lru_cache(maxsize=1)
def _read_build(edits: tuple[tuple[Path, int], ...]) -> Build:
    """`edits` has each file with the time of its last change, so that an edit is read."""
    paths = [path for path, _ in edits]
    files = {path.relative_to(STATIC).as_posix(): _as_sent(path) for path in paths if path.suffix != ".html"}
    files |= {STYLES: styles().encode(), **catalogues()}
    digest = hashlib.sha256()
    for path, data in sorted(files.items()):
        digest.update(f"{path} {len(data)}\n".encode() + data)
    return Build(digest.hexdigest()[:12], files)


def _as_sent(path: Path) -> bytes:
    return without_comments(path.read_text("utf-8")).encode() if path.suffix == ".js" else path.read_bytes()


def _file(build: Build, path: str, headers: dict[str, str] | None = None) -> Response:
    if path not in build.files:
        raise HTTPException(404)
    return Response(build.files[path], headers=headers, media_type=TYPES[Path(path).suffix])
