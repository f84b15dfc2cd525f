"""The table, the hand and the scores as Rich renderables. All but the result come from one seat's view."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from cinquillo import Card, Match, View
from cinquillo.game.scoring import goal, keeps_score
from cinquillo.locales import Catalogue

_COLOURS = {
    "spanish": ("yellow", "red", "bright_blue", "green"),
    "numbers": ("yellow", "red", "bright_blue", "green"),
    "french": ("bright_red", "red", "default", "green"),
}


def _rows(view: View, cards: Iterable[Card], say: Catalogue, *, aligned: bool) -> Table:
    pack, shown = view.rules.pack, set(cards)
    dead = {card for held in view.dead for card in held}
    grid = Table.grid(padding=(0, 2))
    for row, suit, colour in zip(pack.rows, pack.suits, _COLOURS[pack.family], strict=True):
        line = Text()
        for card in row:
            if card in dead:
                line.append("  x" if aligned else f" ({card[:-1]})" * (card in shown), "dim")
            elif card in shown:
                line.append(f"{card[:-1]:>3}", f"bold {colour}")
            elif aligned:
                line.append("  _" if card in view.open_places else "  .", "dim")
        if line:
            grid.add_row(Text("  " + say(f"suit.{pack.family}.{suit}"), colour), line)
    return grid


def position(view: View, names: Sequence[str], say: Catalogue) -> Group:
    seats = Table.grid(padding=(0, 2))
    for seat, name in enumerate(names):
        notes = [say("seat.out") if seat in view.eliminated else say("cards", count=view.hand_sizes[seat])]
        if keeps_score(view.rules):
            notes.append(say("seat.total", count=view.totals[seat]))
        if seat != view.seat and seat in view.rules.side_of(view.seat):
            notes.append(say("seat.partner"))
        if view.dead[seat]:
            notes.append(say("seat.dead", cards=" ".join(view.dead[seat])))
        seats.add_row(Text(f"  {name}"), Text(", ".join(notes)))
    extras = [say("table.stock", count=view.stock_size)] * bool(view.stock_size)
    extras += [say("table.pot", count=view.pot)] * bool(view.pot)
    extras += [
        say.sale(None if sale.seat == view.seat else names[sale.seat], sale)
        for sale in view.sales
        if sale.card not in view.table
    ]
    return Group(
        seats,
        *map(Text, extras),
        Text(say("table.rows"), "bold"),
        _rows(view, view.table, say, aligned=True),
        Text(say("table.hand"), "bold"),
        _rows(view, view.hand, say, aligned=False),
    )


def heading(view: View, say: Catalogue) -> str:
    rules = view.rules
    key = f"goal.{goal(rules)}" if keeps_score(view.rules) else "round"
    return f"{say.game(rules)} · {say(key, number=view.round_number, count=rules.rounds or rules.target)}"


def result(match: Match, names: Sequence[str], say: Catalogue) -> Table:
    outcome = match.round.outcome
    assert outcome
    headings = ["result.player", "result.left", "result.round", "result.total"]
    columns = 4 if keeps_score(match.rules) else 2
    sheet = Table(*map(say, headings[:columns]), box=box.SIMPLE_HEAD)
    for seat, name in enumerate(names):
        terms = [term.amount for term in outcome.terms(seat) if term.amount]
        sum_ = " + ".join(map(str, terms)).replace("+ -", "- ")
        if outcome.shared_by > 1 and terms:
            sum_ = f"({sum_}) / {outcome.shared_by}"
        score = str(outcome.scores[seat])
        total = f"{match.totals[seat]}" + f" ({say('seat.out')})" * (seat in match.eliminated)
        cells = [
            name,
            " ".join(match.round.hands[seat]),
            f"{sum_} = {score}" if sum_ not in ("", score) else score,
            total,
        ]
        sheet.add_row(*map(Text, cells[:columns]), style="bold" if seat in outcome.winners else None)
    return sheet
