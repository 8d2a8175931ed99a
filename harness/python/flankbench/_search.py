"""A player's search of many positions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from ._arrays import Evaluating, Positions
from ._keywords import called
from ._native import Position
from ._players import PlayerLike

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack


class Searches(NamedTuple):
    """What a player's searches found, from the side of each row's mover. Results run from -1 to 1."""

    policy: NDArray[np.float32]
    """[n, size² + 1]: shares of the visits, or Gumbel's improved policy. Without a tree, 1 for the move."""
    visits: NDArray[np.uint32]
    """[n, size² + 1]: how often a tree search went through each action."""
    q: NDArray[np.float32]
    """[n, size² + 1]: the expected result after each action, or NaN where the search has none."""
    value: NDArray[np.float32]
    """[n]: the expected result, or NaN if the player gives none."""
    move: NDArray[np.int32]
    """[n]: the action that the player would take, or -1 if the game is over."""


def search(
    player: PlayerLike, positions: Positions | Iterable[Position | str], **options: Unpack[Evaluating]
) -> Searches:
    """Has any player search each position. A network gets the leaves of `batch` positions in each call.

    positions: Positions, or a list that `Positions` takes. Only their boards count, so a Python player sees
        no `history`, and `temperature_moves` takes each row for a game's first move.

    A mover who must pass has the pass as its policy, and the other side's value negated. A finished game has
    its result and no policy. Each row has a random stream of its own, and its own row in a network's batches,
    so the same `seed` gives the same bytes on any `threads`.
    """
    positions = positions if isinstance(positions, Positions) else Positions(positions)
    with called({"player": player}, options, Evaluating) as (call, keywords):
        policy, visits, q, value, move = positions._rows.search(call, keywords)
    shape = len(positions), positions.size**2 + 1
    return Searches(policy.reshape(shape), visits.reshape(shape), q.reshape(shape), value, move)
