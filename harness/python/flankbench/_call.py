"""What surrounds every long call into Rust: threads, progress, Python players and the cluster."""

from __future__ import annotations

import json
import operator
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from distributed import Client

PathLike: TypeAlias = str | os.PathLike[str]
Functions: TypeAlias = dict[str, Callable[..., Any]]
ClusterLike: TypeAlias = "str | Client | None"

MOST_THREADS = 1024


@dataclass(frozen=True)
class Call:
    """The first argument of the native functions."""

    threads: int | None = None
    progress: Callable[[int, int | None], None] = lambda done, total: None
    functions: Functions = field(default_factory=dict)
    cluster: object = None


class _Bar:
    """Appears after a second and leaves nothing behind. In a log it is redrawn rarely."""

    def __init__(self, unit: str) -> None:
        self._unit = unit
        self._bar: Any = None

    def __call__(self, done: int, total: int | None) -> None:
        if self._bar is None:
            from tqdm import tqdm

            watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
            self._bar = tqdm(
                total=total,
                initial=done,
                unit=f" {self._unit}",
                unit_scale=self._unit == "nodes",
                leave=False,
                miniters=0,
                delay=1 if watched else 20,
                mininterval=0.2 if watched else 20,
            )
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


@contextmanager
def calling(
    threads: int | None,
    progress: bool,
    functions: Functions | None = None,
    cluster: ClusterLike = None,
    unit: str = "games",
) -> Iterator[Call]:
    """A call, with its bar and its cluster for as long as it lasts."""
    functions = functions or {}
    if threads is not None and not 1 <= count("threads", threads) <= MOST_THREADS:
        raise ValueError(f"threads must be from 1 to {MOST_THREADS}, not {threads}")
    with ExitStack() as stack:
        connection = None
        if cluster is not None:
            from ._cluster import connected

            connection = stack.enter_context(connected(cluster, threads, functions))
        if threads is None and functions:
            # More would mostly wait for the GIL, and the functions would have to be thread-safe.
            threads = 1
        bar = _Bar(unit)
        stack.callback(bar.close)
        yield Call(threads, bar if progress else Call().progress, functions, connection)


def count(name: str, value: Any, bits: int = 64) -> int:
    """`value` as an integer that Rust can take, or an error that names it."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if number < 0 or number >> bits:
        raise ValueError(f"{name} cannot be {number}: it is too {'small' if number < 0 else 'large'}")
    return number


def to_json(settings: Mapping[str, Any]) -> str:
    """Settings for Rust. Those that are None keep their defaults."""

    def plain(value: Any) -> Any:
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if hasattr(value, "tolist"):
            return value.tolist()
        raise TypeError(f"{value!r} is no number, text or path")

    given = {key: value for key, value in settings.items() if value is not None}
    return json.dumps(given, default=plain, allow_nan=False)


def warn(messages: Iterable[str]) -> None:
    """Warns at the line of the user's code that called this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back is not None and Path(frame.f_code.co_filename).parent == Path(__file__).parent:
        level, frame = level + 1, frame.f_back
    for message in messages:
        warnings.warn(message, stacklevel=level)
