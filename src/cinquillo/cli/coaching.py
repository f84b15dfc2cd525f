"""`cinquillo advise` and `cinquillo replay`."""

import re
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from cinquillo import Card, InvalidDeal, InvalidRecord, Rules, UnreadableMove, read_record
from cinquillo.cli.errors import clear_errors
from cinquillo.cli.house import with_house_rules
from cinquillo.cli.options import GAME, Lang, catalogue, option
from cinquillo.coach.position import lacking, typed_view
from cinquillo.coach.replay import finished_rounds, positions
from cinquillo.game.deal import check_seat
from cinquillo.game.errors import quoted
from cinquillo.game.record import MAX_BYTES
from cinquillo.locales import Catalogue
from cinquillo.locales.typed import read_cards
from cinquillo.terminal.screen import Screen


@with_house_rules()
def advise(
    context: typer.Context,
    house: dict[str, Any],
    hand: Annotated[list[str], option("CARDS", 'Your cards: "6 de copas, sota de oros, 1b".')],
    table: Annotated[list[str] | None, option("CARDS", 'The cards laid: "3-7 oros, 5c".')] = None,
    counts: Annotated[
        list[str] | None, option("N,N,N", 'How many cards each rival holds, in order of play: "4,5,3".')
    ] = None,
    passed: Annotated[
        list[str] | None,
        option("RIVAL", 'A rival who has just passed ("2"), or passed earlier on some cards ("2: 4c, 10o").'),
    ] = None,
    game: Annotated[str, GAME] = "classic",
    lang: Lang = None,
) -> None:
    """Get advice on your move in a game with real cards."""
    say = catalogue(context, lang)
    with clear_errors(say):
        # The options are lists, so that giving one twice adds to it and drops nothing.
        sizes = [_number(word) for text in counts or () for word in re.split(r"[\s,;]+", text.strip())]
        rules = Rules.preset(game, **{"players": len(sizes) + 1 if sizes else None} | house)
        held, laid = (
            [card for text in texts for card in read_cards(rules.pack, text, say.lang)]
            for texts in (hand, table or ())
        )
        view = typed_view(rules, held, laid, sizes or None)
        passes: dict[int, list[Card]] = {}
        for text in passed or ():
            rival, colon, listed = text.partition(":")
            cards = read_cards(rules.pack, listed, say.lang) if colon else view.open_places
            if colon and not cards:
                raise UnreadableMove("unreadable_cards", text=quoted(text))
            passes.setdefault(_number(rival), []).extend(cards)
        lacks = lacking(view, passes)
        _tell_of_wait(say)
        from cinquillo.coach.assessment import rank_moves
        from cinquillo.terminal.coaching import ranking

        Screen().show(ranking(rank_moves(view, lacks=lacks), say))


def _tell_of_wait(say: Catalogue) -> None:
    """The coach may have to compile. Only a person at a terminal is told, and not a script."""
    if sys.stderr.isatty():
        Screen(stderr=True).show(say("terminal.warming_up"), "dim")


def _number(text: str) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,3}\s*", text):
        raise InvalidDeal("not_a_count", text=quoted(text))
    return int(text)


def replay(
    context: typer.Context,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A record, as the page saves it.", readable=False)
    ],
    review: Annotated[bool, typer.Option("--review", help="Judge one seat's choices.")] = False,
    seat: Annotated[
        int | None, option("N", "The seat to judge, from 0. Default: the one that saved it, or 0.")
    ] = None,
    round: Annotated[int | None, option("N", "Show only this round.")] = None,
    lang: Lang = None,
) -> None:
    """Show the finished rounds of a saved record."""
    from cinquillo.service.learning.seat_notes import read_note, rivals_of

    say, screen = catalogue(context, lang), Screen()
    with clear_errors(say):
        try:
            with file.open("rb") as opened:
                record = opened.read(MAX_BYTES + 1)
        except OSError as error:
            raise InvalidRecord("cannot_read", text=repr(str(file)), cause=error.strerror) from None
        match = read_record(record)
        note = read_note(record, match.rules)
        if seat is None:
            seat = note.seat if note else 0
        check_seat(match.rules, seat)
        names, rivals = ([each.name for each in note.players], rivals_of(note, seat)) if note else ([], None)
        if review:
            _tell_of_wait(say)
        from cinquillo.terminal.coaching import show_round

        for number in range(1, max(1, len(finished_rounds(match))) + 1) if round is None else [round]:
            found, verdicts = positions(match, number), None
            if review and seat not in found[0].eliminated:
                from cinquillo.coach import review as coach

                verdicts = coach.review(
                    [position.view(seat) for position in found], seat in found[-1].round.winners, rivals
                )
            show_round(found, verdicts, names, say, screen)
