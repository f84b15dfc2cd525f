"""The hosting page's proxy example, run as it is written against a real nginx."""

import json
import socket

import httpx

from cinquillo.web.limits import Limits
from drivers.nginx import documented_proxy
from drivers.postgres import free_port
from tests.servers import family, threaded_server


def test_the_documented_proxy_serves_a_table_under_a_sub_path(tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}/cinquillo/"
    with (
        threaded_server(tmp_path, public_url=url, proxies=("127.0.0.1",), limits=Limits()) as server,
        documented_proxy(tmp_path, port, [server.url.split("/")[2]]),
    ):
        assert "<title>Cinquillo" in httpx.get(url.rstrip("/"), follow_redirects=True, trust_env=False).text
        # HTTP/3 has no Host header either, and not every nginx is built with it.
        with socket.create_connection(("127.0.0.1", port), 20) as plain:
            plain.sendall(b"GET /cinquillo/api/health HTTP/1.0\r\n\r\n")
            assert plain.recv(12) == b"HTTP/1.1 200"
        ana, bea = family(url, "Ana", "Bea")
        assert [cookie.path for cookie in ana.http.cookies.jar] == ["/cinquillo/api"]
        with bea.socket(origin=f"http://127.0.0.1:{port}") as feed:
            ana.advance("deal")
            while not json.loads(feed.recv(10)).get("you", {}).get("hand"):
                pass
        assert ana.http.post("replays", content=b"#" * 1_000_000).json()["error"]["code"] == "record_cut"
        forged = [
            ana.http.post("codes", json={"code": ""}, headers={"x-forwarded-for": f"192.0.2.{n}"}).status_code
            for n in range(41)
        ]
        assert forged[-1] == 429


def test_the_documented_proxy_logs_no_tables_address_while_the_game_is_down(tmp_path, capfd):
    port = free_port()
    with documented_proxy(tmp_path, port, [f"127.0.0.1:{free_port()}"]):
        url = f"http://127.0.0.1:{port}/cinquillo/api/tables/invitation"
        assert httpx.get(url, trust_env=False).status_code == 502
    assert "invitation" not in (tmp_path / "nginx.log").read_text() + capfd.readouterr().err
