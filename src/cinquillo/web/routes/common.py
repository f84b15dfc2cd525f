"""What routes are given."""

from typing import Annotated

from fastapi import APIRouter, Depends
from starlette.requests import HTTPConnection

from cinquillo.protocol.errors import ErrorReply
from cinquillo.service import Service
from cinquillo.web.device import device_of
from cinquillo.web.downloads import Downloads
from cinquillo.web.route_limits import LimitedRoute


async def _service(connection: HTTPConnection) -> Service:
    service: Service = connection.app.state.service
    return service


async def _downloads(connection: HTTPConnection) -> Downloads:
    downloads: Downloads = connection.app.state.downloads
    return downloads


def new_router(prefix: str = "") -> APIRouter:
    return APIRouter(
        prefix=f"/api{prefix}", route_class=LimitedRoute, responses={"default": {"model": ErrorReply}}
    )


TheService = Annotated[Service, Depends(_service)]
TheDownloads = Annotated[Downloads, Depends(_downloads)]
Device = Annotated[str, Depends(device_of)]
