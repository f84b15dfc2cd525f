"""The one outbound filter: everything a client learns about a table is named here.

Cards come from a seat's `View`, and from the hands only once the round is over.
"""

from functools import lru_cache
from typing import Any

from cinquillo import Match, Rules
from cinquillo.game.rules import departures
from cinquillo.tables import play
from cinquillo.tables.room import Room
from cinquillo.tables.table import Table

Json = dict[str, Any]


def for_everyone(table: Table, room: Room) -> Json:
    host = room.host(table)
    return {
        "id": table.id,
        "code": table.code,
        "step": table.step,
        "rules": rules_json(table.rules),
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
        "match": table.match and _match_json(table.match, table.first_step),
        "notices": list(room.notices),
        "asks": [{"id": ask.id, "player": ask.player, "name": ask.name} for ask in room.asks.values()],
        "trouble": room.trouble,
    }


def for_device(table: Table, room: Room, device: str) -> Json:
    seats = [seat for seat, player in enumerate(table.seats) if player and device in player.devices]
    # A device that is passed around gets a hand only on that hand's turn.
    shown = seats if len(seats) == 1 else [seat for seat in seats if table.seats[seat] == table.to_move()]
    view = table.match.view(shown[0]) if table.match and shown else None
    return {
        "seats": seats,
        "seat": shown[0] if shown else None,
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
        "teams": rules.teams,
        "skips": rules.skips,
        "draws": isinstance(rules.hand_size, int),
    }


def _match_json(match: Match, id: int) -> Json:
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
        "sheet": [played.scores for played in (*match.past_rounds, round)],
    }
