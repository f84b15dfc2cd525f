"""One round as a PettingZoo environment in which the agents take turns."""

from random import Random
from typing import Any, ClassVar

import numpy as np

from cinquillo.envs.actions import all_moves, move_of, rewards
from cinquillo.envs.extras import needs_extra
from cinquillo.envs.observation import Observation
from cinquillo.envs.rendering import RENDER_MODES, check_render_mode, render_view
from cinquillo.game.match import first_deal
from cinquillo.game.rules import Rules
from cinquillo.game.view import View

with needs_extra("rl"):
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env"]


def env(
    game: str = "classic", players: int = 4, *, render_mode: str | None = None, **house_rules: Any
) -> Any:
    """An `AECEnv`. Raises `InvalidRules` as `Rules.preset` does."""
    return OrderEnforcingWrapper(
        CinquilloEnv(Rules.preset(game, players=players, **house_rules), render_mode)
    )


class CinquilloEnv(AECEnv):  # type: ignore[misc]
    metadata: ClassVar = {
        "name": "cinquillo_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        check_render_mode(render_mode)
        self.rules, self.render_mode, self.moves = rules, render_mode, all_moves(rules)
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self._observation, self._random = Observation(rules), Random()
        # A space holds a random stream, so each agent has its own.
        self._action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in self.possible_agents}
        self._observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, self._observation.tensor.shape, np.float32),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self._observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self._action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = Random(int(seed))
        self._round = first_deal(self.rules, self._random)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._catch_up()

    def step(self, action: object) -> None:
        """Raises `IllegalMove`, and changes nothing, unless the mask allows the action."""
        if self._round.is_over:
            self._was_dead_step(action)
            return
        self._round = self._round.play(move_of(self.moves, action))
        self._catch_up()

    def _catch_up(self) -> None:
        round = self._round
        self.agent_selection = self.possible_agents[round.turn]
        self.rewards = dict(zip(self.agents, rewards(round), strict=True))
        self.terminations = dict.fromkeys(self.agents, round.is_over)
        self.infos = {
            agent: {"won": seat in round.winners} if round.is_over else {}
            for seat, agent in enumerate(self.agents)
        }
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def view(self, agent: str) -> View:
        """This agent's view, which a bot can choose a move from."""
        if agent not in self.possible_agents:
            raise ValueError(f"there is no agent {agent!r}; they are {', '.join(self.possible_agents)}")
        if not hasattr(self, "_round"):
            raise RuntimeError("reset() deals the cards, so call it first")
        return self._round.view(self.possible_agents.index(agent))

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.view(agent)
        self._observation.fill(view)
        mask = np.array([move in view.legal_moves for move in self.moves], np.int8)
        return {"observation": self._observation.tensor.copy(), "action_mask": mask}

    def render(self) -> str | None:
        """The round as the seat to move sees it."""
        return render_view(self._round.view(self._round.turn), self.render_mode)

    def close(self) -> None:
        """Does nothing. PettingZoo requires `close` on any environment that has `render`."""
