"""One seat's round against a built-in level, for Gymnasium. Importing this registers `Cinquillo-v0`."""

from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cinquillo.bots.levels import find_level, make_bot
from cinquillo.envs.actions import all_moves, largest_reward, move_of, rewards
from cinquillo.envs.extras import needs_extra
from cinquillo.envs.observation import Observation
from cinquillo.envs.rendering import RENDER_MODES, check_render_mode, render_view
from cinquillo.game.arguments import WANTED_VIEW, expect
from cinquillo.game.match import first_deal
from cinquillo.game.moves import Move
from cinquillo.game.round import Round
from cinquillo.game.rules import Rules
from cinquillo.game.view import View

with needs_extra("rl"):
    import gymnasium

__all__ = ["observe"]

LEARNER = 0

Tensor = NDArray[np.float32]
Info = dict[str, Any]


def observe(view: View) -> Tensor:
    """The observation that the environment gives for this view, in a new array."""
    expect(view, View, WANTED_VIEW)
    observation = Observation(view.rules)
    observation.fill(view)
    return observation.tensor


class CinquilloEnv(gymnasium.Env[Tensor, Any]):
    """The Gymnasium environment. Raises `InvalidRules` for an unknown game, level or house rule."""

    metadata = {"render_modes": [*RENDER_MODES], "render_fps": 1}  # noqa: RUF012 (Gymnasium's own member)

    def __init__(
        self,
        game: str = "classic",
        players: int = 4,
        *,
        rivals: str = "hard",
        render_mode: str | None = None,
        **house_rules: Any,
    ) -> None:
        check_render_mode(render_mode)
        self.rules, self.rivals = Rules.preset(game, players=players, **house_rules), find_level(rivals)
        self.moves, self.render_mode = all_moves(self.rules), render_mode
        self._observation = Observation(self.rules)
        self.illegal_reward = -1.0 - largest_reward(self.rules)
        self._round: Round | None = None
        self._forfeited = False
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))
        self.observation_space = gymnasium.spaces.Box(0, 1, self._observation.tensor.shape, np.float32)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Tensor, Info]:
        super().reset(seed=seed)
        random = Random(int(self.np_random.integers(2**63)))
        self._bots = {
            seat: make_bot(self.rivals, random.getrandbits(63)) for seat in range(1, self.rules.players)
        }
        self._forfeited = False
        self._play_on(first_deal(self.rules, random))
        return self._seen()

    def step(self, action: object) -> tuple[Tensor, float, bool, bool, Info]:
        """An action that the mask forbids ends the episode with `illegal_reward`.

        A value that is not in the action space raises `IllegalMove`, and changes nothing.
        """
        if not self._legal_moves():
            raise gymnasium.error.ResetNeeded("the round is over; reset() deals another")
        move = move_of(self.moves, action)
        self._forfeited = move not in self._legal_moves()
        if not self._forfeited:
            self._play_on(self._dealt().play(move))
        reward = self.illegal_reward if self._forfeited else rewards(self._dealt())[LEARNER]
        observation, info = self._seen()
        return observation, reward, not self._legal_moves(), False, info

    def view(self) -> View:
        """The learner's view, which a bot can choose a move from."""
        return self._dealt().view(LEARNER)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions.

        After the episode it allows `pass`, since an empty mask breaks a learner's softmax.
        """
        legal = self._legal_moves() or ("pass",)
        return np.array([move in legal for move in self.moves])

    def render(self) -> Any:
        return render_view(self.view(), self.render_mode)

    def _dealt(self) -> Round:
        if not self._round:
            raise gymnasium.error.ResetNeeded("reset() deals the cards, so call it first")
        return self._round

    def _legal_moves(self) -> tuple[Move, ...]:
        return () if self._forfeited else self._dealt().legal_moves()

    def _play_on(self, round: Round) -> None:
        # No round ends within a lap of the table, so the learner always gets a turn.
        while round.turn != LEARNER and not round.is_over:
            round = round.play(self._bots[round.turn].choose(round.view(round.turn)))
        self._round = round
        if self.render_mode == "human":
            self.render()

    def _seen(self) -> tuple[Tensor, Info]:
        self._observation.fill(self.view())
        mask, won = self.action_masks().astype(np.int8), LEARNER in self._dealt().winners
        info = {"action_mask": mask, "won": won, "illegal_action": self._forfeited}
        return self._observation.tensor.copy(), info


# Gymnasium's wrappers are left off, because they would hide `action_masks`, `moves` and `view`. The
# environment itself checks that `reset` is called first.
gymnasium.register(
    "Cinquillo-v0",
    entry_point=f"{__name__}:CinquilloEnv",
    vector_entry_point="cinquillo.envs.vector:make_vector",
    order_enforce=False,
    disable_env_checker=True,
)
