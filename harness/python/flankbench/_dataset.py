"""Data sets as numpy arrays."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _native
from ._call import Call
from ._results import Result

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

Split: TypeAlias = Literal["train", "validation", "test"]
Arrays: TypeAlias = "dict[str, NDArray[Any]]"


class Dataset(Result):
    """Labelled positions in a folder, in any format. Labels are from the mover's side."""

    path: Path
    """Its folder. Without `out`, that is a temporary one, which lasts as long as this object."""

    def __init__(self, path: Path, summary: str | None = None) -> None:
        path = Path(path).absolute()
        self._shards = _native.Shards(Call(), path)
        self._layout = json.loads(self._shards.describe())
        super().__init__(summary or json.dumps(self._layout["summary"]), [], {}, path)
        fields = ["games", "positions", "distinct_positions", "format", "shards"]
        self._facts = [(field.replace("_", " ").capitalize(), str(self.summary[field])) for field in fields]

    def arrays(self, split: Split | None = None) -> Arrays:
        """The positions of one split, or of all, as an array for each column.

        `observation` and `legal_action_mask` are booleans in the layout of `VectorEnv` and of networks. The
        others are the data set's columns: game, ply, color, move, result, margin, and any labels it has.
        """
        return self._arrays(self._rows(split))

    def shards(self, split: Split | None = None) -> Iterator[Arrays]:
        """The same arrays shard by shard, for a set that does not fit in memory."""
        return (self._arrays(self._shard(shard)) for shard in self._numbers(split))

    def frame(self, split: Split | None = None) -> pd.DataFrame:
        """The columns that hold one number for each position, in the order of `arrays`."""
        import pandas as pd

        rows = self._rows(split)
        return pd.DataFrame({name: rows[name] for name in rows.dtype.names or () if rows[name].ndim == 1})

    def _numbers(self, split: Split | None) -> list[int]:
        splits = self._layout["splits"]
        if split is not None and split not in splits:
            raise ValueError(f"the data set has no split {split!r}; it has {list(dict.fromkeys(splits))}")
        return [shard for shard, of in enumerate(splits) if split in (None, of)]

    def _row_type(self) -> list[tuple[str, str, tuple[int, ...]]]:
        codes = {"bits": "u1", "bool": "?", "uint8": "u1", "int8": "i1", "uint32": "<u4", "float32": "<f4"}
        return [
            (column["name"], codes[column["type"]], tuple(column["shape"]))
            for column in self._layout["columns"]
        ]

    def _shard(self, shard: int) -> NDArray[Any]:
        import numpy as np

        return np.frombuffer(self._shards.rows(Call(), shard).data, self._row_type())

    def _rows(self, split: Split | None) -> NDArray[Any]:
        import numpy as np

        return np.concatenate([np.empty(0, self._row_type()), *map(self._shard, self._numbers(split))])

    def _arrays(self, rows: NDArray[Any]) -> Arrays:
        import numpy as np

        size = self._layout["size"]
        arrays = {name: np.ascontiguousarray(rows[name]) for name in rows.dtype.names or ()}
        board = arrays.pop("board")
        legal = arrays.pop("legal")
        if board.dtype != bool:
            board = np.unpackbits(board, axis=-1, count=size**2, bitorder="little").view(bool)
            legal = np.unpackbits(legal, axis=-1, count=size**2 + 1, bitorder="little").view(bool)
        observation = np.ascontiguousarray(board.reshape(-1, 2, size, size).transpose(0, 2, 3, 1))
        return {"observation": observation, "legal_action_mask": legal, **arrays}
