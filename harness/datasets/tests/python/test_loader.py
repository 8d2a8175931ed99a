"""Minibatches and sequences, against the stored rows as numpy loads them and the square-by-square rules."""

import multiprocessing
import pickle
import shutil
import sys
from collections import Counter

import flankbench as fb
import numpy as np
import pytest
from square_by_square import SIZES, Rules

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
TREE_SEARCH = "mcts:playouts=8,temperature=1"


@pytest.fixture(scope="module")
def data():
    return fb.selfplay("random", 200, shard_games=20)


def joined(batches):
    batches = list(batches)
    return {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}


def widened(rows):
    return {
        name: rows[name].astype(np.int64) if rows[name].dtype.kind == "u" else rows[name] for name in rows
    }


def keys(rows):
    return list(zip(np.asarray(rows["game"]).tolist(), np.asarray(rows["ply"]).tolist(), strict=True))


def assert_same(rows, others):
    assert list(rows) == list(others)
    for name in rows:
        np.testing.assert_array_equal(rows[name], others[name], name, strict=True)


@pytest.mark.parametrize(
    ("variant", "shape"),
    list(
        zip(
            SIZES,
            [
                {"format": "npy"},
                {"format": "npy", "planes": True},
                {"format": "csv"},
                {"format": "parquet", "planes": True},
                {"format": "npy", "planes": True},
                {"format": "parquet"},
            ],
            strict=True,
        )
    ),
)
def test_augmented_rows_are_the_stored_ones_turned_square_by_square(variant, shape):
    labels = {"variant": variant, "passes": True, "exact": 4, "shard_games": 2}
    data, rules = fb.selfplay(TREE_SEARCH, 5, **labels, **shape), Rules(variant)
    plain = fb.selfplay(TREE_SEARCH, 5, **labels, format="npy", planes=True)
    stored = np.concatenate([np.load(file) for file in sorted(plain.path.glob("positions/train/*.npy"))])
    rows = joined(data.batches(37, augment=True, columns=[*data.arrays(), "symmetry"], buffer=50))
    order = np.lexsort((rows["move"] != rules.pass_action, rows["ply"], rows["game"]))
    assert len(order) == len(stored) and set(rows["symmetry"].tolist()) == set(range(8))
    for at, old in zip(order, stored, strict=True):
        images = [rules.turn(action, int(rows["symmetry"][at])) for action in range(rules.pass_action + 1)]
        cells = rows["observation"][at].reshape(-1, 2)
        assert np.array_equal(cells[images[:-1]].T, old["board"].reshape(2, -1))
        assert np.array_equal(rows["legal_action_mask"][at][images], old["legal"])
        assert np.array_equal(rows["policy"][at][images], old["policy"])
        assert rows["move"][at] == images[old["move"]]
    labels = {name: stored[name] for name in ["color", "visits", "value", "exact", "result", "margin"]}
    assert_same({name: rows[name][order] for name in labels}, widened(labels))


def test_a_stored_symmetry_and_a_new_one_add_up():
    played = fb.selfplay("random", 1).arrays()
    rows = joined(fb.selfplay("random", 1, format="npy", augment=True).batches(64, augment=True))
    first = fb.Positions.from_observations(played["observation"][rows["ply"]])
    assert np.array_equal(first.transformed(rows["symmetry"]).observation(), rows["observation"])


def test_a_pass_gives_each_row_once_in_arrays_of_their_own(data):
    batches = data.batches(1000, buffer=700)
    assert [len(batch["ply"]) for batch in batches] == [1000] * (len(batches) - 1) + [batches.rows % 1000]
    rows = joined(batches)
    order = np.lexsort((rows["ply"], rows["game"]))
    assert_same({name: array[order] for name, array in rows.items()}, widened(data.arrays()))
    assert_same(joined(data.batches(777, shuffle=False)), widened(data.arrays()))
    assert all(array.flags.c_contiguous and array.flags.writeable for array in next(batches).values())
    assert list(next(data.batches(5, columns=["result", "observation"]))) == ["result", "observation"]


