"""Minibatches of data sets."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NoReturn, TypeAlias, TypedDict, get_args

from . import _native
from ._call import count
from ._keywords import refuse_unknown

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._dataset import Dataset

Split: TypeAlias = Literal["train", "validation", "test"]
Arrays: TypeAlias = "dict[str, NDArray[Any]]"

_ROWS_AT_A_TIME = 1024


class Loading(TypedDict, total=False):
    """`Dataset.batches` describes them."""

    shuffle: bool
    augment: bool
    seed: int
    columns: Sequence[str] | None
    window: int | None
    drop_last: bool
    part: tuple[int, int]
    buffer: int
    checksums: bool
    sequences: bool


class Batches:
    """The minibatches of one pass over some data sets. Each is a dictionary of arrays that are yours to keep.

    Every loop over it gives the same ones, until `set_epoch` asks for another order. Once PyTorch has been
    imported, new ones are `IterableDataset`s: `DataLoader(batches, batch_size=None, num_workers=4)` gives
    each row once.
    """

    def __init__(self, sets: Sequence[Dataset], loading: Mapping[str, Any], epoch: int = 0) -> None:
        # A temporary folder lasts as long as its Dataset.
        self._sets = sets
        self._loading = loading
        self._epoch = epoch
        self._loader = _native.Loader([each._shards for each in sets], json.dumps(loading))
        self._begun: Iterator[Arrays] | None = None

    @property
    def rows(self) -> int:
        """The positions in a pass, or the games."""
        return self._loader.rows()

    @property
    def shapes(self) -> dict[str, tuple[int, ...]]:
        """The name of each array, and the shape of one of its rows."""
        return {name: array.shape[1:] for name, array in self._loader.empty_batch().items()}

    def set_epoch(self, epoch: int) -> None:
        """Each epoch has its own order and its own symmetries. The first is 0."""
        self._epoch = count("epoch", epoch, 63)
        self._begun = None

    def __len__(self) -> int:
        return len(self._loader)

    def __iter__(self) -> Iterator[Arrays]:
        torch_data = sys.modules.get("torch.utils.data")
        worker = torch_data and torch_data.get_worker_info()
        share = (worker.id, worker.num_workers) if worker else (0, 1)
        for batch in self._loader.epoch(self._current_epoch(), *share):
            # PyTorch takes uint8 as a mask and not as indices, and cannot compare uint32.
            yield {
                name: rows.astype("int64") if rows.dtype.kind == "u" else rows for name, rows in batch.items()
            }

    def __getitem__(self, index: object) -> NoReturn:
        raise TypeError(
            "Batches have no index: loop over them. For a DataLoader, import torch before you call `batches`"
        )

    def __next__(self) -> Arrays:
        self._begun = self._begun or iter(self)
        return next(self._begun)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._sets, self._loading, self._epoch)

    def __repr__(self) -> str:
        return f"<{len(self)} Batches of {self.rows} rows in all: {', '.join(self.shapes)}>"

    def _current_epoch(self) -> int:
        return self._epoch


def batches_of(sets: Sequence[Dataset], size: int, split: Split | None, options: Loading) -> Batches:
    refuse_unknown(options, Loading)
    loading = _loading(size, split, options)
    if "torch" not in sys.modules:
        return Batches(sets, loading)
    from ._torch import IterableBatches

    return IterableBatches(sets, loading)


def in_order(data: Dataset, split: Split | None, **options: Any) -> Batches:
    return Batches([data], _loading(_ROWS_AT_A_TIME, split, {**options, "shuffle": False}))


def gathered(batches: Batches) -> Arrays:
    """All rows at once. They are copied a few at a time, so they take no more memory than their arrays."""
    import numpy as np

    empty = batches._loader.empty_batch()
    arrays = {name: np.empty((batches.rows, *each.shape[1:]), each.dtype) for name, each in empty.items()}
    for number, batch in enumerate(batches._loader.epoch(0, 0, 1)):
        for name, rows in batch.items():
            arrays[name][number * _ROWS_AT_A_TIME :][: len(rows)] = rows
    return arrays


def _loading(size: int, split: Split | None, options: Mapping[str, Any]) -> dict[str, Any]:
    if split is not None and split not in get_args(Split):
        raise ValueError(f"the data set has no split {split!r}; a split is one of {list(get_args(Split))}")
    loading = {"size": size} | {key: value for key, value in options.items() if value is not None}
    for key, bits in {"size": 32, "buffer": 32, "seed": 64, "window": 64}.items():
        if key in loading:
            loading[key] = count(key, loading[key], bits)
    for key in loading.keys() & {"shuffle", "augment", "drop_last", "checksums", "sequences"}:
        loading[key] = bool(loading[key])
    return {**loading, **_lists(options), "split": split}


def _lists(options: Mapping[str, Any]) -> dict[str, list[Any]]:
    lists: dict[str, list[Any]] = {}
    if (columns := options.get("columns")) is not None:
        lists["columns"] = [columns] if isinstance(columns, str) else list(dict.fromkeys(map(str, columns)))
    if (part := options.get("part")) is not None:
        if not isinstance(part, Sequence) or len(part) != 2:
            raise TypeError(f"part must be (rank, world size), not {part!r}")
        lists["part"] = [count("part", number, 32) for number in part]
    return lists
