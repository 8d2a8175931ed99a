"""The record of moves."""

import flankbench as fb
import numpy as np
import pandas as pd
import pytest

pytestmark = pytest.mark.filterwarnings("ignore:.*every game")


def bare(position):
    return position.moves[0]


def valued(position):
    return position.moves[0], np.float32(len(position.moves) / 2)


def counted(position):
    return position.moves[0], {"eval": None, "depth": 3, "nodes": np.int64(len(position.moves))}


def network(observations):
    return np.zeros((len(observations), 65)), np.zeros(len(observations))


def test_each_kind_of_player_gives_what_it_knows_and_the_frame_is_the_file():
    evaluator = fb.Player.evaluator(lambda _: 1.5, depth=2, name="evaluator")
    players = [bare, valued, counted, evaluator, fb.Player.network(network, playouts=4, name="network")]
    run = fb.tournament(players, 1, record_moves=True)
    pd.testing.assert_frame_equal(run.moves, pd.read_csv(run.path / "moves.csv"), check_dtype=False)

    first = run.moves[run.moves.ply == 8].groupby("player").first()
    legal = len(fb.Position(run.games.opening[0]).moves)
    expected = {
        "bare": [np.nan, np.nan, np.nan],
        "valued": [legal / 2, np.nan, np.nan],
        "counted": [np.nan, 3, legal],
        "network": [0, np.nan, 4],
    }
    for player, figures in expected.items():
        np.testing.assert_array_equal(first.loc[player, ["eval", "depth", "nodes"]].tolist(), figures)
    assert first.loc["evaluator", ["eval", "depth"]].tolist() == [1.5, 2]
    assert run.phases.moves.sum() == len(run.moves)


def test_a_run_that_does_not_ask_has_no_moves():
    assert fb.match(valued, "random", 1).moves.empty


@pytest.mark.parametrize(
    ("figures", "words"),
    [(float("nan"), "its eval is nan"), ("good", "its eval is 'good'"), ({"deep": 2}, "not deep")],
)
def test_a_figure_that_makes_no_sense_is_named(figures, words):
    with pytest.raises(RuntimeError, match=words):
        fb.match(lambda position: (position.moves[0], figures), "random", 1)
