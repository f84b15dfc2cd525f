"""The one outbound filter: everything that a client learns about a table is named here.

Cards come from a seat's `View`, and from the hands only once the round is over.
"""

from functools import lru_cache

from cinquillo import Match, Rules, View
from cinquillo.game.moves import PASS
from cinquillo.game.picking import set_aside
from cinquillo.game.rules import departures
from cinquillo.game.scoring import goal, keeps_score
from cinquillo.protocol import state
from cinquillo.table import child_help, leisure, play, remarks, tutorial
from cinquillo.table.attempt import compare
from cinquillo.table.forced import forced_move
from cinquillo.table.presence import Presence
from cinquillo.table.table import Table

SHEET_ROUNDS = 50
"""How many of the latest rounds' scores are sent, so that a state does not grow with the match."""


def for_everyone(table: Table, presence: Presence, revision: int, trouble: str | None) -> state.PublicState:
    host = presence.host(table)
    match = match_state(table.match, table.first_step, sealed=table.is_sealed) if table.match else None
    return state.PublicState(
        type="state",
        revision=revision,
        id=table.id,
        code=table.code,
        one_device=table.one_device,
        group=table.group,
        step=table.step,
        rules=rules_state(table.rules),
        set_aside=_set_aside(table.chosen_rules, table.rules) if table.chosen_rules else [],
        kind=table.kind.name,
        traits=table.kind.traits,
        hints=table.hints,
        challenger=None
        if table.challenger is None
        else state.Challenger(table.challenger, table.challenger_left),
        to_beat=_to_beat(table),
        daily=state.DailyState(str(table.day), table.first_try) if table.day else None,
        stop=table.stop,
        tournament=table.tournament,
        level=table.level,
        pace=table.pace,
        turn_seconds=table.turn_seconds,
        auto_play=table.plays_for_people,
        leisure=table.leisure,
        result_unseen_by=[table.seat_of(person) for person in leisure.yet_to_see_result(table)],
        host=host.id if host else None,
        seats=[
            state.SeatState(
                id=player.id,
                name=player.name,
                avatar=player.avatar,
                level=player.level,
                character=player.character,
                away=player.is_person and not presence.has(player),
                idle=presence.is_idle(player),
                covered=player.covered,
                ready=player.ready,
                wins=player.wins,
                was=behind.person.name if (behind := table.departure_behind(player)) else None,
                kept=table.kept_for(player) is not None,
                child_help=child_help.step_of(table, player),
                member=player.member,
            )
            if player
            else None
            for player in table.seats
        ],
        match=match,
        remark=remarks.latest(table, match) if match else None,
        notices=presence.notices,
        asks=[state.AskState(ask.id, ask.player, ask.name) for ask in presence.asks.values()],
        trouble=trouble,
        expert_absence=presence.expert_absence,
    )


_set_aside = lru_cache(maxsize=256)(set_aside)


def _to_beat(table: Table) -> state.ToBeat | None:
    if table.challenger is None or not (table.match and table.people):
        return None
    round, left, theirs = table.match.round, table.challenger_left, table.attempt
    return state.ToBeat(
        won=theirs.won if theirs else not left,
        score=theirs.score if theirs and keeps_score(table.rules) else None,
        you=compare(round, table.seat_of(table.people[0]), left, theirs) if round.is_over else None,
    )


def shown_seat(table: Table, device: str) -> int | None:
    """The seat whose hand a device may see now. A shared device sees a hand only while that player must
    move."""
    held = table.held_by(device)
    if table.is_passed_around(device):
        waiting = not forced_move(table)
        held = [player for player in held if waiting and player == table.to_move() and not player.covered]
    return table.seat_of(held[0]) if held else None


def own_view(table: Table, device: str) -> View | None:
    seat = shown_seat(table, device)
    return table.match.view(seat) if table.match and seat is not None else None


