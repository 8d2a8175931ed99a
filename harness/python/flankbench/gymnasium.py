"""Othello through the interfaces of Gymnasium: `pip install 'flankbench[gymnasium]'`.

    import gymnasium
    import flankbench.gymnasium

    games = gymnasium.make_vec("flankbench/Othello-v0", num_envs=256, opponent="mobility:depth=2")

An observation is int8 [size, size, 2]: your discs, and then the opponent's. `info` has the `action_mask`,
your `color` (0 for Black), and at the end of a game your `margin` in discs. The reward is 1, 0 or -1 at the
end, and an illegal action loses. With `opponent=None` you play both sides, and "you" took the last action.

The keywords are those of `flankbench.VectorEnv`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

try:
    import gymnasium
    from gymnasium.vector import AutoresetMode
    from gymnasium.vector.utils import batch_space
except ImportError as error:
    raise ImportError("this needs Gymnasium 1.1 or later: pip install 'flankbench[gymnasium]'") from error

from . import _environment
from ._players import PlayerLike

__all__ = ["Env", "VectorEnv"]

_Planes = NDArray[np.int8]
_Info = dict[str, Any]


class VectorEnv(gymnasium.vector.VectorEnv[_Planes, ArrayLike, NDArray[Any]]):
    """Many games in one native call, under any of Gymnasium's three modes of autoreset.

    The options of `reset` may hold the `positions` to start from, and a `reset_mask`.
    """

    metadata: dict[str, Any] = {  # noqa: RUF012
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": ["ansi"],
        "render_fps": 1,
    }

    def __init__(
        self,
        num_envs: int = 1,
        *,
        opponent: PlayerLike | None = "random",
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if render_mode not in [None, "ansi"]:
            raise ValueError(f"render_mode must be 'ansi' or None, not {render_mode!r}")
        if "restart" in options:
            raise TypeError("Gymnasium has autoreset_mode in place of restart")
        self.num_envs = num_envs
        self.render_mode = render_mode
        self._mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self._mode}
        if (seed := options.pop("seed", None)) is not None:
            super().reset(seed=seed)
        options.setdefault("illegal", "lose")
        options["restart"] = "same-step" if self._mode == AutoresetMode.SAME_STEP else "next-step"
        self._games = _environment.VectorEnv(num_envs, opponent=opponent, **options)
        self._state = self._games.reset()
        self._is_over = np.zeros(num_envs, bool)
        self.single_observation_space = gymnasium.spaces.Box(0, 1, self._state.observation.shape[1:], np.int8)
        self.single_action_space = gymnasium.spaces.Discrete(self._state.legal_action_mask.shape[1])
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: _Info | None = None
    ) -> tuple[_Planes, _Info]:
        if isinstance(seed, Sequence):
            seed = int(np.random.default_rng(seed).integers(2**63))
        super().reset(seed=seed)
        options = options or {}
        mask = options.get("reset_mask")
        own_seed = int(self.np_random.integers(2**63))
        self._state = self._games.reset(_starts(options), games=mask, seed=own_seed)
        self._is_over[slice(None) if mask is None else mask] = False
        return self._state.observation.view(np.int8), self._info()

    def step(self, actions: ArrayLike) -> tuple[_Planes, NDArray[Any], NDArray[Any], NDArray[Any], _Info]:
        if self._mode == AutoresetMode.DISABLED and self._is_over.any():
            raise RuntimeError(f"game {self._is_over.argmax()} is over; reset it with a reset_mask")
        sign = 1 - 2 * self._state.current_player
        self._state = state = self._games.step(actions)
        self._is_over = state.terminated.copy()
        info = self._info()
        if state.terminated.any():
            info |= self._endings(sign)
        # Adding zero turns -0 into 0.
        rewards = state.rewards[:, 0] * sign + 0.0
        return state.observation.view(np.int8), rewards, state.terminated, np.zeros(self.num_envs, bool), info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions of each game."""
        return self._state.legal_action_mask.copy()

    def render(self) -> Any:
        return tuple(map(str, self._games.positions())) if self.render_mode else None

    def _info(self) -> _Info:
        state = self._state
        values = {
            "action_mask": state.legal_action_mask.astype(np.int8),
            "color": state.current_player.copy(),
        }
        return _masked(values, np.ones(self.num_envs, bool))

    def _endings(self, sign: NDArray[Any]) -> _Info:
        games, boards, margins = self._games.final()

        def spread(rows: NDArray[Any], kind: type) -> NDArray[Any]:
            whole: NDArray[Any] = np.zeros((self.num_envs, *rows.shape[1:]), kind)
            whole[games] = rows
            return whole

        info = {"margin": spread(margins * sign[games], np.int32)}
        if self._mode != AutoresetMode.SAME_STEP:
            return _masked(info, self._is_over)
        legal = boards.legal_action_mask()
        legal[:, -1] |= boards.finished()
        info |= {"action_mask": spread(legal, np.int8), "color": spread(boards.color(), np.int32)}
        observations = np.full(self.num_envs, None, object)
        for game, planes in zip(games, boards.observation().view(np.int8), strict=True):
            observations[game] = planes
        return _masked({"final_obs": observations, "final_info": _masked(info, self._is_over)}, self._is_over)


def _starts(options: _Info) -> Any:
    return options.get("positions", options.get("position"))


def _masked(values: _Info, present: NDArray[np.bool_]) -> _Info:
    """In Gymnasium's vector form, where `_key` says which games have `key`."""
    return values | {f"_{key}": present.copy() for key in values}


class Env(gymnasium.Env[_Planes, int]):
    """One game. The options of `reset` may hold the `position` to start from."""

    metadata: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, *, render_mode: str | None = None, **options: Any) -> None:
        self._games = VectorEnv(1, render_mode=render_mode, **{"threads": 1, **options})
        self.render_mode = render_mode
        self.observation_space = self._games.single_observation_space
        self.action_space = self._games.single_action_space
        self._seed = options.get("seed")

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[_Planes, _Info]:
        super().reset(seed=self._seed if seed is None else seed)
        self._seed = None
        self._games.np_random = self.np_random
        planes, info = self._games.reset(options={"positions": _starts(options or {})})
        return planes[0], _first(info)

    def step(self, action: int) -> tuple[_Planes, float, bool, bool, _Info]:
        planes, rewards, terminated, _, info = self._games.step(np.reshape(action, 1))
        return planes[0], float(rewards[0]), bool(terminated[0]), False, _first(info)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions."""
        return np.asarray(self._games.action_masks()[0])

    def render(self) -> Any:
        return self._games.render()[0] if self.render_mode else None


def _first(info: _Info) -> _Info:
    return {key: values[0] for key, values in info.items() if not key.startswith("_")}


gymnasium.register("flankbench/Othello-v0", f"{__name__}:Env", vector_entry_point=f"{__name__}:VectorEnv")
