"""A WebSocket that carries a table's state to one page, and that page's signs of life back."""

import asyncio
import json
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import StrictBool, ValidationError

from cinquillo.protocol.errors import Refusal
from cinquillo.table.commands import Message
from cinquillo.table.live import LiveTable, Watcher
from cinquillo.web.limits import Allowance
from cinquillo.web.replies import problem

MESSAGES_A_HEARTBEAT = 50
MISSED_HEARTBEATS = 2.5
_GONE = (TimeoutError, WebSocketDisconnect, RuntimeError)  # Starlette raises the last for a closed socket


class Pong(Message):
    looking: StrictBool


async def feed(websocket: WebSocket, live: LiveTable, device: str) -> None:
    with live.watching(device, looking=False) as watcher:
        tasks = [asyncio.create_task(job(websocket, live, watcher)) for job in (_send, _listen)]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        for task in done:
            task.result()


async def refuse_socket(websocket: WebSocket, error: Refusal) -> None:
    with suppress(*_GONE):
        await websocket.send_text(json.dumps({"type": "error", **problem(error)}))
        await websocket.close()


async def _send(websocket: WebSocket, live: LiveTable, watcher: Watcher) -> None:
    loop, heartbeat = asyncio.get_running_loop(), live.room.timing.heartbeat
    sent = None

    def beat() -> None:
        watcher.probed = True
        watcher.nudged.set()

    timer = loop.call_later(heartbeat, beat)
    try:
        with suppress(*_GONE):
            # A page that stops reading blocks only this task, and `_listen` ends it when its pongs stop.
            while not live.closed:
                watcher.nudged.clear()
                if sent != live.revision:
                    sent = live.revision
                    await websocket.send_text(live.state_for(watcher.device))
                if watcher.probed:
                    watcher.probed = False
                    timer.cancel()
                    timer = loop.call_later(heartbeat, beat)
                    await websocket.send_text('{"type":"ping"}')
                await watcher.nudged.wait()
    finally:
        timer.cancel()


async def _listen(websocket: WebSocket, live: LiveTable, watcher: Watcher) -> None:
    allowance = Allowance(MESSAGES_A_HEARTBEAT, live.room.timing.heartbeat)
    with suppress(*_GONE):
        while True:
            async with asyncio.timeout(live.room.timing.heartbeat * MISSED_HEARTBEATS):
                message = await websocket.receive()
            if message["type"] == "websocket.disconnect":
                break
            if not allowance.take(""):
                return await refuse_socket(websocket, Refusal("too_fast"))
            try:
                pong = Pong.model_validate_json(message.get("text") or "")
            except ValidationError:
                return await refuse_socket(websocket, Refusal("malformed", field="'looking'"))
            live.room.hear(watcher.device, looking=pong.looking)
