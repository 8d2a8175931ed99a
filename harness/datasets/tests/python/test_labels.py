"""Labels of bare positions, and the one scale of values."""

import json
import shutil
from pathlib import Path

import flankbench as fb
import numpy as np
import pytest

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
FROZEN = Path(__file__).parents[1] / "frozen"


@pytest.fixture(scope="module")
def endgames():
    rows = fb.selfplay("random", 40, format="npy", passes=True).arrays()
    late = rows["ply"] >= 50
    return fb.Positions.from_observations(rows["observation"][late], color=rows["color"][late])


@pytest.mark.parametrize("format", ["games", "npy", "parquet", "csv"])
def test_a_file_of_bare_positions_gets_a_labelled_row_for_each(format, endgames, tmp_path):
    endgames.save(tmp_path / "mine.obf")
    data = fb.dataset(tmp_path / "mine.obf", exact=6, teacher="pattern", format=format, shard_games=100)
    rows, solved = data.arrays(), endgames.solve(all=True)
    assert fb.Positions.from_observations(rows["observation"], color=rows["color"]) == endgames
    assert np.array_equal(rows["legal_action_mask"], endgames.legal_action_mask())
    assert rows["legal_action_mask"][:, 64].any()
    assert np.array_equal(rows["teacher"], endgames.evaluate("pattern"))
    is_near = (~rows["observation"].any(3)).sum((1, 2)) <= 6
    assert np.array_equal(rows["exact"], np.where(is_near, solved.score, -128))
    of_move = solved.scores[np.arange(len(endgames)), rows["move"]]
    assert (of_move > -128).all() and np.array_equal(of_move[is_near], solved.score[is_near])
    assert "result" not in rows
    found = fb.verify(data, play_again=5)
    assert found.ok and found.solved == is_near.sum() and found.played_again > 0


def test_bare_positions_are_split_augmented_and_resumed(endgames, tmp_path):
    twice = endgames + endgames.transformed(5)
    twice.save(tmp_path / "twice.txt")
    shape = {
        "format": "npy",
        "exact": 4,
        "unique": True,
        "augment": True,
        "split": (80, 20),
        "shard_games": 200,
    }
    data = fb.dataset(tmp_path / "twice.txt", out=tmp_path / "set", **shape)
    rows = data.arrays()
    assert len(rows["move"]) == 8 * len(endgames) == len(np.unique(rows["observation"], axis=0))
    assert np.array_equal(rows["move"] == 65, (rows["exact"] == -128) & ~rows["legal_action_mask"][:, 64])
    (tmp_path / "set/positions/train/00001.npy").unlink()
    assert not fb.verify(data).ok
    assert all(np.array_equal(rows[name], again) for name, again in fb.resume(data.path).arrays().items())
    assert fb.verify(data).ok


def test_transcripts_are_positions_only_on_request_and_finished_ones_are_counted(tmp_path):
    file = tmp_path / "lines.txt"
    file.write_text("f5d6\nf5f6\n")
    with pytest.raises(ValueError, match=r"no finished game.*--positions"):
        fb.dataset(file)
    file.write_text("f5d6\nd3c3b3d2e1d6d7e3f4\nf5f6\n")
    data = fb.dataset(file, positions=True, teacher="greedy")
    assert data.arrays()["game"].tolist() == [0, 2] and data.skipped == 1
    assert fb.dataset(fb.Positions(["start"], "4x4"), exact=12).arrays()["exact"].tolist() == [-10]


def flat(observations):
    return np.zeros((len(observations), 37)), np.zeros(len(observations))


@pytest.mark.parametrize("half_disc", [False, True])
@pytest.mark.parametrize("player", ["mcts:playouts=8,exact=6", fb.Player.network(flat, playouts=2, exact=6)])
def test_a_proven_result_is_worth_one_whatever_its_margin(player, half_disc):
    shape = {"variant": "6x6", "random_moves": 10, "exact": 6, "half_disc": half_disc}
    rows = fb.selfplay(player, 60, teacher=player, **shape).arrays()
    solved = rows["exact"] != -128
    level = (1 - 2 * rows["color"].astype(int)) * half_disc
    truth = np.where(rows["exact"] == 0, level, np.sign(rows["exact"]))[solved]
    assert (rows["exact"] == 0).any()
    assert np.array_equal(rows["value"][solved], truth) and np.array_equal(rows["teacher"][solved], truth)


def test_values_in_discs_stay_within_the_board():
    boastful = fb.Player.evaluator(lambda position: 500.0)
    rows = fb.selfplay(boastful, 2, teacher=boastful, variant="6x6").arrays()
    assert np.abs(rows["value"]).max() == np.abs(rows["teacher"]).max() == 36


def test_a_set_of_version_one_keeps_its_scale_as_it_grows(tmp_path):
    folder = shutil.copytree(FROZEN / "scale-1", tmp_path / "old")
    assert fb.verify(folder, play_again=9).played_again == 2
    rows = fb.resume(folder, games=4).arrays()
    solved = rows["exact"] != -128
    margins = rows["exact"][solved]
    assert np.allclose(rows["value"][solved], margins / (8 + np.abs(margins)))
    assert json.loads((folder / "manifest.json").read_text())["format_version"] == 1
    assert fb.verify(folder, play_again=9).ok


def test_positions_from_memory_are_kept_for_resume_and_verify(endgames, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = fb.dataset(endgames[:20], endgames[20:50], teacher="pattern", format="npy", out="bare")
    shard = data.path / "positions/train/00000.npy"
    written = shard.read_bytes()
    shard.unlink()
    monkeypatch.chdir(data.path)
    assert fb.resume(data.path).positions == 50 and shard.read_bytes() == written
    found = fb.verify(data)
    assert found.ok and found.played_again == 1


def test_a_frame_is_kept_for_verify():
    assert fb.verify(fb.dataset(fb.match("random", "greedy", pairs=2).games)).played_again == 1
