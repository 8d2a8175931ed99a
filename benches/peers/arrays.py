"""`Positions` and `Dataset.batches`, each beside its peer, in one run on one thread.

    python benches/peers/arrays.py

- Legal masks, from bits to booleans, beside bitboards in numpy.
- Exact scores beside the `solve` command, by the command's own clock, which leaves out reading and printing.
- Shuffled and augmented minibatches beside numpy, which gathers and turns rows that it has in memory.

The two sides take turns, and each figure is the best of its repeats. Masks and scores must be equal.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import flankbench as fb
import numpy as np
from numpy.typing import NDArray

BATCH = 1024
INNER_COLUMNS = np.uint64(0x7E7E7E7E7E7E7E7E)

Timer = Callable[[], float]
Row = tuple[str, str, int, Timer, Timer]


def timer(work: Callable[[], object]) -> Timer:
    def seconds() -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return seconds


def numpy_moves(mover: NDArray[np.uint64], opponent: NDArray[np.uint64]) -> NDArray[np.uint64]:
    moves = np.zeros_like(mover)
    for step in map(np.uint64, [1, 7, 8, 9]):
        discs = opponent if step == 8 else opponent & INNER_COLUMNS
        for shift in [np.left_shift, np.right_shift]:
            run = discs & shift(mover, step)
            run |= discs & shift(run, step)
            pairs = discs & shift(discs, step)
            for _ in range(2):
                run |= pairs & shift(run, step + step)
            moves |= shift(run, step)
    return moves & ~(mover | opponent)


def numpy_masks(bits: NDArray[np.uint64]) -> NDArray[np.bool_]:
    """In pieces that stay in the cache, which is faster than all at once."""
    masks = np.zeros((len(bits), 65), bool)
    for first in range(0, len(bits), 8192):
        mover, opponent = bits[first : first + 8192].T.copy()
        moves, piece = numpy_moves(mover, opponent), masks[first : first + 8192]
        piece[:, :64] = np.unpackbits(moves.view(np.uint8), bitorder="little").reshape(-1, 64)
        stuck = np.flatnonzero(moves == 0)
        piece[stuck, 64] = numpy_moves(opponent[stuck], mover[stuck]) != 0
    return masks


def masks(positions: fb.Positions) -> Row:
    bits = positions.bits()

    def ours() -> NDArray[np.bool_]:
        return fb.Positions.from_bits(bits).legal_action_mask(threads=1)

    assert np.array_equal(ours(), numpy_masks(bits))
    return "`legal_action_mask`, from bits", "numpy", len(bits), timer(ours), timer(lambda: numpy_masks(bits))


def solving(positions: fb.Positions, empties: int, folder: Path) -> Row:
    file = folder / f"{empties}.obf"
    positions.save(file)
    scores = positions.solve().score.tolist()

    def command() -> float:
        words = [sys.executable, "-m", "flankbench", "solve", str(file), "--threads", "1", "--json"]
        printed = json.loads(subprocess.run(words, capture_output=True, check=True).stdout)
        assert [row["score"] for row in printed["positions"]] == scores
        return float(printed["seconds"])

    ours = timer(lambda: positions.solve(threads=1, progress=False))
    return f"`solve`, {empties} empty squares", "the command", len(positions), ours, command


def numpy_batches(rows: dict[str, NDArray[Any]]) -> Iterator[dict[str, NDArray[Any]]]:
    """It turns a whole minibatch in one way, which is less work than a way for each row."""
    luck, start = np.random.default_rng(1), fb.Positions(["start"])
    images = [start.transformed_actions(np.arange(65), k) for k in range(8)]
    order = luck.permutation(len(rows["move"]))
    for first in range(0, len(order), BATCH):
        batch = {name: array.take(order[first : first + BATCH], 0) for name, array in rows.items()}
        image = images[luck.integers(8)]
        source = image.argsort()
        squares = batch["observation"].view(np.uint16).reshape(-1, 64)
        batch["observation"] = squares.take(source[:64], 1).view(bool).reshape(-1, 8, 8, 2)
        batch["move"] = image[batch["move"]]
        for name in batch.keys() & {"legal_action_mask", "policy"}:
            batch[name] = batch[name].take(source, 1)
        yield batch


def loading(data: fb.Dataset, title: str, checksums: bool = True) -> Row:
    rows = data.arrays()

    def ours() -> int:
        # Opened anew, so that every pass pays for any checksums.
        return sum(1 for _ in fb.load_dataset(data.path).batches(BATCH, augment=True, checksums=checksums))

    theirs = timer(lambda: sum(1 for _ in numpy_batches(rows)))
    return f"`batches`, {title}", "numpy, in memory", len(rows["move"]), timer(ours), theirs


def measurements(games: int, folder: Path) -> Iterator[Row]:
    data = fb.selfplay("random", games, shard_games=games // 10, progress=False)
    rows = data.arrays(columns=["observation", "ply"])
    positions = fb.Positions.from_observations(rows["observation"])
    yield masks(positions)
    for empties in [4, 6, 8, 10, 12, 14]:
        most = games // 3 ** max(0, empties // 2 - 4)
        yield solving(positions[rows["ply"] == 60 - empties][:most], empties, folder)
    yield loading(data, "from `games`")
    shape: dict[str, Any] = {"format": "npy", "shard_games": games // 10, "progress": False}
    yield loading(fb.dataset(data, **shape), "from `npy`")
    policies = fb.dataset(data, policy=True, **shape)
    yield loading(policies, "from `npy`, with a policy")
    yield loading(policies, "the same without checksums", checksums=False)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=20_000, help="random games that give the positions")
    parser.add_argument("--repeats", type=int, default=5, help="of each measurement")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    print("| Work | Positions | Positions a second | Peer | The peer's | flankbench is |")
    print("|---|--:|--:|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for work, peer, count, *sides in measurements(arguments.games, Path(folder)):
            times = [[side() for side in sides] for _ in range(arguments.repeats)]
            ours, theirs = count / np.min(times, 0)
            print(
                f"| {work} | {count:,} | {ours:,.0f} | {peer} | {theirs:,.0f} | {ours / theirs:.1f}× |",
                flush=True,
            )


if __name__ == "__main__":
    main()
