"""The moves that a table makes for a person who has no choice."""

from cinquillo import Round
from cinquillo.game.moves import PASS
from cinquillo.table import child_help
from cinquillo.table.player import Player
from cinquillo.table.table import Table


def forced_move(table: Table) -> str | None:
    """The move that the table is about to make for the person whose turn it is, if it will make one."""
    player = table.to_move()
    if not player or player.level or player.covered:
        return None
    return forced_in(table, player, table.current_match().round)


def forced_in(table: Table, player: Player, round: Round) -> str | None:
    """The move that the table makes for `player`, who is to move in `round`, if it makes one.

    The tutorial teaches passing. A child is there to find each card, and the page passes for them once the
    voice has said why. At leisure there may be no page, so a child is treated like anyone else.
    """
    is_learning = table.kind.traits.scripted or (child_help.step_of(table, player) and not table.leisure)
    if table.plays_for_people == "none" or is_learning:
        return None
    only, *others = round.legal_moves()
    return only if not others and (only == PASS or table.plays_for_people == "cards") else None
