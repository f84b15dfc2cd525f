"""Sending a large file, such as an export, without holding it in memory or holding up the tables."""

import asyncio
from collections.abc import AsyncIterator

from starlette.responses import StreamingResponse

from cinquillo.service.calls import File

Part = str | bytes


class Downloads:
    """Streams files a part at a time.

    All downloads take turns to make their next part, so a move waits behind one part at most, however many
    there are. A slow reader holds up nobody, since the turn is over before the part is sent.
    """

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def send(self, file: File) -> StreamingResponse:
        # The first part is made before the status is sent, so that a refusal still gets an error status.
        first = await self._next(file.parts)
        return StreamingResponse(self._all(first, file.parts), media_type=file.media_type)

    async def _all(self, part: Part | None, rest: AsyncIterator[Part]) -> AsyncIterator[Part]:
        while part is not None:
            yield part
            part = await self._next(rest)

    async def _next(self, parts: AsyncIterator[Part]) -> Part | None:
        async with self._turn:
            return await anext(parts, None)
