"""Games and results that were played before."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast

from ._jobs import Source, listed, perform
from ._options import Clock, OnCluster, Options, PathLike, Png, Reading
from ._players import PlayerLike
from ._results import Ratings, Result, Run

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Rating(Reading, Png, total=False): ...


class Analyzing(Rating, Clock, OnCluster, total=False): ...


def rate(
    *sources: Source,
    anchor: str | None = None,
    anchor_elo: float | None = None,
    min_games: int = 0,
    merge_names: bool = False,
    pgn: PathLike | None = None,
    **options: Unpack[Rating],
) -> Ratings:
    """Rates the players of game files, run folders, runs and frames.

    A frame has the columns `black`, `white`, and either `score` (Black's margin) or `result` ("1-0", "0-1",
    "1/2-1/2" or discs such as "40-24").

    anchor, anchor_elo: the player who is rated 0, and another rating for it.
    min_games: players with fewer are not listed.
    merge_names: take one name for one player, even where runs show different engines.
    pgn: a file for the results, for Ordo and BayesElo.
    skip_bad: count bad records and leave them out.
    first_is: whose figure comes first in "1-0" or "40-24": "black" or "white".
    score_is: what a `score` column holds: "margin", "points" or "discs".
    variant, half_disc: for sources that do not state their rules.
    """
    if not sources:
        raise TypeError("rate needs a file, a run or a frame")
    settings = {
        "anchor": anchor,
        "anchor_elo": anchor_elo,
        "min_games": min_games,
        "merge_names": merge_names,
    }
    return cast(Ratings, perform("rate", {**settings, "pgn": pgn}, options, Rating, sources))


def convert(
    *files: Source,
    player: str | Iterable[str] | None = None,
    year: int | tuple[int, int] | None = None,
    moves: int | tuple[int, int] | None = None,
    unique: bool = False,
    force: bool = False,
    **options: Unpack[Reading],
) -> Result:
    """Writes the games of some files, runs or frames to the last file, in the format of its extension.

    It keeps only the games of `player`, of a `year` and with so many `moves`; the last two take a range
    (lowest, highest) too. `unique` drops repeats. `force` replaces a file that looks like one more input.
    Files are read as by `rate`.
    """
    if len(files) < 2:
        raise TypeError("convert needs something to read, and then the file to write")
    settings = {"output": files[-1], "players": listed(player), "year": year, "moves": moves}
    return cast(
        Result,
        perform("convert", {**settings, "unique": unique, "force": force}, options, Reading, files[:-1]),
    )


def analyze(
    *sources: Source,
    empties: int | None = None,
    judge: PlayerLike | None = None,
    player: PlayerLike | Iterable[PlayerLike] | None = None,
    at_least: float | None = None,
    min_games: int = 0,
    table: int | None = None,
    **options: Unpack[Analyzing],
) -> Result:
    """Counts the discs that players lose against perfect play: the frames `players` and `phases`.

    It solves the moves of runs and game files that were made with at most `empties` empty squares, 16 by
    default. A `judge` values the earlier ones: see the frames `difference`, `evidence`, `partings`,
    `mistakes` and `evaluations`. With a `player`, or a list of them, it judges their moves in the positions
    of the files: see the frame `positions`, and `passed` if a share of best moves is asked for `at_least`.
    `table` is the solver's memory in megabytes. Files are read as by `rate`.
    """
    if not sources:
        raise TypeError("analyze needs a file, a run or a frame")
    settings = {
        "empties": empties,
        "judge": judge,
        "players": listed(player),
        "at_least": at_least,
        "min_games": min_games,
        "table": table,
    }
    first = sources[0]
    is_run = isinstance(first, Run) or (
        isinstance(first, str | os.PathLike) and Path(first, "games.csv").exists()
    )
    has_own_folder = is_run and len(sources) == 1 and player is None
    result: Result = perform("analyze", settings, options, Analyzing, sources, draws_beside=has_own_folder)
    if has_own_folder and result.path is None:
        result.path = Path(first.path if isinstance(first, Run) else str(first), "analysis").absolute()
    rows = result.summary["players"]
    result._fields["phases"] = [{"player": row["player"], **phase} for row in rows for phase in row["phases"]]
    return result


def stats(
    pairs: Sequence[int] | None = None,
    *,
    games: Sequence[int] | None = None,
    elo0: float | None = None,
    elo1: float | None = None,
    **options: Unpack[Options],
) -> Result:
    """Works out `elo`, `elo_95`, `los` and, between `elo0` and `elo1`, the likelihood ratios.

    `pairs` is how many pairs gave 0, ½, 1, 1½ and 2 points. `games` is the wins, draws and losses of games
    that were not played in pairs.
    """
    settings = {"pair_counts": pairs, "game_counts": games, "elo0": elo0, "elo1": elo1}
    return cast(Result, perform("stats", settings, options, Options))
