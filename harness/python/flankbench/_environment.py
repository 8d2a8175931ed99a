"""Many games stepped in one call, for reinforcement learning."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from . import _native
from ._arrays import Positions, integers
from ._call import Call, checked_threads, count
from ._keywords import called
from ._native import Position
from ._options import Machine, PathLike
from ._players import PlayerLike

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

PositionsLike: TypeAlias = "Positions | Position | str | Iterable[Position | str]"

_CHOICES: dict[str, list[str | None]] = {
    "color": [None, "black", "white", "random"],
    "restart": ["same-step", "next-step"],
    "illegal": ["raise", "lose"],
}


class State(NamedTuple):
    """Where every game stands, under the names and in the layout of pgx. The arrays are yours to keep.

    These are not the five values of Gymnasium's `step`, although they unpack without an error. For those, use
    `flankbench.gymnasium`.
    """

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


class Final(NamedTuple):
    """The games that the last step ended."""

    games: NDArray[np.int64]
    """Their indices, in order."""
    positions: Positions
    """Their last boards. Against an opponent, they are seen from your side."""
    margin: NDArray[np.int32]
    """Black's discs less White's, with the empty squares given to the winner."""


class VectorEnv:
    """`games` games that each take one action a step, and start again when they end.

    openings: where each game draws its start: "none" for the start position, "xot" for the built-in list, a
        file, Positions, or a list of positions.
    opponent: a player who answers within the same step. You are then always to move, and never have to pass.
    color: yours against the opponent: "black", "white" or "random". By default you have the side to move.
    restart: "next-step" leaves a finished game on its last board for one step, which ignores its action.
    illegal: "lose" makes an illegal action lose its game by the whole board, in place of a ValueError.
    seed: the source of the openings' order, of the opponent's luck and of `random_actions`.
    threads: for the opponent. By default it has all cores, or one if it is written in Python.

    A copy, or a pickled one, goes on as the original would. One environment serves one thread at a time.
    """

    def __init__(
        self,
        games: int,
        *,
        variant: str = "othello",
        half_disc: bool = False,
        seed: int = 1,
        openings: PathLike | PositionsLike = "none",
        opponent: PlayerLike | None = None,
        color: Literal["black", "white", "random"] | None = None,
        restart: Literal["same-step", "next-step"] = "same-step",
        illegal: Literal["raise", "lose"] = "raise",
        threads: int | None = None,
    ) -> None:
        chosen = {"color": color, "restart": restart, "illegal": illegal}
        for key, word in chosen.items():
            if word not in _CHOICES[key]:
                raise ValueError(f"{key} must be one of {_CHOICES[key]}, not {word!r}")
        self._variant = str(variant)
        common = {"games": games, "variant": variant, "half_disc": bool(half_disc), "opponent": opponent}
        self._arguments: dict[str, Any] = {**common, **chosen, "threads": checked_threads(threads)}
        settings = {**common, "seed": seed, "seat": color, "illegal_loses": illegal == "lose"}
        settings |= {"restart_next_step": restart == "next-step", "openings": "none"}
        starts = None
        if isinstance(openings, str | os.PathLike):
            settings["openings"] = openings
        else:
            starts = self._rows(openings)
        with called(settings, {"threads": threads, "progress": False}, Machine) as (call, keywords):
            self._games = _native.Environment(call, keywords, starts)
        self._call = None if opponent is None else Call(threads=call.threads)

    def reset(
        self,
        positions: PositionsLike | None = None,
        *,
        games: ArrayLike | None = None,
        seed: int | None = None,
    ) -> State:
        """Starts every game again, or only `games`, which is a mask or a list of indices.

        They start from `positions`, which has one for them all or one for each, or else from the openings, as
        the games after them do. With a `seed`, what follows does not depend on what came before.
        """
        rows = None if positions is None else self._rows(positions)
        seed = None if seed is None else count("seed", seed)
        return State(*self._games.reset(self._call, self._indices(games), rows, seed))

    def step(self, actions: ArrayLike) -> State:
        """Takes one action in each game. If one is illegal, it raises ValueError and no game moves."""
        import numpy as np

        array = np.asarray(actions)
        array = np.require(array, None, ["C", "A"]) if array.dtype == np.int32 else integers("actions", array)
        if array.ndim != 1:
            raise ValueError(f"actions must have one dimension, not the shape {array.shape}")
        return State(*self._games.step(self._call, array))

    def random_actions(self) -> NDArray[np.int32]:
        """A legal action for each game, drawn uniformly."""
        return self._games.random_actions()

    def position(self, game: int) -> Position:
        """The position of one game."""
        return self._games.position(game)

    def positions(self) -> Positions:
        """The positions of all games."""
        return Positions._of(self._games.positions())

    def final(self) -> Final:
        """The last board and the margin of each game that the last step ended."""
        import numpy as np

        games, rows, margins = self._games.endings()
        return Final(np.array(games, np.int64), Positions._of(rows), np.array(margins, np.int32))

    def copy(self) -> VectorEnv:
        """An environment in the same state, which goes on by itself."""
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _games=self._games.copy())
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> VectorEnv:
        return self.copy()

    def __getstate__(self) -> tuple[dict[str, Any], str]:
        return self._arguments, self._games.save()

    def __setstate__(self, state: tuple[dict[str, Any], str]) -> None:
        arguments, saved = state
        # Without a colour the opponent makes no first moves, which would only be replaced.
        colourless: dict[str, Any] = {**arguments, "color": None}
        VectorEnv.__init__(self, **colourless)
        self._arguments = arguments
        self._games.restore(saved)

    def _rows(self, positions: PositionsLike) -> _native.Rows:
        if isinstance(positions, str | Position):
            positions = [positions]
        elif hasattr(positions, "dtype") and getattr(positions, "ndim", 1) > 1:
            raise TypeError("make Positions of an array first, with from_observations or from_bits")
        return (positions if isinstance(positions, Positions) else Positions(positions, self._variant))._rows

    def _indices(self, games: ArrayLike | None) -> list[int] | None:
        import numpy as np

        if games is None:
            return None
        array = np.atleast_1d(games)
        if array.ndim != 1 or (array.dtype == bool and len(array) != self._arguments["games"]):
            raise ValueError(f"games must be a mask of all games or a list, not of the shape {array.shape}")
        indices = np.flatnonzero(array) if array.dtype == bool else integers("games", array)
        return [count("games", index) for index in indices.tolist()]
