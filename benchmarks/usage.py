"""What a process has used. Linux only."""

import os
import re
from pathlib import Path


def memory_mb(pid: int, field: str = "VmHWM") -> float:
    found = re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert found
    return int(found[1]) * 1024 / 1e6


def workers_mb(pid: int) -> float:
    children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    return sum(memory_mb(int(child)) for child in children.split())


def processor_seconds(pid: int, *, ended_children: bool = False) -> float:
    ticks = (
        Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11 : 15 if ended_children else 13]
    )
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