def for_device(table: Table, presence: Presence, device: str) -> state.You:
    mine = {seat: player for seat, player in enumerate(table.seats) if player and device in player.devices}
    view, shared = own_view(table, device), table.is_passed_around(device)
    teaching = table.kind.traits.scripted and view and view.legal_moves
    child = view and child_help.step_of(table, mine[view.seat]) and not mine[view.seat].covered
    forced = forced_move(table) if table.to_move() in mine.values() else None
    return state.You(
        seats=list(mine),
        seat=view.seat if view else shown_seat(table, device),
        shared=shared,
        elsewhere=[seat for seat, player in mine.items() if len(player.devices) > 1] if shared else [],
        guest=[seat for seat, player in mine.items() if device in player.guests],
        joined=[seat for seat, player in mine.items() if player.devices[-1] != device],
        warned=[seat for seat, player in mine.items() if device in player.warned],
        unseated=unseated(table, device),
        vacated=[player.id for player in table.vacated_by(device)],
        hand=view.hand if view else (),
        legal_moves=view.legal_moves if view else (),
        forced=("pass" if forced == PASS else "card") if forced else None,
        missed=leisure.missed(table, device),
        take_back=play.last_choice(table) if mine else None,
        can_skip=bool(mine) and play.only_bots_left(table),
        rated=any(each.player == player.id for each in table.rated for player in mine.values()),
        lesson=tutorial.scripted(table.current_match().round) if teaching else None,
        prompts=child_help.prompts(view) if view and child and not forced else [],
        idle=any(map(presence.is_idle, mine.values())),
        asking=device in presence.asks,
        answer=presence.answers.get(device),
        removed=not mine and device in table.removed,
    )


def unseated(table: Table, device: str) -> list[state.Unseated]:
    return [
        state.Unseated(each.person.name, each.person.avatar, each.reason) for each in table.news_for(device)
    ]


@lru_cache(maxsize=256)
def rules_state(rules: Rules) -> state.RulesState:
    return state.RulesState(
        game=rules.game,
        house=departures(rules),
        family=rules.pack.family,
        suits=rules.pack.suits,
        ranks=tuple(map(str, rules.pack.ranks)),
        direction=rules.direction,
        scoring=rules.scoring,
        target=rules.target,
        rounds=rules.rounds,
        keeps_score=keeps_score(rules),
        teams=rules.teams,
        sides=tuple(rules.side_of(seat)[0] for seat in range(rules.players)),
        skips=rules.skips,
        draws=rules.has_stock,
        has_pot=rules.has_pot,
        lowest_wins=rules.method.lower_is_better,
        goal=goal(rules),
    )


def match_state(match: Match, id: int, *, sealed: bool = False) -> state.MatchState:
    view = match.view(0)  # Any seat's view will do, since only the public fields are read.
    lot = view.auction
    return state.MatchState(
        id=id,
        round_number=view.round_number,
        dealer=view.dealer,
        turn=None if view.is_over else view.turn,
        table=view.table,
        open_places=view.open_places,
        anchor=str(view.anchor) if view.anchor else None,
        hand_sizes=view.hand_sizes,
        stock_size=view.stock_size,
        history=view.history,
        dead=view.dead,
        auction=state.AuctionState(lot.card, lot.bid, lot.top_bidder, lot.bidders) if lot else None,
        sales=[state.SaleState(*sale) for sale in view.sales],
        pot=match.round.outcome.pot if match.round.outcome else view.pot,
        totals=view.totals,
        eliminated=match.eliminated,
        winners=match.winners,
        result=_result(match, sealed),
        finished=list(view.finished),
    )


def _result(match: Match, sealed: bool) -> state.Result | None:
    round = match.round
    if not round.outcome:
        return None
    sheet = [
        [None if seat in played.deal.eliminated else score for seat, score in enumerate(played.scores)]
        for played in (*match.past_rounds[1 - SHEET_ROUNDS :], round)
    ]
    outcome = round.outcome
    named = [[state.Term(*term) for term in outcome.named_terms(seat)] for seat in range(match.rules.players)]
    hands = ((),) * match.rules.players if sealed else round.hands
    return state.Result(round.winners, hands, outcome.shared_by, round.scores, sheet, named)
