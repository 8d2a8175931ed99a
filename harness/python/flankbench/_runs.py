"""Matches, tournaments and sequential tests, and going on with any folder."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, cast

from ._jobs import listed, perform
from ._options import Machine, OnCluster, Out, PathLike, Playing, Png
from ._players import PlayerLike
from ._results import Result, Run

if TYPE_CHECKING:
    from typing_extensions import Unpack

Sweep: TypeAlias = "str | Mapping[str, Iterable[object]] | Iterable[str] | None"


class Running(Playing, total=False):
    max_forfeits: int | None
    record_moves: bool | None


class Resuming(Machine, OnCluster, Png, total=False): ...


class Reporting(Out, Png, total=False): ...


def match(
    first: PlayerLike,
    second: PlayerLike,
    pairs: int | None = None,
    *,
    error: float | None = None,
    adaptive: bool = False,
    **options: Unpack[Running],
) -> Run:
    """Plays `pairs` openings, 100 by default, each twice with the colours swapped.

    With `error` it plays until the 95% interval is within that many Elo, and `pairs` is the limit, if given.
    `adaptive` changes nothing for two players, but holds for those that `resume` adds.

    A player is a spec such as "mobility:depth=3", a function from a Position to a move, or a Player.

    seed: the source of all luck; 1 by default.
    variant: "othello" (the default), "reversi", "4x4", "6x6", "10x10" or "88".
    half_disc: whether a level game goes to Black.
    openings: "xot" for the built-in list (the default), "none" for the start position, or a file.
    adjudicate: stop each game at this many empty squares, and score it by perfect play.
    move_time, game_time, increment, grace: a clock, in seconds.
    max_forfeits: stop once the first player has forfeited more games than this.
    record_moves: whether to keep each move's evaluation, depth, nodes and time. By default they are kept
        if there is a clock or an outside engine.
    out: a new or empty folder for the games and the report. `resume` goes on with it after Ctrl-C.
    png: whether charts are written there as PNG too.
    threads: all cores by default, or one if a player is written in Python. No result depends on it.
    simd: "auto" (the default), "scalar", "avx2", "avx512" or "neon". No result depends on it.
    cluster: "local", the address of a Dask scheduler, or a Dask client. No result depends on it.
    progress: whether long work shows a bar; it does by default.
    """
    settings = {"players": [first, second], "pairs": pairs, "error": error, "adaptive": adaptive}
    return _play("tournament", settings, options)


def tournament(
    players: Iterable[PlayerLike] = (),
    pairs: int | None = None,
    *,
    sweep: Sweep = None,
    error: float | None = None,
    adaptive: bool = False,
    gauntlet: bool = False,
    anchor: str | None = None,
    anchor_elo: float | None = None,
    entries: PathLike | None = None,
    **options: Unpack[Running],
) -> Run:
    """Plays `pairs` pairs, 100 by default, between every two players, or a `gauntlet` of the first.

    sweep: makes a player for each value of {NAME} in the specs. Give {"depth": [1, 2, 4]} or "depth=1..4",
        and two names for a grid. The result's `sweep` has a row for each.
    error: plays until every 95% interval is within this many Elo. `pairs` is then the limit, if given.
    adaptive: gives the games to the pairings that narrow the widest intervals most.

    `anchor` is the name of the player who is rated 0, or `anchor_elo`; without one, the mean is 0. `entries`
    is a folder with one engine in each entry, which play too. They run as you, with no sandbox.
    """
    settings: dict[str, Any] = {"players": players, "pairs": pairs, "gauntlet": gauntlet, "entries": entries}
    settings |= {"sweep": _sweeps(sweep), "error": error, "adaptive": adaptive}
    return _play("tournament", settings | {"anchor": anchor, "anchor_elo": anchor_elo}, options)


def sprt(
    new: PlayerLike,
    base: PlayerLike,
    elo0: float | None = None,
    elo1: float | None = None,
    *,
    preset: Literal["no-worse", "stronger"] | None = None,
    alpha: float = 0.05,
    beta: float = 0.05,
    model: Literal["logistic", "normalized", "margin"] = "logistic",
    max_pairs: int = 100_000,
    **options: Unpack[Running],
) -> Run:
    """Plays until it is clear whether `new` is `elo1` above `base` ("pass") or only `elo0` ("fail").

    Without them it asks whether `new` is no worse: -10 against 0 Elo, or -1 against 0 discs a game in the
    margin model. The preset "stronger" is 0 against 10 Elo, or 1 disc. `alpha` is the chance of passing at
    `elo0`, and `beta` that of failing at `elo1`.
    """
    if preset is not None and elo0 is not None:
        raise ValueError("give a preset, or elo0 and elo1, but not both")
    test = {"model": model, "preset": preset, "elo0": elo0, "elo1": elo1, "alpha": alpha, "beta": beta}
    return _play("sprt", {"players": [new, base], "max_pairs": max_pairs, **test}, options)


def run(
    experiment: PathLike | None = None,
    *,
    pairs: int | None = None,
    sweep: Sweep = None,
    error: float | None = None,
    adaptive: bool | None = None,
    **options: Unpack[Running],
) -> Run:
    """Plays an experiment in TOML, or a round robin of the built-in players. Keywords override the file."""
    settings = {"pairs": pairs, "sweep": _sweeps(sweep), "error": error, "adaptive": adaptive}
    if experiment is None:
        return _play("run", settings, options)
    # The paths of an experiment file start from its folder, and those given here do not.
    openings = options.get("openings")
    if openings is not None and Path(experiment).parent != Path() and Path(openings).exists():
        options["openings"] = Path(openings).absolute()
    return _play("run", settings, options, experiment)


def _sweeps(sweep: Sweep) -> list[tuple[str, str | list[str]]] | None:
    """Each name with its values, or with one text that lists them as the command line does."""
    if sweep is None:
        return None
    if not isinstance(sweep, Mapping):
        return [(name, values) for name, _, values in (str(text).partition("=") for text in listed(sweep))]
    return [
        (name, values if isinstance(values, str) else [str(value) for value in listed(values)])
        for name, values in sweep.items()
    ]


def _play(job: str, settings: dict[str, Any], options: Running, *files: PathLike) -> Run:
    return cast(Run, perform(job, settings, options, Running, files, needs_folder=True))


def load_run(path: PathLike) -> Run:
    """Reads a run folder, finished or not, without changing it."""
    return cast(Run, perform("load_run", {}, {}, Machine, [path], in_place=True))


def resume(
    path: PathLike | Run,
    *,
    pairs: int | None = None,
    games: int | None = None,
    generations: int | None = None,
    add: PlayerLike | Iterable[PlayerLike] | None = None,
    sweep: Sweep = None,
    retire: str | Iterable[str] | None = None,
    error: float | None = None,
    adaptive: bool = False,
    players: Iterable[PlayerLike] = (),
    **options: Unpack[Resuming],
) -> Any:
    """Finishes the work in any folder, with the same bytes as if it had never stopped, and gives its result.

    `pairs` extends a run, a tuning, a placement or a new baseline; `games` a data set from self-play; and
    `generations` a training. A folder holds only the names of players written in Python, so give those again
    in `players`, in the same order.

    add: one or more newcomers to a run. Only their games are played. An old player that is gone, has other
        files now, or is written in Python and not in `players`, keeps its results and sits out.
    retire: the names of players who are to play no more.
    sweep, error, adaptive: as for `tournament`. `sweep` adds values to those that the run has.
    """
    settings: dict[str, Any] = {
        "pairs": pairs,
        "games": games,
        "generations": generations,
        "players": players,
    }
    settings |= {"add": listed(add), "retire": listed(retire), "sweep": _sweeps(sweep)}
    settings |= {"error": error, "adaptive": adaptive}
    result = perform("resume", settings, options, Resuming, [path], in_place=True)
    # A temporary folder has to last as long as this result too.
    vars(result)["_source"] = path
    return result


def replay(
    path: PathLike | Run, game: int, *, players: Iterable[PlayerLike] = (), **options: Unpack[Out]
) -> Result:
    """Plays a game of a run again: its `moves`, and whether it is `identical`.

    Players written in Python are given in `players`, as for `resume`.
    """
    return cast(Result, perform("replay", {"game": game, "players": players}, options, Out, [path]))


def report(path: PathLike | Run, **options: Unpack[Reporting]) -> Run:
    """Writes the ratings, the charts and the page of a run anew: in its folder, or in `out`."""
    result: Run = perform("report", {}, options, Reporting, [path], in_place=True)
    # The games are not copied to `out`, and a temporary folder has to last as long as this result too.
    result.path = path.path if isinstance(path, Run) else Path(path).absolute()
    vars(result)["_source"] = path
    return result
