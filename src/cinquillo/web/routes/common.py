"""What routes are given."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from cinquillo.service import Service
from cinquillo.web.device import device_of


async def _service(connection: HTTPConnection) -> Service:
    service: Service = connection.app.state.service
    return service


async def _device(connection: HTTPConnection) -> str:
    return device_of(connection)


TheService = Annotated[Service, Depends(_service)]
Device = Annotated[str, Depends(_device)]
