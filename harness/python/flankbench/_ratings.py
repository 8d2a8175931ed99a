"""Ratings from games that were played before, and on the ladder."""

from __future__ import annotations

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from . import _native
from ._call import PathLike, calling, count, warn
from ._players import PlayerLike, entered
from ._results import Placement, Ratings, Run

if TYPE_CHECKING:
    import pandas as pd


def rate(
    *sources: PathLike | Run | pd.DataFrame,
    anchor: str | None = None,
    min_games: int = 0,
    skip_bad: bool = False,
    variant: str = "othello",
    half_disc: bool = False,
) -> Ratings:
    """Rates the players of game files, run folders, runs and frames.

    A frame has the columns `black`, `white`, and either `score` (Black's margin) or `result` ("1-0", "0-1",
    "1/2-1/2" or discs such as "40-24"). `anchor` names the player who is rated 0. Players with fewer than
    `min_games` are not listed. With `skip_bad`, bad records are counted and left out. `variant` and
    `half_disc` are for sources that do not state their rules.
    """
    if not sources:
        raise TypeError("rate needs a file, a run or a frame")
    with ExitStack() as stack:
        files: list[PathLike] = []
        for source in sources:
            if isinstance(source, str | os.PathLike):
                files.append(source)
            elif isinstance(source, Run):
                files.append(source.path)
            elif hasattr(source, "to_csv"):
                files.append(Path(stack.enter_context(tempfile.TemporaryDirectory()), "frame.csv"))
                source.to_csv(files[-1], index=False)
            else:
                raise TypeError(f"rate takes files, runs and frames, not this {type(source).__name__}")
        call = stack.enter_context(calling(None, False))
        rules = (str(variant), half_disc)
        ratings = Ratings(*_native.rate(call, files, anchor, count("min_games", min_games), skip_bad, rules))
    warn(ratings.warnings)
    return ratings


def ladder(
    player: PlayerLike,
    pairs: int = 200,
    *,
    ladder: str = "othello-1",
    seed: int = 1,
    threads: int | None = None,
    progress: bool = True,
) -> Placement:
    """Rates `player` against fixed opponents with frozen ratings, in `pairs` pairs over all of them."""
    (spec,), functions = entered([player])
    with calling(threads, progress, functions) as call:
        placement = Placement(*_native.ladder(call, ladder, spec, count("pairs", pairs), count("seed", seed)))
    warn(placement.warnings)
    return placement
