"""Data sets as numpy and pyarrow see them. FLANKBENCH names the command, by default `flankbench`."""

import hashlib
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pyarrow.csv
import pyarrow.parquet
import pytest
from square_by_square import SIZES, Rules

FLANKBENCH = os.environ.get("FLANKBENCH", "flankbench")
TREE_SEARCH = "mcts:playouts=30,noise=0.25,temperature=1"
# 32-32, with a late pass.
LEVEL = (
    "e6d6c5b6c4f6e7c3c6d8e8c7b3b4b5f4b7f8f3a7g6f7a8g7g8h7g4g3a6a4"
    "h3a2e3g5a3d3a1g2h6h5h2h4h1f2f1h8d2d7c8e2e1a5b2c2b1g1f5b8d1c1"
)


def run(*words, code=0):
    done = subprocess.run(
        [FLANKBENCH, "--json", *map(str, words)], capture_output=True, text=True, check=False
    )
    assert done.returncode == code, done.stderr
    return json.loads(done.stdout)


def make(folder, line):
    summary = run(*line.split(), "--out", folder)
    assert run("verify", folder)["ok"]
    return summary


def load(folder, kind="positions", split="train"):
    files = sorted((folder / kind / split).glob("*.npy"))
    return np.concatenate([np.load(file, mmap_mode="r") for file in files])


def actions(flags):
    """The actions that are set among packed bits or booleans."""
    flags = np.unpackbits(flags, bitorder="little") if flags.dtype == np.uint8 else flags
    return frozenset(np.flatnonzero(flags).tolist())


def board(row):
    return actions(row["board"][0]), actions(row["board"][1])


def turns(rules, game):
    return rules.replay(game["moves"][: game["length"]].tolist())


@pytest.mark.parametrize("layout", ["", "--planes --half-disc"])
@pytest.mark.parametrize("variant", SIZES)
def test_every_row_is_what_a_plain_replay_gives(tmp_path, variant, layout):
    count = 40 if variant == "4x4" else 4
    options = f"--games {count} --shard-games 3 --random-moves 2 --exact 5 --passes --policy {layout}"
    summary = make(tmp_path, f"selfplay random greedy --variant {variant} --format npy {options}")
    rules, positions = Rules(variant), load(tmp_path)
    rows = iter(positions)
    for number, game in enumerate(load(tmp_path, "games")):
        played, score = turns(rules, game)
        assert (game["game"], game["opening"], game["score"]) == (number, 2, score)
        assert (game["moves"][game["length"] :] == rules.pass_action + 1).all()
        for ply, color, position, action in played[2:]:
            row, sign = next(rows), 1 - 2 * color
            assert (row["game"], row["ply"], row["color"], row["move"]) == (number, ply, color, action)
            assert board(row) == position
            assert actions(row["legal"]) == (rules.moves(position) or {rules.pass_action})
            assert row["policy"].tolist() == [float(at == action) for at in range(rules.pass_action + 1)]
            assert row["margin"] == sign * score
            assert row["result"] == sign * np.sign(score + (0.5 if layout else 0))
            is_late = len(rules.squares - position[0] - position[1]) <= 5
            assert row["exact"] == (rules.solve(position) if is_late else -128)
            # The second player is White in even games, and only it has values.
            assert np.isnan(row["value"]) == ((color + number + (action == rules.pass_action)) % 2 == 0)
    assert next(rows, None) is None
    assert (summary["games"], summary["positions"]) == (count, len(positions))


def test_augmentation_turns_the_policy_the_move_and_the_legal_moves_with_the_board(tmp_path):
    make(tmp_path, f"selfplay {TREE_SEARCH} --variant 4x4 --games 40 --format npy --augment --passes")
    rules, groups = Rules("4x4"), load(tmp_path).reshape(-1, 8)
    assert (groups["move"] == 16).any() and (groups["policy"].max(axis=-1) < 1).any()
    for group in groups:
        first = group[0]
        counts = first["policy"] * first["visits"]
        assert np.allclose(counts, counts.round(), atol=1e-3) and np.isclose(first["policy"].sum(), 1)
        for way, row in enumerate(group):
            images = [rules.turn(action, way) for action in range(17)]
            assert board(row) == tuple({images[disc] for disc in side} for side in board(first))
            assert actions(row["legal"]) == (rules.moves(board(row)) or {16})
            assert actions(row["policy"] > 0) <= actions(row["legal"])
            assert (row["symmetry"], row["move"]) == (way, images[first["move"]])
            assert (row["policy"][images] == first["policy"]).all()
            assert (row["value"], row["margin"]) == (first["value"], first["margin"])


