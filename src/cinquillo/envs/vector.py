"""What `gymnasium.make_vec("Cinquillo-v0")` gives: many rounds in the kernel, or else one by one."""

from copy import deepcopy
from functools import partial
from typing import Any

import numpy as np
from gymnasium import logger
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from cinquillo.bots.kernel import episodes as e
from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.batch import can_play
from cinquillo.bots.kernel.encoding import STYLES, game_array, score_tables
from cinquillo.bots.kernel.observing import observe_all
from cinquillo.envs.actions import move_of
from cinquillo.envs.gymnasium import CinquilloEnv, Info, Tensor
from cinquillo.envs.observation import as_text
from cinquillo.game.arguments import plain
from cinquillo.game.deal import in_hands
from cinquillo.game.errors import quoted
from cinquillo.game.moves import PASS
from cinquillo.game.round import Round

Flags = NDArray[np.bool_]


def make_vector(
    num_envs: int = 1, *, autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP, **options: Any
) -> VectorEnv[Any, Any, Any]:
    """Makes the vector environment. `options` are the same as for a single environment."""
    size, mode, single = plain(num_envs), AutoresetMode(autoreset_mode), CinquilloEnv(**options)
    if type(size) is not int or size < 1:
        raise ValueError(f"num_envs must be a whole number from 1, not {quoted(size)}")
    if single.render_mode == "human":
        lacking = "print rounds"
    elif not can_play(single.rules, [single.rivals]):
        lacking = f"play {single.rivals} rivals in {single.rules!r}"
    else:
        return KernelVectorEnv(single, size, mode)
    logger.warn("%s", f"The kernel cannot {lacking}, so the rounds are played one by one, far more slowly.")
    return PlainVectorEnv(single, size, mode)


class PlainVectorEnv(SyncVectorEnv):
    """Gymnasium's `SyncVectorEnv`, with the extra members that `KernelVectorEnv` has."""

    def __init__(self, single: CinquilloEnv, size: int, mode: AutoresetMode) -> None:
        # Gymnasium 1.1 writes the mode into the first environment's metadata. Without this copy, that would
        # change the class's own dictionary.
        single.metadata = dict(single.metadata)
        super().__init__([partial(deepcopy, single)] * size, autoreset_mode=mode)
        self.rules, self.rivals, self.moves = single.rules, single.rivals, single.moves
        self.illegal_reward = single.illegal_reward

    def action_masks(self) -> Flags:
        return np.stack(self.call("action_masks"))


