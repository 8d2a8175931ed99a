"""The `onnx` player against onnxruntime, on small networks that are made here."""

import json
import math
import os
import random
import subprocess
from dataclasses import dataclass, field

import numpy as np
import onnx
import onnxruntime
import pytest
from onnx import TensorProto, helper, numpy_helper


def flankbench(*words, code=0):
    command = [os.environ.get("FLANKBENCH", "flankbench"), *map(str, words), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert done.returncode == code, done.stderr
    return done.stderr if code > 1 else json.loads(done.stdout)


def network(
    path, *, size=8, planes_first=True, rows="n", actions=None, seed=1, last="Tanh", nosy=False, beside=False
):
    """A convolution and a hidden layer under the two heads. A nosy one looks at the rest of its batch."""
    generator, actions = np.random.default_rng(seed), actions or size * size + 1
    shapes = {
        "filters": (4, 2, 3, 3),
        "bias": (4,),
        "dense": (4 * size * size, 16),
        "p": (16, actions),
        "v": (16, 1),
    }
    scales = {"filters": 0.4, "bias": 0.2, "dense": 1 / size, "p": 0.4, "v": 0.15}
    weights = [
        numpy_helper.from_array(generator.normal(0, scales[name], shape).astype(np.float32), name)
        for name, shape in shapes.items()
    ]
    node = helper.make_node
    nodes = [
        node("Transpose", ["board"], ["planes"], perm=[0, 1, 2, 3] if planes_first else [0, 3, 1, 2]),
        node("Conv", ["planes", "filters", "bias"], ["filtered"], pads=[1] * 4, kernel_shape=[3, 3]),
        node("Relu", ["filtered"], ["features"]),
        node("Flatten", ["features"], ["flat"]),
        node("Gemm", ["flat", "dense"], ["sums"]),
        node("ReduceMax", ["sums"], ["highest"], axes=[0, 1] if nosy else [1]),
        node("Div", ["sums", "highest"], ["hidden"]),
        node("MatMul", ["hidden", "p"], ["policy"]),
        node("MatMul", ["hidden", "v"], ["raw"]),
        node(last, ["raw"], ["value"]),
    ]
    board = [rows, 2, size, size] if planes_first else [rows, size, size, 2]
    tensors = [("board", board), ("value", [rows, 1]), ("policy", [rows, actions])]
    first, *outputs = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in tensors
    )
    graph = helper.make_graph(nodes, "small", [first], outputs, weights)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    onnx.save(model, path, save_as_external_data=beside, location=f"{path.name}.data")
    return path


def children(board):
    """Each move with the board after it. The mover's discs are 1 and the opponent's -1."""
    size, found = len(board), {}
    for row, column in np.argwhere(board == 0):
        after = board.copy()
        for down, across in [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]:
            line = [(row + step * down, column + step * across) for step in range(1, size)]
            line = [square for square in line if min(square) >= 0 and max(square) < size]
            end = next((at for at, square in enumerate(line) if board[square] != -1), 0)
            for square in line[:end] if end and board[line[end]] == 1 else []:
                after[square] = after[row, column] = 1
        if after[row, column]:
            found[int(row * size + column)] = -after
    return found


