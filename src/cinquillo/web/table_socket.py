"""A WebSocket that carries a table's state to one page, and that page's commands and signs of life back."""

import asyncio
from contextlib import closing, suppress

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from cinquillo.game.errors import GameError
from cinquillo.protocol.commands import Numbered, Pong
from cinquillo.protocol.errors import Problem, Refusal
from cinquillo.protocol.replies import Outcome
from cinquillo.protocol.state import State
from cinquillo.protocol.validation import adapter, malformed
from cinquillo.service import Service
from cinquillo.service.watcher import Watcher
from cinquillo.web.device import device_of
from cinquillo.web.limits import REQUESTS
from cinquillo.web.route_limits import spend

PONGS_A_HEARTBEAT = 50
MOST_UNSENT = 50
MISSED_HEARTBEATS = 2.5
_GONE = (TimeoutError, WebSocketDisconnect, RuntimeError)  # Starlette raises the last for a closed socket


async def serve_socket(websocket: WebSocket, service: Service, id: str, screen: bool) -> None:
    with suppress(*_GONE):
        await websocket.accept()
        try:
            watcher = await service.tables.watch(id, device_of(websocket), screen=screen, looking=False)
            with closing(watcher):
                await _Socket(websocket, watcher).run()
        except Refusal as error:
            await websocket.send_text(_text(Outcome("error", error=Problem.of(error))))
            await websocket.close()


def _text(message: State | Outcome) -> str:
    return adapter(type(message)).dump_json(message, exclude_none=isinstance(message, Outcome)).decode()


class _Socket:
    def __init__(self, websocket: WebSocket, watcher: Watcher) -> None:
        self._websocket, self._watcher = websocket, watcher
        self._heartbeat: float = websocket.app.state.options.timing.heartbeat
        self._unsent: list[Outcome] = []
        self._pongs = 0

    async def run(self) -> None:
        # A page that stops reading blocks only the sender. A command is never cancelled half done.
        sender = asyncio.create_task(self._send())
        self._timer = asyncio.get_running_loop().call_later(self._heartbeat, self._beat)
        try:
            await self._listen()
        finally:
            sender.cancel()
            self._timer.cancel()

    def _beat(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(self._heartbeat, self._beat)
        self._pongs = 0
        self._watcher.nudge(probe=True)

    async def _send(self) -> None:
        watcher, sent = self._watcher, None
        with suppress(*_GONE):
            while not watcher.is_over:
                watcher.nudged.clear()
                outcomes, self._unsent = self._unsent + [Outcome("ping")] * watcher.probed, []
                watcher.probed = False
                if sent != watcher.revision:
                    sent = watcher.revision
                    await self._websocket.send_text(_text(watcher.state()))
                for outcome in outcomes:
                    await self._websocket.send_text(_text(outcome))
                await watcher.nudged.wait()
            await self._websocket.close()

    async def _listen(self) -> None:
        while self._pongs <= PONGS_A_HEARTBEAT and len(self._unsent) <= MOST_UNSENT:
            async with asyncio.timeout(self._heartbeat * MISSED_HEARTBEATS):
                received = await self._websocket.receive()
            if received["type"] == "websocket.disconnect":
                return
            try:
                message = adapter(Pong | Numbered).validate_json(received.get("text") or "")
            except ValidationError as error:
                raise malformed(error.errors()) from None
            if isinstance(message, Pong):
                self._pongs += 1
                self._watcher.hear(looking=message.looking)
            else:
                outcome = await self._obey(message)
                self._unsent.append(outcome)
                self._watcher.nudge()
        raise Refusal("too_fast")

    async def _obey(self, message: Numbered) -> Outcome:
        try:
            spend(self._websocket, REQUESTS)
            return Outcome("done", message.id, await self._watcher.command(message.command))
        except (Refusal, GameError) as error:
            return Outcome("refused", message.id, error=Problem.of(error))
