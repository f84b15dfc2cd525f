"""Cinquillo: lay each suit out from its 5, and be first to empty your hand."""

from cinquillo.game.cards import Card
from cinquillo.game.errors import IllegalMove, InvalidDeal, InvalidRecord, InvalidRules, UnreadableMove
from cinquillo.game.match import Match
from cinquillo.game.moves import Move
from cinquillo.game.record import read_record, write_record
from cinquillo.game.round import Round
from cinquillo.game.rules import Rules
from cinquillo.game.view import View

__version__ = "1.2.0"

__all__ = [
    "Card",
    "IllegalMove",
    "InvalidDeal",
    "InvalidRecord",
    "InvalidRules",
    "Match",
    "Move",
    "Round",
    "Rules",
    "UnreadableMove",
    "View",
    "read_record",
    "write_record",
]