class KernelVectorEnv(VectorEnv[Tensor, Any, Any]):
    """Many rounds in compiled code. It behaves like `SyncVectorEnv`, except that a seed gives other deals."""

    def __init__(self, single: CinquilloEnv, size: int, mode: AutoresetMode) -> None:
        rules = single.rules
        self.rules, self.rivals, self.moves = rules, single.rivals, single.moves
        self.illegal_reward = single.illegal_reward
        self.num_envs, self.render_mode, self.autoreset_mode = size, single.render_mode, mode
        self.metadata = {**single.metadata, "autoreset_mode": mode}
        self.single_observation_space = single.observation_space
        self.single_action_space = single.action_space
        self.observation_space = batch_space(single.observation_space, size)
        self.action_space = batch_space(single.action_space, size)
        self._game, self._scores = np.asarray(game_array(rules)), np.asarray(score_tables(rules))
        self._states = np.zeros((size, e.EPISODE_SIZE), np.int64)
        self._states[:, f.STYLE : f.STYLE + rules.players] = STYLES[single.rivals]
        self._states[:, e.SEED] = self.np_random.integers(2**63, size=size)
        self._logs = np.zeros((size, e.MOST_MOVES), np.int8)
        self._masks = np.zeros((size, len(self.moves)), np.int8)
        self._only_pass = np.array([move == PASS for move in self.moves], np.int8)
        self._illegal = np.zeros(size, np.bool_)

    def reset(self, *, seed: Any = None, options: Info | None = None) -> tuple[Tensor, Info]:
        """Deals again.

        `seed` is a list with a seed or None for each round, or the first of consecutive seeds.
        """
        chosen = self._to_reset((options or {}).get("reset_mask"))
        for row, own in enumerate(self._seeds(plain(seed))):
            if own is not None and chosen[row]:
                mixed = int(np.random.SeedSequence(own).generate_state(1, np.uint64)[0])
                self._states[row, e.SEED], self._states[row, e.LOTS] = mixed >> 1, 0
        super().reset(seed=seed if type(seed) is int else None)
        return self._play(np.where(chosen, e.NEW_ROUND, e.WAIT)), self._infos(chosen)

    def step(self, actions: Any) -> tuple[Tensor, NDArray[np.float64], Flags, Flags, Info]:
        ended = self._ended()
        if self.autoreset_mode == AutoresetMode.DISABLED and ended.any():
            raise ResetNeeded(f"round {ended.argmax()} is over; reset it with options={{'reset_mask': ...}}")
        observations = self._play(np.where(ended, e.NEW_ROUND, self._checked(actions, ended)))
        ended, finals = self._ended(), {}
        scored = self.rules.sign * self._states[:, e.POINTS + e.LEARNER]
        rewards = np.where(self._illegal, self.illegal_reward, scored)
        if self.autoreset_mode == AutoresetMode.SAME_STEP and ended.any():
            last = np.full(self.num_envs, None)
            for row, observation in zip(np.flatnonzero(ended), observations[ended], strict=True):
                last[row] = observation
            finals = _with_masks({"final_obs": last, "final_info": self._infos(ended)}, ended)
            observations = self._play(np.where(ended, e.NEW_ROUND, e.WAIT))
        return observations, rewards, ended, np.zeros_like(ended), finals | self._infos(np.ones_like(ended))

    def action_masks(self) -> Flags:
        self._check_dealt()
        return self._masks.astype(np.bool_)

    def render(self) -> Any:
        self._check_dealt()
        if not self.render_mode:
            logger.warn('To render, make the environment with render_mode="ansi".')
            return (None,) * self.num_envs
        return tuple(as_text(self._replayed(row).view(e.LEARNER)) for row in range(self.num_envs))

    def _replayed(self, row: int) -> Round:
        state, cards_in = self._states[row].tolist(), self.rules.pack.cards_in
        hands = map(cards_in, state[e.DEALT : e.DEALT + self.rules.players])
        stock = [
            cards_in(bit)[0] for bit in state[f.STOCK + in_hands(self.rules) : f.STOCK + state[f.STOCK_END]]
        ]
        round = Round.from_hands(self.rules, hands, state[e.DEALER], stock)
        for action in self._logs[row, : state[e.MOVES]]:
            round = round.play(self.moves[action])
        return round

    def _play(self, actions: NDArray[np.int64]) -> Tensor:
        game, states = self._game, self._states
        e.play_turns(game, self._scores, states, self._logs, actions, self._illegal)
        observations = np.zeros(self.observation_space.shape or (), np.float32)
        holds, possible = np.empty((2, f.SEATS), np.int64)
        observe_all(game, states, holds, possible, observations, self._masks)
        self._masks[self._illegal] = self._only_pass
        return observations

    def _infos(self, rows: Flags) -> Info:
        values = {
            "action_mask": self._masks * rows[:, None],
            "won": (self._states[:, e.WINNERS] >> e.LEARNER & 1 == 1) & rows,
            "illegal_action": self._illegal & rows,
        }
        return _with_masks(values, rows)

    def _ended(self) -> Flags:
        self._check_dealt()
        ended: Flags = (self._states[:, f.OPEN] == 0) | self._illegal
        return ended

    def _check_dealt(self) -> None:
        if not self._states[0, e.LOTS]:
            raise ResetNeeded("reset() deals the cards, so call it first")

    def _checked(self, actions: Any, ignored: Flags) -> NDArray[np.int64]:
        """Validates the actions. The kernel does not check indices, so a bad one would corrupt its memory."""
        given = np.asarray(actions)
        if given.shape != (self.num_envs,):
            raise ValueError(f"expected {self.num_envs} actions, one a round, not the shape {given.shape}")
        if given.dtype.kind in "iu" and given.min() >= 0 and given.max() < len(self.moves):
            return given.astype(np.int64)
        checked = np.zeros(self.num_envs, np.int64)
        for row in np.flatnonzero(~ignored):
            checked[row] = self.moves.index(move_of(self.moves, given[row]))
        return checked

    def _to_reset(self, mask: Any) -> Flags:
        if mask is None:
            return np.ones(self.num_envs, np.bool_)
        self._check_dealt()
        if not isinstance(mask, np.ndarray) or (mask.dtype, mask.shape) != (np.bool_, (self.num_envs,)):
            raise ValueError(f"reset_mask must be a NumPy array of {self.num_envs} booleans")
        return mask

    def _seeds(self, seed: Any) -> list[int | None]:
        if seed is None:
            return []
        if type(seed) is int:
            seed = range(seed, seed + self.num_envs)
        seeds = [plain(own) for own in seed] if isinstance(seed, list | tuple | range | np.ndarray) else []
        if len(seeds) != self.num_envs or not all(
            own is None or (type(own) is int and own >= 0) for own in seeds
        ):
            raise ValueError(f"seed must be a whole number from 0, or a list of {self.num_envs} of them")
        return seeds


def _with_masks(values: Info, rows: Flags) -> Info:
    """Gymnasium pairs each key with a `_key` that says which rounds have it."""
    return values | {f"_{key}": rows.copy() for key in values}
