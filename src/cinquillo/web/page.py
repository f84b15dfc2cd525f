"""The page's files as they are sent. Installing needs no Node, so what trimming they get is done here."""

import hashlib
import html
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.staticfiles import StaticFiles

from cinquillo.locales.catalogue import first_language, texts

STATIC = Path(__file__).parents[1] / "page"
STYLES = "css/all.css"
PREVIEW_LANGUAGE = "es"
"""For a link's preview, when nothing says who will read it."""
_STYLE_LINK = r' *<link rel="stylesheet" href="(.*?)">\n'
# Only what fills whole lines, which can be told from a string or a pattern without parsing.
_COMMENT = re.compile(r"^ *(//.*|/\*([^*]|\*(?!/))*\*/)$", re.MULTILINE)
_INDENT = re.compile("^ +", re.MULTILINE)


def without_comments(source: str) -> str:
    """They and the indents are a fifth of the download. Lines keep their numbers, for error messages."""
    return _INDENT.sub("", _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source))


def index(url: str, lang: str) -> str:
    """With one style sheet for all. A link's preview needs the page's whole address."""
    link = f'    <link rel="stylesheet" href="{STYLES}">\n'
    page = re.sub(f"({_STYLE_LINK})+", link, _read("index.html"))
    known = texts(lang) | {"lang": lang, "url": url and url.rstrip("/") + "/"}
    return re.sub(r"\{\{([\w.]+)\}\}", lambda name: html.escape(known[name[1]]), page)


def styles() -> str:
    return without_comments("\n".join(map(_read, re.findall(_STYLE_LINK, _read("index.html")))))


async def send_index(request: Request) -> Response:
    """Only the app can be installed: this page needs its server."""
    options, accepted = request.app.state.options, request.headers.get("accept-language", "")
    lang = options.lang or first_language(accepted.split(",")) or PREVIEW_LANGUAGE
    page = index(options.public_url or str(request.base_url), lang)
    return HTMLResponse(re.sub('.*rel="manifest".*\n', "", page), headers={"vary": "Accept-Language"})


def send_styles(request: Request) -> Response:
    text = styles()
    tag = {"etag": f'"{hashlib.sha256(text.encode()).hexdigest()[:16]}"'}
    if tag["etag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=tag)
    return Response(text, headers=tag, media_type="text/css")


class PageFiles(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        if not (isinstance(response, FileResponse) and response.media_type == "text/javascript"):
            return response
        tag = response.headers["etag"]
        return Response(
            _script(str(response.path), tag), headers={"etag": tag}, media_type=response.media_type
        )


@lru_cache(maxsize=256)
def _script(path: str, _version: str) -> str:
    return without_comments(Path(path).read_text("utf-8"))


def _read(name: str) -> str:
    return (STATIC / name).read_text("utf-8")
