"""Graphs that PyTorch does not write but other tools do, built here and held against onnxruntime."""

from types import SimpleNamespace

import numpy as np
import onnx
import onnxruntime
import pytest
from onnx import TensorProto, helper, numpy_helper
from onnx.helper import make_node as node
from onnxruntime import quantization
from plain_search import check_searches, children, flankbench, middle_game, run


def save(path, nodes, inputs, outputs, weights, opset=18, **saving):
    """Inputs are float32 with these shapes, and outputs have none."""
    first = [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in inputs.items()]
    last = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
    tensors = [
        array if isinstance(array, TensorProto) else numpy_helper.from_array(np.float32(array), name)
        for name, array in weights.items()
    ]
    graph = helper.make_graph(nodes, "small", first, last, tensors)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)], ir_version=8)
    onnx.save(model, path, **saving)
    return f"onnx:model={path}"


def normal(*shape):
    return np.random.default_rng(shape).normal(0, 0.3, shape)


HEADS = [
    node("Flatten", ["y"], ["flat"]),
    node("MatMul", ["flat", "p"], ["policy"]),
    node("MatMul", ["flat", "v"], ["raw"]),
    node("Tanh", ["raw"], ["value"]),
]


def trunk(path, nodes, opset=18, **saving):
    """Two planes, a convolution that gives `x`, then `nodes`, which give `y`, and the heads."""
    weights = {
        "w": normal(2, 2, 3, 3),
        "even": normal(2, 2, 2, 2),
        "p": normal(72, 37),
        "v": normal(72, 1) / 2,
    }
    weights |= {"listed": helper.make_tensor("listed", TensorProto.FLOAT16, [3, 2], [1, -2, 6e-8, 0.1, 3, 0])}
    first = node("Conv", ["board", "w"], ["x"], pads=[1] * 4)
    return save(
        path,
        [first, *nodes, *HEADS],
        {"board": ["n", 2, 6, 6]},
        ["policy", "value"],
        weights,
        opset,
        **saving,
    )


def runner(path):
    session = onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])
    return lambda **inputs: [
        output.squeeze() for output in session.run(None, {k: np.float32([v]) for k, v in inputs.items()})
    ]


def check_trunk(spec, path, within=1e-5):
    outputs = runner(path)
    assert not check_searches(
        spec, 6, lambda board: outputs(board=[board == 1, board == -1]), playouts=[12], within=within
    )


def cast(source, to, target):
    return node("Cast", [source], [target], to=to)


def branch(operator):
    result = helper.make_tensor_value_info(operator, TensorProto.FLOAT, None)
    return helper.make_graph([node(operator, ["x"], [operator])], operator, [], [result])


OPERATORS = {
    "Conv without strides": (18, [node("Conv", ["x", "w"], ["y"], auto_pad="SAME_UPPER")]),
    "Conv padded at the start": (18, [node("Conv", ["x", "even"], ["y"], auto_pad="SAME_LOWER")]),
    "MaxPool without strides": (18, [node("MaxPool", ["x"], ["y"], kernel_shape=[3, 3], pads=[1] * 4)]),
    "AveragePool": (18, [node("AveragePool", ["x"], ["y"], kernel_shape=[3, 3], pads=[1] * 4)]),
    "Dropout": (18, [node("Dropout", ["x"], ["y", "kept"], seed=1)]),
    "old Dropout": (10, [node("Dropout", ["x"], ["y"], ratio=0.5)]),
    "Mish": (18, [node("Mish", ["x"], ["y"])]),
    "Selu": (18, [node("Selu", ["x"], ["y"])]),
    "Selu with constants": (18, [node("Selu", ["x"], ["y"], alpha=0.5, gamma=2.0)]),
    "Celu": (18, [node("Celu", ["x"], ["y"], alpha=0.3)]),
    "Softsign": (18, [node("Softsign", ["x"], ["y"])]),
    "ThresholdedRelu": (18, [node("ThresholdedRelu", ["x"], ["y"], alpha=0.2)]),
    "ReduceL1": (13, [node("ReduceL1", ["x"], ["r"], axes=[1]), node("Mul", ["x", "r"], ["y"])]),
    "ReduceLogSumExp": (
        18,
        [
            node("Constant", [], ["axes"], value_ints=[0, 1, 2]),
            node("ReduceLogSumExp", ["x", "axes"], ["r"], keepdims=0),
            node("Div", ["x", "r"], ["y"]),
        ],
    ),
    "GroupNormalization": (
        21,
        [
            node("Constant", [], ["c"], value_floats=[0.5, -0.2]),
            node("GroupNormalization", ["x", "c", "c"], ["y"], num_groups=1),
        ],
    ),
    "RMSNormalization": (
        23,
        [
            node("Constant", [], ["c"], value_floats=[0.1, 0.2, 0.3, 0.4, 0.5, 0.6]),
            node("RMSNormalization", ["x", "c"], ["y"], epsilon=0.01),
        ],
    ),
    "Attention": (23, [node("Relu", ["x"], ["r"]), node("Attention", ["x", "r", "board"], ["y"])]),
    "Attention with a scale": (23, [node("Attention", ["board", "x", "x"], ["y"], scale=2.0)]),
    "bytes": (18, [cast("board", TensorProto.UINT8, "b"), cast("b", TensorProto.FLOAT, "y")]),
    "old Softmax": (11, [node("Softmax", ["x"], ["y"])]),
    "old Pad and Slice": (
        9,
        [
            node("Pad", ["x"], ["padded"], pads=[0, 0, 1, 0, 0, 0, 0, 0], value=0.5),
            node("Slice", ["padded"], ["y"], starts=[0], ends=[6], axes=[2]),
        ],
    ),
    "truth values": (
        18,
        [node("Relu", ["x"], ["r"]), cast("r", TensorProto.BOOL, "b"), cast("b", TensorProto.FLOAT, "y")],
    ),
    "doubles": (18, [cast("x", TensorProto.DOUBLE, "wide"), cast("wide", TensorProto.FLOAT, "y")]),
    "listed halves": (
        18,
        [
            cast("listed", TensorProto.FLOAT, "f"),
            node("Flatten", ["f"], ["r"], axis=0),
            node("Mul", ["x", "r"], ["y"]),
        ],
    ),
    "a branch": (
        18,
        [
            node("Constant", [], ["yes"], value=numpy_helper.from_array(np.array(True))),
            node("If", ["yes"], ["y"], then_branch=branch("Mish"), else_branch=branch("Selu")),
        ],
    ),
    "a node called as its output": (18, [node("Relu", ["x"], ["y"], name="y")]),
}


