"""A stand-in for `cloudflared`, which says what the real one's source says. It connects to nothing."""

import json
import os
import sys

import httpx

HOST = "calm-river-five-coins.trycloudflare.com"
_PROGRAM = """#!{python}
import json, os, pathlib, sys, time
started = dict(pid=os.getpid(), args=sys.argv[1:], names=list(os.environ))
pathlib.Path(__file__).with_name("started.json").write_text(json.dumps(started))
log = lambda text: print("2027-01-05T10:00:00Z", text, file=sys.stderr, flush=True)
log("INF Requesting new quick Tunnel on trycloudflare.com...")
if {fails}:
    sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
log("INF |  https://{host}   |")
log("INF " + "a line longer than any buffer " * 10_000)
time.sleep(300)
"""


class Cloudflared:
    def __init__(self, folder, fails=False):
        self.folder = folder / "bin"
        self.folder.mkdir(exist_ok=True)
        program = self.folder / "cloudflared"
        program.write_text(_PROGRAM.format(python=sys.executable, fails=fails, host=HOST))
        program.chmod(0o755)

    @property
    def started(self):
        return json.loads((self.folder / "started.json").read_text())

    def is_running(self):
        try:
            os.kill(self.started["pid"], 0)
        except ProcessLookupError:
            return False
        return True

    def visitor(self, address, **headers):
        """Its requests arrive as Cloudflare would deliver them."""
        headers = {"host": HOST, "x-forwarded-for": address, "x-forwarded-proto": "https"} | headers
        return httpx.Client(base_url=f"{self.started['args'][-1]}/api/", headers=headers, trust_env=False)
