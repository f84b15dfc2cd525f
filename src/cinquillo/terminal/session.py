"""A match against the computer, line by line. Each move is stored before it is shown."""

import sys
from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from string import ascii_lowercase

from cinquillo import Move, Rules, View
from cinquillo.game.errors import GameError
from cinquillo.game.moves import PASS
from cinquillo.game.notation import fold
from cinquillo.locales import Catalogue
from cinquillo.locales.rulebook import describe
from cinquillo.protocol.errors import Refusal
from cinquillo.store import Store
from cinquillo.table import play, seating
from cinquillo.table.player import AVATARS
from cinquillo.table.table import Table
from cinquillo.terminal import drawing
from cinquillo.terminal.screen import Screen

DEVICE = "terminal"
SAVES_SEARCHED = 50

# Letters, since a number would read as a rank; and no letter that is one, or a suit's code after one.
_LETTERS = [letter for letter in ascii_lowercase if letter not in "ajqkulo"]
MENU_KEYS = _LETTERS + ["".join(pair) for pair in product("xyz", _LETTERS)]
_COMMANDS = {
    "quit": ("quit", "exit", "salir", "sortir", "surt"),
    "undo": ("undo", "deshacer", "desfer", "desfes"),
    "hint": ("hint", "pista"),
    "rules": ("rules", "reglas", "regles"),
    "help": ("help", "?", "ayuda", "ajuda"),
}


def saved_table(store: Store, asked: Mapping[str, object]) -> Table | None:
    """The latest unfinished match that has the game, house rules, level and seed that were asked for."""
    for table, _ in store.resumable(DEVICE, SAVES_SEARCHED):
        has = vars(table.rules) | {"level": table.level, "seed": table.seed}
        if all(value in (None, has[option]) for option, value in asked.items()):
            return store.load(table.id)
    return None


def fresh_table(store: Store, rules: Rules, level: str, seed: int | None) -> Table:
    table = play.start_match(
        seating.new_table(rules, DEVICE, "", AVATARS[0], shared=False, level=level, seed=seed)
    )
    store.save((None, table))
    return replace(table, unsaved=())


class Session:
    def __init__(self, store: Store, table: Table, say: Catalogue, screen: Screen) -> None:
        self.store, self.table, self.say, self.screen = store, table, say, screen
        self.names = [player.name or say("you") for player in table.players]

    def run(self) -> None:
        self.screen.show(self._help(), "dim")
        if self.table.level == "expert":
            self._warm_up()
        try:
            self._play_match()
        except (EOFError, KeyboardInterrupt):
            self.screen.show(self.say("terminal.saved"))

    def _play_match(self) -> None:
        while True:
            match = play.current_match(self.table)
            self.screen.show()
            self.screen.show(drawing.heading(match.view(0), self.say), "bold")
            while player := self.table.to_move():
                if player.is_person:
                    self._my_turn()
                else:
                    self._move(play.bot_move(self.table))
            self._show_result()
            if not self.table.is_playing:
                return
            if not play.only_bots_left(self.table):
                while self._run_command(self.screen.ask(self.say("terminal.next_round"))):
                    pass
            self._keep(play.next_round(self.table))

    def _keep(self, after: Table) -> None:
        self.store.save((self.table, after))
        self.table = replace(after, unsaved=())

    def _move(self, text: str) -> None:
        before = play.current_match(self.table).view(0)
        self._keep(play.play_move(self.table, text))
        if play.only_bots_left(self.table):
            return  # once I am out, the results are enough
        view = play.current_match(self.table).view(0)
        seat, move = view.history[-1]
        self.screen.show(self.say.move(self.table.players[seat].name, move))
        for sale in view.sales[len(before.sales) :]:
            self.screen.show(self.say.sale(self.table.players[sale.seat].name, sale), "bold")
        if seat == view.seat and view.stock_size < before.stock_size:
            (drawn,) = set(view.hand) - set(before.hand)
            self.screen.show(self.say("event.drew", card=self.say.the_card(drawn)))

    def _my_turn(self) -> None:
        view = play.current_match(self.table).view(0)
        if not view.auction and view.hand == view.dead[view.seat]:
            return self._move(PASS)
        self.screen.show()
        self.screen.show(drawing.position(view, self.names, self.say))
        menu = self._offer(view)
        step = self.table.step
        while self.table.step == step:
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
        if text.isdecimal() and play.view_to_move(self.table).auction:
            line = f"bid {text}"
        if not self._run_command(line if text or len(menu) == 1 else "help"):
            self._move(menu.get(text.rstrip(").") or MENU_KEYS[0], line.strip()))

    def _run_command(self, line: str) -> bool:
        """False if the line is not a command."""
        text = fold(line)
        command = next((name for name, words in _COMMANDS.items() if text in words), None)
        if command == "quit":
            raise EOFError
        if command == "undo":
            self._take_back()
        elif command == "hint" and self.table.to_move():
            self._hint()
        elif command == "hint":
            self.screen.show(self.say.error("round_over", {}), "red")
        elif command == "rules":
            for sentence in describe(self.table.rules, self.say):
                self.screen.show(f"- {sentence}")
        elif command == "help":
            self.screen.show(self._help())
        return command is not None

    def _help(self) -> str:
        cards = self.table.rules.cards
        return self.say("terminal.help", code=cards[4], name=self.say.card(cards[-1]))

    def _hint(self) -> None:
        self._warm_up()
        from cinquillo.coach.assessment import rank_moves
        from cinquillo.terminal.coaching import ranking

        self.screen.show(ranking(rank_moves(play.view_to_move(self.table), self.table.rivals)[:1], self.say))

    def _warm_up(self) -> None:
        if "numba" not in sys.modules:
            self.screen.show(self.say("terminal.warming_up"), "dim")

    def _take_back(self) -> None:
        try:
            after = play.take_back(self.table, play.last_choice(self.table))
        except Refusal as error:
            self.screen.show(self.say.error(error.code, error.params), "red")
        else:
            self._keep(after)
            self.screen.show(self.say("event.taken_back"))

    def _show_result(self) -> None:
        match = play.current_match(self.table)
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
