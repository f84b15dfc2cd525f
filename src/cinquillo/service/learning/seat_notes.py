"""Who sat where. A saved record holds this in a comment, so that any reader of records still accepts it.

The page writes the comment (screens/review/sources.js). The format is in docs/programmers/library.md.
"""

import json
import re

from cinquillo import Rules
from cinquillo.bots import CAST, LEVELS
from cinquillo.bots.cast import level_of
from cinquillo.game.record import MAX_LINE, decoded
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import AVATARS, CUSTOM, clean_name
from cinquillo.protocol.records import Seated, SeatNote
from cinquillo.table.player import BOTS
from cinquillo.table.table import Table

# As in the rest of a record, case and spacing do not matter: mail and chat programs change both.
_NOTE = re.compile(rf"\s*+#\s*+seats\s++1\s*+:\s*+(.{{1,{MAX_LINE}}})", re.IGNORECASE)


def read_note(record: str | bytes, rules: Rules) -> SeatNote | None:
    """A record's note of who sat where. None if there is none or it is malformed, since it is
    only a comment."""
    found = next(filter(None, map(_NOTE.fullmatch, decoded(record).splitlines())), None)
    try:
        note = json.loads(" ".join(found[1].split()) if found else "")
        players = [Seated(clean_name(p["name"]), p["avatar"], p["level"]) for p in note["players"]]
        seat = note["seat"]
    except (ValueError, TypeError, KeyError, RecursionError, Refusal):
        return None
    known = all(p.avatar in (*AVATARS, *CAST) and p.level in (*LEVELS, CUSTOM, None) for p in players)
    fits = type(seat) is int and 0 <= seat < len(players) == rules.players
    return SeatNote(seat, players) if known and fits else None


def rivals_of(note: SeatNote, seat: int) -> str | None:
    """The level of a seat's rivals, if they were all bots of one level, and none was of the cast."""
    rivals = [player for other, player in enumerate(note.players) if other != seat]
    levels = {None if player.avatar in CAST else player.level for player in rivals}
    return levels.pop() if len(levels) == 1 else None


def renamed(table: Table, note: SeatNote) -> Table:
    """Give each seat the name and face in the note. The cast play their own seats, unless the person does.

    A person who chose no name has none in the note. If a bot now plays that seat, it gets an unused bot name.
    """
    spare = (name for name in BOTS if all(name != was.name for was in note.players))
    for player, was in zip(table.players, note.players, strict=True):
        name = was.name or ("" if player.is_person else next(spare))
        if was.avatar not in CAST:
            table = table.with_player(player, name=name, avatar=was.avatar)
        elif not player.is_person:
            table = table.with_player(player, name=name, avatar=was.avatar, level=level_of(was.avatar))
    return table
