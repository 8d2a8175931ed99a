"""Going on with a folder."""

from collections.abc import Iterable
from pathlib import Path

from . import _native
from ._call import ClusterLike, PathLike, calling, count, warn
from ._datasets import Dataset
from ._players import PlayerLike, entered
from ._results import Run


def resume(
    path: PathLike,
    *,
    pairs: int | None = None,
    players: Iterable[PlayerLike] = (),
    threads: int | None = None,
    cluster: ClusterLike = None,
    progress: bool = True,
) -> Run | Dataset:
    """Finishes the run or the data set in a folder, with the same bytes as if it had never stopped.

    `pairs` extends a run. A folder holds only the names of players written in Python, so give those again
    in `players`, in the same order.
    """
    is_dataset = _native.format_of(path) == "dataset"
    if is_dataset and pairs is not None:
        raise ValueError(f"{path} holds a data set, which takes no pairs")
    pairs = None if pairs is None else count("pairs", pairs)
    result: Run | Dataset
    with calling(threads, progress, entered(players)[1], cluster) as call:
        if is_dataset:
            result = Dataset(Path(path), _native.resume_selfplay(call, path))
        else:
            result = Run(_native.resume(call, path, pairs), Path(path).absolute())
    warn(result.warnings)
    return result
