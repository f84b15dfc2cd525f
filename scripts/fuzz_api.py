"""Runs Schemathesis on the OpenAPI spec, signed in as the keeper of a group. scripts/fuzz runs this.

Its argument is how many requests to make up for each route, 60 by default. It fails on any fault, or if some
route got no request.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from cinquillo.service import CALLS
from scripts.fuzz_family import Family
from scripts.fuzz_server import Watched, watched_server

OPTIONS = ["--checks=not_a_server_error", "--request-timeout=15", "--seed=1", "--phases=coverage,fuzzing"]
# Deleting and signing out are left to the last pass, or the other passes would lose their session and their
# data.
SPARING = ["--exclude-method=DELETE", "--exclude-path-regex=sign-out$"]


def real_ids(family: Family) -> dict[str, str]:
    """The id of one of each kind of thing, by the first word of its routes."""
    return {
        "history": family.past_match,
        "puzzles": family.puzzle["id"],
        "duels": family.challenge["duel"]["id"],
        "tables": family.lobby,
        "pads": family.pad,
        "tournaments": family.tournament,
        "groups": family.group,
    }


def fuzz(server: Watched, family: Family, parameters: dict[str, str], *choice: str) -> bool:
    """Whether it found no fault."""
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "schemathesis.toml")
        lines = (f'"path.{name}" = {json.dumps(value)}\n' for name, value in parameters.items())
        config.write_text("[parameters]\n" + "".join(lines))
        command = [
            sys.executable,
            "-m",
            "schemathesis.cli",
            "--config-file",
            config,
            "run",
            *OPTIONS,
            *choice,
        ]
        command += [f"--max-examples={sys.argv[1] if sys.argv[1:] else 60}", f"{server.url}api/openapi.json"]
        command += [f"--header=Cookie: cinquillo_device={family.ana.cookie}"]
        status = subprocess.run(command, cwd=folder).returncode
    family.look_round()
    return not (server.report(choice) or status)


def main() -> None:
    with watched_server() as server:
        family = Family(server)
        league, ids = {"day": family.day, "member": family.member}, real_ids(family)
        before = server.asked.copy()
        sound = [
            fuzz(server, family, league | {"id": id}, rf"--include-path-regex=/{word}/\{{id\}}", *SPARING)
            for word, id in ids.items()
        ]
        sound.append(fuzz(server, family, {}, *SPARING))
        sound.append(fuzz(server, family, {}, "--include-method=DELETE", "--include-path-regex=sign-out$"))
    asked = server.asked - before
    missed = sorted(CALLS.keys() - asked.keys())
    print(f"{asked.total()} requests in all. Routes that got none: {missed}")
    sys.exit(bool(missed) or not all(sound))


if __name__ == "__main__":
    main()
