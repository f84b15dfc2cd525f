"""The address at which other devices find this server."""

from ipaddress import IPv4Address

import ifaddr

from cinquillo.web.options import LOOPBACK, Options

EVERY_INTERFACE = ("0.0.0.0", "::")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "hyper-v")


def home_network_address() -> str | None:
    """Read from the interfaces, sending nothing. Home routers mostly hand out 192.168 addresses."""
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in (IPv4Address(entry.ip) for entry in adapter.ips if isinstance(entry.ip, str)):
            if not (ip.is_loopback or ip.is_link_local):
                virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
                found.append((virtual, not str(ip).startswith("192.168."), not ip.is_private, str(ip)))
    return min(found)[-1] if found else None


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def own_url(options: Options, port: int) -> str:
    return _url(LOOPBACK if options.host in EVERY_INTERFACE else options.host, port)


def invite_url(options: Options, port: int) -> str | None:
    """None when only this computer can reach the server."""
    if options.public_url:
        return options.public_url.rstrip("/") + "/"
    if options.is_local:
        return None
    host = home_network_address() if options.host in EVERY_INTERFACE else options.host
    return _url(host, port) if host else None
