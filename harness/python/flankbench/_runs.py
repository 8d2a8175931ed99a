"""Matches, tournaments and sequential tests."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from . import _native
from ._call import Call, ClusterLike, PathLike, calling, count, to_json, warn
from ._folders import in_folder
from ._players import PlayerLike, entered
from ._results import Run

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Conditions(TypedDict, total=False):
    """The keywords that `match` describes."""

    seed: int
    variant: str
    half_disc: bool
    openings: PathLike
    adjudicate: int
    move_time: float | None
    game_time: float | None
    increment: float | None
    grace: float | None
    out: PathLike | None
    threads: int | None
    cluster: ClusterLike
    progress: bool


def match(first: PlayerLike, second: PlayerLike, pairs: int = 100, **conditions: Unpack[Conditions]) -> Run:
    """Plays `pairs` openings, each twice with the colours swapped.

    A player is a spec such as "mobility:depth=3", a function from a Position to a move, or a Player.

    seed: the source of all luck; 1 by default.
    variant: "othello" (the default), "reversi", "4x4", "6x6", "10x10" or "88".
    half_disc: whether a level game goes to Black.
    openings: "xot" for the built-in list (the default), "none" for the start position, or a file.
    adjudicate: stop each game at this many empty squares, and score it by perfect play.
    move_time, game_time, increment, grace: a clock, in seconds.
    out: a new or empty folder for the games and the report. `resume` goes on with it after Ctrl-C.
    threads: all cores by default, or one if a player is written in Python. No result depends on it.
    cluster: "local", the address of a Dask scheduler, or a Dask client. No result depends on it.
    progress: whether long work shows a bar; it does by default.
    """
    return _play([first, second], {"pairs": count("pairs", pairs)}, conditions)


def tournament(
    players: Iterable[PlayerLike],
    pairs: int = 100,
    *,
    gauntlet: bool = False,
    anchor: str | None = None,
    **conditions: Unpack[Conditions],
) -> Run:
    """Plays `pairs` pairs between every two players, or with `gauntlet` between the first and each other.

    `anchor` is the name of the player who is rated 0; without one, the mean is. The other keywords are
    those of `match`.
    """
    return _play(
        players, {"pairs": count("pairs", pairs), "gauntlet": gauntlet, "anchor": anchor}, conditions
    )


def sprt(
    new: PlayerLike,
    base: PlayerLike,
    elo0: float | None = None,
    elo1: float | None = None,
    *,
    alpha: float = 0.05,
    beta: float = 0.05,
    model: Literal["logistic", "normalized", "margin"] = "logistic",
    max_pairs: int = 100_000,
    **conditions: Unpack[Conditions],
) -> Run:
    """Plays until it is clear whether `new` is `elo1` above `base` ("pass") or only `elo0` ("fail").

    Without them it asks whether `new` is no worse: -10 against 0 Elo, or -1 against 0 discs a game in the
    margin model. `alpha` is the chance of passing at `elo0`, and `beta` that of failing at `elo1`. The other
    keywords are those of `match`.
    """
    if (elo0 is None) != (elo1 is None):
        raise ValueError("give both elo0 and elo1, or neither")
    if elo0 is None:
        elo0, elo1 = -1 if model == "margin" else -10, 0
    test = {"model": model, "h0": elo0, "h1": elo1, "alpha": alpha, "beta": beta}
    return _play([new, base], {"pairs": count("max_pairs", max_pairs), "sprt": test}, conditions)


def load_run(path: PathLike) -> Run:
    """Reads a run folder, finished or not, without changing it."""
    return Run(_native.run_summary(Call(), path), Path(path).absolute())


def _play(players: Iterable[PlayerLike], experiment: dict[str, Any], conditions: Conditions) -> Run:
    for unknown in conditions.keys() - Conditions.__annotations__.keys():
        raise TypeError(f"unknown keyword {unknown!r}; see help(flankbench.match)")
    given: dict[str, Any] = {key: value for key, value in conditions.items() if value is not None}
    specs, functions = entered(players)
    clock = {key: given[key] for key in ["move_time", "game_time", "increment", "grace"] if key in given}
    experiment |= {key: given.get(key) for key in ["variant", "half_disc", "openings"]}
    experiment |= {key: count(key, given[key]) for key in ["seed", "adjudicate"] if key in given}
    settings = to_json(experiment | {"players": specs, "clock": clock or None})
    with calling(given.get("threads"), given.get("progress", True), functions, given.get("cluster")) as call:
        run = in_folder(
            given.get("out"),
            lambda path: Run(_native.play(call, settings, path, "out" in given), path.absolute()),
        )
    warn(run.warnings)
    return run
