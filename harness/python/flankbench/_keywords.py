"""From the keywords of a call to the JSON that the native module takes."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ._call import Call, Functions, calling, count
from ._native import Position
from ._options import Clock
from ._players import entered

_PLAYERS = ["player", "teacher", "opponent", "judge"]
_COUNTS = {
    *["seed", "adjudicate", "pairs", "max_pairs", "max_forfeits", "games", "min_games", "shard_games"],
    *["random_moves", "fewest_random_moves", "exact", "generations", "epochs", "depth", "batch", "count"],
    *["game", "play_again", "empties", "after", "max_nodes", "table"],
}
_OF_THE_CALL = {"threads", "simd", "progress", "cluster", "out", "png"}


def refuse_unknown(options: Mapping[str, Any], takes: type) -> None:
    for unknown in options.keys() - takes.__annotations__.keys():
        raise TypeError(
            f"unknown keyword {unknown!r}; the shared ones here are {', '.join(takes.__annotations__)}"
        )


def prepared(
    settings: Mapping[str, Any], options: Mapping[str, Any], takes: type
) -> tuple[dict[str, Any], Functions, str]:
    """What is given, the functions of its players, and its JSON. `options` are those of the class `takes`."""
    refuse_unknown(options, takes)
    given = {key: value for key, value in {**settings, **options}.items() if value is not None}
    functions = _enter_players(given)
    return given, functions, _to_json(given)


@contextmanager
def called(
    settings: Mapping[str, Any], options: Mapping[str, Any], takes: type
) -> Iterator[tuple[Call, str]]:
    """The call and the keywords of a native function that gives arrays and writes no folder."""
    given, functions, keywords = prepared(settings, options, takes)
    with calling(given, functions, reports=False) as call:
        yield call, keywords


def _enter_players(given: dict[str, Any]) -> Functions:
    """Puts specs in place of the players."""
    players = given.get("players", [])
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise TypeError("players must be a list")
    keys = [key for key in _PLAYERS if key in given]
    added = given.get("add", [])
    specs, functions = entered([*players, *(given[key] for key in keys), *added])
    if added:
        given["add"] = specs[-len(added) :]
        del specs[-len(added) :]
    for key in reversed(keys):
        given[key] = specs.pop()
    if "players" in given:
        given["players"] = specs
    return functions


def _to_json(given: Mapping[str, Any]) -> str:
    def plain(value: Any) -> Any:
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if hasattr(value, "tolist"):
            return value.tolist()
        raise TypeError(f"{value!r} is no number, text or path")

    keywords = {key: value for key, value in given.items() if key not in _OF_THE_CALL}
    keywords |= {key: count(key, value) for key, value in keywords.items() if key in _COUNTS}
    if clock := {key: keywords.pop(key) for key in Clock.__annotations__ if key in keywords}:
        keywords["clock"] = clock
    if "variant" in keywords:
        keywords["variant"] = str(keywords["variant"])
    if isinstance(keywords.get("position"), Position):
        keywords["position"], variant = keywords["position"].__getnewargs__()
        if keywords.setdefault("variant", variant) != variant:
            raise ValueError(f"the position is of {variant}, not of {keywords['variant']}")
    if ("elo0" in keywords) != ("elo1" in keywords):
        raise ValueError("give both elo0 and elo1, or neither")
    return json.dumps(keywords, default=plain, allow_nan=False)
