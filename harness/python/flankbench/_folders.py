"""The folder of a run or a data set: the user's, or a temporary one."""

import shutil
import tempfile
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ._call import PathLike

T = TypeVar("T")


def in_folder(out: PathLike | None, make: Callable[[Path], T]) -> T:
    """What `make` makes in `out`, or else in a folder that lasts as long as the result does."""
    if out is not None:
        return make(Path(out))
    path = Path(tempfile.mkdtemp(prefix="flankbench-"))
    try:
        result = make(path)
    except BaseException:
        shutil.rmtree(path, ignore_errors=True)
        raise
    weakref.finalize(result, shutil.rmtree, path, ignore_errors=True)
    return result