def test_the_first_minibatch_comes_from_all_shards_and_a_full_buffer_mixes_evenly(data):
    assert set((next(data.batches(1000, buffer=1000))["game"] // 20).tolist()) == set(range(10))
    places = {key: place for place, key in enumerate(keys(data.arrays()))}
    old = np.array([places[key] for key in keys(joined(data.batches(1000)))])
    table = np.histogram2d(old, np.arange(len(old)), 10)[0]
    # With 81 degrees of freedom, chance passes 140 once in 20,000 times.
    assert ((table - table.mean()) ** 2 / table.mean()).sum() < 140


def test_the_order_follows_from_the_seed_and_the_epoch(data):
    batches = data.batches(500, augment=True, seed=7)
    first = joined(batches)
    assert_same(first, joined(batches))
    assert keys(first) != keys(joined(data.batches(500, augment=True, seed=8)))
    batches.set_epoch(1)
    assert keys(first) != keys(joined(batches))
    assert_same(joined(batches), joined(pickle.loads(pickle.dumps(batches))))


def test_parts_share_the_rows_out_and_with_drop_last_equally(data):
    parts = [keys(joined(data.batches(100, part=(rank, 3)))) for rank in range(3)]
    assert sorted(key for part in parts for key in part) == keys(data.arrays())
    equal = [keys(joined(data.batches(700, part=(rank, 3), drop_last=True))) for rank in range(3)]
    assert [len(part) for part in equal] == [3500] * 3 and len(set().union(*equal)) == 3 * 3500


def test_a_window_has_the_last_positions_of_sets_in_any_formats():
    old = fb.selfplay(TREE_SEARCH, 4, format="parquet", planes=True)
    new = fb.selfplay("random", 4, split=(75, 25), exact=3)
    rows = joined(fb.batches([old, new.path], 50, shuffle=False, window=250))
    assert "policy" not in rows and "exact" not in rows
    both = {name: np.concatenate([old.arrays()[name], new.arrays("train")[name]])[-250:] for name in rows}
    assert_same(rows, widened(both))
    assert Counter(keys(joined(fb.batches([old, new], 50, window=250)))) == Counter(keys(both))


def test_what_cannot_be_loaded_is_refused(data, tmp_path):
    searched = [fb.selfplay(player, 1) for player in ["greedy", TREE_SEARCH]]
    for sets, options, words in [
        ([data, fb.selfplay("random", 1, variant="6x6")], {}, "different rules"),
        (searched, {}, "`value` has one unit"),
        ([data], {"columns": ["policy"]}, "no column `policy`.*choose from observation"),
        ([data], {"split": "test"}, "no split 'test'"),
        ([data], {"part": (2, 2)}, "no part 2 of 2"),
        ([data], {"buffer": 0}, "at least 1"),
        ([], {}, "no data set"),
    ]:
        with pytest.raises(ValueError, match=words):
            fb.batches(sets, 8, **options)
    copy = fb.load_dataset(shutil.copytree(data.path, tmp_path / "copy"))
    assert copy.arrays()
    shard = tmp_path / "copy/games/train/00003.npy"
    shard.write_bytes(shard.read_bytes()[:-1] + b"\x07")
    with pytest.raises(ValueError, match=r"00003\.npy: its checksum"):
        list(copy.batches(8))
    with pytest.raises(ValueError, match=r"00003\.npy: game 79"):
        list(copy.batches(8, checksums=False))


@pytest.mark.parametrize("variant", SIZES)
def test_sequences_have_the_boards_masks_and_flips_of_the_rules(variant):
    data, rules = fb.selfplay("random", 12, variant=variant, random_moves=2, exact=3), Rules(variant)
    games = joined(data.batches(5, sequences=True, augment=True))
    assert list(games) == list(data.sequences())
    for game in ({name: array[row] for name, array in games.items()} for row in range(12)):
        length = int(game["length"])
        turns, score = rules.replay(game["moves"][:length].tolist())
        assert score == game["score"] and game["keep"].tolist() == [
            2 <= at < length for at in range(len(game["keep"]))
        ]
        for ply, color, board, action in (turn for turn in turns if turn[3] != rules.pass_action):
            after = rules.play(board, action)
            found = [game["observation"][ply, ..., 0], game["observation"][ply, ..., 1], game["flips"][ply]]
            found += [game["legal_action_mask"][ply], *(game["board"][ply] == sign for sign in (1, -1))]
            truth = [*board, rules.flips(board, action), rules.moves(board), after[1 - color], after[color]]
            assert [set(np.flatnonzero(flags).tolist()) for flags in found] == truth
            row, column = divmod(action, rules.size)
            assert data.vocabulary[game["tokens"][ply]] == f"{'abcdefghij'[column]}{row + 1}"
            assert game["color"][ply] == color
            assert game["exact"][ply] == (
                rules.solve(board) if len(rules.squares - board[0] - board[1]) <= 3 else -128
            )
        assert not game["tokens"][length:].any() and not game["observation"][length:].any()


def test_the_vocabulary_is_that_of_othello_gpt(data):
    squares = [action for action in range(64) if action not in (27, 28, 35, 36)]
    games = data.sequences(columns=["tokens", "moves"])
    assert len(data.vocabulary) == 61 and games["tokens"].shape == (200, 60)
    assert np.array_equal(np.array([65, *squares])[games["tokens"]], games["moves"])


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_pytorch_shares_the_arrays_and_its_workers_divide_them(data, start):
    torch = pytest.importorskip("torch", reason="optional: PyTorch is not installed")
    if start not in multiprocessing.get_all_start_methods():
        pytest.skip(f"optional: processes do not start by {start} here")
    batches = data.batches(500, augment=True)
    assert all(torch.from_numpy(array).data_ptr() == array.ctypes.data for array in next(batches).values())
    workers = {"num_workers": 2, "persistent_workers": True, "multiprocessing_context": start}
    loader = torch.utils.data.DataLoader(batches, batch_size=None, **workers)
    orders = []
    for epoch in [0, 1, 0]:
        batches.set_epoch(epoch)
        taken = list(loader)
        assert len(taken) == len(loader) and taken[0]["observation"].dtype == torch.bool
        orders.append(keys(joined(taken)))
        assert sorted(orders[-1]) == keys(data.arrays())
    assert orders[0] == orders[2] != orders[1]


def test_pytorch_indexes_with_the_labels_and_compares_them():
    torch = pytest.importorskip("torch", reason="optional: PyTorch is not installed")
    data = fb.selfplay(TREE_SEARCH, 2, format="npy")
    batch = {name: torch.from_numpy(array) for name, array in next(data.batches(50)).items()}
    assert batch["legal_action_mask"].gather(1, batch["move"][:, None]).all()
    assert (batch["game"] < 2).all() and (batch["visits"] >= 0).all()
    assert data.arrays()["move"].dtype == np.uint8


def test_minibatches_made_before_pytorch_was_imported_say_what_to_do(data, monkeypatch):
    torch = pytest.importorskip("torch", reason="optional: PyTorch is not installed")
    with monkeypatch.context() as patch:
        patch.delitem(sys.modules, "torch")
        batches = data.batches(8)
    with pytest.raises(TypeError, match="import torch before"):
        next(iter(torch.utils.data.DataLoader(batches, batch_size=None)))
