"""Who finished where in a match."""

from collections.abc import Sequence

from cinquillo import Rules
from cinquillo.protocol.results import Finisher

Sitter = tuple[str | None, str, bool]
"""Who sat in a seat: their member id, their name, and whether the computer made choices for them."""


def finishers(
    rules: Rules,
    sitters: Sequence[Sitter],
    totals: Sequence[int],
    winners: Sequence[int],
    lasted: Sequence[int],
) -> list[Finisher]:
    """Each seat's result, with its place: winners first, then by rounds survived, then by total.

    `lasted` is how many rounds each seat played, so whoever was put out later is ahead.
    """
    merits = [(seat in winners, lasted[seat], rules.sign * totals[seat]) for seat in range(rules.players)]
    sides = [rules.side_of(seat)[0] for seat in range(rules.players)]
    return [
        Finisher(
            member,
            name,
            totals[seat],
            1 + sum(merits[side] > merits[sides[seat]] for side in set(sides)),
            sides[seat],
            computer,
        )
        for seat, (member, name, computer) in enumerate(sitters)
    ]
