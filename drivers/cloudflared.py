"""A stand-in for `cloudflared`, with release 2026.8's log and protocol fallback. It connects to nothing."""

import json
import os
import sys

import httpx

HOST = "calm-river-five-coins.trycloudflare.com"
_PROGRAM = """#!{python}
import json, os, pathlib, sys, time
folder, args = pathlib.Path(__file__).parent, sys.argv[1:]
(folder / "started.json").write_text(json.dumps(dict(pid=os.getpid(), args=args, names=list(os.environ))))
log = lambda text: print("2027-01-05T10:00:00Z", text, file=sys.stderr, flush=True)
log("INF Requesting new quick Tunnel on trycloudflare.com...")
if {fails}:
    sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
log("INF |  https://{host}   |")
log("INF " + "a line longer than any buffer " * 10_000)
flags = dict(zip(args, args[1:]))
protocol, failures, connected = "http2" if flags.get("--protocol") == "http2" else "quic", 0, False
for _ in range(6000):
    if protocol not in (folder / "blocked").read_text():
        if not connected:
            log("INF Registered tunnel connection connIndex=0 location=mad01 protocol=" + protocol)
        connected = True
    else:
        log('ERR Failed to dial a ' + protocol + ' connection error="timeout: no recent network activity"')
        log("INF Retrying connection in up to 2s connIndex=0")
        (folder / "failed").touch()
        failures, connected = failures + 1, False
        if flags.get("--protocol") == "auto" and failures > int(flags.get("--max-edge-addr-retries", 8)):
            protocol = "http2"
    time.sleep(0.05)
"""


class Cloudflared:
    def __init__(self, folder, fails=False):
        self.folder = folder / "bin"
        self.folder.mkdir(exist_ok=True)
        self.block()
        program = self.folder / "cloudflared"
        program.write_text(_PROGRAM.format(python=sys.executable, fails=fails, host=HOST))
        program.chmod(0o755)

    def block(self, *protocols):
        """From now on the network lets through every protocol but these: "quic", "http2"."""
        (self.folder / "blocking").write_text(" ".join(protocols))
        (self.folder / "blocking").replace(self.folder / "blocked")

    def has_failed_to_connect(self):
        return (self.folder / "failed").exists()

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
        """A client at `address`, whose requests arrive as Cloudflare would deliver them."""
        headers = {"host": HOST, "x-forwarded-for": address, "x-forwarded-proto": "https"} | headers
        return httpx.Client(base_url=f"{self.started['args'][-1]}/api/", headers=headers, trust_env=False)
