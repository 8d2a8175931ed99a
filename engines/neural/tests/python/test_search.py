"""Batched search round Python networks: in runs, in data sets, and against mctx."""

import os
from pathlib import Path

import flankbench as fb
import numpy as np
import pandas as pd
import pytest
from mctx_reference import network as reference_network

WEIGHTS = np.random.default_rng(1).normal(0, 0.3, (72, 38)).astype(np.float32)
SIX = {"variant": "6x6", "progress": False}
STATED = {"policy": "logits", "value": "tanh"}

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def linear(observations):
    sums = observations.reshape(-1, 72) @ WEIGHTS
    return sums[:, :37], np.tanh(sums[:, 37])


def by_row(observations):
    """As if the library rounded very differently in each row."""
    logits, values = linear(observations)
    return logits, values * np.cos(np.arange(len(observations)))


def files(data):
    return {path.relative_to(data.path): path.read_bytes() for path in data.path.rglob("*.npy")}


@pytest.mark.parametrize(
    "options", [{"noise": 0.25, "temperature": 1}, {"search": "gumbel", "reuse": True}], ids=str
)
def test_self_play_writes_the_same_bytes_though_answers_depend_on_their_row(options, tmp_path):
    player = fb.Player.network(by_row, playouts=6, batch=7, **options)
    teacher = fb.Player.network(by_row, playouts=3, batch=4, name="teacher")
    settings = {"format": "npy", "teacher": teacher, "teacher_policy": True, **SIX}
    whole = files(fb.selfplay(player, 30, threads=1, **settings))
    assert files(fb.selfplay(player, 30, threads=3, **settings)) == whole
    fb.selfplay(player, 11, out=tmp_path / "grown", **settings)
    assert files(fb.resume(tmp_path / "grown", games=30, players=[player, teacher])) == whole


def test_games_among_others_are_the_games_played_alone(tmp_path):
    one = fb.Player.network(by_row, playouts=4, batch=5, name="one", exact=3)
    other = fb.Player.network(by_row, playouts=7, fast_playouts=2, batch=3, name="other", reuse=1)
    players = [one, other, "mcts:playouts=20", "mobility:nodes=50"]
    run = fb.tournament(players, pairs=6, adjudicate=2, out=tmp_path / "run", **SIX)
    assert fb.tournament(players, pairs=6, adjudicate=2, threads=3, **SIX).games.equals(run.games)
    assert all(fb.replay(tmp_path / "run", game, players=[one, other]).identical for game in range(0, 72, 5))


def test_a_network_splits_every_pair_with_itself():
    one, other = (fb.Player.network(by_row, playouts=4, batch=8, name=name) for name in "ab")
    assert list(fb.match(one, other, 20, **SIX).pair_counts) == [0, 0, 20, 0, 0]


@pytest.mark.parametrize("job", ["selfplay", "match", "two networks", "teacher"])
def test_one_thread_fills_a_large_batch(job):
    start, filled, threads = fb.Position(variant="6x6").observation(), [], []

    def count_threads():
        return len(os.listdir("/proc/self/task")) if Path("/proc/self/task").exists() else 0

    def network(observations):
        if len(observations) == 512:
            filled.append((observations != start).any((1, 2, 3)).mean())
        threads.append(count_threads())
        return linear(observations)

    before = count_threads()
    player, twin = (fb.Player.network(network, playouts=2, batch=512, name=name) for name in "ab")
    if job == "selfplay":
        fb.selfplay(player, 512, random_moves=6, **SIX)
    elif job == "teacher":
        fb.selfplay("random", 512, random_moves=6, teacher=player, **SIX)
    else:
        fb.match(player, twin if job == "two networks" else "greedy", 512, **SIX)
    assert np.median(filled) > 0.8
    assert max(threads) <= before + 4


def test_a_gumbel_search_stores_its_improved_policy_and_fast_searches_store_none():
    player = fb.Player.network(linear, search="gumbel", playouts=2, fast_playouts=1, fast_share=0.5)
    data = fb.selfplay(player, 20, format="npy", augment=True, passes=True, **SIX)
    rows = data.arrays()
    full = rows["visits"] > 0
    assert set(rows["visits"]) == {0, 2}
    assert 0.4 < full.mean() < 0.6
    assert np.array_equal(rows["policy"][full] > 0, rows["legal_action_mask"][full])
    assert np.array_equal(rows["policy"][~full], np.eye(37)[rows["move"][~full]])
    assert fb.verify(data.path, play_again=0).ok


def test_a_teacher_stores_its_policy(tmp_path):
    settings = {"teacher_policy": True, "format": "parquet", "augment": True, "passes": True, **SIX}
    data = fb.selfplay("random", 10, teacher="greedy", **settings)
    rows = data.arrays()
    assert fb.verify(data.path).ok
    assert (rows["teacher_policy"].max(1) == 1).all()
    assert (rows["teacher_policy"].argmax(1) != rows["move"]).mean() > 0.4

    # With one playout and a temperature, the policy of a search is that of its network.
    rows = fb.selfplay(
        "random", 10, teacher=fb.Player.network(linear, playouts=1, temperature=1), **settings
    ).arrays()
    rows = {name: column[(rows["symmetry"] == 0) & (rows["move"] != 36)] for name, column in rows.items()}
    priors = np.exp(linear(rows["observation"])[0]) * rows["legal_action_mask"]
    assert rows["teacher_policy"] == pytest.approx(priors / priors.sum(1, keepdims=True), abs=1e-5)

    with pytest.raises(ValueError, match="needs a teacher"):
        fb.selfplay("random", 10, **settings)
    with pytest.raises(ValueError, match="is for rows of positions"):
        fb.selfplay("random", 10, teacher="greedy", teacher_policy=True)


