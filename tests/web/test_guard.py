import re
import resource

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from cinquillo.protocol.sync import VERSION
from cinquillo.web.app import create_api
from cinquillo.web.server import _allow_open_files
from tests.servers import Device, threaded_server


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"host": "evil.example"}, "unknown_host"),
        ({"host": "127.0.0.1.evil.example"}, "unknown_host"),
        ({"origin": "http://evil.example"}, "other_site"),
        ({"origin": "http://127.0.0.1:1"}, "other_site"),
        ({"origin": "null"}, "other_site"),
        ({"sec-fetch-site": "cross-site"}, "other_site"),
    ],
)
def test_requests_from_another_site_are_refused(server, headers, code):
    me = Device(server.url)
    response = me.http.post("tables", json={}, headers=headers)
    assert (response.status_code, response.json()["error"]["code"]) == (403, code)
    assert me.http.get("me").json()["tables"] == []


def test_another_site_gets_no_socket(server):
    me = Device(server.url)
    me.open()
    with pytest.raises(InvalidStatus, match="403"):
        me.socket(origin="http://evil.example")


def test_a_link_from_another_site_opens_the_page_under_a_strict_policy(server):
    page = httpx.get(server.url, headers={"sec-fetch-site": "cross-site"}, trust_env=False)
    assert "<title>Cinquillo" in page.text
    assert page.headers["content-security-policy"].startswith("default-src 'self';")
    assert "unsafe" not in page.headers["content-security-policy"]


def test_an_open_server_answers_to_addresses_and_its_public_name_only(tmp_path):
    with threaded_server(tmp_path, host="0.0.0.0", public_url="https://cards.example/juego") as server:

        def status(host, path="api/health", **headers):
            return httpx.get(
                server.url + path, headers={"host": host, **headers}, trust_env=False
            ).status_code

        assert status("192.168.1.20:8555") == status("[fe80::1]:8555") == status("cards.example") == 200
        assert status("127.0.0.1", "juego/api/health", origin="https://cards.example") == 200
        assert status("evil.example") == 403


def test_the_cookie_is_hidden_from_scripts_and_needed(server):
    assert "HttpOnly" in httpx.get(server.url + "api/me", trust_env=False).headers["set-cookie"]
    assert (
        httpx.post(server.url + "api/tables", json={}, trust_env=False).json()["error"]["code"] == "no_device"
    )


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"", "malformed"),
        (b"{", "malformed"),
        (b"\xff\xfe", "malformed"),
        (b"[" * 9000, "malformed"),
        (b'{"type": "dance"}', "malformed"),
        (b'{"type": "play", "step": true, "move": "5o"}', "malformed"),
        (b'{"type": "sit", "name": "\\ud800"}', "malformed"),
        (b'{"type": "say", "phrase": "free text"}', "malformed"),
        (b'{"type": "sit", "name": "' + b"x" * 25 + b'"}', "name_too_long"),
        (b'{"type": "set_rules", "game": "mus"}', "unknown_game"),
        (b'{"type": "set_rules", "house": {"name": 1}}', "unknown_rule"),
        (b'{"type": "swap", "seats": [0, 9]}', "no_such_player"),
        (b'{"type": "play", "step": 0, "move": "5o"}', "no_match"),
        (b" " * 20_000, "too_big"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_message_gets_a_code_and_disturbs_nobody(server, body, code):
    me = Device(server.url)
    me.open(shared=True, name="Ana")
    before = me.state()
    answer = me.http.post(
        f"tables/{me.table}/commands", content=body, headers={"content-type": "application/json"}
    )
    assert (answer.is_client_error, answer.json()["error"]["code"]) == (True, code)
    assert me.state() == before


@pytest.mark.parametrize(
    "path", ["locales/catalogue.py", "locales/%2e%2e/cli/options.py", "%00", "api/tables/%00"]
)
def test_only_the_page_and_its_catalogues_are_served(server, path):
    assert Device(server.url).http.get(server.url + path).status_code == 404


def test_a_sub_path_without_its_final_slash_leads_to_the_page(tmp_path):
    with threaded_server(tmp_path, public_url="http://cards.example/juegos/cinquillo") as server:
        page = httpx.get(server.url + "juegos/cinquillo", follow_redirects=True, trust_env=False)
    assert (page.url.path, "<title>Cinquillo" in page.text) == ("/juegos/cinquillo/", True)


def test_a_system_that_refuses_a_high_file_limit_gives_what_it_can(monkeypatch):
    """As macOS does, where the hard limit is infinite and 10,240 is the most."""
    granted = []

    def setrlimit(_which, limits):
        if not 0 < limits[0] <= 10_240:
            raise ValueError("current limit exceeds maximum limit")
        granted.append(limits[0])

    monkeypatch.setattr(resource, "getrlimit", lambda _: (256, resource.RLIM_INFINITY))
    monkeypatch.setattr(resource, "setrlimit", setrlimit)
    _allow_open_files(20_000)
    assert granted[0] > 5000


def test_each_late_route_is_there_for_the_first_request_that_needs_it(tmp_path):
    with threaded_server(tmp_path) as fresh:
        http = Device(fresh.url).http
        for path in create_api(()).openapi()["paths"]:
            wrong_method = http.options(re.sub("{.*?}", "1", path.removeprefix("/api/")))
            assert "allow" in wrong_method.headers, path
        assert http.get("openapi.json").json()["paths"].keys() == create_api(()).openapi()["paths"].keys()


def test_every_reply_has_a_schema(server):
    spec = Device(server.url).http.get("openapi.json").json()
    replies = [route["responses"] for path in spec["paths"].values() for route in path.values()]
    bodies = [
        body["schema"] for reply in replies for body in reply.get("200", {}).get("content", {}).values()
    ]
    assert len(bodies) == sum("204" not in reply for reply in replies) > 15
    assert [body for body in bodies if not ("$ref" in str(body) or body == {"type": "string"})] == []


@pytest.mark.parametrize(
    ("version", "status", "code"),
    [(VERSION - 1, 409, "app_older"), (VERSION + 1, 409, "server_older"), ("1" * 5000, 400, "malformed")],
    ids=["older", "newer", "nonsense"],
)
def test_an_app_of_another_version_is_refused_but_can_fetch_the_files(server, version, status, code):
    me, headers = Device(server.url), {"cinquillo-version": str(version)}
    response = me.http.post("tables", json={}, headers=headers)
    assert (response.status_code, response.json()["error"]["code"]) == (status, code)
    assert me.http.get("me", headers={"cinquillo-version": str(VERSION)}).json()["tables"] == []
    assert me.http.get(server.url + "locales/en.json", headers=headers).is_success
