"""The keywords that many calls share. Each is the option of the same name on the command line."""

import os
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict

if TYPE_CHECKING:
    from distributed import Client

PathLike: TypeAlias = str | os.PathLike[str]
ClusterLike: TypeAlias = "str | Client | None"


class Machine(TypedDict, total=False):
    """Those of every call."""

    threads: int | None
    simd: str
    progress: bool


class Out(Machine, total=False):
    out: PathLike | None


class Png(TypedDict, total=False):
    png: bool


class OnCluster(TypedDict, total=False):
    cluster: ClusterLike


class Rules(TypedDict, total=False):
    """A call that reads a folder takes these from it."""

    seed: int
    variant: str
    half_disc: bool


class Clock(TypedDict, total=False):
    move_time: float | None
    game_time: float | None
    increment: float | None
    grace: float | None


class Conditions(Rules, Clock, OnCluster, total=False):
    """Those of every call that plays games."""

    openings: PathLike
    adjudicate: int


class Options(Out, Rules, total=False):
    """Those of most calls."""


class Playing(Options, Conditions, Png, total=False):
    """Those of a call that plays games and charts them."""


class Reading(Options, total=False):
    """Those of a call that reads files of games or results."""

    skip_bad: bool
    first_is: Literal["black", "white"] | None
    score_is: Literal["margin", "points", "discs"] | None
