"""Playing deals through views, which any bot can do."""

import random
from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from cinquillo.arena.contest import Contest, Entrant, seated
from cinquillo.arena.guarded import GuardedBot
from cinquillo.arena.loader import BotFile, load_bot
from cinquillo.arena.tally import Tally, tally_games
from cinquillo.bots import make_bot
from cinquillo.game.deal import shuffled_deal
from cinquillo.game.match import Match
from cinquillo.game.round import Round
from cinquillo.game.rules import Rules
from cinquillo.game.view import View

Guard = Callable[[BotFile, View, Mapping[str, object]], GuardedBot]


class Game(NamedTuple):
    """How one round or match ended."""

    scores: tuple[int, ...]
    """By seat."""
    winners: int
    """A bit for each winning seat."""


def play_rotation(contest: Contest, deals: range, rotation: int, guard: Guard = GuardedBot) -> list[Game]:
    """Plays each deal once, with the line-up moved on by `rotation` seats.

    A process that runs a user's bot must only ever be given one rotation. Otherwise the bot's class could
    remember a deal's hands from the other seats. Raises `ArenaError` if a bot cannot be loaded, or fails.
    """
    for file in contest.own_bots:
        seed_loading(contest.seed)
        load_bot(file)
    entrants, games = seated(contest.line_up, rotation), []
    for deal in deals:
        end = _play(contest, entrants, deal, rotation, guard)
        winners = end.winners if contest.unit == "matches" else end.round.winners
        games.append(Game(end.totals, sum(1 << seat for seat in winners)))
    return games


def tally_rotations(rules: Rules, rotations: Sequence[Sequence[Game]]) -> Tally:
    """Tallies the games. `rotations` has `play_rotation`'s result for each rotation of the same deals."""
    deals = list(zip(*rotations, strict=True))
    scores = [[game.scores for game in games] for games in deals]
    return tally_games(rules, scores, [[game.winners for game in games] for games in deals])


def seed_loading(seed: int) -> None:
    """Seeds the global generators before a bot's file runs, since it may use them as it loads."""
    _seed_globals(_seed(seed, "load"))


def _seed(*parts: object) -> int:
    return int.from_bytes(sha256(repr(parts).encode()).digest()[:8])


def _seed_globals(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed % 2**32)


def _dealt(contest: Contest, deal: int) -> Match:
    rules, seed = contest.rules, _seed(contest.seed, deal)
    return Match.from_round(Round(shuffled_deal(rules, random.Random(seed), deal % rules.players)), seed)


def _play(contest: Contest, entrants: Sequence[Entrant], deal: int, rotation: int, guard: Guard) -> Match:
    """Plays one round or match to its end. `entrants` are by seat."""
    match = _dealt(contest, deal)
    _seed_globals(_seed(contest.seed, deal, rotation))
    bots = [
        guard(entrant, match.view(seat), {"seed": contest.seed, "deal": deal})
        if isinstance(entrant, BotFile)
        else make_bot(entrant, _seed(contest.seed, deal, rotation, seat))
        for seat, entrant in enumerate(entrants)
    ]
    while True:
        while not match.round.is_over:
            seat, moves = match.round.turn, match.round.legal_moves()
            # A user's bot is asked even for a forced move, as it may be keeping count.
            if isinstance(bot := bots[seat], GuardedBot):
                match = match.play(bot.choose(match.view(seat), match.round))
            else:
                match = match.play(moves[0] if len(moves) == 1 else bot.choose(match.view(seat)))
        if match.is_over or contest.unit == "rounds":
            return match
        match = match.next_round()
