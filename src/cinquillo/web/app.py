"""The application: the API under api/, the catalogues under locales/ and the page at the root."""

import mimetypes
from collections.abc import Callable, Iterable
from importlib import import_module

from fastapi import FastAPI
from fastapi.responses import JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import BaseRoute, Route, request_response
from starlette.types import ASGIApp, Receive, Scope, Send

from cinquillo.locales.catalogue import LANGUAGES, page_texts
from cinquillo.service import Service
from cinquillo.web.downloads import Downloads
from cinquillo.web.errors import answer_errors
from cinquillo.web.first_words import first_words
from cinquillo.web.guard import Guard
from cinquillo.web.limits import Limiter
from cinquillo.web.options import Options
from cinquillo.web.page import STATIC, STYLES, PageFiles, send_index, send_styles
from cinquillo.web.routes import sharing

_FIRST = ("tables", "home", "daily", "coaching", "sharing")
_LATE = ("history", "puzzles", "groups", "pads", "tournaments")
"""Modules of `routes`. A late one is imported at the first request under api/NAME, not at launch."""
_SPEC = "openapi.json"

# Windows takes these from its registry, where they are often wrong, and modules then fail to load.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


def create_api(parts: Iterable[str] = _FIRST + _LATE) -> FastAPI:
    api = FastAPI(
        title="Cinquillo",
        version="1",
        openapi_url=f"/api/{_SPEC}",
        docs_url=None,  # they load scripts from a CDN
        redoc_url=None,
        separate_input_output_schemas=False,
    )
    answer_errors(api)
    for part in parts:
        api.routes.extend(_routes_of(part))  # including the router would build each route a second time
    return api


def _routes_of(part: str) -> list[BaseRoute]:
    return list(import_module(f"cinquillo.web.routes.{part}").router.routes)


def _with_late_routes(app: FastAPI, place: int) -> ASGIApp:
    waiting = list(_LATE)

    async def call(scope: Scope, receive: Receive, send: Send) -> None:
        asked = scope["path"].removeprefix("/api/").partition("/")[0]
        for part in [part for part in waiting if asked in (part, _SPEC)]:
            app.routes[place:place] = _routes_of(part)
            waiting.remove(part)
        await app(scope, receive, send)

    return call


def create_app(
    service: Service, options: Options, limiter: Limiter, switches: sharing.Switches | None
) -> ASGIApp:
    app = create_api(_FIRST)
    place = len(app.routes)
    app.state.service, app.state.options, app.state.limiter = service, options, limiter
    app.state.sharing, app.state.downloads = switches, Downloads()
    for lang in LANGUAGES:
        for name, words in ((lang, page_texts), (f"{lang}.first", first_words)):
            app.routes.append(Route(f"/locales/{name}.json", _catalogue(words, lang), methods=["GET"]))
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    if options.app:
        app.routes.append(Route("/app", RedirectResponse("app/")))
        app.mount("/app", StaticFiles(directory=options.app, html=True))
    app.routes.extend(Route(path, send_index) for path in ("/", "/index.html"))
    app.routes.append(Route(f"/{STYLES}", GZipMiddleware(request_response(send_styles)), methods=["GET"]))
    app.mount("/", GZipMiddleware(PageFiles(directory=STATIC), compresslevel=6))
    return Guard(_with_late_routes(app, place), options, limiter)


def _catalogue(words: Callable[[str], dict[str, str]], lang: str) -> ASGIApp:
    return GZipMiddleware(lambda *request: JSONResponse(words(lang))(*request))
