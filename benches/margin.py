"""Measures how many pairs the sequential test on disc margin saves. Prints the table in docs/sprt.md."""

import json
import os
import statistics
import subprocess
from typing import Any

SEEDS = range(2, 42)
PLAYERS = [
    ("stability:depth=2,exact=6", "stability:depth=2"),
    ("positional:depth=2", "positional:depth=2,temperature=1.5"),
    ("pattern", "pattern:temperature=0.5"),
    ("mcts:playouts=20", "mcts:playouts=16"),
]


def flankbench(*words: object) -> dict[str, Any]:
    command = [os.environ.get("FLANKBENCH", "flankbench"), "--json", *map(str, words)]
    answer: dict[str, Any] = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    return answer


def mean_pairs(players: tuple[str, str], model: str, truth: float) -> float:
    """The mean length of a test of no difference against the true one."""
    test = ["sprt", *players, "--model", model, "--elo0", 0, "--elo1", truth]
    return statistics.fmean(flankbench(*test, "--seed", seed)["pairs"] for seed in SEEDS)


def main() -> None:
    print("| New | Base | Elo | Discs | Pairs on results | On margin | Saving |\n" + "|---" * 7 + "|")
    for players in PLAYERS:
        truth = flankbench("match", *players, "--pairs", 10_000)
        elo, discs = truth["elo"], truth["disc_margin"]
        results, margin = mean_pairs(players, "logistic", elo), mean_pairs(players, "margin", discs)
        figures = f"{elo:+.0f} | {discs:+.1f} | {results:.0f} | {margin:.0f} | {1 - margin / results:.0%}"
        print(f"| `{players[0]}` | `{players[1]}` | {figures} |", flush=True)


if __name__ == "__main__":
    main()
