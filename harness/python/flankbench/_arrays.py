"""Many positions at once, as numpy arrays."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

from . import _native
from ._call import checked_threads
from ._keywords import called
from ._native import Position
from ._options import Clock, Machine, PathLike
from ._players import PlayerLike

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

_VARIANT_OF_SIZE = {4: "4x4", 6: "6x6", 8: "othello", 10: "10x10"}
_INVERSES = [0, 1, 2, 3, 4, 6, 5, 7]


class Solving(Machine, total=False):
    half_disc: bool


class Evaluating(Solving, Clock, total=False):
    seed: int


class Scores(NamedTuple):
    """The results of perfect play, from the side of each row's mover."""

    score: NDArray[np.int32]
    """[n]: the final margin in discs; with `wld`, 1, 0 or -1."""
    move: NDArray[np.int32]
    """[n]: an action that reaches it, or -1 if the game is over."""
    scores: NDArray[np.int8] | None
    """With `all`, [n, size² + 1]: the margin after each action, or -128 if that is not legal."""


class Positions:
    """Many positions of one variant. It never changes, and its arrays have a row for each position.

    `positions` holds Position objects, transcripts or board strings. An integer index gives a Position, and a
    slice, a mask or an array of rows gives Positions. `a + b` joins two.

    The layouts are those of `VectorEnv`: action size × row + column plays a square, and size² passes. The
    work is done without the GIL, on all cores unless `threads` says otherwise. An error names its row.
    """

    _rows: _native.Rows

    def __init__(self, positions: Iterable[Position | str] = (), variant: str | None = None) -> None:
        if isinstance(positions, str | Position) or not isinstance(positions, Iterable):
            raise TypeError(
                f"give a list of positions, not one {type(positions).__name__}: [position] makes one row, "
                "and Positions.from_file reads a file"
            )
        given = list(positions)
        variants = (each.variant for each in given if isinstance(each, Position))
        variant = str(variant or next(variants, "othello"))
        parsed = []
        for row, each in enumerate(given):
            if not isinstance(each, str | Position):
                raise TypeError(f"row {row}: this {type(each).__name__} is no Position and no text")
            try:
                parsed.append(each if isinstance(each, Position) else Position(each, variant))
            except ValueError as error:
                raise ValueError(f"row {row}: {error}") from None
        self._rows = _native.Rows.of_positions(variant, parsed)

    @classmethod
    def _of(cls, rows: _native.Rows) -> Positions:
        positions = cls.__new__(cls)
        positions._rows = rows
        return positions

    @classmethod
    def from_observations(
        cls, observations: ArrayLike, variant: str | None = None, color: ArrayLike | None = None
    ) -> Positions:
        """From [n, size, size, 2], with 1 for the mover's discs and then for the opponent's, in any dtype.

        The variant follows from the size, except for "reversi" and "88". `color` is 0 where Black is to move,
        as by default, and 1 where White is. It counts only for the half-disc rule and for drawing.
        """
        import numpy as np

        array = np.asarray(observations)
        size = array.shape[1] if array.ndim == 4 else 0
        variant = str(variant or _VARIANT_OF_SIZE.get(size, "othello"))
        size = Position("start", variant).size
        if array.shape[1:] != (size, size, 2):
            is_transposed = array.shape[1:] == (2, size, size)
            hint = "; transpose(0, 2, 3, 1) puts the planes last" if is_transposed else ""
            raise ValueError(f"observations must be [n, {size}, {size}, 2], not {list(array.shape)}{hint}")
        if array.dtype.kind not in "biuf":
            raise TypeError(f"observations must be numbers or booleans, not {array.dtype}")
        if array.itemsize > 1:
            # Anything but 0 and 1 becomes 2, which is refused with its row.
            is_disc = array == 1
            array = is_disc.view(np.uint8) + 2 * (array != is_disc).view(np.uint8)
        planes = np.ascontiguousarray(array).view(np.uint8).reshape(-1)
        return cls._of(_native.Rows.of_planes(variant, planes, _is_white(color, len(array))))

    @classmethod
    def from_bits(
        cls, bits: ArrayLike, variant: str = "othello", color: ArrayLike | None = None
    ) -> Positions:
        """From uint64 [n, 2]: the mover's discs and the opponent's, with a square at bit 8 × row + column.

        The two large boards have it at 10 × row + column, and take [n, 2, 2] with the low word first. Pairs
        of Python integers, as `Position.bits` gives them, do for every board. int64 is read as its 64 bits.
        """
        import numpy as np

        shape = _shape_of_bits(Position("start", str(variant)).size)
        array = np.array(bits, object) if isinstance(bits, list | tuple) else np.asarray(bits)
        if array.dtype == object:
            array = _words(array, shape)
        if array.dtype.kind not in "iu":
            raise TypeError(f"bits must be uint64, not {array.dtype}")
        if array.shape[1:] != shape:
            wanted = ", ".join(map(str, shape))
            raise ValueError(f"the bits of {variant} must be [n, {wanted}], not {list(array.shape)}")
        words = np.require(array, np.uint64, ["C", "A"]).reshape(-1)
        return cls._of(_native.Rows.of_bits(str(variant), words, _is_white(color, len(array))))

    @classmethod
    def from_file(cls, path: PathLike, variant: str = "othello") -> Positions:
        """The last position of each record of a file in any format, as `solve` reads it."""
        with called({"position": path, "variant": variant}, {}, Machine) as (call, keywords):
            return cls._of(_native.Rows.of_file(call, keywords))

    def save(self, path: PathLike) -> None:
        """Writes a board string on each line, which `from_file` and the commands read."""
        Path(path).write_text(self._rows.text())

    @property
    def variant(self) -> str:
        """The name of the variant."""
        return self._rows.start().variant

    @property
    def size(self) -> int:
        """The number of rows of the board, and of columns."""
        return self._rows.start().size

    def bits(self) -> NDArray[np.uint64]:
        """The array that `from_bits` takes."""
        return self._rows.bits().reshape(len(self), *_shape_of_bits(self.size))

    def color(self) -> NDArray[np.uint8]:
        """[n]: 0 if Black is to move, and 1 if White is."""
        return self._rows.colors()

    def observation(self, *, threads: int | None = None) -> NDArray[np.bool_]:
        """[n, size, size, 2]: the mover's discs, and then the opponent's."""
        return self._flags("observation", (self.size, self.size, 2), threads)

    def legal_action_mask(self, *, threads: int | None = None) -> NDArray[np.bool_]:
        """[n, size² + 1]. The pass is legal only when it is forced, and a finished game has no action."""
        return self._flags("legal", (self.size**2 + 1,), threads)

    def finished(self, *, threads: int | None = None) -> NDArray[np.bool_]:
        """[n]: whether neither side can move."""
        return self._flags("finished", (), threads)

    def margin(self) -> NDArray[np.int32]:
        """[n]: the mover's discs less the opponent's, with the empty squares given to whoever has more."""
        return self._rows.margins()

    def plausible(self) -> NDArray[np.bool_]:
        """[n]: whether the discs cover the centre and hang together, as they do in every real game."""
        return self._rows.plausible()

    def stable(self, *, threads: int | None = None) -> NDArray[np.bool_]:
        """[n, size, size, 2]: the mover's and the opponent's discs that can never be flipped.

        Every disc marked is stable. A few others may be too, for reasons that only a search would find.
        """
        return self._flags("stable", (self.size, self.size, 2), threads)

    def flips(self, actions: ArrayLike, *, threads: int | None = None) -> NDArray[np.bool_]:
        """[n, size, size]: the discs that a legal action in each row would flip. A finished game takes -1."""
        import numpy as np

        flags = np.empty((len(self), self.size, self.size), bool)
        self._rows.write_flips(self._actions(actions), flags.reshape(-1), checked_threads(threads))
        return flags

    def play(self, actions: ArrayLike, *, threads: int | None = None) -> Positions:
        """The positions after a legal action in each row. The other side is to move, even if it must pass.

        A finished game takes -1, which `solve` and `search` give there, and stays as it is.
        """
        return self._of(self._rows.play(self._actions(actions), checked_threads(threads)))

    def transformed(self, k: ArrayLike, *, inverse: bool = False, threads: int | None = None) -> Positions:
        """The positions under the symmetry `k`, from 0 to 7, which may be an array with one for each row.

        In this order, bit 0 of `k` reverses the columns, bit 1 the rows, and bit 2 exchanges the two.
        `inverse` undoes that.
        """
        ways = _symmetries(k, inverse, len(self))
        return self._of(self._rows.transformed(ways.reshape(-1), checked_threads(threads)))

    def transformed_actions(self, actions: ArrayLike, k: ArrayLike, *, inverse: bool = False) -> NDArray[Any]:
        """Where actions go under `transformed(k)`. The pass stays, and so does -1 for no action."""
        import numpy as np

        array = integers("actions", actions)
        last = self.size**2
        _refuse_rows((array < -1) | (array > last), lambda at: f"there is no action {array[at]}")
        ways = _symmetries(k, inverse, len(array) if array.ndim else 1)
        ways = ways.reshape(ways.shape + (1,) * (array.ndim - 1))
        return np.where(array < 0, array, self._images()[ways, array]).astype(np.asarray(actions).dtype)

    def transformed_policy(self, policy: ArrayLike, k: ArrayLike, *, inverse: bool = False) -> NDArray[Any]:
        """An array [n, size² + 1] or [n, size²] of actions' entries, turned as by `transformed(k)`."""
        import numpy as np

        array = np.asarray(policy)
        cells = self.size**2
        if array.ndim != 2 or array.shape[1] not in (cells, cells + 1):
            raise ValueError(f"a policy must be [n, {cells + 1}] or [n, {cells}], not {list(array.shape)}")
        sources = self._images()[_symmetries(k, not inverse, len(array)), : array.shape[1]]
        return np.take_along_axis(array, np.atleast_2d(sources), 1)

    def evaluate(
        self,
        player: PlayerLike,
        *,
        unit: Literal["discs", "result"] | None = None,
        **options: Unpack[Evaluating],
    ) -> NDArray[np.float32]:
        """[n]: the value that `player` finds for each mover by its usual search.

        The unit is the player's own unless you name one: discs for alpha-beta, and a result from -1 to 1 for
        a tree search. A mover who must pass has the other's value negated, and a finished game its score.

        A tree search knows no margins. In discs, a win that it proves is 64, or the whole of a smaller board,
        whatever the true margin. `solve` gives that.
        """
        with called({"player": player, "unit": unit}, options, Evaluating) as (call, keywords):
            return self._rows.evaluate(call, keywords)

    def solve(self, *, wld: bool = False, all: bool = False, **options: Unpack[Solving]) -> Scores:
        """The exact `score` and a best `move` of each row. The time about triples with each empty square.

        wld: find only win, draw or loss, which is quicker.
        all: find the `scores` of every move too.
        """
        with called({"wld": wld, "all": all}, options, Solving) as (call, keywords):
            score, move, scores = self._rows.solve(call, keywords)
        return Scores(score, move, scores.reshape(len(self), self.size**2 + 1) if all else None)

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Position]:
        return map(self._rows.position, range(len(self)))

    @overload
    def __getitem__(self, rows: int) -> Position: ...

    @overload
    def __getitem__(self, rows: slice | list[int] | NDArray[Any]) -> Positions: ...

    def __getitem__(self, rows: Any) -> Position | Positions:
        import numpy as np

        array = np.arange(*rows.indices(len(self))) if isinstance(rows, slice) else np.asarray(rows)
        if array.ndim == 0:
            return self._rows.position(operator.index(rows))
        if array.ndim != 1 or (array.dtype == bool and len(array) != len(self)):
            raise IndexError(f"an index of the shape {list(array.shape)} does not fit {len(self)} positions")
        numbers = np.flatnonzero(array) if array.dtype == bool else array
        return self._of(self._rows.select(integers("rows", numbers)))

    def __add__(self, other: Positions) -> Positions:
        import numpy as np

        if not isinstance(other, Positions):
            return NotImplemented
        if other.variant != self.variant:
            raise ValueError(f"positions of {self.variant} and of {other.variant} cannot be joined")
        colors = np.concatenate([self.color(), other.color()])
        return self.from_bits(np.concatenate([self.bits(), other.bits()]), self.variant, colors)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Positions):
            return NotImplemented
        return self._rows == other._rows

    def __reduce__(self) -> tuple[Any, ...]:
        return Positions.from_bits, (self.bits(), self.variant, self.color())

    def __repr__(self) -> str:
        return f"<{len(self)} Positions of {self.variant}>"

    def _flags(self, what: str, shape: tuple[int, ...], threads: int | None) -> NDArray[np.bool_]:
        import numpy as np

        flags = np.empty((len(self), *shape), bool)
        self._rows.write(what, flags.reshape(-1), checked_threads(threads))
        return flags

    def _images(self) -> NDArray[np.uint8]:
        return self._rows.images().reshape(8, -1)

    def _actions(self, actions: ArrayLike) -> NDArray[np.int64]:
        import numpy as np

        array = integers("actions", actions)
        if array.ndim > 1:
            raise ValueError(f"actions must have one dimension, not the shape {list(array.shape)}")
        return array if array.ndim else np.full(len(self), array)


