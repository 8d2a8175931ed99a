"""The `onnx` player against onnxruntime, on small networks that are made here."""

import numpy as np
import onnx
import onnxruntime
import pytest
from onnx import TensorProto, helper, numpy_helper
from plain_search import check_searches, flankbench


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

    assert check_searches(f"onnx:model={path}", size, evaluate) == ""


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
        ({"last": "Exp"}, "as `linear` and `discs` may (value=tanh)"),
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
