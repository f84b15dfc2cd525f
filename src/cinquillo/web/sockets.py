"""A WebSocket that carries a feed's states to one page, and that page's commands and signs of life back."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from functools import lru_cache

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from cinquillo.game.errors import GameError
from cinquillo.protocol.commands import Numbered, Pong
from cinquillo.protocol.errors import Problem, Refusal
from cinquillo.protocol.replies import Outcome
from cinquillo.protocol.state import OwnState, PublicState
from cinquillo.protocol.validation import adapter, malformed
from cinquillo.service.feeds import Feed
from cinquillo.service.tables.watcher import Watcher
from cinquillo.web.limits import REQUESTS
from cinquillo.web.route_limits import spend

PONGS_A_HEARTBEAT = 50
MOST_UNSENT = 50
MISSED_HEARTBEATS = 2.5
_GONE = (TimeoutError, WebSocketDisconnect, RuntimeError)  # Starlette raises the last for a closed socket
_MESSAGES = adapter(Pong | Numbered)


async def serve_socket(websocket: WebSocket, follow: Callable[[], Awaitable[Feed]]) -> None:
    with suppress(*_GONE):
        await websocket.accept()
        try:
            with closing(await follow()) as feed:
                await _Socket(websocket, feed).run()
        except Refusal as error:
            await websocket.send_text(_text(Outcome("error", error=Problem.of(error))))
            await websocket.close()


def _text(outcome: Outcome) -> str:
    return adapter(Outcome).dump_json(outcome, exclude_none=True).decode()


def _state_text(feed: Feed) -> str:
    if not isinstance(feed, Watcher):
        return adapter(type(state := feed.state())).dump_json(state).decode()
    # Joined as text, so that the part which everyone at a table gets is encoded once.
    public, own = feed.parts()
    return (_public_json(public)[:-1] + b"," + adapter(OwnState).dump_json(own)[1:]).decode()


@lru_cache(maxsize=16)
def _public_json(public: PublicState) -> bytes:
    return adapter(PublicState).dump_json(public)


class _Socket:
    def __init__(self, websocket: WebSocket, feed: Feed) -> None:
        self._websocket, self._feed = websocket, feed
        self._heartbeat: float = websocket.app.state.options.timing.heartbeat
        self._unsent: list[Outcome] = []
        self._pongs = 0
        self._loop = asyncio.get_running_loop()
        self._commanded = self._loop.time() - self._heartbeat

    async def run(self) -> None:
        # A page that stops reading blocks only the sender. A command is never cancelled half done.
        sender = asyncio.create_task(self._send())
        self._timer = self._loop.call_later(self._heartbeat, self._beat)
        try:
            # Listening is a task of its own, so that a message wakes only it and not every middleware.
            await asyncio.create_task(self._listen())
        finally:
            sender.cancel()
            self._timer.cancel()

    def _beat(self) -> None:
        # A recent command shows that the page is alive, so it puts off the next ping.
        left, self._pongs = self._commanded + self._heartbeat - self._loop.time(), 0
        self._timer = self._loop.call_later(left if left > 0.01 else self._heartbeat, self._beat)
        if left <= 0.01:
            self._feed.nudge(probe=True)

    async def _send(self) -> None:
        feed, sent = self._feed, None
        with suppress(*_GONE):
            while not feed.is_over:
                feed.nudged.clear()
                outcomes, self._unsent = self._unsent + [Outcome("ping")] * feed.probed, []
                feed.probed = False
                if sent != feed.revision:
                    sent = feed.revision
                    await self._websocket.send_text(_state_text(feed))
                for outcome in outcomes:
                    await self._websocket.send_text(_text(outcome))
                await feed.nudged.wait()
            await self._websocket.close()

    async def _listen(self) -> None:
        while self._pongs <= PONGS_A_HEARTBEAT and len(self._unsent) <= MOST_UNSENT:
            async with asyncio.timeout(self._heartbeat * MISSED_HEARTBEATS):
                received = await self._websocket.receive()
            if received["type"] == "websocket.disconnect":
                return
            try:
                message = _MESSAGES.validate_json(received.get("text") or "")
            except ValidationError as error:
                raise malformed(error.errors()) from None
            if isinstance(message, Pong):
                self._pongs += 1
                self._feed.hear(looking=message.looking)
            else:
                self._commanded = self._loop.time()
                outcome = await self._obey(message)
                self._unsent.append(outcome)
                self._feed.nudge()
        raise Refusal("too_fast")

    async def _obey(self, message: Numbered) -> Outcome:
        try:
            spend(self._websocket, REQUESTS)
            return Outcome("done", message.id, await self._feed.command(message.command))
        except (Refusal, GameError) as error:
            return Outcome("refused", message.id, error=Problem.of(error))
