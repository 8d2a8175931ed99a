"""Othello through the turn-based interface of PettingZoo: `pip install 'flankbench[pettingzoo]'`.

    from flankbench.pettingzoo import env

    game = env(variant="6x6")

`player_0` is Black. An agent's `observation` is int8 [size, size, 2], its own discs and then the other's, and
its `action_mask` is empty unless it is to move. A forced pass is an action. The rewards are 1, 0 or -1 at the
end, when `infos` has each agent's `margin` in discs. An illegal action loses.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError("this needs PettingZoo: pip install 'flankbench[pettingzoo]'") from error

from ._environment import PositionsLike, VectorEnv
from ._options import PathLike

__all__ = ["env", "raw_env"]


def env(**options: Any) -> Any:
    """A game that checks the order of its calls. The keywords are those of `raw_env`."""
    return OrderEnforcingWrapper(raw_env(**options))


class raw_env(AECEnv):  # type: ignore[misc]
    """One game. The options of `reset` may hold the `position` to start from, in place of an opening."""

    metadata: dict[str, Any] = {  # noqa: RUF012
        "name": "flankbench_othello_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        *,
        variant: str = "othello",
        half_disc: bool = False,
        openings: PathLike | PositionsLike = "none",
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in [None, *self.metadata["render_modes"]]:
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self.possible_agents = ["player_0", "player_1"]
        self._game = VectorEnv(
            1, variant=variant, half_disc=half_disc, openings=openings, restart="next-step", illegal="lose"
        )
        self._state = self._game.reset()
        planes, legal = self._state.observation[0], self._state.legal_action_mask[0]
        shapes = {"observation": planes.shape, "action_mask": legal.shape}
        self.action_spaces = {agent: spaces.Discrete(len(legal)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict({key: spaces.Box(0, 1, shape, np.int8) for key, shape in shapes.items()})
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._state = self._game.reset((options or {}).get("position"), seed=seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in self.agents}
        self.agent_selection = self._mover()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        state = self._state
        is_mover = agent == self._mover()
        planes = state.observation[0] if is_mover else state.observation[0, ..., ::-1]
        legal = state.legal_action_mask[0] & (is_mover and not state.terminated[0])
        return {"observation": planes.astype(np.int8), "action_mask": legal.astype(np.int8)}

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._state = self._game.step(np.reshape(action, 1))
        if self._state.terminated[0]:
            margin = int(self._game.final().margin[0])
            self.rewards = dict(zip(self.agents, self._state.rewards[0].tolist(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {"player_0": {"margin": margin}, "player_1": {"margin": -margin}}
            self._accumulate_rewards()
        self.agent_selection = self._mover()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        drawing = str(self._game.position(0))
        if self.render_mode == "human":
            print(drawing)
        return drawing if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _mover(self) -> str:
        return self.possible_agents[int(self._state.current_player[0])]
