"""The record: a match as text. The format is described in docs/programmers/library.md."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby

from cinquillo.game.arguments import expect
from cinquillo.game.errors import GameError, IllegalMove, InvalidRecord, quoted
from cinquillo.game.house_rules import HOUSE_RULES
from cinquillo.game.match import Match
from cinquillo.game.moves import PASS
from cinquillo.game.notation import fold
from cinquillo.game.round import Round
from cinquillo.game.rules import Rules

FORMAT = 1
MAX_BYTES = 1_000_000
MAX_LINE = 4000
"""The longest line allowed, without spacing and comments. It is several times what any round needs."""


def write_record(match: Match, *, finished_only: bool = False) -> str:
    """Writes the rules, each deal and each move.

    Every hand is shown, so use `finished_only` for a player's copy.
    """
    expect(match, Match, "a match, such as Match.from_round(round)")
    if finished_only and not (match.past_rounds or match.round.is_over):
        raise IllegalMove("round_not_over")
    rules = match.rules
    lines = [f"cinquillo record {FORMAT}", f"game: {rules.game}"]
    for rule, value in rules.house_rules.items():
        lines.append(f"{rule}: {str(value).lower() if isinstance(value, bool) else value}")
    for number, round in enumerate((*match.past_rounds, match.round), 1):
        if finished_only and not round.is_over:
            break
        deal = round.deal
        lines += ["", f"round {number}", f"dealer: {deal.dealer}"]
        for seat, hand in enumerate(deal.hands):
            lines.append(" ".join([f"seat {seat}:", *rules.pack.cards_in(hand)]))
        if deal.stock:
            lines.append(" ".join(["stock:", *deal.stock]))
        lines.append(" ".join(["moves:", *_move_words(round)]))
    return "\n".join([*lines, "", "end", ""])


def _move_words(round: Round) -> Iterator[str]:
    # Runs of passes are counted so that the longest match fits the size limit, even in UTF-16.
    for move, run in groupby(move for _, move in round.history):
        count = len(list(run))
        yield from [f"pass*{count}"] if move == PASS and count > 1 else [move.replace(" ", "")] * count


def read_record(record: str | bytes) -> Match:
    """Replay a record, checking every move. Raises `InvalidRecord` with the line and the cause."""
    expect(record, (str, bytes, bytearray), "a record's text or bytes, such as path.read_bytes()")
    lines = _Lines(decoded(record))
    version = int(lines.take(r"cinquillo record ([1-9]\d{0,5})", f"cinquillo record {FORMAT}"))
    if version > FORMAT:
        raise InvalidRecord("record_newer", line=lines.number, version=version)
    rules = _read_rules(lines)
    match = _read_round(lines, rules, None)
    while not lines.at("end"):
        match = _read_round(lines, rules, match)
    lines.take("(end)", "end")
    if lines.at(".*"):
        lines.take("(?!)", "nothing after the end")
    return match


def decoded(record: str | bytes) -> str:
    if len(record) > MAX_BYTES:
        raise InvalidRecord("record_too_big", limit=MAX_BYTES)
    if isinstance(record, str):
        return record
    try:
        return record.decode(json.detect_encoding(record))
    except UnicodeDecodeError:
        raise InvalidRecord("record_not_text") from None


def _tidied(text: str) -> Iterator[tuple[int, str]]:
    """Yields each line that is not blank, with its number, and without case, comments or extra spaces."""
    for number, line in enumerate(text.splitlines(), 1):
        said = " ".join(line.partition("#")[0].split())
        if 0 < len(said) <= MAX_LINE:
            said = " ".join(fold(said).split()).replace(" :", ":")
        if said:
            yield number, said


class _Lines:
    """A record's lines, read one at a time so that a bad record is refused early.

    Never build a pattern from a record's text: `re` caches patterns, so it would stay in memory.
    """

    def __init__(self, text: str) -> None:
        self._left = _tidied(text)
        self._next = next(self._left, None)
        self.number, self._taken = 1, ""

    def at(self, pattern: str) -> bool:
        return bool(self._next and re.fullmatch(pattern, self._next[1]))

    def take(self, pattern: str, expected: str) -> str:
        if not self._next:
            raise InvalidRecord("record_cut", line=self.number, expected=quoted(expected))
        self.number, self._taken = self._next
        if len(self._taken) > MAX_LINE or not (found := re.fullmatch(pattern, self._taken)):
            raise self.refusal(expected)
        self._next = next(self._left, None)
        return found[1].strip()

    def refusal(self, expected: str) -> InvalidRecord:
        return InvalidRecord(
            "record_expected", line=self.number, expected=quoted(expected), text=quoted(self._taken)
        )

    @contextmanager
    def blamed(self, line: int | None = None) -> Iterator[None]:
        """Turns a `GameError` into an `InvalidRecord` that gives the line."""
        try:
            yield
        except GameError as error:
            raise InvalidRecord("record_illegal", line=line or self.number, cause=error) from None


def _read_rules(lines: _Lines) -> Rules:
    game, first = lines.take("game:(.*)", "game: NAME"), lines.number
    house: dict[str, str] = {}
    while lines.at(r"\w+:.*") and len(house) <= len(HOUSE_RULES):
        rule, _, value = lines.take("(.*)", "RULE: VALUE").partition(":")
        if rule in house:
            raise lines.refusal("each house rule once")
        house[rule] = value
    with lines.blamed(first):
        return Rules.preset(game, **house)


def _read_round(lines: _Lines, rules: Rules, match: Match | None) -> Match:
    number = match.round_number + 1 if match else 1
    expected = f"round {number}" + (" or end" if match else "")
    if lines.take("(.*)", expected) != f"round {number}":
        raise lines.refusal(expected)
    first = lines.number
    dealer = int(lines.take(r"dealer: ?(\d{1,3})", "dealer: SEAT"))
    hands = [lines.take(f"seat {seat}:(.*)", f"seat {seat}: CARDS") for seat in range(rules.players)]
    stock = lines.take("stock:(.*)", "stock: CARDS") if lines.at("stock:.*") else ""
    words = lines.take("moves:(.*)", "moves: MOVES").replace("bid ", "bid").split()
    if not lines.at(".*"):
        lines.take("(end)", "end")  # reports a cut-off record, not its half-written last move
    with lines.blamed(first):
        empty = [seat for seat, hand in enumerate(hands) if not hand and rules.method.eliminates]
        dealt = Round.from_hands(rules, hands, dealer, stock, eliminated=match.eliminated if match else empty)
        match = match.next_round(dealt) if match else Match.from_round(dealt)
    for word in words:
        run = re.fullmatch(r"pass\*([1-9]\d?)", word)
        for move in [PASS] * int(run[1]) if run else [word]:
            try:
                match = match.play(move)
            except GameError as error:
                place = {"move": len(match.round.history) + 1, "text": quoted(word)}
                raise InvalidRecord("record_move", line=lines.number, cause=error, **place) from None
    return match
