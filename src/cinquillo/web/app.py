"""The application: the API under api/, the catalogues under locales/ and the page at the root."""

import mimetypes
from collections.abc import Callable

from fastapi.responses import JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route, request_response
from starlette.types import ASGIApp

from cinquillo.locales.catalogue import LANGUAGES, page_texts
from cinquillo.service import Service
from cinquillo.service.sharing.switches import Switches
from cinquillo.web.downloads import Downloads
from cinquillo.web.first_words import first_words
from cinquillo.web.guard import Guard
from cinquillo.web.limits import Limiter
from cinquillo.web.options import Options
from cinquillo.web.page import STATIC, STYLES, PageFiles, send_index, send_styles
from cinquillo.web.routes import create_api

# Windows takes these from its registry, where they are often wrong, and modules then fail to load.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


def create_app(service: Service, options: Options, limiter: Limiter, switches: Switches | None) -> ASGIApp:
    app = create_api()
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
    return Guard(app, options, limiter)


def _catalogue(words: Callable[[str], dict[str, str]], lang: str) -> ASGIApp:
    return GZipMiddleware(lambda *request: JSONResponse(words(lang))(*request))
