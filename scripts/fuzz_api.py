"""Schemathesis on the OpenAPI spec, as a seated host. scripts/fuzz runs it."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from drivers.device import Device, finish_round
from drivers.process import Process


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Process(Path(folder)) as server:
        me = Device(server.url)
        me.open(shared=True, name="Ana")
        me.advance("deal")
        finish_round(me)
        # Random ids would stop at "no such table", so one pass uses a real one.
        config = Path(folder, "schemathesis.toml")
        for parameters in ("", f'[parameters]\n"path.id" = {json.dumps(me.table)}'):
            config.write_text(parameters)
            command = [Path(sys.executable).with_name("schemathesis"), "--config-file", config, "run"]
            command += [f"{server.url}api/openapi.json", f"--header=Cookie: cinquillo_device={me.cookie}"]
            command += [
                "--checks=not_a_server_error",
                "--max-examples=60",
                "--request-timeout=15",
                "--seed=1",
            ]
            if status := subprocess.run([*command, "--phases=coverage,fuzzing"], cwd=folder).returncode:
                sys.exit(status)


if __name__ == "__main__":
    main()
