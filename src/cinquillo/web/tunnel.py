"""A Cloudflare quick tunnel, run by the user's own `cloudflared`."""

import asyncio
import os
import re
import shutil
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from cinquillo.protocol.errors import Refusal
from cinquillo.web import tether

STARTING_SECONDS = 45
MAX_CAUSE = 200
# A failure quotes the address of the service that hands tunnels out.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
_STAMP = re.compile(r"^\d{4}-\S+ [A-Z]{3} ")
_INSTALLERS = {"darwin": "brew install cloudflared", "win32": "winget install Cloudflare.cloudflared"}


def find_program() -> str:
    if program := shutil.which("cloudflared"):
        return program
    raise Refusal("no_cloudflared", how=_INSTALLERS.get(sys.platform, "https://pkg.cloudflare.com"))


class Tunnel:
    def __init__(self, log: asyncio.StreamReader) -> None:
        self._log, self._last_line = log, ""

    async def address(self) -> str:
        with suppress(TimeoutError):
            async with asyncio.timeout(STARTING_SECONDS):
                async for line in self._lines():
                    if found := _ADDRESS.search(line):
                        return f"{found[0]}/"
        raise Refusal("tunnel_failed", said=self._last_line or "…")

    async def death(self) -> Refusal:
        """Its log is read all along, or a full pipe would stall it."""
        async for _ in self._lines():
            pass
        return Refusal("tunnel_died")

    async def _lines(self) -> AsyncIterator[str]:
        while not self._log.at_eof():
            with suppress(ValueError):  # a line that is too long, and has been dropped
                line = (await self._log.readline()).decode(errors="replace").strip()
                self._last_line = _STAMP.sub("", line)[:MAX_CAUSE] or self._last_line
                yield line


@asynccontextmanager
async def tunnel_to(url: str) -> AsyncIterator[Tunnel]:
    # The user's own configuration or variables could point it at some other service of theirs.
    command = [find_program(), "tunnel", "--no-autoupdate", "--config", "", "--url", url]
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-I", tether.__file__, *command),
        env={name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")},
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        start_new_session=sys.platform != "win32",  # or Ctrl-C would look like its death
    )
    assert process.stdin and process.stdout
    try:
        yield Tunnel(process.stdout)
    finally:
        process.stdin.close()
        await process.wait()
