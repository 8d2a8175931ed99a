"""The one way from a call and its keywords to a job of the library, and back to a result."""

from __future__ import annotations

import os
import shutil
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._arrays import Positions
from ._call import calling
from ._dataset import Dataset
from ._keywords import prepared
from ._options import PathLike
from ._results import Placement, Ratings, Result, Run

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = "PathLike | Run | Dataset | Positions | pd.DataFrame"

_RESULTS: dict[str, type[Result]] = {kind.__name__: kind for kind in [Result, Run, Ratings, Placement]}


def perform(
    job: str,
    settings: Mapping[str, Any],
    options: Mapping[str, Any],
    takes: type,
    files: Iterable[Source] = (),
    *,
    needs_folder: bool = False,
    in_place: bool = False,
    draws_beside: bool = False,
) -> Any:
    """Does a job with its own `settings` and the shared `options`, which are those of the class `takes`.

    Whatever is None keeps its default. A job that `needs_folder` gets a temporary one unless it has `out`,
    and one that works `in_place` has its result in the folder that it is given. One that `draws_beside` its
    input needs no `out` for its charts.
    """
    given, functions, keywords = prepared(settings, options, takes)
    out = given.get("out")
    if given.get("png") and out is None and not in_place and not draws_beside:
        raise ValueError("charts are written only to a folder, so png needs out")
    is_temporary = needs_folder and out is None
    with ExitStack() as stack:
        paths = [_path(source, stack) for source in files]
        call = stack.enter_context(calling(given, functions, reports=not is_temporary))
        if is_temporary:
            out = stack.enter_context(_kept_unless_failed())
        answer = _native.perform(call, job, keywords, paths, out)
        folder = paths[0] if in_place and out is None else out
        result = _result(answer, None if folder is None else Path(folder).absolute())
        if is_temporary:
            weakref.finalize(result, shutil.rmtree, str(out), ignore_errors=True)
    if job != "load_run":
        call.warn(result.warnings)
    return result


def _result(answer: dict[str, Any], path: Any) -> Result:
    if answer["kind"] == "Dataset":
        return Dataset(path, answer["summary"])
    return _RESULTS[answer["kind"]](answer["summary"], answer["facts"], dict(answer["charts"]), path)


def listed(value: Any) -> list[Any]:
    """For an option that may be repeated: one value, a list of them, or None."""
    if value is None:
        return []
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _path(source: Source, stack: ExitStack) -> PathLike:
    if isinstance(source, str | os.PathLike):
        return source
    if isinstance(source, Result):
        if source.path is None:
            raise ValueError("this result has no folder; make it with out=")
        return source.path
    if isinstance(source, Positions):
        path = Path(stack.enter_context(tempfile.TemporaryDirectory()), "positions.obf")
        source.save(path)
        return path
    if not hasattr(source, "to_csv"):
        hint = "; Positions(list) takes transcripts and boards" if isinstance(source, list | tuple) else ""
        takes = "files, runs, data sets, frames and Positions"
        raise TypeError(f"this takes {takes}, not this {type(source).__name__}{hint}")
    path = Path(stack.enter_context(tempfile.TemporaryDirectory()), "frame.csv")
    source.to_csv(path, index=False)
    return path


@contextmanager
def _kept_unless_failed() -> Iterator[str]:
    """A temporary folder."""
    folder = tempfile.mkdtemp(prefix="flankbench-")
    try:
        yield folder
    except BaseException as error:
        shutil.rmtree(folder, ignore_errors=True)
        cause, _, last_line = str(error).rpartition("\n")
        if cause and f"resume {folder}" in last_line:
            error.args = (cause,)
        raise
