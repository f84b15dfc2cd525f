"""A match against the computer, line by line. Each move is stored before it is shown."""

import asyncio
import sys
from collections.abc import Mapping
from itertools import product
from string import ascii_lowercase

from cinquillo import Match, Move, Rules, View
from cinquillo.analysis.direct import DirectAnalyst
from cinquillo.game.errors import GameError
from cinquillo.game.moves import PASS
from cinquillo.game.notation import fold
from cinquillo.locales import Catalogue
from cinquillo.locales.rulebook import describe
from cinquillo.locales.typed import read_command, read_move
from cinquillo.protocol.commands import Advance, Command, Play, TakeBack
from cinquillo.protocol.errors import StoreError
from cinquillo.protocol.requests import NewTable
from cinquillo.service import Service
from cinquillo.service.ports.clocks import SteppedClock
from cinquillo.service.ports.store import Store
from cinquillo.terminal import drawing
from cinquillo.terminal.coaching import ranking
from cinquillo.terminal.screen import Screen

DEVICE = "terminal"

# Menu keys are letters, since a number would be read as a rank. Letters that can be read as a rank, or
# mistaken for a digit, are left out.
_LETTERS = [letter for letter in ascii_lowercase if letter not in "ajqktulo"]
MENU_KEYS = _LETTERS + ["".join(pair) for pair in product("xyz", _LETTERS)]


class Session:
    def __init__(self, store: Store, runner: asyncio.Runner, say: Catalogue, screen: Screen) -> None:
        self.say, self.screen, self._wait = say, screen, runner.run
        self._clock = SteppedClock()
        self._service = Service(store, DirectAnalyst(), self._clock)

    def run(self, rules: Rules, level: str, seed: int | None, resuming: Mapping[str, object] | None) -> None:
        """Plays a match.

        An unfinished one that matches `resuming` is continued; with None, a new one is dealt.
        """
        tables = self._service.tables
        id = None if resuming is None else self._wait(tables.find_unfinished(DEVICE, resuming))
        if id:
            self.screen.show(self.say("terminal.resumed"))
        wanted = NewTable(game=rules.game, house=rules.house_rules, level=level)
        self._table = self._wait(
            tables.watch(id or self._wait(tables.open(DEVICE, wanted, seed=seed)).id, DEVICE)
        )
        state = self._table.state()
        self.names = [player.name or self.say("you") for player in state.seats if player]
        self.screen.show(self._help(), "dim")
        if any(player and player.level == "expert" for player in state.seats):
            self._warm_up()
        try:
            self._play_match()
        except (EOFError, KeyboardInterrupt):
            self.screen.show(self.say("terminal.saved"))

    @property
    def view(self) -> View:
        view = self._table.view()
        assert view
        return view

    def _play_match(self) -> None:
        while True:
            self.screen.show()
            self.screen.show(drawing.heading(self.view, self.say), "bold")
            while not (match := self._table.finished_round()):
                if self.view.legal_moves:
                    self._my_turn()
                else:
                    self._their_turn()
            self._show_result(match)
            if match.is_over:
                return
            if not self._table.state().you.can_skip:
                while self._run_command(self.screen.ask(self.say("terminal.next_round"))):
                    pass
            self._send(Advance("ready", self._table.state().step))

    def _send(self, command: Command) -> None:
        self._wait(self._table.command(command))

    def _move(self, text: str) -> None:
        before = self.view
        self._send(Play("play", self._table.state().step, text))
        self._tell_move(before)

    def _their_turn(self) -> None:
        before = self.view
        self._wait(self._clock.step())
        if trouble := self._table.state().trouble:
            raise StoreError(trouble)
        self._tell_move(before)

    def _tell_move(self, before: View) -> None:
        view, names = self.view, [None, *self.names[1:]]
        if view.history == before.history or self._table.state().you.can_skip:
            return  # an eliminated player is shown only the results
        seat, move = view.history[-1]
        self.screen.show(self.say.move(names[seat], move))
        for sale in view.sales[len(before.sales) :]:
            self.screen.show(self.say.sale(names[sale.seat], sale), "bold")
        if seat == view.seat and view.stock_size < before.stock_size:
            (drawn,) = set(view.hand) - set(before.hand)
            self.screen.show(self.say("event.drew", card=self.say.the_card(drawn)))

    def _my_turn(self) -> None:
        view = self.view
        if not view.auction and view.hand == view.dead[view.seat]:
            return self._move(PASS)
        self.screen.show()
        self.screen.show(drawing.position(view, self.names, self.say))
        menu = self._offer(view)
        while self.view == view:
            try:
                self._obey(self.screen.ask(self.say("turn.yours") + " >"), menu)
            except GameError as error:
                self.screen.show(self.say.error(error.code, error.params), "red")
        return None

    def _offer(self, view: View) -> dict[str, Move]:
        if auction := view.auction:
            self.screen.show(self.say("auction.title", card=self.say.the_card(auction.card)), "bold")
            if auction.top_bidder is not None:
                self.screen.show(
                    self.say("auction.standing", name=self.names[auction.top_bidder], amount=auction.bid)
                )
        menu = dict(zip(MENU_KEYS, view.legal_moves[:4] if auction else view.legal_moves, strict=False))
        self.screen.show("   ".join(f"{key}) {self.say.label(move)}" for key, move in menu.items()), "bold")
        return menu

    def _obey(self, line: str, menu: dict[str, Move]) -> None:
        text = fold(line)
        if text.isdecimal() and self.view.auction:
            line = f"bid {text}"
        if not self._run_command(line if text or len(menu) == 1 else "help"):
            chosen = menu.get(text.rstrip(").") or MENU_KEYS[0])
            self._move(chosen or read_move(self.view.rules.pack, line.strip()))

    def _run_command(self, line: str) -> bool:
        """Runs the line if it is a command, and returns whether it was."""
        command = read_command(line)
        if command == "quit":
            raise EOFError
        if command == "undo":
            self._take_back()
        elif command == "hint" and self.view.legal_moves:
            self._hint()
        elif command == "hint":
            self.screen.show(self.say.error("round_over", {}), "red")
        elif command == "rules":
            for sentence in describe(self.view.rules, self.say):
                self.screen.show(f"- {sentence}")
        elif command == "help":
            self.screen.show(self._help())
        return command is not None

    def _help(self) -> str:
        cards = self.view.rules.cards
        return self.say("terminal.help", code=cards[4], name=self.say.card(cards[-1]))

    def _hint(self) -> None:
        self._warm_up()
        hint = self._wait(self._service.coaching.hint(self._table.state().id, DEVICE))
        self.screen.show(ranking(hint.options, self.say))

    def _warm_up(self) -> None:
        if "numba" not in sys.modules:
            self.screen.show(self.say("terminal.warming_up"), "dim")

    def _take_back(self) -> None:
        if (to := self._table.state().you.take_back) is None:
            self.screen.show(self.say.error("no_take_back", {}), "red")
        else:
            self._send(TakeBack("take_back", to))
            self.screen.show(self.say("event.taken_back"))

    def _show_result(self, match: Match) -> None:
        self.screen.show()
        self.screen.show(self._winners("result.round_won", match.round.winners), "bold")
        self.screen.show(drawing.result(match, self.names, self.say))
        if match.is_over:
            self.screen.show(self._winners("result.match_won", match.winners), "bold yellow")

    def _winners(self, key: str, seats: tuple[int, ...]) -> str:
        names = ", ".join(self.names[seat] for seat in seats if seat != 0)
        if 0 in seats:
            key += ".with" if names else ".you"
        return self.say(key, names=names, count=len(seats))
