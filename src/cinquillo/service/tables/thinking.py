"""Asking the analyst for the move of a computer player that is slow to think."""

from collections.abc import Awaitable, Callable
from random import Random

from cinquillo.protocol.errors import Refusal
from cinquillo.service.ports import Ports
from cinquillo.service.ports.jobs import ChooseMove, Priority
from cinquillo.table import play
from cinquillo.table.table import Table

NOT_YET = ("warming_up", "server_full")
EXPERT_TRIES = 30
"""Enough tries to outlast the analyst's first start. Then a quicker bot makes the move."""


async def thought_move(
    ports: Ports,
    table: Table,
    random: Random,
    still_wanted: Callable[[], bool],
    tell_of_wait: Callable[[], Awaitable[None]],
) -> str | None:
    """The analyst's move, or None to leave the choice to `play.quick_move`.

    A busy analyst is waited for only where the kind of table asks for it, and at leisure, where there is no
    hurry.
    """
    if not play.must_think(table):
        return None
    view, exact = play.view_to_move(table), table.kind.same_replies
    job = ChooseMove(Priority.MOVE, view, play.bot_to_move(table), play.bot_seed(table, random), exact=exact)
    is_patient = table.kind.waits_for_expert or table.leisure
    for _ in range(EXPERT_TRIES):
        try:
            return await ports.analyst.analyse(job)
        except Refusal as error:
            if not (is_patient and error.code in NOT_YET and len(view.legal_moves) > 1 and still_wanted()):
                break
        await tell_of_wait()
        await ports.clock.sleep(ports.timing.retry)
    return None
