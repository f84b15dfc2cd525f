"""Playing deals through views, which any bot can do."""

import random
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from cinquillo.arena.contest import Contest, Entrant, seated
from cinquillo.arena.errors import BotError, printable
from cinquillo.arena.loader import BotFile, cause, load_bot
from cinquillo.arena.tally import Tally, tally_games
from cinquillo.bots import Bot, make_bot
from cinquillo.game.deal import shuffled_deal
from cinquillo.game.errors import GameError, quoted
from cinquillo.game.match import Match
from cinquillo.game.round import Round


class Game(NamedTuple):
    """One round or match: a deal in one rotation."""

    contest: Contest
    deal: int
    rotation: int


def play_deals(contest: Contest, deals: range) -> Tally:
    """Raises `ArenaError` for a bot that cannot be loaded or that fails."""
    for entrant in contest.entrants:
        if isinstance(entrant, BotFile):
            _seed_globals(_seed(contest.seed, "load"))  # a file may draw lots as it loads
            load_bot(entrant)
    scores, winners = [], []
    for deal in deals:
        start = _dealt(contest, deal)
        ends = [_play(Game(contest, deal, rotation), start) for rotation in range(contest.rules.players)]
        scores.append([end.totals for end in ends])
        won = [end.winners if contest.unit == "matches" else end.round.winners for end in ends]
        winners.append([sum(1 << seat for seat in seats) for seats in won])
    return tally_games(contest.rules, scores, winners)


def _seed(*parts: object) -> int:
    return int.from_bytes(sha256(repr(parts).encode()).digest()[:8])


def _seed_globals(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed % 2**32)


def _dealt(contest: Contest, deal: int) -> Match:
    rules, seed = contest.rules, _seed(contest.seed, deal)
    return Match.from_round(Round(shuffled_deal(rules, random.Random(seed), deal % rules.players)), seed)


def _play(game: Game, match: Match) -> Match:
    contest = game.contest
    entrants = seated(contest.entrants, game.rotation)
    _seed_globals(_seed(contest.seed, game.deal, game.rotation))
    bots = [_make(game, match, seat, entrant) for seat, entrant in enumerate(entrants)]
    while True:
        while not match.round.is_over:
            seat, moves = match.round.turn, match.round.legal_moves()
            # A user's bot is asked even for a forced move, as it may be keeping count.
            if isinstance(entrant := entrants[seat], BotFile):
                match = _guarded_move(game, match, bots[seat], entrant)
            else:
                match = match.play(moves[0] if len(moves) == 1 else bots[seat].choose(match.view(seat)))
        if match.is_over or contest.unit == "rounds":
            return match
        match = match.next_round()


def _make(game: Game, match: Match, seat: int, entrant: Entrant) -> Bot:
    if isinstance(entrant, str):
        return make_bot(entrant, _seed(game.contest.seed, game.deal, game.rotation, seat))
    factory = load_bot(entrant)
    try:
        return factory()
    except BaseException as error:
        what = f"{entrant.name} could not be made with {entrant.attribute}(): {cause(error, entrant)}"
        raise _failure(what, game, match, seat) from None


def _guarded_move(game: Game, match: Match, bot: Bot, file: BotFile) -> Match:
    seat = match.round.turn
    try:
        move = bot.choose(match.view(seat))
    except BaseException as error:  # sys.exit() too; Ctrl-C never reaches a worker
        raise _failure(f"{file.name} raised {cause(error, file)}", game, match, seat) from None
    try:
        if isinstance(move, str):
            return match.play(move)
        reason = "choose(view) must return one of view.legal_moves"
    except GameError as error:
        reason = str(error)
    code = getattr(bot.choose, "__code__", None)
    place = f" (choose is at {code.co_filename}, line {code.co_firstlineno})" if code else ""
    raise _failure(f"{file.name} made an illegal move, {quoted(move)}: {reason}{place}", game, match, seat)


def _failure(what: str, game: Game, match: Match, seat: int) -> BotError:
    view = match.view(seat)
    position = {
        "game": repr(view.rules),
        "seed": game.contest.seed,
        "deal": game.deal,
        **({"round": view.round_number} if game.contest.unit == "matches" else {}),
        "seat": seat,
        "hand": " ".join(view.hand) or "empty",
        "table": " ".join(view.table) or "empty",
        "legal moves": ", ".join(view.legal_moves) or "none",
    }
    lines = (f"  {label + ':':13}{value}" for label, value in position.items())
    return BotError("\n".join([printable(what), *lines]))