def integers(name: str, values: ArrayLike) -> NDArray[np.int64]:
    """An array that Rust can borrow. An unsigned number that does not fit stays too large."""
    import numpy as np

    array = np.asarray(values)
    if array.dtype.kind not in "iu" and array.size:
        raise TypeError(f"{name} must be integers, not {array.dtype}")
    if array.dtype == np.uint64:
        array = np.minimum(array, np.uint64(2**63 - 1))
    return np.require(array, np.int64, ["C", "A"])


def _refuse_rows(is_wrong: NDArray[np.bool_], cause: Callable[[tuple[int, ...]], str]) -> None:
    import numpy as np

    if is_wrong.any():
        at = tuple(np.argwhere(is_wrong)[0])
        raise ValueError(f"row {at[0]}: {cause(at)}" if at else cause(at))


def _symmetries(k: ArrayLike, inverse: bool, rows: int) -> NDArray[np.int64]:
    import numpy as np

    ways = integers("k", k)
    if ways.shape not in [(), (rows,)]:
        raise ValueError(f"k must be one number or [{rows}], not {list(ways.shape)}")
    _refuse_rows((ways < 0) | (ways > 7), lambda at: f"a symmetry is from 0 to 7, not {ways[at]}")
    return np.asarray(np.array(_INVERSES, np.int64)[ways]) if inverse else ways


