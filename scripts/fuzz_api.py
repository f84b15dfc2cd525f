"""Runs Schemathesis on the OpenAPI spec, signed in as the keeper of a group. scripts/fuzz runs this."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from drivers.device import Device, finish_round
from drivers.process import Process

OPTIONS = ["--checks=not_a_server_error", "--max-examples=60", "--request-timeout=15", "--seed=1"]
# Deleting and signing out are left to the last pass, or the other passes would lose their session and their
# data.
SPARING = ["--exclude-method=DELETE", "--exclude-path-regex=sign-out$"]
WITH_ROOM = ["serve", "--host=127.0.0.1", "--room", "--max-rate=0", "--max-tables=0"]


def real_ids(me: Device) -> dict[str, str]:
    """Creates one of each kind of thing, and returns their ids by the first word of their routes.

    Random ids would never get past the "not found" check.
    """

    def made(path: str, **body: object) -> str:
        return str(me.http.post(path, json=body).raise_for_status().json()["id"])

    me.open(game="single")
    finish_round(me)
    me.when(lambda _: me.http.get("history").json()["matches"])
    group = made("groups", name="Club", founder={"name": "Ana"})
    me.open(shared=True, name="Ana", group=group)
    me.advance("deal")
    finish_round(me)
    return {
        "tables": me.table,
        "history": me.http.get("history").json()["matches"][0]["id"],
        "puzzles": me.http.get("puzzles/next").json()["id"],
        "pads": made("pads", once="a-new-pad", group=group, seats=[{"name": "Ana"}, {"name": "Luis"}]),
        "tournaments": made("tournaments", once="a-new-cup", group=group, name="Cup", medium="pads"),
        "groups": group,
    }


def fuzz(server: Process, me: Device, parameters: dict[str, str], *choice: str) -> None:
    config = server.folder / "schemathesis.toml"
    config.write_text("[parameters]\n" + "".join(f'"{k}" = {json.dumps(v)}\n' for k, v in parameters.items()))
    command = [Path(sys.executable).with_name("schemathesis"), "--config-file", config, "run", *OPTIONS]
    command += [f"{server.url}api/openapi.json", f"--header=Cookie: cinquillo_device={me.cookie}"]
    command += ["--phases=coverage,fuzzing", *choice]
    if status := subprocess.run(command, cwd=server.folder).returncode:
        sys.exit(status)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Process(Path(folder)) as server:
        me = Device(server.url)
        for word, id in real_ids(me).items():
            fuzz(server, me, {"path.id": id}, rf"--include-path-regex=/{word}/\{{id\}}", *SPARING)
        fuzz(server, me, {}, *SPARING)
        fuzz(server, me, {}, "--include-method=DELETE", "--include-path-regex=sign-out$")
    with tempfile.TemporaryDirectory() as folder, Process(Path(folder), *WITH_ROOM) as server:
        fuzz(server, Device(server.url), {}, "--include-path-regex=/room")


if __name__ == "__main__":
    main()
