import gc
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import flankbench as fb
import pandas as pd
import pytest

PLAYERS = ["random", "greedy", "mobility:depth=2"]


def timeless(summary):
    return {key: value for key, value in summary.items() if key not in ("seconds", "out")}


@pytest.mark.parametrize(
    ("words", "play"),
    [
        ("match random greedy --pairs 30", lambda **more: fb.match("random", "greedy", 30, **more)),
        (
            "match random greedy --pairs 30 --variant 6x6 --half-disc --adjudicate 6 --openings none",
            lambda **more: fb.match(
                "random", "greedy", 30, variant="6x6", half_disc=True, adjudicate=6, openings="none", **more
            ),
        ),
        (
            f"tournament {' '.join(PLAYERS)} --pairs 30 --gauntlet --anchor greedy",
            lambda **more: fb.tournament(PLAYERS, 30, gauntlet=True, anchor="greedy", **more),
        ),
        ("sprt mobility random", lambda **more: fb.sprt("mobility", "random", **more)),
        (
            "sprt mobility random --model margin",
            lambda **more: fb.sprt("mobility", "random", model="margin", **more),
        ),
        (
            "sprt mobility random --elo0 0 --elo1 30 --alpha 0.1",
            lambda **more: fb.sprt("mobility", "random", 0, 30, alpha=0.1, **more),
        ),
    ],
)
def test_a_run_is_that_of_the_command_line(words, play, command):
    printed, run = command(*words.split(), "--seed", 7, "--out", "command"), play(seed=7, out="python")
    assert timeless(run.summary) == timeless(printed) == timeless(fb.load_run("command").summary)
    for name in ["games.csv", "ratings.csv", "manifest.json"]:
        assert Path("python", name).read_bytes() == Path("command", name).read_bytes()
    assert sorted(os.listdir("python")) == sorted(os.listdir("command"))
    pd.testing.assert_frame_equal(run.games, pd.read_csv("command/games.csv", keep_default_na=False))


def test_a_run_without_a_folder_leaves_nothing_behind():
    run = fb.match("greedy", "random", 20)
    path = run.path
    assert len(run.games) == 40
    assert run.pairings.elo[0] == run.elo
    del run
    gc.collect()
    assert not path.exists()
    assert not os.listdir()


def test_names_stay_text_in_frames_and_pages():
    names = ["NA", "=1+1", "<script>x</script>"]
    run = fb.tournament([f"random:name={name}" for name in names], 10)
    assert set(run.games.black) == set(run.ratings.player) == set(names)
    assert "<svg" in run._repr_html_()
    assert "<script>" not in run._repr_html_()
    assert all(name in repr(run) for name in names)
    assert run.charts["cross"].png().startswith(b"\x89PNG")
    with pytest.raises(ValueError, match="more than two players"):
        _ = run.elo


def test_a_sweep_warns_and_has_a_bound():
    with pytest.warns(UserWarning, match="every game") as warned:
        run = fb.match("stability:depth=4,exact=10", "random", 3)
    assert warned[0].filename == __file__
    assert run.elo is None
    assert run.pairings.elo.isna().all()
    assert run.pairings.lower.notna().all()


def test_rate_takes_runs_files_and_frames(command):
    run = fb.tournament(PLAYERS, 20, out="run")
    expected = command("rate", "run", "--anchor", "random")
    for source in [run, "run", Path("run/games.csv"), run.games]:
        assert fb.rate(source, anchor="random").summary == expected
    three_to_one = pd.DataFrame({"black": list("aaab"), "white": list("bbba"), "result": "1-0"})
    assert fb.rate(three_to_one, anchor="b").ratings.elo.tolist() == pytest.approx([190.85, 0], abs=0.01)


def test_the_ladder_is_that_of_the_command_line(command):
    placement, printed = (
        fb.ladder("mobility", 12, seed=3),
        command("ladder", "mobility", "--pairs", 12, "--seed", 3),
    )
    assert placement.elo == printed["elo"]
    assert placement.rungs.pairs.sum() == 12
    assert "<svg" in placement._repr_html_()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: fb.match("mobilty", "random"), ValueError, "did you mean `mobility`"),
        (lambda: fb.match(3, "random"), TypeError, "a player is"),
        (lambda: fb.match("random", "random", -1), ValueError, "pairs"),
        (lambda: fb.match("random", "random", 1.5), TypeError, "pairs"),
        (lambda: fb.match("random", "random", sed=1), TypeError, "unknown keyword 'sed'"),
        (lambda: fb.match("random", "random", threads=0), ValueError, "threads"),
        (lambda: fb.match("random", "random", variant="7x7"), ValueError, "7x7"),
        (lambda: fb.match("random", "random", openings="missing.txt"), ValueError, "missing.txt"),
        (lambda: fb.match("random", "gtp:cmd=./missing"), RuntimeError, "missing"),
        (lambda: fb.tournament("random"), TypeError, "a list"),
        (lambda: fb.sprt("random", "random", 5, 0), ValueError, "hypothesis"),
        (lambda: fb.sprt("random", "random", 5), ValueError, "both"),
        (lambda: fb.load_run("missing"), ValueError, "no such folder"),
        (lambda: fb.perft(40), ValueError, "out of reach"),
    ],
)
def test_bad_input_raises_an_ordinary_exception(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_folder_that_holds_work_is_not_overwritten():
    Path("notes.txt").write_text("mine")
    with pytest.raises(ValueError, match="holds other files"):
        fb.match("random", "random", out=".")
    assert os.listdir() == ["notes.txt"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: fb.perft(16),
        lambda: fb.solve("start"),
        lambda: fb.match("stability:depth=30", "random"),
        lambda: fb.match(fb.Player.evaluator(lambda position: position.black, depth=30), "random"),
        lambda: fb.selfplay("stability:depth=30", 10),
        lambda: fb.ladder("stability:depth=30"),
    ],
)
def test_endless_work_lets_other_threads_run_and_stops_on_ctrl_c(call):
    # The timer is Python code, so it can fire only if the call has let go of the GIL.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_long_work_shows_progress_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    threading.Timer(2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        fb.match("mcts", "random", 500_000, threads=1)
    assert "/1000000" in capsys.readouterr().err


def test_the_command_stops_on_ctrl_c_and_python_resumes_its_run(wait_until):
    games = Path("cut/games.csv")
    words = [
        "flankbench",
        "match",
        "mcts:playouts=60",
        "random",
        "--pairs",
        "100",
        "--threads",
        "1",
        "--out",
        "cut",
    ]
    with subprocess.Popen(words) as process:
        wait_until(lambda: games.exists() and games.stat().st_size > 500)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    assert not fb.load_run("cut").summary["complete"]
    assert fb.resume("cut", pairs=120).games.equals(fb.match("mcts:playouts=60", "random", 120).games)


def test_the_command_starts_without_the_large_libraries():
    script = (
        "import sys, flankbench.__main__; assert not {'numpy', 'pandas', 'distributed'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_stubs_describe_the_native_module():
    subprocess.run(
        [sys.executable, "-m", "mypy.stubtest", "flankbench._native", "--mypy-config-file", "pyproject.toml"],
        check=True,
        cwd=Path(__file__).parents[3],
    )
