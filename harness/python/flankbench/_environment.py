"""Many games stepped in one call, for reinforcement learning."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from . import _native
from ._call import count
from ._native import Position

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class State(NamedTuple):
    """Where every game stands, under the names and in the layout of pgx. The arrays are yours to keep."""

    observation: NDArray[np.bool_]
    """[game, row, column, 2]: the mover's discs, and then the opponent's."""
    legal_action_mask: NDArray[np.bool_]
    """[game, size² + 1]: size × row + column for a square, and the pass last."""
    rewards: NDArray[np.float32]
    """[game, 2]: Black's and White's. 1 and -1 if the last step won the game, and otherwise 0."""
    terminated: NDArray[np.bool_]
    """[game]: whether the last step ended the game. The other fields, rewards aside, then show the next."""
    current_player: NDArray[np.int32]
    """[game]: 0 if Black is to move, and 1 if White is."""


class VectorEnv:
    """`games` games that each take one action a step, and start again when they end.

    `seed` is for `random_actions` alone. One environment serves one thread at a time.
    """

    def __init__(
        self, games: int, *, variant: str = "othello", half_disc: bool = False, seed: int = 1
    ) -> None:
        self._games = _native.Environment(
            count("games", games, 63), str(variant), half_disc, count("seed", seed)
        )

    def reset(self) -> State:
        """Starts every game again."""
        return State(*self._games.reset())

    def step(self, actions: ArrayLike) -> State:
        """Takes one action in each game. If one is illegal, it raises ValueError and no game moves."""
        import numpy as np

        array = np.asarray(actions)
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {array.dtype}")
        if array.ndim != 1:
            raise ValueError(f"actions must have one dimension, not the shape {array.shape}")
        kind = np.int32 if array.dtype == np.int32 else np.int64
        return State(*self._games.step(np.require(array, kind, ["C", "A"])))

    def random_actions(self) -> NDArray[np.int32]:
        """A legal action for each game, drawn uniformly."""
        return self._games.random_actions()

    def position(self, game: int) -> Position:
        """The position of one game."""
        return self._games.position(game)
