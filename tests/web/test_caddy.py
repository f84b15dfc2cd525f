"""The Caddyfile, against a real Caddy with a certificate of its own making."""

import json
import os
import shutil
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx

from cinquillo.web.limits import Limits
from drivers.postgres import free_port
from tests.servers import eventually, family, need, threaded_server

CADDYFILE = Path(__file__).parents[2] / "Caddyfile"
ON_LOOPBACK = """{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
"""


def on_loopback():
    """The Caddyfile, with more global options, and without the wait for a game that is down."""
    return CADDYFILE.read_text().replace("{\n", ON_LOOPBACK, 1).replace("duration 5s", "duration 0s")


def status(url):
    with suppress(httpx.TransportError):
        return httpx.get(url, verify=False, trust_env=False).status_code


def test_the_caddyfile_serves_a_table_over_https(tmp_path):
    caddy, domain = need(shutil.which("caddy"), "caddy"), f"localhost:{free_port()}"
    url, config = f"https://{domain}/", tmp_path / "Caddyfile"
    config.write_text(on_loopback())
    with threaded_server(tmp_path, public_url=url, proxies=("127.0.0.1",), limits=Limits()) as server:
        env = {"PATH": os.defpath, "HOME": tmp_path, "DOMAIN": domain, "GAME": server.url.split("/")[2]}
        with subprocess.Popen([caddy, "run", "--config", config], env=env) as proxy:
            try:
                eventually(lambda: status(f"{url}api/health") == 200)
                ana, bea = family(url, "Ana", "Bea")
                assert [cookie.secure for cookie in ana.http.cookies.jar] == [True]
                trust = ssl.create_default_context(cafile=next(tmp_path.rglob("root.crt")))
                with bea.socket(origin=f"https://{domain}", ssl=trust) as feed:
                    ana.advance("deal")
                    while not json.loads(feed.recv(10)).get("you", {}).get("hand"):
                        pass
                # With a new cookie each time, so that only the address can be counted.
                claims = (
                    {"x-forwarded-for": f"192.0.2.{n}", "cookie": f"cinquillo_device={n}"} for n in range(61)
                )
                *_, last = (ana.http.post("codes", json={"code": ""}, headers=each) for each in claims)
                assert last.status_code == 429
            finally:
                proxy.terminate()


def test_caddy_logs_that_the_game_is_down_without_the_tables_address(tmp_path, capfd):
    caddy, domain = need(shutil.which("caddy"), "caddy"), f"localhost:{free_port()}"
    (config := tmp_path / "Caddyfile").write_text(on_loopback())
    env = {"PATH": os.defpath, "HOME": tmp_path, "DOMAIN": domain, "GAME": f"127.0.0.1:{free_port()}"}
    with subprocess.Popen([caddy, "run", "--config", config], env=env) as proxy:
        try:
            eventually(lambda: status(f"https://{domain}/api/tables/invitation") == 502)
        finally:
            proxy.terminate()
    log = capfd.readouterr().err
    assert ("connection refused" in log, "invitation" in log) == (True, False)
