"""Computer players. Each sees one seat's view and nothing else."""

from cinquillo.bots.bot import Bot
from cinquillo.bots.cast import CAST
from cinquillo.bots.levels import LEVELS, make_bot

__all__ = ["CAST", "LEVELS", "Bot", "make_bot"]
