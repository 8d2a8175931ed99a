"""What PyTorch needs of `Batches`. This is imported only by programs that have imported PyTorch."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import torch
from torch.utils.data import IterableDataset

from ._batches import Batches

if TYPE_CHECKING:
    from ._dataset import Dataset


class IterableBatches(Batches, IterableDataset):  # type: ignore[misc]
    """Its epoch is in shared memory, so that `set_epoch` reaches workers that persist between epochs."""

    def __init__(self, sets: Sequence[Dataset], loading: Mapping[str, Any], epoch: int = 0) -> None:
        super().__init__(sets, loading, epoch)
        self._shared_epoch = torch.tensor(epoch, device="cpu").share_memory_()

    def set_epoch(self, epoch: int) -> None:
        super().set_epoch(epoch)
        self._shared_epoch.fill_(self._epoch)

    def __reduce__(self) -> tuple[Any, ...]:
        return *super().__reduce__(), {"_shared_epoch": self._shared_epoch}

    def _current_epoch(self) -> int:
        return int(self._shared_epoch)
