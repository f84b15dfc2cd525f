"""A real nginx on loopback, set up as the hosting page says."""

import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from drivers.process import eventually, need

PAGE = Path(__file__).parents[1] / "docs/hosts/hosting.md"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def documented_proxy(folder, port, servers):
    """Runs nginx on `port`, proxying /cinquillo/ to `servers`, each of which is "host:port"."""
    nginx = need(shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin"), "nginx")
    upstream, location = re.findall(r"```nginx\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    line = re.search(r" *server 127.0.0.1:8555.*\n", upstream)[0]
    upstream = upstream.replace(line, "".join(line.replace("127.0.0.1:8555", each) for each in servers))
    folders = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in TEMPORARY)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/nginx.log; events {{}}"
        f"http {{ {folders} {upstream}"
        f"server {{ listen 127.0.0.1:{port}; server_name 127.0.0.1;\n{location} }} }}"
    )
    with subprocess.Popen([nginx, "-e", "stderr", "-c", folder / "nginx.conf"]) as proxy:
        try:
            eventually((folder / "pid").exists)
            yield
        finally:
            proxy.terminate()
