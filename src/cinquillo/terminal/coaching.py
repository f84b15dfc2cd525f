"""Hints, advice and replays in words."""

from collections.abc import Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from cinquillo import Card, Match
from cinquillo.coach.findings import Judged, Option, Review
from cinquillo.game.moves import Bid
from cinquillo.locales import Catalogue
from cinquillo.terminal import drawing
from cinquillo.terminal.screen import Screen


def _percent(chance: float) -> str:
    return f"{100 * chance:.0f}%"


def _figure(option: Option) -> str:
    if option.figure is None:
        return ""
    return _percent(option.figure) if option.measure == "chance" else f"{option.figure:z.1f}"


def _why(option: Option, best: Option, say: Catalogue) -> str:
    if option.hopeless:
        return say("coach.hopeless")
    if option.difference and _figure(option) != _figure(best):
        return say.difference(option.difference)
    return say.reason(option.reason)


def ranking(options: Sequence[Option], say: Catalogue) -> Table:
    best = options[0]
    measure = "" if best.figure is None else say(f"measure.{best.measure}")
    table = Table(say("advice.move"), measure, say("advice.reason"), box=box.SIMPLE_HEAD)
    table.columns[1].max_width = 16
    table.caption = say("advice.order") if len(options) > 1 else None
    for option in options:
        cells = say.label(option.move), _figure(option), _why(option, best, say)
        table.add_row(*map(Text, cells), style="bold" if option is best else None)
    return table


def _better(move: str, say: Catalogue) -> str:
    if isinstance(move, Card):
        return say("review.better", card=say.the_card(move))
    return (
        say("review.better_bid", amount=move.amount) if isinstance(move, Bid) else say("review.better_pass")
    )


def _judgement(choice: Judged, say: Catalogue) -> list[str]:
    best = choice.best
    if best.hopeless:
        return [say("coach.hopeless")]
    verdict = "best_call" if choice.verdict == "best" and not isinstance(best.move, Card) else choice.verdict
    words = [f"{say(f'verdict.{verdict}')}."]
    if choice.verdict == "mistake":
        words += [_better(best.move, say), _why(choice.played, best, say)]
    figures = ", ".join(f"{say.label(option.move)} ({_figure(option)})" for option in choice.options)
    return [" ".join(words), f"{say(f'measure.{best.measure}')}: {figures}."]


def show_round(
    found: Sequence[Match], review: Review | None, known: Sequence[str], say: Catalogue, screen: Screen
) -> None:
    """Prints a finished round, with its review if any. `known` has the players' names, if the record does."""
    start, end = found[0], found[-1]
    names = [
        name or say("review.seat", number=seat)
        for seat, name in enumerate(known or [""] * start.rules.players)
    ]
    screen.show(drawing.heading(start.view(0), say), "bold")
    for name, hand in zip(names, start.round.hands, strict=True):
        screen.show(f"  {name}: {' '.join(hand)}")
    if review:
        screen.show(
            say(f"luck.{review.luck}", chance=_percent(review.deal_chance), par=_percent(review.par)), "bold"
        )
    choices = {choice.ply: choice for choice in [*review.bids, *review.choices]} if review else {}
    for ply, (seat, move) in enumerate(end.round.history):
        screen.show(f"{ply + 1:4}. {say.move(names[seat], move)}")
        if choice := choices.get(ply):
            for line in _judgement(choice, say):
                screen.show(f"      {line}", "red" if choice.verdict == "mistake" else "green")
    if review:
        mistakes = sum(choice.verdict == "mistake" for choice in choices.values())
        screen.show(say("review.summary", choices=len(choices), mistakes=mistakes), "bold")
    screen.show(drawing.result(end, names, say))
