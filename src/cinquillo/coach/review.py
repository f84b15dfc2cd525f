"""A whole review in one call. The service runs these steps one by one, so that hints can go between."""

from collections.abc import Sequence

from cinquillo.coach.assessment import chance_now, rank_moves
from cinquillo.coach.findings import Review
from cinquillo.coach.verdicts import first_position, judge, turns
from cinquillo.game.view import View


def review(views: Sequence[View], won: bool, rivals: str | None = None) -> Review:
    rankings = [rank_moves(view, rivals, played=move) for view, move in turns(views)]
    return judge(views, won, chance_now(first_position(views), rivals), rankings)