@pytest.mark.parametrize("name", OPERATORS)
def test_an_operator_computes_what_onnxruntime_does(tmp_path, name):
    opset, nodes = OPERATORS[name]
    check_trunk(trunk(tmp_path / "net.onnx", nodes, opset), tmp_path / "net.onnx")


@pytest.mark.parametrize("saving", [{"location": "weights.bin"}, {"all_tensors_to_one_file": False}], ids=str)
def test_weights_may_lie_in_files_of_any_name(tmp_path, saving):
    path, nodes = tmp_path / "net.onnx", [node("Relu", ["x"], ["y"])]
    check_trunk(trunk(path, nodes, save_as_external_data=True, size_threshold=0, **saving), path)


@pytest.mark.parametrize("is_static", [False, True])
def test_a_quantized_network_computes_what_onnxruntime_does(tmp_path, is_static):
    whole, path = tmp_path / "whole.onnx", tmp_path / "net.onnx"
    trunk(whole, [node("Conv", ["x", "w"], ["y"], pads=[1] * 4)])
    # Unsigned weights, since onnxruntime lets sums of signed ones overflow on some processors.
    types = {"weight_type": quantization.QuantType.QUInt8}
    if is_static:
        boards = ({"board": np.float32([own(middle_game(6, seed))])} for seed in range(5))
        reader = SimpleNamespace(get_next=lambda: next(boards, None))
        types |= {"activation_type": quantization.QuantType.QUInt8, "op_types_to_quantize": ["Conv"]}
        quantization.quantize_static(whole, path, reader, **types)
    else:
        quantization.quantize_dynamic(whole, path, **types)
    check_trunk(f"onnx:model={path}", path, within=1e-3)


def test_weights_outside_the_folder_are_not_read(tmp_path):
    path = tmp_path / "net.onnx"
    spec = trunk(path, [node("Relu", ["x"], ["y"])], save_as_external_data=True, location="ab.w")
    path.write_bytes(path.read_bytes().replace(b"ab.w", b"../w"))
    assert "outside the model's folder" in flankbench("move", spec, "start", code=2)


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        (node("Unheard", ["x"], ["y"], name="block 3"), "block 3 (Unheard)"),
        (node("Unheard", ["x"], ["y"]), "Unheard that gives y"),
        (node("MatMul", ["x", "p"], ["y"]), "MatMul that gives y"),
    ],
)
def test_an_error_names_the_file_and_the_node(tmp_path, wrong, words):
    message = flankbench("move", trunk(tmp_path / "net.onnx", [wrong]), "start", "--variant", "6x6", code=2)
    assert words in message
    assert f"{tmp_path / 'net.onnx'}: " in message


def legal(board):
    return np.isin(np.arange(36), list(children(board))).reshape(6, 6)


def own(board):
    return [board == 1, board == -1]


