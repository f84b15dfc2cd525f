"""The application: the API under api/, the catalogues under locales/ and the page at the root."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route
from starlette.types import ASGIApp

from cinquillo.locales.catalogue import LANGUAGES, texts
from cinquillo.protocol.errors import ErrorReply
from cinquillo.service import Service
from cinquillo.web.errors import answer_errors
from cinquillo.web.guard import Guard
from cinquillo.web.limits import Limiter
from cinquillo.web.options import Options
from cinquillo.web.routes import coaching, history, home, tables

STATIC = Path(__file__).with_name("static")
# Windows takes these from its registry, where they are often wrong, and modules then fail to load.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}


def create_api() -> FastAPI:
    api = FastAPI(
        title="Cinquillo",
        version="1",
        openapi_url="/api/openapi.json",
        docs_url=None,  # they load scripts from a CDN
        redoc_url=None,
        responses={"default": {"model": ErrorReply}},
        separate_input_output_schemas=False,
    )
    answer_errors(api)
    for routes in (tables, home, coaching, history):
        api.include_router(routes.router)
    return api


def create_app(service: Service, options: Options, limiter: Limiter) -> ASGIApp:
    app = create_api()
    app.state.service, app.state.options, app.state.limiter = service, options, limiter
    for lang in LANGUAGES:
        app.routes.append(Route(f"/locales/{lang}.json", GZipMiddleware(_catalogue(lang)), methods=["GET"]))
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    app.mount("/", GZipMiddleware(StaticFiles(directory=STATIC, html=True), compresslevel=6))
    return Guard(app, options, limiter)


def _catalogue(lang: str) -> ASGIApp:
    return lambda *request: JSONResponse(texts(lang))(*request)
