"""A named set of rules as text for a link, which needs no server. Links that were sent must go on opening.

Version 1 is "1-" and then, in lower-case base 32, these lines in UTF-8 and their CRC-32: the name, the game,
and `rule=value` for the players and each rule that is not at its default. It has only letters and digits
because chat programs take "_" and "-" at the end of a link for punctuation.
"""

import re
from base64 import b32decode, b32encode
from zlib import crc32

from cinquillo import Rules
from cinquillo.game.notation import fold
from cinquillo.game.rules import departures
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.replies import Id
from cinquillo.protocol.requests import RulesLink, SavedRules
from cinquillo.service.calls import call

VERSION = 1
MAX_TEXT = 2000


@call("linkToRules", "POST rules/link", repeat="always")
def link_to_rules(rules: SavedRules) -> Id:
    """Returns the id for a link, `#/r/ID`. The id holds the rules, so it opens on any server and
    in the app."""
    return Id(write_link(rules))


@call("openRules", "POST rules/open", repeat="always")
def open_rules(link: RulesLink) -> SavedRules:
    """Returns the rules in a link or in its id, without saving them."""
    return read_link(link.text)


def write_link(saved: SavedRules) -> str:
    rules = Rules.preset(saved.game, **saved.house)
    lines = [saved.name, rules.game, *(f"{rule}={value}" for rule, value in departures(rules).items())]
    return pack("\n".join(lines).encode())


def pack(data: bytes) -> str:
    return f"{VERSION}-" + b32encode(data + crc32(data).to_bytes(4)).decode().rstrip("=").lower()


def read_link(text: str) -> SavedRules:
    """Read the rules from a whole link or its last part, ignoring any punctuation that follows it."""
    if len(text) > MAX_TEXT:
        raise Refusal("rules_link_long", limit=MAX_TEXT)
    found = re.search(r"(?:^|#/r/)([1-9][0-9]{0,3})-([a-z2-7]*)", fold(text))
    if found and int(found[1]) > VERSION:
        raise Refusal("rules_link_newer")
    try:
        name, game, *lines = _unpack(found[2] if found else "").split("\n")
        house = dict(line.split("=") for line in lines)
    except ValueError:
        raise Refusal("rules_link_damaged") from None
    rules = Rules.preset(game, **house)
    return SavedRules(name=name, game=rules.game, house=departures(rules))


def _unpack(letters: str) -> str:
    data = b32decode(letters.upper() + "=" * (-len(letters) % 8))
    if data[-4:] != crc32(data[:-4]).to_bytes(4):
        raise ValueError
    return data[:-4].decode()
