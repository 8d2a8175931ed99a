"""Files from both exporters of PyTorch, against onnxruntime. `exports/make.py` wrote them."""

import json
import random
import shutil
from pathlib import Path

import numpy as np
import onnxruntime
import pyspiel
import pytest
from plain_search import check_searches, children, flankbench, run

EXPORTS = Path(__file__).parent / "exports"
both_exporters = pytest.mark.parametrize("exporter", ["script", "dynamo"])


def export(name, exporter):
    """The spec of a file, and a function that runs it on one position."""
    path = EXPORTS / f"{name}-{exporter}.onnx"
    session = onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])
    types = {"float": np.float32, "float16": np.float16, "int64": np.int64, "bool": bool}

    def outputs(*arrays):
        pairs = zip(session.get_inputs(), arrays, strict=True)
        feeds = {to.name: np.asarray(array, types[to.type[7:-1]]) for to, array in pairs}
        return [output.astype(float).squeeze() for output in session.run(None, feeds)]

    return f"onnx:model={path}", outputs


def planes(board, axis):
    return [np.stack([board == 1, board == -1], axis)]


@both_exporters
def test_a_signed_board_with_log_probabilities(exporter):
    spec, outputs = export("signed", exporter)
    assert check_searches(spec, 6, lambda board: outputs([board])) == (
        "warning: player `net`: assumed that the input is one board, with 1 for the mover and -1 for the "
        "opponent (planes=signed)\n"
    )


@both_exporters
def test_a_plane_for_a_policy_and_win_draw_loss_logits(exporter):
    spec, outputs = export("residual", exporter)

    def evaluate(board):
        policy, outcomes = outputs(planes(board, 0))
        win, _, loss = np.exp(outcomes) / np.exp(outcomes).sum()
        return policy.ravel(), win - loss

    assert "(value=wdl)" in check_searches(spec, 8, evaluate)


@both_exporters
@pytest.mark.parametrize(("name", "within"), [("squashed", 1e-5), ("half", 2e-3)])
def test_a_softmax_and_a_sigmoid(exporter, name, within):
    spec, outputs = export(name, exporter)

    def evaluate(board):
        policy, value = outputs(planes(board, 2))
        return np.log(policy), 2 * value - 1

    warning = check_searches(spec, 6, evaluate, within=within)
    assert "(policy=probabilities)" in warning
    assert "(value=sigmoid)" in warning
    assert warning.count("\n") == 1


def test_options_override_what_would_be_assumed_and_silence_the_warning():
    spec, outputs = export("squashed", "script")
    assert not check_searches(f"{spec},policy=logits,value=tanh", 6, lambda board: outputs(planes(board, 2)))


@both_exporters
def test_a_transformer_with_only_a_policy(exporter):
    spec, outputs = export("attentive", exporter)
    warning = check_searches(spec, 6, lambda board: (*outputs([board.ravel()]), 0), playouts=[1] * 6)
    assert "(value=none)" in warning


@both_exporters
def test_a_bare_value_without_a_batch(exporter):
    spec, outputs = export("scalar", exporter)
    board = np.zeros((8, 8), int)
    board[3:5, 3:5] = [[-1, 1], [1, -1]]
    done = run("move", f"{spec},playouts=1", "start")
    answer = json.loads(done.stdout)
    column, row = answer["move"]
    after = children(board)[8 * (int(row) - 1) + "abcdefgh".index(column)]
    assert answer["result"] == pytest.approx(
        (outputs(board.ravel())[0] - outputs(after.ravel())[0]) / 2, abs=1e-5
    )
    assert "(policy=none)" in done.stderr


@both_exporters
@pytest.mark.parametrize("side", ["mover", "black"])
def test_the_observations_masks_and_actions_are_those_of_openspiel(exporter, side):
    spec, outputs = export("masked", exporter)

    def evaluate(state):
        value, policy = outputs([state.observation_tensor()], [state.legal_actions_mask()])
        return policy, -value if side == "black" and state.current_player() == 1 else value

    state, choose, moves = pyspiel.load_game("othello").new_initial_state(), random.Random(1).choice, ""
    for ply in range(22):
        if ply % 7 == 0:
            policy, value = evaluate(state)
            best = int(policy.argmax())
            answer = flankbench("move", f"{spec},playouts=1,value_side={side}", moves or "start")
            assert answer["move"] == state.action_to_string(best)
            assert answer["result"] == pytest.approx((value - evaluate(state.child(best))[1]) / 2, abs=1e-5)
        action = choose(state.legal_actions())
        moves += state.action_to_string(action)
        state.apply_action(action)


def test_a_run_says_once_what_it_assumed_and_repeats_in_any_batches(tmp_path):
    games = []
    for batch in (1, 5):
        spec, out = (
            f"{export('masked', 'dynamo')[0]},playouts=2,batch={batch},name=net",
            tmp_path / str(batch),
        )
        warnings = run("match", spec, "greedy", "--pairs", 2, "--out", out).stderr
        assert warnings.count("assumed") == 1
        for option in ["mask=legal", "planes=empty+mover+opponent", "layout=nchw", "value_side=mover"]:
            assert f"({option})" in warnings
        games.append((out / "games.csv").read_text())
    assert games[0] == games[1]


def test_weights_are_found_after_renaming(tmp_path):
    model, weights = tmp_path / "best.onnx", EXPORTS / "signed-dynamo.onnx.data"
    shutil.copy(EXPORTS / "signed-dynamo.onnx", model)

    def ask(spec=f"onnx:model={model}", code=0):
        return run("move", f"{spec},playouts=3", "start", "--variant", "6x6", code=code)

    def result(done):
        return json.loads(done.stdout)["result"]

    assert str(tmp_path / weights.name) in ask(code=2).stderr
    expected = result(ask(export("signed", "dynamo")[0]))
    for name in [weights.name, "best.onnx.data"]:
        shutil.copy(weights, tmp_path / name)
        assert result(ask()) == expected
        (tmp_path / name).write_bytes(weights.read_bytes()[:100])
        assert f"lie past the end of {tmp_path / name}" in ask(code=2).stderr
        (tmp_path / name).unlink()

    shutil.copy(weights, tmp_path)
    (tmp_path / "best.onnx.data").write_bytes(b"older weights")
    done = ask()
    assert result(done) == expected
    assert f"not from {tmp_path / 'best.onnx.data'}" in done.stderr


def test_a_run_does_not_resume_with_other_weights_beside_a_renamed_model(tmp_path):
    model = shutil.copy(EXPORTS / "signed-dynamo.onnx", tmp_path / "best.onnx")
    weights, out = Path(shutil.copy(EXPORTS / "signed-dynamo.onnx.data", tmp_path)), tmp_path / "run"
    flankbench(
        "match", f"onnx:model={model},playouts=1", "random", "--pairs", 1, "--variant", "6x6", "--out", out
    )
    weights.write_bytes(bytes(weights.stat().st_size))
    assert weights.name in flankbench("resume", out, "--pairs", 2, code=2)
