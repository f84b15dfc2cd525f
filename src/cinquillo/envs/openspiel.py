"""One round as an OpenSpiel game. Importing this registers `python_cinquillo`.

Chance deals the cards one at a time, from the last seat as dealer, and then stacks any stock.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from cinquillo.envs.actions import all_moves, largest_reward, longest_round, move_of, rewards
from cinquillo.envs.extras import needs_extra
from cinquillo.envs.observation import Observation, as_text
from cinquillo.envs.redeal import receivers, redeal
from cinquillo.game.cards import Card
from cinquillo.game.deal import cards_to_deal, deal_out
from cinquillo.game.errors import IllegalMove, InvalidDeal
from cinquillo.game.moves import Move
from cinquillo.game.round import Round
from cinquillo.game.rules import Rules
from cinquillo.game.view import View

with needs_extra("openspiel"):
    import pyspiel

__all__: list[str] = []

_DEFAULTS = {"game": "classic", "players": 4, "house": ""}
_TYPE = pyspiel.GameType(
    short_name="python_cinquillo",
    long_name="Python Cinquillo",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.GENERAL_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=8,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


@lru_cache(maxsize=64)
def _rules(game: str, players: int, house: str) -> Rules:
    """Parses the parameters. `house` looks like "deck:spanish48 anchor:6", as OpenSpiel reserves , and =."""
    house_rules = dict(rule.partition(":")[::2] for rule in house.split())
    if "players" in house_rules:
        raise ValueError("players is a parameter of its own: python_cinquillo(players=3)")
    return Rules.preset(game, players=players, **house_rules)


@lru_cache(maxsize=64)
def _actions(rules: Rules) -> dict[Move, int]:
    return {move: action for action, move in enumerate(all_moves(rules))}


class CinquilloGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = _DEFAULTS | (params or {})
        rules = _rules(**params)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(all_moves(rules)),
            max_chance_outcomes=len(rules.cards),
            num_players=rules.players,
            min_utility=-largest_reward(rules),
            max_utility=largest_reward(rules),
            max_game_length=longest_round(rules),
        )
        super().__init__(_TYPE, info, params)

    @property
    def rules(self) -> Rules:
        # The rules are rebuilt from the parameters, since nothing else survives when OpenSpiel copies a game.
        return _rules(**self.get_parameters())

    @property
    def moves(self) -> tuple[Move, ...]:
        return all_moves(self.rules)

    def max_chance_nodes_in_history(self) -> int:
        return len(self.rules.cards)

    def new_initial_state(self) -> "CinquilloState":
        return CinquilloState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise ValueError("python_cinquillo is observed only as one seat sees it, and with no parameters")
        return _Observer(self.rules, kind.perfect_recall)


class CinquilloState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: CinquilloGame) -> None:
        super().__init__(game)
        self._rules = game.rules
        self._dealt: list[int] = []
        self._round: Round | None = None

    def view(self, player: int) -> View:
        """This player's view, which a bot can choose a move from."""
        if not self._round:
            raise InvalidDeal("still_dealing")
        return self._round.view(player)

    def current_player(self) -> Any:
        if not self._round:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self._round.is_over else self._round.turn

    def is_terminal(self) -> bool:
        return bool(self._round and self._round.is_over)

    def returns(self) -> list[float]:
        return rewards(self._round) if self._round else [0.0] * self._rules.players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        actions = _actions(self._rules)
        left = [actions[card] for card in cards_to_deal(self._rules) if actions[card] not in self._dealt]
        return [(action, 1 / len(left)) for action in left]

    def _legal_actions(self, player: int) -> list[int]:
        assert self._round
        actions = _actions(self._rules)
        return [actions[move] for move in self._round.legal_moves()]

    def _apply_action(self, action: int) -> None:
        rules = self._rules
        move = move_of(all_moves(rules), action)
        if self._round:
            self._round = self._round.play(move)
            return
        if action in self._dealt or move not in cards_to_deal(rules):
            raise IllegalMove("not_to_deal", text=move)
        self._dealt.append(action)
        if len(self._dealt) == len(cards_to_deal(rules)):
            self._round = Round(deal_out(rules, self._pack(), rules.players - 1))

    def _action_to_string(self, player: int, action: int) -> str:
        move = all_moves(self._rules)[action]
        return f"deal {move}" if player == pyspiel.PlayerId.CHANCE else str(move)

    def _pack(self) -> list[Card]:
        return [self._rules.cards[action] for action in self._dealt]

    def _seen(self, player: int) -> View | None:
        return self._round.view(player) if self._round else None

    def resample_from_infostate(self, player_id: int, probability_sampler: Callable[[], float]) -> Any:
        """A state that this player cannot tell from this one: every pass, draw and dead card still holds."""
        seed = int(probability_sampler() * 2**53)
        pack = redeal(self._rules, player_id, self._seen(player_id), self._pack(), seed)
        state, actions = self.get_game().new_initial_state(), _actions(self._rules)
        for action in [actions[card] for card in pack] + self.history()[len(pack) :]:
            state.apply_action(action)
        return state

    def __str__(self) -> str:
        if not self._round:
            return "dealt: " + " ".join(self._pack())
        hands = [f"seat {seat}: {' '.join(hand)}" for seat, hand in enumerate(self._round.hands)]
        stock = [f"stock: {' '.join(self._round.stock)}"] * bool(self._round.stock)
        return "\n".join([*hands, *stock, "moves: " + ", ".join(move for _, move in self._round.history)])


class _Observer:
    """Gives OpenSpiel a seat's observation. With perfect recall there is a string, but no tensor."""

    def __init__(self, rules: Rules, perfect_recall: bool) -> None:
        self._observation, self._perfect_recall = Observation(rules), perfect_recall

    @property
    def tensor(self) -> Any:
        return None if self._perfect_recall else self._observation.tensor

    @property
    def dict(self) -> Any:
        return {} if self._perfect_recall else self._observation.parts

    def set_from(self, state: CinquilloState, player: int) -> None:
        if view := state._seen(player):
            self._observation.fill(view)
        else:
            self._observation.tensor.fill(0)

    def string_from(self, state: CinquilloState, player: int) -> str:
        view = state._seen(player)
        seen = as_text(view) if view else f"seat {player}, {len(state._dealt)} cards dealt"
        if not self._perfect_recall:
            return seen
        given = zip(state._pack(), receivers(state._rules, view), strict=False)
        got = " ".join(card for card, seat in given if seat == player)
        moves = ", ".join(f"{seat}:{move}" for seat, move in (view.history if view else ()))
        return f"{seen}\ngot:     {got}\nmoves:   {moves}"


pyspiel.register_game(_TYPE, CinquilloGame)