def middle_game(size, seed):
    board, middle, choose = (
        np.zeros((size, size), int),
        slice(size // 2 - 1, size // 2 + 1),
        random.Random(seed).choice,
    )
    board[middle, middle] = [[-1, 1], [1, -1]]
    for _ in range(10):
        board = choose(list(children(board).values()))
    return board


@dataclass
class Node:
    """PUCT as the manual states it, for positions far from a pass. Results are from the mover's side."""

    board: np.ndarray
    prior: float = 1.0
    visits: int = 0
    results: float = 0.0
    moves: dict = field(default_factory=dict)

    def visit(self, evaluate):
        if self.visits == 0:
            (logits, result), boards = evaluate(self.board), children(self.board)
            total = sum(math.exp(logits[move]) for move in boards)
            self.moves = {move: Node(board, math.exp(logits[move]) / total) for move, board in boards.items()}
        else:
            result = -max(self.moves.values(), key=self.claim).visit(evaluate)
        self.visits, self.results = self.visits + 1, self.results + result
        return result

    def claim(self, child):
        mean = -child.results / child.visits if child.visits else self.results / self.visits
        return mean + 1.5 * child.prior * math.sqrt(self.visits) / (1 + child.visits)


@pytest.mark.parametrize(
    "shape",
    [
        {},
        {"planes_first": False},
        {"rows": 1},
        {"size": 6, "actions": 36},
        {"size": 10},
        {"beside": True},
        {"nosy": True},
    ],
    ids=str,
)
def test_a_search_is_the_one_that_onnxruntime_gives(tmp_path, shape):
    path, size = network(tmp_path / "net.onnx", **shape), shape.get("size", 8)
    session = onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])

    def evaluate(board):
        planes = np.stack([board == 1, board == -1], axis=0 if shape.get("planes_first", True) else 2)
        policy, value = session.run(["policy", "value"], {"board": planes[None].astype(np.float32)})
        return policy[0], value.item()

    for seed, playouts in enumerate([1, 1, 25]):
        root = Node(middle_game(size, seed))
        for _ in range(playouts + 1):
            root.visit(evaluate)
        best = max(root.moves, key=lambda move: (root.moves[move].visits, -root.moves[move].results))
        position = "".join("-XO"[cell] for cell in root.board.flat) + " X"
        spec = f"onnx:model={path},playouts={playouts}"
        answer = flankbench("move", spec, position, "--variant", f"{size}x{size}")
        assert answer["move"] == f"{'abcdefghij'[best % size]}{best // size + 1}"
        assert answer["result"] == pytest.approx(root.results / root.visits, abs=1e-5)


@pytest.mark.parametrize("shape", [{}, {"rows": 3}, {"nosy": True}], ids=str)
def test_games_do_not_depend_on_threads_or_batches(tmp_path, shape):
    new, old = (network(tmp_path / f"{seed}.onnx", size=6, seed=seed, **shape) for seed in (1, 2))
    games = []
    for threads, batch in [(1, 1), (2, 5)]:
        options, out = f"playouts=3,batch={batch},noise=0.2", tmp_path / str(batch)
        players = [f"onnx:model={new},{options},name=new", f"onnx:model={old},{options},name=old", "greedy"]
        flankbench(
            "tournament", *players, "--pairs", 3, "--variant", "6x6", "--threads", threads, "--out", out
        )
        games.append((out / "games.csv").read_text())
    assert games[0] == games[1]
    assert flankbench("replay", out, 3)["identical"]


@pytest.mark.parametrize(
    ("shape", "cause"),
    [
        ({"size": 6}, "the input has the shape [n, 2, 6, 6], where othello needs"),
        ({"actions": 60}, "the policy has the shape"),
        ({"last": "Exp"}, "where a number from -1 to 1 is needed"),
        ({"last": "Unheard"}, "Unheard"),
    ],
)
def test_a_wrong_network_is_refused_before_any_game(tmp_path, shape, cause):
    path = network(tmp_path / "net.onnx", **shape)
    message = flankbench("match", f"onnx:model={path}", "random", "--pairs", 1, code=2)
    assert cause in message
    assert str(path) in message


def test_what_is_no_network_is_refused(tmp_path):
    whole = network(tmp_path / "net.onnx").read_bytes()
    for name, content in {"empty": b"", "text": b"hello\n", "cut": whole[: len(whole) // 2]}.items():
        (tmp_path / name).write_bytes(content)
    for name in ["empty", "text", "cut", "missing", "."]:
        assert str(tmp_path) in flankbench("move", f"onnx:model={tmp_path / name}", "start", code=2)
    assert "model=FILE is needed" in flankbench("move", "onnx", "start", code=2)


def test_self_play_writes_the_same_data_on_any_threads(tmp_path):
    spec = f"onnx:model={network(tmp_path / 'net.onnx', size=6)},playouts=3,batch=4,noise=0.25,temperature=1"
    written = []
    for threads in (1, 2):
        out = tmp_path / str(threads)
        flankbench("selfplay", spec, "--games", 9, "--variant", "6x6", "--threads", threads, "--out", out)
        written.append({path.relative_to(out): path.read_bytes() for path in out.rglob("*.npy")})
    assert written[0]
    assert written[0] == written[1]
