"""The application: the API under api/, the catalogues under locales/ and the page at the root."""

import mimetypes

from fastapi import FastAPI
from fastapi.responses import JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route, request_response
from starlette.types import ASGIApp

from cinquillo.locales.catalogue import LANGUAGES, texts
from cinquillo.service import Service
from cinquillo.web.errors import answer_errors
from cinquillo.web.guard import Guard
from cinquillo.web.limits import Limiter
from cinquillo.web.options import Options
from cinquillo.web.page import STATIC, STYLES, PageFiles, send_index, send_styles
from cinquillo.web.routes import (
    coaching,
    daily,
    groups,
    history,
    home,
    pads,
    puzzles,
    sharing,
    tables,
    tournaments,
)

# Windows takes these from its registry, where they are often wrong, and modules then fail to load.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


def create_api() -> FastAPI:
    api = FastAPI(
        title="Cinquillo",
        version="1",
        openapi_url="/api/openapi.json",
        docs_url=None,  # they load scripts from a CDN
        redoc_url=None,
        separate_input_output_schemas=False,
    )
    answer_errors(api)
    for routes in (tables, home, daily, coaching, history, puzzles, groups, pads, tournaments, sharing):
        api.routes.extend(routes.router.routes)  # including the router would build each route a second time
    return api


def create_app(
    service: Service, options: Options, limiter: Limiter, switches: sharing.Switches | None
) -> ASGIApp:
    app = create_api()
    app.state.service, app.state.options, app.state.limiter = service, options, limiter
    app.state.sharing = switches
    for lang in LANGUAGES:
        app.routes.append(Route(f"/locales/{lang}.json", GZipMiddleware(_catalogue(lang)), methods=["GET"]))
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    if options.app:
        app.routes.append(Route("/app", RedirectResponse("app/")))
        app.mount("/app", StaticFiles(directory=options.app, html=True))
    app.routes.extend(Route(path, send_index) for path in ("/", "/index.html"))
    app.routes.append(Route(f"/{STYLES}", GZipMiddleware(request_response(send_styles)), methods=["GET"]))
    app.mount("/", GZipMiddleware(PageFiles(directory=STATIC), compresslevel=6))
    return Guard(app, options, limiter)


def _catalogue(lang: str) -> ASGIApp:
    return lambda *request: JSONResponse(texts(lang))(*request)
