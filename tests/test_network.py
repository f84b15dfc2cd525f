"""Listening, and telling other devices where to look."""

import asyncio
import os
import re
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest
import segno
from rich.console import Console
from rich.text import Text

from cinquillo.web import addresses, instance
from cinquillo.web.options import Options
from tests.servers import ENGLISH, Device, Process, run

URL = "http://192.168.1.20:8555/"


def test_replies_are_not_held_back_without_uvloop():
    async def no_delay():
        accepted = asyncio.Queue()
        listener = instance.listen("127.0.0.1", 0)
        async with await asyncio.start_server(lambda _, writer: accepted.put_nowait(writer), sock=listener):
            with socket.create_connection(listener.getsockname()):
                writer = await accepted.get()
                found = writer.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
                writer.close()
                return found

    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        assert runner.run(no_delay())


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_every_interface_of_ipv6_takes_ipv4_too_and_knows_its_proxy(tmp_path):
    with Process(tmp_path, "serve", "--host", "::", "--proxy", "127.0.0.1") as server:
        assert Device(f"http://[::1]:{server.port}/").http.get("health").status_code == 200
        reply = Device(server.url).http.get("me", headers={"cookie": "", "x-forwarded-proto": "https"})
        assert "secure" in reply.headers["set-cookie"].lower()


def test_a_host_that_cannot_be_a_name_is_one_clear_line(tmp_path):
    refused = run("serve", "--host", "ñ" * 300, "--data-dir", tmp_path)
    assert (refused.returncode, refused.stderr.startswith("Cannot listen on")) == (1, True)


@pytest.mark.parametrize(
    "other",
    [
        "docker0",
        "vboxnet0",
        "vmnet8",
        "bridge100",
        "utun3",
        "wg0",
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "Hyper-V Virtual Ethernet Adapter",
        "Microsoft Wi-Fi Direct Virtual Adapter #2",
        "TAP-Windows Adapter V9",
    ],
)
@pytest.mark.parametrize("real", ["en0", "br0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
def test_the_home_networks_address_is_preferred(monkeypatch, real, other):
    found = {"lo": "127.0.0.1", other: "192.168.0.2", "unheard of": "192.168.56.1", real: "10.0.0.20"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert addresses.invite_url(Options(host="0.0.0.0"), 8555) == "http://10.0.0.20:8555/"
    del adapters[1:]
    assert addresses.invite_url(Options(host="0.0.0.0"), 8555) is None


def test_lan_offers_the_other_addresses_and_mentions_the_firewall(tmp_path):
    (tmp_path / "ifaddr.py").write_text(
        "from types import SimpleNamespace as S\n"
        "def get_adapters():\n"
        "    return [S(nice_name='en0', ips=[S(ip='10.1.2.3'), S(ip='192.168.1.20')])]\n"
    )
    path = os.pathsep.join([str(tmp_path), *filter(None, [os.environ.get("PYTHONPATH")])])
    with Process(tmp_path, "--lan", "--no-browser", env=ENGLISH | {"PYTHONPATH": path}) as server:
        Device(server.url)
        said = server.stop(signal.SIGINT)
    assert re.findall(r"http://([\d.]+):", said) == ["192.168.1.20", "10.1.2.3"]
    assert "firewall" in said


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_the_qr_code_is_black_on_white_whatever_the_terminals_colours(encoding):
    code = f"from cinquillo.terminal.screen import Screen; Screen().show_qr({URL!r})"
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm-256color", "NO_COLOR": "1", "PYTHONIOENCODING": encoding}
    drawn = subprocess.check_output([sys.executable, "-c", code], env=ENGLISH | terminal, encoding=encoding)
    console, rows = Console(), []
    for line in Text.from_ansi(drawn).split():
        styles = [line.get_style_at_offset(console, at) for at in range(len(line))]
        for inked in ("█▀", "█▄") if encoding == "utf-8" else ("",):
            colours = [s.color if c in inked else s.bgcolor for c, s in zip(line.plain, styles, strict=True)]
            row = [{(0, 0, 0): 1, (255, 255, 255): 0}[colour.get_truecolor()] for colour in colours]
            rows.append(row if encoding == "utf-8" else row[::2])
    expected = [list(row) for row in segno.make_qr(URL).matrix_iter(border=2)]
    assert rows[: len(expected)] == expected
