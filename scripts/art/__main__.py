"""Writes the artwork, or checks that the committed files are up to date."""

import argparse
import sys
from pathlib import Path

from . import avatars, backs, cloth, covers, french, icon, map_of_spain, portraits, prizes, spanish, wordmark

STATIC = Path(__file__).resolve().parents[2] / "src" / "cinquillo" / "page"
DRAWINGS = {
    "decks/spanish.svg": spanish.draw,
    "decks/french.svg": french.draw,
    "decks/avatars.svg": avatars.draw,
    "decks/cast.svg": portraits.draw,
    "decks/wordmark.svg": wordmark.draw,
    **{f"decks/backs/{name}.svg": draw for name, draw in backs.BACKS.items()},
    **{f"decks/prizes/{town}.svg": draw for town, draw in prizes.PRIZES.items()},
    "decks/map.svg": map_of_spain.draw,
    "decks/cloth.svg": cloth.draw,
    "icon.svg": icon.draw,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.art", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if a file is stale")
    check = parser.parse_args().check
    status = 0
    for name, draw in DRAWINGS.items():
        target, drawing = STATIC / name, draw()
        if not check:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(drawing, encoding="utf-8", newline="\n")
        elif not target.is_file() or target.read_text(encoding="utf-8") != drawing:
            print(f"{name} is out of date: run python -m scripts.art", file=sys.stderr)
            status = 1
    for name, (drawing, *_) in covers.BITMAPS.items():
        target = STATIC / "icons" / name
        if not target.is_file() or covers.stamp(drawing) not in target.read_bytes():
            print(f"icons/{name} is out of date: run python -m scripts.art.bitmaps", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
