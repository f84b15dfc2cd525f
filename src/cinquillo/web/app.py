"""The application: the API under api/, the catalogues under locales/ and the page at the root."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import JSONResponse
from starlette.types import ASGIApp

from cinquillo.locales.catalogue import LANGUAGES, texts
from cinquillo.table.hall import Hall
from cinquillo.web.coach_routes import coach_routes
from cinquillo.web.fast_lane import FastLane
from cinquillo.web.guard import Guard
from cinquillo.web.history_routes import history_routes
from cinquillo.web.home_routes import home_routes
from cinquillo.web.options import Options
from cinquillo.web.replies import ErrorReply, answer_errors
from cinquillo.web.table_routes import table_routes

STATIC = Path(__file__).with_name("static")


def create_app(hall: Hall, options: Options) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        tidying = asyncio.create_task(hall.keep_tidy())
        yield
        tidying.cancel()
        hall.send_everyone_home()
        hall.thinker.close()
        await hall.clerk.close()

    # Windows takes these from its registry, where they are often wrong, and modules then fail to load.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = FastAPI(
        title="Cinquillo",
        version="1",
        lifespan=lifespan,
        openapi_url="/api/openapi.json",
        docs_url=None,  # they load scripts from a CDN
        redoc_url=None,
        responses={"default": {"model": ErrorReply}},
    )
    answer_errors(app)
    app.include_router(table_routes(hall), prefix="/api")
    app.include_router(home_routes(hall, options), prefix="/api")
    app.include_router(coach_routes(hall), prefix="/api")
    app.include_router(history_routes(hall), prefix="/api")
    for lang in LANGUAGES:
        app.router.add_route(f"/locales/{lang}.json", GZipMiddleware(JSONResponse(texts(lang))))  # type: ignore[arg-type]
    app.mount("/", GZipMiddleware(StaticFiles(directory=STATIC, html=True), compresslevel=6))
    return Guard(FastLane(app, hall), options)