def as_array(cell, like):
    """A cell of Parquet or CSV in the form that it has in npy."""
    if cell is None:
        return np.array(np.nan if like.dtype == np.float32 else -128)
    if isinstance(cell, bytes):
        return np.frombuffer(cell, np.uint8)
    if isinstance(cell, str) and like.dtype == np.float32:
        return np.array(cell.split(), np.float32)
    if isinstance(cell, str):
        flags = np.array([letter == "x" for letter in cell.replace(" ", "")])
        return flags if like.dtype == bool else np.packbits(flags, bitorder="little")
    return np.array(cell, like.dtype)


@pytest.mark.parametrize("layout", ["", "--planes --variant 88"])
def test_parquet_and_csv_hold_what_npy_holds(tmp_path, layout):
    line = f"selfplay {TREE_SEARCH} random --games 3 --shard-games 2 --teacher greedy --exact 4 {layout}"
    for name in ["npy", "parquet", "csv"]:
        make(tmp_path / name, f"{line} --format {name}")
    expected = load(tmp_path / "npy")
    sheets = sorted((tmp_path / "csv/positions/train").iterdir())
    parquet = pyarrow.parquet.read_table(tmp_path / "parquet/positions/train")
    for table in [parquet, pyarrow.concat_tables(map(pyarrow.csv.read_csv, sheets))]:
        assert table.column_names == list(expected.dtype.names)
        assert table["exact"].null_count > 0 and table["value"].null_count > 0
        for name in table.column_names:
            for cell, like in zip(table[name].to_pylist(), expected[name], strict=True):
                np.testing.assert_array_equal(as_array(cell, like).ravel(), like.ravel(), name)


@pytest.mark.parametrize("unique", ["", "--unique"])
def test_splits_lose_exactly_the_positions_that_would_leak(tmp_path, unique):
    options = f"--games 200 --shard-games 30 --split 60,20,20 --passes {unique}"
    summary = make(tmp_path, f"selfplay random --variant 4x4 --format npy {options}")
    rules, earlier, numbers = Rules("4x4"), set(), []
    for split, count in [("train", 120), ("validation", 40), ("test", 40)]:
        own, expected, games = set(), [], load(tmp_path, "games", split)
        for game in games:
            for ply, _, position, action in turns(rules, game)[0]:
                shape = rules.shape(position)
                keep = shape not in earlier and not (unique and shape in own)
                assert game["keep_pass" if action == 16 else "keep"][ply] == keep
                expected += [(game["game"], position)] * keep
                own.add(shape)
        assert [(row["game"], board(row)) for row in load(tmp_path, split=split)] == expected
        assert len(games) == summary["splits"][split]["games"] == count
        earlier |= own
        numbers += games["game"].tolist()
    assert sorted(numbers) == list(range(200))
    assert summary["leaks_dropped"] > 0 and summary["distinct_positions"] == len(earlier)


@pytest.mark.parametrize(("rule", "black", "white"), [("", 0, 0), ("--half-disc", 1, -1)])
def test_a_draw_is_a_draw_unless_the_half_disc_rule_is_on(tmp_path, rule, black, white):
    (tmp_path / "level.txt").write_text(LEVEL + "\n")
    run("dataset", tmp_path / "level.txt", "--format", "npy", "--out", tmp_path / "set", *rule.split())
    rows = load(tmp_path / "set")
    assert len(rows) == 60 and (rows["margin"] == 0).all()
    assert (rows["result"] == np.where(rows["color"] == 0, black, white)).all()


