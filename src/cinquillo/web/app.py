"""The application: the API under api/, and at the root the page, or the built app if there is one."""

from collections.abc import Awaitable, Callable

from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route, request_response
from starlette.types import ASGIApp

from cinquillo.service import Service
from cinquillo.service.sharing.switches import Switches
from cinquillo.web.app_files import AppFiles
from cinquillo.web.built_app import read_app
from cinquillo.web.downloads import Downloads
from cinquillo.web.guard import Guard
from cinquillo.web.limits import Limiter
from cinquillo.web.options import Options
from cinquillo.web.page_files import PageFiles
from cinquillo.web.render import VisitorsAddress
from cinquillo.web.robots import send_robots
from cinquillo.web.routes import create_api


def create_app(service: Service, options: Options, limiter: Limiter, switches: Switches | None) -> ASGIApp:
    app = create_api(options.features)
    app.state.service, app.state.options, app.state.limiter = service, options, limiter
    app.state.sharing, app.state.downloads = switches, Downloads()
    app.routes.append(Route("/robots.txt", send_robots))
    page = PageFiles()
    # With an app, this route still serves a page that was opened before the server was given one.
    app.routes.append(_gzipped("/v/{hash}/{path:path}", page.send_hashed))
    if options.app:
        built = read_app(options.app)
        app.routes.append(Route("/app", RedirectResponse("app/")))
        # Release 1.1's app was installed from app/, and an installed app cannot leave its address.
        for place, root in (("/app/", "../"), ("/", "./")):
            files = AppFiles(built, options, root)
            app.routes.extend([_gzipped(place, files.send_index), Route(place + "{path:path}", files.send)])
    else:
        app.routes.extend(Route(path, page.send_index) for path in ("/", "/index.html"))
        app.routes.append(_gzipped("/{path:path}", page.send_unhashed))
    guarded = Guard(app, options, limiter)
    return VisitorsAddress(guarded) if options.render_url else guarded


def _gzipped(path: str, send: Callable[[Request], Awaitable[Response]]) -> Route:
    return Route(path, GZipMiddleware(request_response(send), compresslevel=6), methods=["GET"])
