"""The application: the API under api/, the catalogues under locales/ and the page at the root."""

import html
import mimetypes
import re
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route
from starlette.types import ASGIApp

from cinquillo.locales.catalogue import LANGUAGES, texts
from cinquillo.service import Service
from cinquillo.web.errors import answer_errors
from cinquillo.web.guard import Guard
from cinquillo.web.limits import Limiter
from cinquillo.web.options import Options
from cinquillo.web.routes import coaching, history, home, tables

STATIC = Path(__file__).with_name("static")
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
    for routes in (tables, home, coaching, history):
        api.routes.extend(routes.router.routes)  # including the router would build each route a second time
    return api


def create_app(service: Service, options: Options, limiter: Limiter) -> ASGIApp:
    app = create_api()
    app.state.service, app.state.options, app.state.limiter = service, options, limiter
    for lang in LANGUAGES:
        app.routes.append(Route(f"/locales/{lang}.json", GZipMiddleware(_catalogue(lang)), methods=["GET"]))
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    if options.app:
        app.routes.append(Route("/app", RedirectResponse("app/")))
        app.mount("/app", StaticFiles(directory=options.app, html=True))
    app.routes.extend(Route(path, _page) for path in ("/", "/index.html"))
    app.mount("/", GZipMiddleware(StaticFiles(directory=STATIC), compresslevel=6))
    return Guard(app, options, limiter)


async def _page(request: Request) -> HTMLResponse:
    """A link's preview needs whole addresses. Only the app can be installed: this page needs its server."""
    url = request.app.state.options.public_url or str(request.base_url)
    page = re.sub('.*rel="manifest".*\n', "", (STATIC / "index.html").read_text("utf-8"))
    return HTMLResponse(page.replace("{{url}}", html.escape(url.rstrip("/") + "/")))


def _catalogue(lang: str) -> ASGIApp:
    return lambda *request: JSONResponse(texts(lang))(*request)
