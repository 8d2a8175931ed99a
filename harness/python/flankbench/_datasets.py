"""Self-play, and data sets as numpy arrays."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _native
from ._call import Call, ClusterLike, PathLike, calling, count, to_json, warn
from ._folders import in_folder
from ._players import PlayerLike, entered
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
        self.path = path.absolute()
        self._shards = _native.Shards(Call(), self.path)
        self._layout = json.loads(self._shards.describe())
        super().__init__(summary or json.dumps(self._layout["summary"]), [])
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
        board, legal = arrays.pop("board"), arrays.pop("legal")
        if board.dtype != bool:
            board = np.unpackbits(board, axis=-1, count=size**2, bitorder="little").view(bool)
            legal = np.unpackbits(legal, axis=-1, count=size**2 + 1, bitorder="little").view(bool)
        observation = np.ascontiguousarray(board.reshape(-1, 2, size, size).transpose(0, 2, 3, 1))
        return {"observation": observation, "legal_action_mask": legal, **arrays}


def load_dataset(path: PathLike) -> Dataset:
    """Opens the folder of a data set. Each shard's checksum is checked when it is read."""
    return Dataset(Path(path))


def selfplay(
    player: PlayerLike,
    games: int,
    *,
    opponent: PlayerLike | None = None,
    format: Literal["games", "npy", "parquet", "csv"] = "games",
    openings: PathLike = "none",
    random_moves: int | tuple[int, int] = 0,
    values: bool = True,
    teacher: PlayerLike | None = None,
    exact: int = 0,
    policy: bool = False,
    planes: bool = False,
    passes: bool = False,
    augment: bool = False,
    unique: bool = False,
    split: Sequence[float] = (100, 0, 0),
    shard_games: int | None = None,
    seed: int = 1,
    variant: str = "othello",
    half_disc: bool = False,
    out: PathLike | None = None,
    threads: int | None = None,
    cluster: ClusterLike = None,
    progress: bool = True,
) -> Dataset:
    """Plays `games` games of `player` against itself or `opponent`, and stores their labelled positions.

    format: "games" keeps move lists, and is the smallest. The others also keep a tree search's policy.
    openings: "none" for the start position, "xot" for the built-in list, or a file.
    random_moves: how many follow the opening, or a range (fewest, most). They give no positions.
    values: whether the players' search values are stored.
    teacher: a player whose value of every position is stored.
    exact: the number of empty squares from which the solved score is stored.
    policy: store the move played as a policy, if no player counts visits.
    planes: store a byte for each square and not a bit. `Dataset.arrays` gives the same either way.
    passes, augment, unique: store forced passes; store all eight orientations; leave out repeats.
    split: the percentages of the games for training, validation and test.
    shard_games: the games in each file.

    The other keywords are those of `match`.
    """
    specs, functions = entered(each for each in [player, opponent, teacher] if each is not None)
    fewest, most = random_moves if isinstance(random_moves, Sequence) else (None, random_moves)
    numbers = {"games": games, "seed": seed, "exact": exact, "shard_games": shard_games}
    numbers |= {"random_moves": most, "fewest_random_moves": fewest}
    plan: dict[str, Any] = {key: count(key, number) for key, number in numbers.items() if number is not None}
    plan |= {"teacher": None if teacher is None else specs.pop(), "players": specs, "format": format}
    plan |= {"openings": openings, "values": values, "policy": policy, "planes": planes, "passes": passes}
    plan |= {"augment": augment, "unique": unique, "split": split, "variant": variant, "half_disc": half_disc}
    settings = to_json(plan)
    with calling(threads, progress, functions, cluster) as call:
        dataset = in_folder(out, lambda path: Dataset(path, _native.selfplay(call, settings, path)))
    warn(dataset.warnings)
    return dataset
