"""Questions about one position."""

from typing import Literal, NamedTuple

from . import _native
from ._call import calling, count
from ._native import Position


class Solution(NamedTuple):
    """The result of perfect play by both sides."""

    score: int
    """The final margin in discs, from the side to move."""
    move: str | None
    """The first of the best moves, row by row; "pass" if that is forced, and None if the game is over."""
    line: list[str]
    """The best moves of both sides to the end, without passes."""
    nodes: int
    """The positions searched."""


def perft(
    depth: int,
    position: Position | str = "start",
    *,
    convention: Literal["standard", "edax", "free-pass"] = "standard",
    threads: int | None = None,
) -> int:
    """The number of leaves `depth` plies below `position`."""
    with calling(threads, False) as call:
        return _native.perft(call, _position(position), count("depth", depth, 32), convention)


def solve(position: Position | str, *, threads: int | None = None, progress: bool = True) -> Solution:
    """Plays `position` out perfectly. The time grows about threefold with each empty square."""
    with calling(threads, progress, unit="nodes") as call:
        return Solution(*_native.solve(call, _position(position)))


def _position(position: Position | str) -> Position:
    return Position(position) if isinstance(position, str) else position
