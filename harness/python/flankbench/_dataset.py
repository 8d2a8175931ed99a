"""Data sets as numpy arrays."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._batches import Arrays, Batches, Loading, Split, batches_of, gathered, in_order
from ._results import Result

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack


class Dataset(Result):
    """Labelled positions in a folder, in any format. Labels are from the mover's side."""

    path: Path
    """Its folder. Without `out`, that is a temporary one, which lasts as long as this object."""

    def __init__(self, path: Path, summary: str | None = None) -> None:
        path = Path(path).absolute()
        self._shards = _native.Shards(path)
        self._layout = json.loads(self._shards.describe())
        super().__init__(summary or json.dumps(self._layout["summary"]), [], {}, path)
        fields = ["games", "positions", "distinct_positions", "format", "shards"]
        self._facts = [(field.replace("_", " ").capitalize(), str(self.summary[field])) for field in fields]

    def arrays(self, split: Split | None = None, *, columns: Sequence[str] | None = None) -> Arrays:
        """The positions of one split, or of all, as an array for each column, or for each of `columns`.

        `observation` and `legal_action_mask` are booleans in the layout of `VectorEnv` and of networks. The
        others are the data set's columns: game, ply, color, move, result, margin, and any labels it has.
        """
        return gathered(in_order(self, split, columns=columns))

    def shards(self, split: Split | None = None) -> Iterator[Arrays]:
        """The same arrays shard by shard, for a set that does not fit in memory."""
        in_order(self, split)  # This refuses a split that is missing.
        numbers = (shard for shard, of in enumerate(self._layout["splits"]) if split in (None, of))
        return (gathered(in_order(self, split, shard=shard)) for shard in numbers)

    def frame(self, split: Split | None = None) -> pd.DataFrame:
        """The columns that hold one number for each position, in the order of `arrays`."""
        import pandas as pd

        columns = [name for name, shape in in_order(self, split).shapes.items() if not shape]
        return pd.DataFrame(self.arrays(split, columns=columns))

    def batches(self, size: int, split: Split | None = "train", **options: Unpack[Loading]) -> Batches:
        """Minibatches of `size` positions with the keys of `arrays`, for one pass in bounded memory.

        Unsigned columns, such as `move`, come as int64, so that PyTorch can index with them.

        shuffle: mix the positions of all shards. It is on unless you turn it off.
        augment: turn or mirror each position at random, with its legal actions, move and policies.
        seed: with `Batches.set_epoch`, it decides the order and the symmetries.
        columns: the arrays to give. Add "symmetry" to see how each row was turned.
        window: read only so many positions, the last ones.
        drop_last: leave out a last minibatch that is not full.
        part: (rank, world size), to give each process of distributed training its own rows.
        buffer: how many rows wait in memory to be shuffled; 262,144 by default.
        checksums: check each shard before this Dataset first reads it. It is on unless you turn it off.
        sequences: give whole games as `sequences` does. All counts are then of games.

        `flankbench.batches` does the same with several sets.
        """
        return batches_of([self], size, split, options)

    def sequences(self, split: Split | None = None, *, columns: Sequence[str] | None = None) -> Arrays:
        """The games of one split, or of all, with a row for each game and labels for each of its moves.

        tokens: int64 [games, 60], the moves without passes as indices of `vocabulary`; 0 after the end.
        moves: the same as actions, with 65 after the end.
        observation, legal_action_mask, color: before each move, from the side of its maker.
        flips: [games, 60, 8, 8], the discs that each move flips.
        board: int8 [games, 60, 8, 8], the board after each move: 1 for Black, -1 for White and 0 for empty.
        keep: whether a player chose the move and its position is in the split.

        The others are game, length, opening, score, and any value, teacher or exact. Together they take 20 kB
        a game, so name the `columns` that you need, or use `batches(size, sequences=True)`.
        """
        return gathered(in_order(self, split, columns=columns, sequences=True))

    @property
    def vocabulary(self) -> list[str]:
        """What each token stands for: "pad", and then the squares row by row, without the centre.

        On 8×8 these are the 61 of OthelloGPT. Where a game may start with an empty centre, that comes last.
        """
        return ["pad", *self._layout["vocabulary"]]

    def __reduce__(self) -> tuple[Any, ...]:
        return Dataset, (self.path, json.dumps(self.summary))
