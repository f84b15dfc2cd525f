"""How the server is reached."""

from dataclasses import dataclass, field, replace
from ipaddress import ip_address, ip_network
from pathlib import Path
from urllib.parse import unquote, urlsplit

from cinquillo.bots import Bot
from cinquillo.table.presence import Timing
from cinquillo.web.limits import AT_HOME, Limits

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Options:
    host: str = LOOPBACK
    public_url: str | None = None
    """The address that players type, when a proxy stands in front."""
    proxies: tuple[str, ...] = ()
    """The addresses or networks of the proxies whose forwarded headers are trusted."""
    render_url: str | None = None
    """The address that Render gave this server, if it runs there."""
    lang: str | None = None
    limits: Limits = AT_HOME
    timing: Timing = field(default_factory=Timing)
    own_bot: Bot | None = None
    """A user's own bot, which is offered as one more level."""
    app: Path | None = None
    """The folder of the built offline app, which is then the server's page."""
    metrics: tuple[str, int] | None = None
    """The host and port at which to offer Prometheus metrics."""
    restore: str | None = None
    """The name or date of a backup to restore before starting."""
    features: tuple[str, ...] = ()
    """What the host has turned on. The only feature is "room"."""

    @property
    def is_local(self) -> bool:
        return self.host.startswith("127.") or self.host in ("localhost", "::1")

    def reached_at(self, host: str) -> "Options":
        """The options for a request to `host`.

        On Render each custom domain is a public address too, unless the host has chosen one. Cookies and
        passkeys belong to one name, so whoever is invited must be sent to the name that the family uses.
        """
        has_many_names = self.render_url and self.public_url == self.render_url
        return replace(self, public_url=f"https://{host}") if has_many_names else self

    def is_proxy(self, address: str) -> bool:
        return any(ip_address(address) in ip_network(proxy) for proxy in self.proxies)

    @property
    def sub_path(self) -> str:
        return unquote(urlsplit(self.public_url or "").path).rstrip("/")
