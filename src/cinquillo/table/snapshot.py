"""The one outbound filter: everything a client learns about a table is named here.

Cards come from a seat's `View`, and from the hands only once the round is over.
"""

from functools import lru_cache
from typing import Any

from cinquillo import Match, Rules
from cinquillo.game.rules import departures
from cinquillo.game.scoring import keeps_score
from cinquillo.table import play, tutorial
from cinquillo.table.room import Room
from cinquillo.table.table import Table

Json = dict[str, Any]

SHEET_ROUNDS = 50
"""Only the latest are sent, so that a state does not grow with the match. The record has them all."""


def for_everyone(table: Table, room: Room) -> Json:
    host = room.host(table)
    return {
        "id": table.id,
        "code": table.code,
        "step": table.step,
        "rules": rules_json(table.rules),
        "kind": table.kind,
        "hints": table.hints,
        "challenger": None
        if table.challenger is None
        else {"name": table.challenger, "left": table.challenger_left},
        "level": table.level,
        "pace": table.pace,
        "turn_seconds": table.turn_seconds,
        "host": host and host.id,
        "seats": [
            player
            and {
                "id": player.id,
                "name": player.name,
                "avatar": player.avatar,
                "level": player.level,
                "away": player.is_person and not room.is_present(player),
                "covered": player.covered,
                "ready": player.ready,
                "wins": player.wins,
            }
            for player in table.seats
        ],
        "match": table.match and match_json(table.match, table.first_step),
        "notices": list(room.notices),
        "asks": [{"id": ask.id, "player": ask.player, "name": ask.name} for ask in room.asks.values()],
        "trouble": room.trouble,
    }


def shown_seat(table: Table, device: str) -> int | None:
    """Whose hand a device may see now. One that is passed around gets a hand only on that hand's turn."""
    held = table.held_by(device)
    shown = held if len(held) == 1 else [player for player in held if player == table.to_move()]
    return table.seat_of(shown[0]) if shown else None


def for_device(table: Table, room: Room, device: str) -> Json:
    seats = [seat for seat, player in enumerate(table.seats) if player and device in player.devices]
    seat = shown_seat(table, device)
    view = table.match.view(seat) if table.match and seat is not None else None
    lesson = None
    if table.kind == "tutorial" and table.match and view and view.legal_moves:
        lesson = dict(zip(("name", "move"), tutorial.scripted(table.match.round), strict=True))
    return {
        "seats": seats,
        "seat": seat,
        "lesson": lesson,
        "idle": bool(room.idle) and any(player.id in room.idle for player in table.held_by(device)),
        "hand": view.hand if view else (),
        "legal_moves": view.legal_moves if view else (),
        "take_back": play.last_choice(table) if seats else None,
        "can_skip": bool(seats) and play.only_bots_left(table),
        "asking": device in room.asks,
        "removed": device in table.removed,
    }


@lru_cache(maxsize=256)
def rules_json(rules: Rules) -> Json:
    return {
        "game": rules.game,
        "house": departures(rules),
        "family": rules.pack.family,
        "suits": rules.pack.suits,
        "ranks": [str(rank) for rank in rules.pack.ranks],
        "direction": rules.direction,
        "scoring": rules.scoring,
        "target": rules.target,
        "rounds": rules.rounds,
        "keeps_score": keeps_score(rules),
        "teams": rules.teams,
        "sides": [rules.side_of(seat)[0] for seat in range(rules.players)],
        "skips": rules.skips,
        "draws": isinstance(rules.hand_size, int),
    }


def match_json(match: Match, id: int) -> Json:
    view = match.view(0)  # only its public fields are read
    auction = view.auction
    return {
        "id": id,
        "round_number": view.round_number,
        "dealer": view.dealer,
        "turn": None if view.is_over else view.turn,
        "table": view.table,
        "open_places": view.open_places,
        "anchor": view.anchor and str(view.anchor),
        "hand_sizes": view.hand_sizes,
        "stock_size": view.stock_size,
        "history": view.history,
        "dead": view.dead,
        "auction": auction
        and {
            "card": auction.card,
            "bid": auction.bid,
            "top_bidder": auction.top_bidder,
            "bidders": auction.bidders,
        },
        "sales": [sale._asdict() for sale in view.sales],
        "pot": view.pot,
        "totals": view.totals,
        "eliminated": match.eliminated,
        "winners": match.winners,
        "result": _result_json(match),
    }


def _result_json(match: Match) -> Json | None:
    round = match.round
    return round.outcome and {
        "winners": round.winners,
        "hands": round.hands,
        "terms": round.outcome.terms,
        "shared_by": round.outcome.shared_by,
        "scores": round.scores,
        "sheet": [
            [None if seat in played.deal.eliminated else score for seat, score in enumerate(played.scores)]
            for played in (*match.past_rounds[1 - SHEET_ROUNDS :], round)
        ],
    }
