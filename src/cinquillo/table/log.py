"""A table's log. Each change to the match is stored as a step of text, and replaying them rebuilds it."""

import json
from dataclasses import replace

from cinquillo import Match, Round, Rules
from cinquillo.game.match import rewind
from cinquillo.table.events import Change, Step
from cinquillo.table.table import Table


def logged(table: Table, match: Match, kind: str, text: str) -> Change:
    """Give the table its new `match`, with the log step that led to it."""
    step = Step(table.step + 1, kind, str(text))
    return Change(replace(table, match=match, step=step.number), (step,))


def replayed(table: Table, match: Match | None, step: Step) -> Match:
    """The match after one more step of the log. `match` is None for the step that starts it."""
    if match is None:
        return Match.from_round(read_deal(table.rules, step.text), table.seed)
    if step.kind == "deal":
        return match.next_round(read_deal(table.rules, step.text))
    return rewind(match, int(step.text)) if step.kind == "take_back" else match.play(step.text)


def read_deal(rules: Rules, text: str) -> Round:
    return Round.from_hands(rules, **json.loads(text))


def deal_text(round: Round) -> str:
    deal = {
        "hands": [" ".join(hand) for hand in round.hands],
        "dealer": round.dealer,
        "stock": " ".join(round.stock),
        "eliminated": round.deal.eliminated,
    }
    return json.dumps(deal, separators=(",", ":"))