@pytest.mark.parametrize(
    ("shape", "options", "encode"),
    [
        (["n", 1, 6, 6], "", lambda board: board),
        (["n", 6, 6, 1], "", lambda board: board),
        ([1, 36], "", lambda board: board),
        (["n", 72], "", lambda board: np.stack(own(board), 2)),
        (["n", 72], ",layout=nchw", own),
        (["n", 2, 36], "", own),
        (["n", 3, 6, 6], "", lambda board: [board == 0, *own(board)]),
        (["n", 6, 6, 3], "", lambda board: np.stack([board == 0, *own(board)], 2)),
        (["n", 2, 6, 6], ",planes=opponent+mover", lambda board: own(-board)),
        (
            ["n", 4, 6, 6],
            ",planes=legal+ones+zeros+signed",
            lambda board: [legal(board), board * 0 + 1, board * 0, board],
        ),
    ],
    ids=lambda part: "" if callable(part) else str(part),
)
def test_an_input_is_laid_out_as_its_shape_and_the_options_say(tmp_path, shape, options, encode):
    path, width = tmp_path / "net.onnx", int(np.prod(shape[1:]))
    weights = {"p": normal(width, 37), "v": normal(width, 1) / 2}
    spec = save(path, HEADS, {"y": shape}, ["policy", "value"], weights)
    outputs = runner(path)
    check_searches(
        spec + options, 6, lambda board: outputs(y=np.reshape(encode(board), shape[1:])), playouts=[12]
    )


@pytest.mark.parametrize(("name", "marks"), [("moves", True), ("illegal", False)])
def test_a_mask_may_come_first_and_mark_either_kind_of_move(tmp_path, name, marks):
    path, nodes = tmp_path / "net.onnx", [node("Concat", [name, "board"], ["y"], axis=1), *HEADS]
    weights = {"p": normal(73, 37), "v": normal(73, 1) / 2}
    spec = save(path, nodes, {name: ["n", 37], "board": ["n", 36]}, ["policy", "value"], weights)
    outputs = runner(path)

    def evaluate(board):
        return outputs(board=board.ravel(), **{name: np.append(legal(board), False) == marks})

    check_searches(spec, 6, evaluate, playouts=[12])


def test_the_heads_are_picked_from_more_outputs(tmp_path):
    path, names = tmp_path / "net.onnx", ["owner", "margin", "pi", "v_out"]
    weights = {"owner.w": normal(36, 36), "margin.w": normal(36, 1) / 4, "pi.w": normal(36, 37)}
    weights["v_out.w"] = -weights["margin.w"] / 2
    spec = save(
        path, [node("MatMul", ["y", f"{name}.w"], [name]) for name in names], {"y": ["n", 36]}, names, weights
    )
    outputs = runner(path)
    warning = check_searches(spec, 6, lambda board: outputs(y=board.ravel())[2:], playouts=[5])
    assert "(policy_output=pi)" in warning
    assert "(value_output=v_out)" in warning
    others = f"{spec},policy_output=owner,value_output=margin"
    check_searches(others, 6, lambda board: outputs(y=board.ravel())[:2], playouts=[5])
    assert "`pie`" in flankbench("move", f"{spec},policy_output=pie", "start", "--variant", "6x6", code=2)


def test_planes_in_another_order_are_told_by_a_policy_that_knows_the_empty_squares(tmp_path):
    weights = {"p": 9 * np.eye(108)[:, 72:], "v": np.zeros((108, 1))}
    spec = save(tmp_path / "net.onnx", HEADS, {"y": ["n", 3, 6, 6]}, ["policy", "value"], weights)
    assert "(planes=mover+opponent+empty)" in run("move", spec, "start", "--variant", "6x6").stderr


@pytest.mark.parametrize("side", ["mover", "black"])
def test_a_value_that_is_blacks_is_told_from_the_movers(tmp_path, side):
    """The network counts discs, and like OpenSpiel's can only tell Black by the number of empty squares."""
    nodes = [
        node("MatMul", ["y", "lead"], ["margin"]),
        node("MatMul", ["y", "turn"], ["angle"]),
        node("Cos", ["angle"], ["sign"]),
        node("Mul", ["margin", "sign"], ["raw"]),
        node("Tanh", ["raw"], ["value"]),
    ]
    weights = {"lead": [0, 0.1, -0.1], "turn": [np.pi * (side == "black"), 0, 0]}
    weights = {name: np.repeat(planes, 64)[:, None] for name, planes in weights.items()}
    spec = save(tmp_path / "net.onnx", nodes, {"y": ["n", 192]}, ["value"], weights)
    for stated in ["", ",planes=empty+mover+opponent"]:
        assert f"(value_side={side})" in run("move", f"{spec},playouts=1{stated}", "start").stderr


def test_a_tanh_that_is_never_negative_is_not_taken_for_a_sigmoid(tmp_path):
    path = tmp_path / "net.onnx"
    weights = {"p": normal(72, 37), "v": np.full((72, 1), 0.03)}
    check_trunk(
        save(
            path,
            [node("Identity", ["board"], ["y"]), *HEADS],
            {"board": ["n", 2, 6, 6]},
            ["policy", "value"],
            weights,
        ),
        path,
    )
