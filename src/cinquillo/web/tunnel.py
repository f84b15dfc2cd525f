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

STARTING_SECONDS = 60
MAX_CAUSE = 200
# An error message may quote api.trycloudflare.com, which is not the tunnel's address.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
_CONNECTED = re.compile("Registered tunnel connection")
_DROPPED = re.compile("Retrying connection in")
_ROUTINE = re.compile(r"\S+ INF ")
_STAMP = re.compile(r"^\d{4}-\S+ [A-Z]{3} ")
_INSTALLERS = {"darwin": "brew install cloudflared", "win32": "winget install Cloudflare.cloudflared"}


def find_program() -> str:
    if program := shutil.which("cloudflared"):
        return program
    raise Refusal("no_cloudflared", how=_INSTALLERS.get(sys.platform, "https://pkg.cloudflare.com"))


class Tunnel:
    """Follows cloudflared's log. Each wait raises `Refusal` if cloudflared ends first."""

    def __init__(self, log: asyncio.StreamReader) -> None:
        self._log, self._last_complaint = log, ""

    async def address(self) -> str:
        """Waits until the tunnel is connected. Its address is printed earlier, and may never work."""
        with suppress(TimeoutError, Refusal):
            async with asyncio.timeout(STARTING_SECONDS):
                url = await self._logged(_ADDRESS)
                await self.connected()
                return f"{url}/"
        raise Refusal("tunnel_failed", said=self._last_complaint or "…")

    async def connected(self) -> None:
        await self._logged(_CONNECTED)

    async def dropped(self) -> None:
        """Waits until the connection is lost. cloudflared then retries by itself, at the same address."""
        await self._logged(_DROPPED)

    async def _logged(self, pattern: re.Pattern[str]) -> str:
        """Reads the log up to a match.

        Callers must keep reading, or the full pipe would stall cloudflared.
        """
        while not self._log.at_eof():
            with suppress(ValueError):  # a line that is too long, and has been dropped
                line = (await self._log.readline()).decode(errors="replace").strip()
                if line and not _ROUTINE.match(line):
                    self._last_complaint = _STAMP.sub("", line)[:MAX_CAUSE]
                if found := pattern.search(line):
                    return found[0]
        raise Refusal("tunnel_died")


@asynccontextmanager
async def tunnel_to(url: str) -> AsyncIterator[Tunnel]:
    # Unless a protocol is named, a quick tunnel uses only QUIC, which fails where UDP is blocked. With `auto`
    # it falls back to HTTP/2, but by default only after nine attempts, which take about two minutes.
    fallback = ["--protocol", "auto", "--max-edge-addr-retries", "1"]
    # The user's own configuration or variables could point cloudflared at some other service of theirs.
    command = [find_program(), "tunnel", "--no-autoupdate", "--config", "", *fallback, "--url", url]
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-I", tether.__file__, *command),
        env={name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")},
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        start_new_session=sys.platform != "win32",  # so that Ctrl-C is not reported as a dead tunnel
    )
    assert process.stdin and process.stdout
    try:
        yield Tunnel(process.stdout)
    finally:
        process.stdin.close()
        await process.wait()
