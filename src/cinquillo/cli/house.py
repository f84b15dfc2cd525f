"""The house rules as options. A command names each parameter after its rule."""

from typing import Annotated, Any

import typer

from cinquillo.game.house_rules import HOUSE_RULES


def _house(text: str, *names: str) -> Any:
    return typer.Option(*names, help=text, rich_help_panel="House rules", show_default=False)


Players = Annotated[int | None, _house("How many play. Four unless given.")]
Direction = Annotated[str | None, _house("clockwise or anticlockwise.")]
Deck = Annotated[str | None, _house("spanish40, spanish48, french52 or french32.")]
Anchor = Annotated[str | None, _house("The rank that opens a row, or leader.")]
Scoring = Annotated[str | None, _house("points, wins, penalty or chips.")]
Target = Annotated[int | None, _house("The total that ends the match.")]
Rounds = Annotated[int | None, _house("How many rounds, with chips.")]
MatchRounds = Annotated[int | None, _house("How many rounds a match has, with chips.", "--match-rounds")]
"""The same rule, for a command whose `--rounds` means something else."""
LosersPay = Annotated[bool | None, _house("Losers lose a point a card.", "--losers-pay/--no-losers-pay")]
HandSize = Annotated[str | None, _house("For two players: 10 to 15, or all.")]


def house_rules(context: typer.Context) -> dict[str, Any]:
    return {rule: context.params[rule] for rule in HOUSE_RULES if context.params[rule] is not None}