def _is_white(color: ArrayLike | None, rows: int) -> NDArray[np.bool_] | None:
    import numpy as np

    if color is None:
        return None
    colors = np.asarray(color)
    if colors.shape not in [(), (rows,)]:
        raise ValueError(f"color must be one number or [{rows}], not {list(colors.shape)}")
    _refuse_rows(
        ~np.isin(colors, (0, 1)), lambda at: f"color is 0 for Black or 1 for White, not {colors[at]}"
    )
    return np.full(rows, colors == 1)


def _shape_of_bits(size: int) -> tuple[int, ...]:
    return (2, 2) if size > 8 else (2,)


def _words(numbers: NDArray[Any], shape: tuple[int, ...]) -> NDArray[np.uint64]:
    """Python's integers, which numpy would turn into floats once one of them needs all 64 bits."""
    import numpy as np

    if numbers.size == 0:
        return np.empty((0, *shape), np.uint64)
    numbers = np.vectorize(operator.index, [object])(numbers)
    width = 128 if len(shape) == numbers.ndim == 2 else 64
    _refuse_rows(numbers >> width != 0, lambda at: f"{numbers[at]} is not a set of up to {width} bits")
    words = np.stack([numbers % 2**64, numbers >> 64], -1) if width == 128 else numbers
    return words.astype(np.uint64)
