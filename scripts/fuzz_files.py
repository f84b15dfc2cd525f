"""Imports the sample export files with each value changed in turn, then requests every page that shows them.

Schemathesis cannot make a file that is nearly right. scripts/fuzz runs this, and it fails on any 5xx.
"""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cinquillo.protocol.sync import BUCKETS, VERSION
from drivers.device import Device
from drivers.process import Process

SAMPLES = Path(__file__).parents[1] / "tests" / "data"


def altered(value: Any) -> Iterator[Any]:
    """Yields copies of `value` that each differ in one place, mostly by another value of the right type."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield {name: each for name, each in value.items() if name != key}
            yield from (value | {key: other} for other in altered(item))
    elif isinstance(value, list):
        yield from ([], value[1:], value[::-1], value + value[:1])
        for at, item in enumerate(value):
            yield from ([*value[:at], other, *value[at + 1 :]] for other in altered(item))
    elif isinstance(value, bool):
        yield not value
    elif isinstance(value, int):
        yield from {0, -1, value + 1, 9, 2**31, 2**53} - {value}
    elif isinstance(value, str):
        yield from ("", value[:-1] + "0", value[:-1] + "\0", value[:-1] + "\ud800")
    else:
        yield from (0, "0")


class Importer:
    def __init__(self, url: str) -> None:
        self.http, self.faults = Device(url).http, list[str]()

    def ask(self, method: str, path: str, body: object = None) -> Any:
        text = None if body is None else json.dumps(body)
        reply = self.http.request(method, path, content=text, headers={"content-type": "application/json"})
        if reply.is_server_error:
            self.faults.append(f"{method} {path}")
        return reply.json() if reply.is_success and reply.text.startswith("{") else {}

    def group(self, file: dict[str, Any]) -> bool:
        me = file["group"]["members"][0].get("id") if file.get("group", {}).get("members") else None
        if not (made := self.ask("POST", "groups/import", {"group": file.get("group"), "me": me})):
            return False
        path = f"groups/{made['id']}"
        for part in ("results", "pads", "tournaments", "league"):
            self.ask("POST", f"{path}/import", {"part": part, "items": file.get(part)})
        state = self.ask("GET", path)
        for page in ("standings", "standings?season=all", "results", "league", "export", "export?format=csv"):
            self.ask("GET", f"{path}/{page}")
        for kind in ("pads", "tournaments"):
            for each in state.get(kind, []):
                self.ask("GET", f"{kind}/{each['id']}")
        self.ask("DELETE", path)
        return True

    def history(self, file: dict[str, Any]) -> bool:
        taken = self.ask("POST", "history/import", {"matches": file.get("matches")})
        self.ask("POST", "history/progress", {"progress": file.get("progress")})
        for each in self.ask("GET", "history").get("matches", []):
            self.ask("GET", f"history/{each['id']}")
        for page in ("history/skill", "history/export", "daily", "puzzles/next"):
            self.ask("GET", page)
        self.ask("DELETE", "history")
        return bool(taken.get("added"))

    def entry(self, entry: dict[str, Any]) -> bool:
        """Sends one entry as an app would and as a file would, then plays at any table that it made."""
        sent = {
            "version": VERSION,
            "entries": [entry],
            "wanted": [entry.get("key")],
            "digests": [""] * BUCKETS,
        }
        answer = self.ask("POST", "sync", sent)
        self.ask("POST", "history/entries", {"entries": [entry]})
        for table in self.ask("GET", "me").get("tables", []):
            state = self.ask("GET", path := f"tables/{table['id']}")
            for move in state["you"]["legal_moves"][:1] if state else ():
                self.ask("POST", f"{path}/commands", {"type": "play", "step": state["step"], "move": move})
            self.ask("DELETE", f"me/{path}")
        for pad in self.ask("GET", "pads").get("pads", []):
            self.ask("GET", f"pads/{pad['id']}")
        self.ask("GET", "history/export")
        return answer.get("refused") == {}


def sample(name: str) -> Any:
    return json.loads((SAMPLES / f"{name}.json").read_text("utf-8"))


def main() -> None:
    """With arguments, tries only the samples whose names begin with one of them."""
    cases = [(name, sample(name), Importer.group) for name in ("group-1", "group-2")]
    cases += [("history-1-progress", sample("history-1-progress"), Importer.history)]
    cases += [(f"history-2 {each['key']}", each, Importer.entry) for each in sample("history-2")["entries"]]
    failed = False
    with tempfile.TemporaryDirectory() as folder, Process(Path(folder)) as server:
        for name, original, read in (case for case in cases if case[0].startswith((*sys.argv[1:],) or "")):
            taken: list[bool] = []
            for file in (original, *altered(original)):
                taken.append(read(importer := Importer(server.url), file))
                if importer.faults:
                    print(importer.faults, json.dumps(file))
                    failed = True
            print(f"{name}: {len(taken)} files, of which {sum(taken)} were taken", flush=True)
            failed |= not taken[0]
    sys.exit(failed)


if __name__ == "__main__":
    main()
