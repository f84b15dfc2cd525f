"""Imports the sample export files with each value changed in turn, then requests every page that shows them.

Schemathesis cannot make a file that is nearly right. scripts/fuzz runs this, and it fails on any fault.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

from cinquillo.protocol.sync import BUCKETS, VERSION
from scripts.fuzz_server import Visitor, altered, sample, watched_server


def group(me: Visitor, file: dict[str, Any]) -> bool:
    member = file["group"]["members"][0].get("id") if file.get("group", {}).get("members") else None
    if not (made := me.ask("POST", "groups/import", {"group": file.get("group"), "me": member})):
        return False
    path = f"groups/{made['id']}"
    for part in ("results", "pads", "tournaments"):
        if items := file.get(part):
            me.ask("POST", f"{path}/import", {"part": part, "items": items})
    state = me.ask("GET", path)
    for page in ("standings?season=all", "results", "export", "export?format=csv", "export?format=xlsx"):
        me.ask("GET", f"{path}/{page}")
    for kind in ("pads", "tournaments"):
        for each in state.get(kind, []):
            me.ask("GET", f"{kind}/{each['id']}")
    me.ask("DELETE", path)
    return True


def history(me: Visitor, file: dict[str, Any]) -> bool:
    taken = me.ask("POST", "history/import", {"matches": file.get("matches")})
    me.ask("POST", "history/progress", {"progress": file.get("progress")})
    for each in me.ask("GET", "history").get("matches", []):
        me.ask("GET", f"history/{each['id']}")
    for page in ("history/skill", "history/achievements", "history/export", "daily", "puzzles/next"):
        me.ask("GET", page)
    me.ask("DELETE", "history")
    return bool(taken.get("added"))


def entry(me: Visitor, sent: dict[str, Any]) -> bool:
    """Sends one entry as an app would and as a file would, then plays at any table that it made."""
    exchange = {"version": VERSION, "entries": [sent], "wanted": [sent.get("key")], "digests": [""] * BUCKETS}
    answer = me.ask("POST", "sync", exchange)
    me.ask("POST", "history/entries", {"entries": [sent]})
    for table in me.ask("GET", "me").get("tables", []):
        state = me.ask("GET", path := f"tables/{table['id']}")
        for move in state["you"]["legal_moves"][:1] if state else ():
            me.ask("POST", f"{path}/commands", {"type": "play", "step": state["step"], "move": move})
        me.ask("DELETE", f"me/{path}")
    for pad in me.ask("GET", "pads").get("pads", []):
        me.ask("GET", f"pads/{pad['id']}")
    for page in ("rivals", "journey", "history/export"):
        me.ask("GET", page)
    return answer.get("refused") == {}


def cases() -> Iterator[tuple[str, Any, Callable[[Visitor, Any], bool]]]:
    yield from ((name, sample(name), group) for name in ("group-1", "group-2"))
    yield "history-1-progress", sample("history-1-progress"), history
    yield "history-2", {"matches": sample("history-2")["matches"]}, history
    for each in (*sample("history-2")["entries"], sample("journey-1")["entries"][0]):
        yield f"entry {each['key']}", each, entry


def main() -> None:
    """With arguments, tries only the samples whose names begin with one of them."""
    failed = False
    with watched_server() as server:
        for name, original, read in (case for case in cases() if case[0].startswith((*sys.argv[1:],) or "")):
            taken: list[bool] = []
            for file in (original, *altered(original)):
                with closing((me := server.visitor()).http):
                    taken.append(read(me, file))
                failed |= server.report(file)
            print(f"{name}: {len(taken)} files, of which {sum(taken)} were taken", flush=True)
            failed |= not taken[0]
    sys.exit(failed)


if __name__ == "__main__":
    main()
