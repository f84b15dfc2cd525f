"""Hints, advice and replays in words."""

from collections.abc import Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from cinquillo import Card, Match
from cinquillo.coach.findings import Choice, Option, Review
from cinquillo.locales import Catalogue
from cinquillo.terminal import drawing
from cinquillo.terminal.screen import Screen


def _percent(chance: float | None) -> str:
    return "" if chance is None else f"{100 * chance:.0f}%"


def ranking(options: Sequence[Option], say: Catalogue) -> Table:
    table = Table(say("advice.move"), say("advice.chance"), say("advice.reason"), box=box.SIMPLE_HEAD)
    table.caption = say("advice.order") if len(options) > 1 else None
    for option in options:
        cells = say.label(option.move), _percent(option.chance), say.reason(option.reason)
        table.add_row(*map(Text, cells), style="bold" if option is options[0] else None)
    return table


def _judgement(choice: Choice, say: Catalogue) -> str:
    words = [say(f"verdict.{choice.verdict}"), f"({_percent(choice.played.chance)})"]
    if choice.verdict == "mistake":
        assert isinstance(choice.best.move, Card)
        better = say(
            "review.better", card=say.the_card(choice.best.move), chance=_percent(choice.best.chance)
        )
        words += [better, say.reason(choice.best.reason)]
    return " ".join(words)


def show_round(found: Sequence[Match], review: Review | None, say: Catalogue, screen: Screen) -> None:
    start, end = found[0], found[-1]
    names = [say("review.seat", number=seat) for seat in range(start.rules.players)]
    screen.show(drawing.heading(start.view(0), say), "bold")
    for name, hand in zip(names, start.round.hands, strict=True):
        screen.show(f"  {name}: {' '.join(hand)}")
    if review:
        screen.show(
            say(f"luck.{review.luck}", chance=_percent(review.deal_chance), par=_percent(review.par)), "bold"
        )
    choices = {choice.ply: choice for choice in review.choices} if review else {}
    for ply, (seat, move) in enumerate(end.round.history):
        screen.show(f"{ply + 1:4}. {say.move(names[seat], move)}")
        if choice := choices.get(ply):
            screen.show(f"      {_judgement(choice, say)}", "red" if choice.verdict == "mistake" else "green")
    if review:
        mistakes = sum(choice.verdict == "mistake" for choice in review.choices)
        screen.show(say("review.summary", choices=len(review.choices), mistakes=mistakes), "bold")
    screen.show(drawing.result(end, names, say))
