"""Measures Othello engines: seeded parallel matches, Elo, sequential tests, perfect play and training data.

    import flankbench as fb

    run = fb.match("mobility:depth=3", lambda position: position.moves[0], pairs=100)
    print(run.elo, run.elo_95)

Bad input raises ValueError, and work that cannot be done RuntimeError. Long calls release the GIL and stop
on Ctrl-C. The same settings give the same games as the `flankbench` command.
"""

from ._datasets import Dataset, load_dataset, selfplay
from ._environment import State, VectorEnv
from ._native import VERSION as __version__
from ._native import Chart, Position
from ._players import Player
from ._ratings import ladder, rate
from ._results import Placement, Ratings, Run
from ._resume import resume
from ._runs import load_run, match, sprt, tournament
from ._search import Solution, perft, solve

__all__ = [
    "Chart",
    "Dataset",
    "Placement",
    "Player",
    "Position",
    "Ratings",
    "Run",
    "Solution",
    "State",
    "VectorEnv",
    "__version__",
    "ladder",
    "load_dataset",
    "load_run",
    "match",
    "perft",
    "rate",
    "resume",
    "selfplay",
    "solve",
    "sprt",
    "tournament",
]
