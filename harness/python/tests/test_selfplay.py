from pathlib import Path

import flankbench as fb
import numpy as np
import pytest


def files(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*.*") if path.is_file()
    }


def test_a_data_set_is_that_of_the_command_line(command):
    options = "--format npy --random-moves 6 --exact 5 --teacher greedy --augment --unique"
    options += " --split 80,10,10 --seed 4"
    command("selfplay", "mobility", "--games", 30, *options.split(), "--out", "command")
    settings = {"random_moves": 6, "exact": 5, "teacher": "greedy", "augment": True, "unique": True}
    fb.selfplay("mobility", 30, format="npy", split=(80, 10, 10), seed=4, out="python", **settings)
    assert files("python") == files("command")


@pytest.mark.parametrize("variant", ["othello", "6x6", "88"])
def test_every_format_loads_as_the_positions_of_its_games(variant):
    settings = [
        {"format": "games"},
        {"format": "npy", "planes": True},
        {"format": "parquet"},
        {"format": "csv"},
    ]
    arrays, *others = (
        fb.selfplay("random", 5, variant=variant, shard_games=2, **each).arrays() for each in settings
    )
    for other in others:
        np.testing.assert_equal(other, arrays)
    for game in range(5):
        rows, position, movers = np.flatnonzero(arrays["game"] == game), fb.Position(variant=variant), []
        for row in rows:
            position = position.play("pass") if position.must_pass else position
            assert np.array_equal(arrays["observation"][row], position.observation())
            assert np.array_equal(arrays["legal_action_mask"][row], position.legal_action_mask())
            movers.append(1 if position.to_move == "X" else -1)
            position = position.play(arrays["move"][row])
        assert arrays["margin"][rows].tolist() == [mover * position.score for mover in movers]


def test_splits_shards_and_frames_hold_the_same_rows():
    made = fb.selfplay(
        "mcts:playouts=20", 20, format="npy", random_moves=(2, 8), split=(80, 20, 0), shard_games=8, out="set"
    )
    dataset = fb.load_dataset("set")
    train = dataset.arrays("train")
    assert len(train["move"]) + len(dataset.frame("validation")) == made.summary["positions"]
    assert np.array_equal(
        np.concatenate([shard["policy"] for shard in dataset.shards("train")]), train["policy"]
    )
    assert not train["policy"][~train["legal_action_mask"]].any()
    assert dataset.frame("train").move.tolist() == train["move"].tolist()
    with pytest.raises(ValueError, match="no split 'test'"):
        dataset.arrays("test")


def test_a_damaged_shard_is_refused():
    dataset = fb.selfplay("random", 5, format="npy", out="set")
    shard = next(Path("set/positions").rglob("*.npy"))
    shard.write_bytes(shard.read_bytes()[:-1] + b"\x7f")
    with pytest.raises(ValueError, match="checksum"):
        dataset.arrays()


def test_a_python_network_plays_itself_in_batches_and_resumes():
    distinct = []

    def predict(observations):
        distinct.append(len({row.tobytes() for row in observations}))
        return np.zeros((len(observations), 37)), np.zeros(len(observations))

    player = fb.Player.network(predict, playouts=8, batch=8, policy="logits", value="tanh")
    dataset = fb.selfplay(player, 8, variant="6x6", format="npy", random_moves=4, out="set")
    assert max(distinct) > 1
    np.testing.assert_allclose(dataset.arrays()["policy"].sum(1), 1, atol=1e-5)
    assert fb.resume("set", players=[player]).summary["positions"] == dataset.summary["positions"]


def test_games_that_repeat_give_a_warning():
    with pytest.warns(UserWarning, match="repeat"):
        fb.selfplay(lambda position: position.moves[0], 20)
