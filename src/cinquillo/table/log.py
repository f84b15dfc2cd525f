"""A table's log: each change to its match as a step of text, and the match that the steps lead to."""

import json
from dataclasses import replace

from cinquillo import Match, Round, Rules
from cinquillo.game.match import rewind
from cinquillo.table.events import Change, Step
from cinquillo.table.table import Table


def logged(table: Table, match: Match, kind: str, text: str) -> Change:
    step = Step(table.step + 1, kind, str(text))
    return Change(replace(table, match=match, step=step.number), (step,))


def replayed(table: Table, match: Match | None, step: Step) -> Match:
    """The match one step on."""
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
