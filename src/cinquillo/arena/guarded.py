"""Calling a user's bot, so that whatever goes wrong names the bot, the cause and the position."""

from collections.abc import Mapping

from cinquillo.arena.errors import BotError
from cinquillo.arena.loader import BotFile, cause, load_bot
from cinquillo.bots import Bot
from cinquillo.game.errors import GameError, quoted
from cinquillo.game.moves import Move
from cinquillo.game.notation import read_move
from cinquillo.game.round import Round
from cinquillo.game.view import View


class GuardedBot:
    """A user's bot whose failures raise `ArenaError`.

    `occasion` adds lines, such as the seed, to the message.
    """

    def __init__(self, file: BotFile, view: View, occasion: Mapping[str, object] = {}) -> None:
        self._file, self._occasion = file, occasion
        factory = load_bot(file)
        try:
            self._bot: Bot = factory()
        except BaseException as error:
            what = f"could not be made with {file.attribute}(): {cause(error, file)}"
            raise self._failure(what, view) from None

    def choose(self, view: View, round: Round | None = None) -> Move:
        """Asks the bot for a move.

        The bot never gets `round`, which is used only to explain an illegal move.
        """
        try:
            chosen = self._bot.choose(view)
        except BaseException as error:  # catches sys.exit() too; Ctrl-C never reaches a worker
            raise self._failure(f"raised {cause(error, self._file)}", view) from None
        reason = "choose(view) must return one of view.legal_moves"
        try:
            if isinstance(chosen, str) and (move := read_move(view.rules.pack, chosen)) in view.legal_moves:
                return move
            if round and isinstance(chosen, str):
                round.play(chosen)
        except GameError as error:
            reason = str(error)
        code = getattr(self._bot.choose, "__code__", None)
        place = f" (choose is at {code.co_filename}, line {code.co_firstlineno})" if code else ""
        raise self._failure(f"made an illegal move, {quoted(chosen)}: {reason}{place}", view)

    def _failure(self, what: str, view: View) -> BotError:
        position = {
            "game": repr(view.rules),
            **self._occasion,
            **({"round": view.round_number} if view.round_number > 1 else {}),
            "seat": view.seat,
            "hand": " ".join(view.hand) or "empty",
            "table": " ".join(view.table) or "empty",
            "legal moves": ", ".join(view.legal_moves) or "none",
        }
        lines = (f"  {label + ':':13}{value}" for label, value in position.items())
        return BotError(self._file.name, what, *lines)
