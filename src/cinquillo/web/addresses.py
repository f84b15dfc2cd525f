"""The address at which other devices find this server."""

import re
from ipaddress import IPv4Address

import ifaddr

from cinquillo.web.options import LOOPBACK, Options

EVERY_INTERFACE = ("0.0.0.0", "::")
# Virtual machines, containers and VPNs: how their names start on Linux and macOS, and Windows' descriptions.
_VIRTUAL = re.compile(
    r"^(docker|podman|br-|bridge\d|veth|virbr|lx[cd]|cni|vmnet|vmenet|vnic|vbox|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|tailscale|zerotier|loopback",
    re.IGNORECASE,
)


def home_network_addresses() -> list[str]:
    """This computer's IPv4 addresses, with the likeliest to reach a phone first. Finding them
    sends nothing."""
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in (IPv4Address(entry.ip) for entry in adapter.ips if isinstance(entry.ip, str)):
            if not (ip.is_loopback or ip.is_link_local):
                virtual = bool(_VIRTUAL.search(adapter.nice_name))
                # At home, the address that ends in .1 is the router's. A computer has it only on a virtual or
                # shared network that it created itself.
                own = str(ip).endswith(".1")
                found.append((virtual, own, not str(ip).startswith("192.168."), not ip.is_private, str(ip)))
    return list(dict.fromkeys(ranked[-1] for ranked in sorted(found)))


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def own_url(options: Options, port: int) -> str:
    return _url(LOOPBACK if options.host in EVERY_INTERFACE else options.host, port)


def invite_urls(options: Options, port: int) -> list[str]:
    if options.public_url:
        return [options.public_url.rstrip("/") + "/"]
    if options.is_local:
        return []
    hosts = home_network_addresses() if options.host in EVERY_INTERFACE else [options.host]
    return [_url(host, port) for host in hosts]


def invite_url(options: Options, port: int) -> str | None:
    """The best address to invite others to, or None if only this computer can reach the server."""
    return next(iter(invite_urls(options, port)), None)
