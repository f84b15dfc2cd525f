"""A challenge as text for a link, which then needs no server. Links that were sent must go on opening."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from cinquillo.protocol.errors import Refusal

VERSION = "z1"
MAX_BYTES = 4000
# What most challenges say, which a link then need not. It is part of the format.
_COMMON = (
    rb'{"game": "classic", "house": {"players": 4, "direction": "clockwise", "deck": "spanish40", '
    rb'"anchor": 5, "scoring": "points", "target": 30, "losers_pay": false}, '
    rb'"deal": "{\"hands\":[\"10o 11o 12o\",\"\"],\"dealer\":0,\"stock\":\"\",\"eliminated\":[]}", '
    rb'"seat": 0, "level": "normal", "name": "", "left": '
)


def pack(text: str) -> str:
    """A spare byte makes it end in a letter: chat programs take a last "-" or "_" for punctuation."""
    packer = zlib.compressobj(9, zdict=_COMMON)
    data = packer.compress(text.encode()) + packer.flush() + bytes(1)
    return VERSION + urlsafe_b64encode(data).decode().rstrip("=")


def unpack(id: str) -> str:
    """Whatever follows its end is ignored."""
    unpacker, letters = zlib.decompressobj(zdict=_COMMON), id.removeprefix(VERSION)
    try:
        text = unpacker.decompress(urlsafe_b64decode(letters + "A" * (-len(letters) % 4)), MAX_BYTES).decode()
    except (ValueError, zlib.error):
        text = ""
    if not (text and unpacker.eof and id.startswith(VERSION)):  # its checksum comes last
        raise Refusal("bad_challenge")
    return text
