"""An old club: what its pages cost, whether an import is linear, and whether anything holds up a move.

    python -m benchmarks.old_club

Exits with 1 if a target is missed. Linux only.
"""

import json
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.standings import Club, move_times, spread
from benchmarks.usage import processor_seconds
from cinquillo.table.tokens import id_from
from drivers.device import Device
from drivers.process import Process

PADS, TOURNAMENTS, ENTRANTS, AT_DOOR, READS = 5000, 100, 64, 64, 40
PADS_A_BATCH = 100
MOST_PROCESSOR_MS, LONGEST_MS, MOST_SLOWING = 50, 100, 1.5

Json = dict[str, Any]


def win_at(club: Club, pad: Json) -> None:
    round = {"dealer": 0, "out": [0], "cards": [0, 1, 2, 3]}
    change = {"type": "write_round", "number": 1, "round": round}
    club.post(f"pads/{pad['id']}/changes", once=pad["id"], revision=pad["revision"], change=change)


def play_a_pad_and_a_tournament(club: Club) -> None:
    group = club.path.removeprefix("groups/")
    seats = [{"name": name} for name in club.members[:4]]
    win_at(club, club.post("pads", once="0" * 16, group=group, seats=seats, house={"rounds": 1}))
    plan = {"name": "Cup", "medium": "pads", "rounds": 2, "hands": 1}
    path = f"tournaments/{club.post('tournaments', once='1' * 16, group=group, **plan)['id']}/commands"
    for name in club.members[:ENTRANTS]:
        club.post(path, type="add", name=name)
    for round in (1, 2):
        for table in club.post(path, type="deal", round=round)["tables"]:
            win_at(club, club.http.get(f"pads/{table['id']}").json())


def copies_of(value: object, count: int) -> Iterator[Any]:
    """The same entries again and again, under other ids."""
    text = json.dumps(value)
    for number in range(count):
        yield json.loads(re.sub(r"\b[0-9a-f]{16}\b", lambda id: id_from(f"{id[0]}/{number}"), text))  # noqa: B023


def import_history(club: Club, processor: Callable[[], float]) -> float:
    """Gives the processor time of the last fifth of the pads, against that of the first fifth."""
    saved = club.http.get(f"{club.path}/export").json()
    (pad,) = (each for each in saved["pads"] if not each["back"])
    cup = {"pads": [each for each in saved["pads"] if each["back"]], "tournaments": saved["tournaments"]}
    pads, times = list(copies_of(pad, PADS - 1)), [processor()]

    def send(part: str, items: list[Json]) -> None:
        assert club.post(f"{club.path}/import", part=part, items=items)["added"] == len(items)

    for start in range(0, len(pads), PADS_A_BATCH):
        send("pads", pads[start : start + PADS_A_BATCH])
        times.append(processor())
    for each in copies_of(cup, TOURNAMENTS - 1):
        for part, items in each.items():
            send(part, items)
    fifth = len(times) // 5
    print(f"importing {PADS:,} pads: {times[-1] - times[0]:.0f} s of processor, with that player's moves")
    return (times[-1] - times[-1 - fifth]) / (times[fifth] - times[0])


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, Process(Path(folder)) as server:
        club, player = Club(server.url), Device(server.url)
        processor, moves = partial(processor_seconds, server.process.pid), list[float]()
        player.open(house={"target": 500})

        def beside_a_player(what: str, act: Callable[[], Any]) -> Any:
            with ThreadPoolExecutor(1) as pool:
                acting = pool.submit(act)
                times = move_times(player, lambda times: len(times) > 1 and acting.done(), pause=0.02)
            print(f"a move's answer during {what}: {spread(times)}")
            moves.extend(times)
            return acting.result()

        def read(path: str, times: int = 1) -> None:
            for _ in range(times):
                club.http.get(path).raise_for_status()

        beside_a_player("a tournament of 64", partial(play_a_pad_and_a_tournament, club))
        slowing = beside_a_player("the import", partial(import_history, club, processor))
        print(f"the last fifth of the pads, against the first: {slowing:.2f} times")
        key = club.http.get(club.path).json()["invitation"]
        for number in range(AT_DOOR):
            knock = {"type": "knock", "key": key, "name": f"Visitor {number}"}
            Device(server.url).http.post(f"{club.path}/door", json=knock).raise_for_status()
        page = club.http.get(club.path).json()
        assert (len(page["knocks"]), len(page["tournaments"])) == (AT_DOOR, TOURNAMENTS)
        costs = []
        pages = {"the home screen": "me", "the group's page": club.path, "the list of pads": "pads"}
        for name, path in pages.items():
            before = processor()
            read(path, READS)
            costs.append(1000 * (processor() - before) / READS)
            print(f"{name}: {costs[-1]:.0f} ms of processor")
        beside_a_player("those pages", lambda: [read(path, READS) for path in pages.values()])
        for what in ("standings", "results", "export", "export?format=xlsx"):
            beside_a_player(what, partial(read, f"{club.path}/{what}"))
        beside_a_player(
            "the group's deletion", lambda: club.http.delete(club.path, timeout=120).raise_for_status()
        )
    return int(max(costs) > MOST_PROCESSOR_MS or max(moves) > LONGEST_MS or slowing > MOST_SLOWING)


if __name__ == "__main__":
    sys.exit(main())
