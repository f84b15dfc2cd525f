"""What the log tells a host whose visitors all seem to come from the proxy."""

from dataclasses import replace

import pytest

from cinquillo.web.limits import AT_HOME, Limiter, Limits
from tests.servers import Device, threaded_server


@pytest.mark.parametrize(
    ("options", "header", "warnings"),
    [
        ({"limits": Limits()}, "x-forwarded-for", 1),
        ({"limits": Limits(), "proxies": ("10.0.0.0/8",)}, "x-real-ip", 1),
        ({"limits": Limits(), "proxies": ("127.0.0.1",)}, "x-forwarded-for", 0),
        ({"limits": Limits()}, "x-other", 0),
        ({"limits": AT_HOME}, "x-forwarded-for", 0),
    ],
)
def test_a_proxy_that_is_not_trusted_is_logged_once_with_the_option(
    options, header, warnings, tmp_path, caplog
):
    with threaded_server(tmp_path, **options) as server:
        device = Device(server.url)
        for visitor in ("192.0.2.1", "192.0.2.2"):
            device.http.get("me", headers={header: visitor}).raise_for_status()
    assert caplog.text.count("set --proxy 127.0.0.1 or CINQUILLO_PROXY=127.0.0.1") == warnings
    assert "192.0.2" not in caplog.text


def test_a_limit_met_behind_a_proxy_that_sends_no_header_names_the_option(tmp_path, caplog):
    with threaded_server(tmp_path, limits=replace(Limits(), tables=1)) as server:
        statuses = [Device(server.url).http.post("tables", json={}).status_code for _ in range(2)]
    assert statuses == [200, 429]
    (line,) = (line for line in caplog.messages if line.startswith("refusing '127.0.0.1': too_many_tables"))
    assert "--proxy" in line and "X-Forwarded-For" in line


@pytest.mark.parametrize(
    ("limits", "address"), [(Limits(), "11.0.0.1"), (Limits(), "unknown"), (AT_HOME, "192.168.1.7")]
)
def test_a_visitor_who_is_no_proxy_is_refused_with_no_advice(limits, address, caplog):
    Limiter(limits).refusal("too_many_guesses", address)
    assert caplog.messages == [f"refusing {address!r}: too_many_guesses"]
