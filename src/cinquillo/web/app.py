"""The application: the API under api/, the offline app under app/ and the page at the root."""

import mimetypes

from fastapi.responses import RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route, request_response
from starlette.types import ASGIApp

from cinquillo.service import Service
from cinquillo.service.sharing.switches import Switches
from cinquillo.web.downloads import Downloads
from cinquillo.web.guard import Guard
from cinquillo.web.limits import Limiter
from cinquillo.web.options import Options
from cinquillo.web.page_files import TYPES, PageFiles
from cinquillo.web.routes import create_api


def create_app(service: Service, options: Options, limiter: Limiter, switches: Switches | None) -> ASGIApp:
    app = create_api()
    app.state.service, app.state.options, app.state.limiter = service, options, limiter
    app.state.sharing, app.state.downloads = switches, Downloads()
    if options.app:
        # Windows takes these from its registry, where they are often wrong, and modules then fail to load.
        for ending, kind in TYPES.items():
            mimetypes.add_type(kind, ending)
        app.routes.append(Route("/app", RedirectResponse("app/")))
        app.mount("/app", StaticFiles(directory=options.app, html=True))
    page = PageFiles()
    app.routes.extend(Route(path, page.send_index) for path in ("/", "/index.html"))
    for path, send in (("/v/{hash}/{path:path}", page.send_hashed), ("/{path:path}", page.send_unhashed)):
        app.routes.append(
            Route(path, GZipMiddleware(request_response(send), compresslevel=6), methods=["GET"])
        )
    return Guard(app, options, limiter)