def test_one_playout_with_a_temperature_gives_different_games():
    assert fb.selfplay(fb.Player.network(linear, playouts=1, temperature=1), 50, **SIX).distinct_games == 50


REFERENCE = pd.read_csv(Path(__file__).parents[4] / "data" / "reference" / "gumbel.csv")
OPTIONS = ["playouts", "considered", "c_visit", "c_scale"]


@pytest.mark.parametrize("playouts", REFERENCE.playouts.unique())
def test_gumbel_search_finds_what_mctx_does(playouts):
    rows = REFERENCE[REFERENCE.playouts == playouts]
    options = {name: rows[name].iloc[0] for name in OPTIONS}
    player = fb.Player.network(reference_network, search="gumbel", gumbel_scale=0, **STATED, **options)
    positions = fb.Positions(rows.board)
    found, legal = fb.search(player, positions), positions.legal_action_mask()
    assert list(found.move) == list(rows.move)
    assert list(found.visits[legal]) == list(map(int, " ".join(rows.visits).split()))
    assert found.policy[legal] == pytest.approx(list(map(float, " ".join(rows.policy).split())), abs=1e-5)
    assert found.value == pytest.approx(rows.value, abs=1e-5)


def endgames(empties):
    rows = fb.selfplay("random", 60, passes=True, format="npy", **SIX).arrays()
    positions = fb.Positions.from_observations(rows["observation"][rows["ply"] >= 32 - empties])
    return positions + positions.play(positions.solve().move)


@pytest.mark.parametrize(
    "player",
    [
        # PUCT would need many more playouts to overcome priors that are sharp and wrong.
        fb.Player.network(lambda observations: linear(observations / 8), playouts=300, **STATED),
        fb.Player.network(linear, playouts=300, search="gumbel", **STATED),
        fb.Player.network(linear, exact=3, **STATED),
        "mcts:playouts=300",
        "greedy:depth=9",
    ],
    ids=["puct", "gumbel", "exact", "mcts", "alphabeta"],
)
def test_a_search_of_the_last_moves_agrees_with_the_solver_also_on_passes_and_finished_games(player):
    positions = endgames(3)
    found, exact = fb.search(player, positions), positions.solve(all=True)
    over, legal = positions.finished(), positions.legal_action_mask()
    assert over.any() and legal[:, 36].any()
    assert np.array_equal(found.move == -1, over)
    assert found.policy.sum(1) == pytest.approx(1.0 * ~over, abs=1e-5)
    assert (
        not found.policy[~legal].any() and not found.visits[~legal].any() and np.isnan(found.q[~legal]).all()
    )
    assert np.array_equal(found.value[over], np.sign(exact.score[over]))
    chosen = np.flatnonzero(~over), found.move[~over]
    assert np.array_equal(np.sign(exact.scores[chosen]), np.sign(exact.score[~over]))
    # Gumbel search tries the worse moves as often as the best, so only the value of its move comes close.
    assert np.abs(found.q[chosen] - np.sign(exact.score[~over])).mean() < 0.05


def test_a_search_depends_on_its_seed_and_not_on_the_threads_or_on_later_rows():
    positions = endgames(20)[:200]
    player = fb.Player.network(by_row, playouts=8, batch=7, search="gumbel")

    def found(positions, **options):
        return [array[:50].tobytes() for array in fb.search(player, positions, **options)]

    assert (
        found(positions) == found(positions, threads=3) == found(positions[:50]) != found(positions, seed=99)
    )


def test_a_search_takes_a_list_and_an_error_names_its_row():
    assert fb.search("greedy", []).policy.shape == (0, 65)
    assert np.isnan(fb.search("random", ["f5", fb.Position()]).value).all()

    def network(observations):
        if observations[:, 0, 0].any():
            raise KeyError("a corner")
        return reference_network(observations)

    with pytest.raises(RuntimeError, match=r"row 70, player `network.*a corner") as raised:
        fb.search(fb.Player.network(network, playouts=2, **STATED), ["f5"] * 70 + ["d3c3b3b2f5a3a1", "f5"])
    assert isinstance(raised.value.__cause__, KeyError)


def test_a_teacher_gives_bare_positions_its_policy(tmp_path):
    positions = endgames(12)
    positions = positions[~positions.finished()]
    positions.save(tmp_path / "boards.txt")
    teacher = fb.Player.network(linear, playouts=9, search="gumbel", gumbel_scale=0, **STATED)
    data = fb.dataset(tmp_path / "boards.txt", teacher=teacher, teacher_policy=True, format="npy", **SIX)
    assert data.arrays()["teacher_policy"] == pytest.approx(fb.search(teacher, positions).policy, abs=1e-3)
    assert fb.verify(data.path, play_again=0).ok