def test_the_manifest_describes_the_files(tmp_path):
    make(tmp_path, f"selfplay {TREE_SEARCH} --games 3 --shard-games 2 --format npy --seed 7")
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    assert (manifest["plan"]["seed"], manifest["plan"]["players"]) == (7, [TREE_SEARCH])
    for shard in manifest["shards"]:
        for file, kind in zip(shard["files"], ["games", "positions"], strict=True):
            array = np.load(tmp_path / file["path"], mmap_mode="r")
            assert file["sha256"] == hashlib.sha256((tmp_path / file["path"]).read_bytes()).hexdigest()
            assert len(array) == file["rows"] == shard[kind]
            columns = [
                (c["name"], c["type"].replace("bits", "uint8"), c["shape"]) for c in manifest["schema"][kind]
            ]
            assert array.dtype == np.dtype([(name, cell, tuple(shape)) for name, cell, shape in columns])


def forge(folder, path, change):
    """Changes a shard in place and mends its checksum, as a wrong writer would have left it."""
    array = np.load(folder / path, mmap_mode="r+")
    change(array)
    array.flush()
    manifest = json.loads((folder / "manifest.json").read_text())
    for file in (file for shard in manifest["shards"] for file in shard["files"] if file["path"] == path):
        file["sha256"] = hashlib.sha256((folder / path).read_bytes()).hexdigest()
    (folder / "manifest.json").write_text(json.dumps(manifest))


def only_problem(folder, *options):
    (problem,) = run("verify", folder, *options, code=1)["problems"]
    return problem.replace(os.sep, "/")


@pytest.mark.parametrize(
    ("form", "column", "cause"),
    [("npy", name, f"`{name}` is") for name in ["result", "margin", "value", "teacher", "exact"]]
    + [("npy", "policy", "`policy` has a share that is negative")]
    + [("games", "score", "its score is"), ("games", "exact", "the solver gives")]
    + [("games", name, "come out differently") for name in ["value", "teacher"]],
)
def test_verify_names_the_shard_with_one_wrong_sign(tmp_path, form, column, cause):
    options = f"--games 6 --shard-games 2 --teacher greedy --exact 6 --format {form}"
    make(tmp_path, f"selfplay {TREE_SEARCH} --variant 6x6 {options}")
    path = f"{'games' if form == 'games' else 'positions'}/train/00001.npy"

    def negate_the_last(array):
        cells = array[column]
        cells[tuple(np.argwhere(np.isfinite(cells) & (cells != 0) & (cells != -128))[-1])] *= -1

    forge(tmp_path, path, negate_the_last)
    problem = only_problem(tmp_path, "--play-again", 2)
    assert path in problem and cause in problem


def test_verify_finds_a_policy_that_was_not_turned_with_its_board(tmp_path):
    make(tmp_path, f"selfplay {TREE_SEARCH} --variant 4x4 --games 2 --format npy --augment")

    def leave_unturned(array):
        array["policy"][-7:] = array["policy"][-8]

    forge(tmp_path, "positions/train/00000.npy", leave_unturned)
    assert "not turned with the board" in only_problem(tmp_path)


def test_verify_finds_a_leak_that_is_a_mirror_image(tmp_path):
    # The four first moves mirror each other.
    make(tmp_path, "selfplay random --games 2 --split 50,0,50 --seed 2")
    assert load(tmp_path, "games")["moves"][0, 0] != load(tmp_path, "games", "test")["moves"][0, 0]

    def swap_a_kept_position_for_the_second(array):
        assert not array["keep"][0, 1] and array["keep"][0, 20]
        array["keep"][0, [1, 20]] = [True, False]

    forge(tmp_path, "games/test/00000.npy", swap_a_kept_position_for_the_second)
    assert "games/test/00000.npy: game 1, ply 1: a leak" in only_problem(tmp_path)


@pytest.mark.parametrize("name", ["npy", "parquet"])
def test_the_frozen_samples_load(name):
    folder = Path(__file__).parents[1] / f"frozen/{name}-1"
    rows = load(folder) if name == "npy" else pyarrow.parquet.read_table(folder / "positions/train")
    assert len(rows) == json.loads((folder / "manifest.json").read_text())["shards"][0]["positions"]
