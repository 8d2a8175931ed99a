"""Tree iterations and playouts a second of our MCTS, of rust-reversi's and of OpenSpiel's, in one run.

    pip install '.[peers]'
    python benches/peers/mcts.py

Each searches the starting position on one thread, with random playouts. Each row is the best of its repeats.
A larger tree costs more for each iteration, and the peers are given smaller ones than ours.
"""

import argparse
import json
import os
import subprocess
import time
from collections.abc import Callable
from functools import partial
from importlib.metadata import version

import pyspiel
import rust_reversi

# The iterations, the playouts and the seconds of one search.
Search = tuple[int, int, float]


def ours(command: str, playouts: int, batch: int) -> Search:
    words = [command, "move", f"mcts:playouts={playouts},batch={batch}", "start", "--json"]
    answer = json.loads(subprocess.run(words, stdout=subprocess.PIPE, check=True).stdout)
    return answer["iterations"], answer["nodes"], answer["seconds"]


def timed(playouts: int, search: Callable[[], object]) -> Search:
    began = time.perf_counter()
    search()
    return playouts, playouts, time.perf_counter() - began


def of_rust_reversi(playouts: int) -> Search:
    # The constant and the threshold for expanding that its documentation recommends.
    search = rust_reversi.MctsSearch(playouts, 1.0, 10)
    return timed(playouts, partial(search.get_move, rust_reversi.Board()))


def of_openspiel(playouts: int) -> Search:
    game = pyspiel.load_game("othello")
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, playouts, 1000, True, 1, False)
    return timed(playouts, partial(bot.step, game.new_initial_state()))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--command", default=os.environ.get("FLANKBENCH", "flankbench"), help="our binary")
    parser.add_argument("--playouts", type=int, default=1_000_000, help="in each of our searches")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    playouts = arguments.playouts
    searches: dict[str, Callable[[], Search]] = {
        "flankbench, one playout a leaf": partial(ours, arguments.command, playouts, 1),
        "flankbench, 16 playouts a leaf": partial(ours, arguments.command, playouts, 16),
        f"rust-reversi {version('rust-reversi')}": partial(of_rust_reversi, max(playouts // 10, 2)),
        f"OpenSpiel {version('open_spiel')}, its C++ bot": partial(of_openspiel, max(playouts // 200, 2)),
    }
    rows = {
        name: min((search() for _ in range(arguments.repeats)), key=lambda row: row[2])
        for name, search in searches.items()
    }
    _, our_playouts, our_seconds = next(iter(rows.values()))
    print("| MCTS | Playouts in the search | Iterations a second | Playouts a second | The first row is |")
    print("|---|--:|--:|--:|--:|")
    for name, (iterations, games, seconds) in rows.items():
        ratio = our_playouts / our_seconds / (games / seconds)
        print(f"| {name} | {games:,} | {iterations / seconds:,.0f} | {games / seconds:,.0f} | {ratio:.1f}× |")


if __name__ == "__main__":
    main()
