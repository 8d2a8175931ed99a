"""What surrounds every long call into Rust: threads, progress, warnings and the cluster."""

from __future__ import annotations

import operator
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

Functions: TypeAlias = dict[str, Callable[..., Any]]

MOST_THREADS = 1024


class _Warner:
    """Gives each warning once, at the line of the user's code that called this package."""

    def __init__(self) -> None:
        self._given: set[str] = set()

    def __call__(self, messages: Iterable[str]) -> None:
        level = 1
        frame = sys._getframe()
        while frame.f_back is not None and Path(frame.f_code.co_filename).parent == Path(__file__).parent:
            level += 1
            frame = frame.f_back
        for message in messages:
            if message not in self._given:
                self._given.add(message)
                warnings.warn(message, stacklevel=level)


@dataclass(frozen=True)
class Call:
    """The first argument of the native functions."""

    threads: int | None = None
    simd: str = "auto"
    reports: bool = False
    png: bool = False
    progress: Callable[..., None] = lambda **stage: None
    warn: Callable[[Iterable[str]], None] = field(default_factory=_Warner)
    functions: Functions = field(default_factory=dict)
    cluster: object = None


class _Bar:
    """Appears after a second and leaves nothing behind. In a log it is redrawn rarely."""

    def __init__(self) -> None:
        self._began = time.monotonic()
        self._stage: int | None = None
        self._bar: Any = None

    def __call__(
        self, stage: int, title: str, unit: str, done: int, total: int | None, standing: str
    ) -> None:
        if stage != self._stage:
            from tqdm import tqdm

            self.close()
            watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
            self._stage = stage
            self._bar = tqdm(
                desc=title,
                total=total,
                initial=done,
                unit=f" {unit}",
                leave=False,
                miniters=0,
                delay=max(self._began + 1 - time.monotonic(), 0) if watched else 20,
                mininterval=0.2 if watched else 20,
            )
        self._bar.set_postfix_str(standing, refresh=False)
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


@contextmanager
def calling(options: Mapping[str, Any], functions: Functions, reports: bool) -> Iterator[Call]:
    """A call, with its bar and its cluster for as long as it lasts."""
    threads = checked_threads(options.get("threads"))
    with ExitStack() as stack:
        cluster = None
        if "cluster" in options:
            from ._cluster import connected

            cluster = stack.enter_context(connected(options["cluster"], threads, functions))
        if threads is None and functions:
            # More would mostly wait for the GIL, and the functions would have to be thread-safe.
            threads = 1
        bar = _Bar()
        stack.callback(bar.close)
        yield Call(
            threads=threads,
            simd=options.get("simd", "auto"),
            reports=reports,
            png=bool(options.get("png")),
            progress=bar if options.get("progress", True) else Call().progress,
            functions=functions,
            cluster=cluster,
        )


def checked_threads(threads: int | None) -> int | None:
    if threads is not None and not 1 <= count("threads", threads) <= MOST_THREADS:
        raise ValueError(f"threads must be from 1 to {MOST_THREADS}, not {threads}")
    return threads


def count(name: str, value: Any, bits: int = 64) -> int:
    """`value` as an integer that Rust can take, or an error that names it."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if number < 0 or number >> bits:
        raise ValueError(f"{name} cannot be {number}: it is too {'small' if number < 0 else 'large'}")
    return number
