"""With a real scheduler and real workers, each a process on 127.0.0.1."""

import json
import os
import re
import runpy
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import flankbench as fb
import numpy as np
import pytest
from distributed import Client

LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
SLOW = "mcts:playouts=50"


@contextmanager
def started(*words, **options):
    with subprocess.Popen([*map(str, words)], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def worker(address, folder, *more):
    options = ["--nthreads", 1, "--no-nanny", "--local-directory", folder, *LOOPBACK, *more]
    return started(sys.executable, "-m", "distributed.cli.dask_worker", address, *options, cwd=folder)


@pytest.fixture(scope="module", autouse=True)
def no_process_uses_another_address(tmp_path_factory):
    log, guard = tmp_path_factory.mktemp("addresses") / "log", Path(__file__).parent / "loopback"
    log.touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STRAY_ADDRESSES", str(log))
        patch.setenv("PYTHONPATH", str(guard), prepend=os.pathsep)
        runpy.run_path(str(guard / "sitecustomize.py"))
        yield
    assert log.read_text() == ""


@pytest.fixture(scope="module")
def workers_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("workers")


@contextmanager
def scheduler(folder, wait_until):
    note = folder / "scheduler.json"
    options = ["--port", 0, "--scheduler-file", note, *LOOPBACK]
    with started(sys.executable, "-m", "distributed.cli.dask_scheduler", *options) as process:
        yield process, json.loads(wait_until(lambda: note.exists() and note.read_text()))["address"]


@pytest.fixture(scope="module")
def client(workers_folder, wait_until, no_process_uses_another_address):
    with ExitStack() as stack:
        _, address = stack.enter_context(scheduler(workers_folder, wait_until))
        for _ in range(2):
            stack.enter_context(worker(address, workers_folder))
        client = stack.enter_context(Client(address, set_as_default=False))
        client.wait_for_workers(2, timeout=90)
        yield client


@pytest.fixture
def address(client):
    return client.scheduler.address


def results(folder):
    """Every file that does not depend on the clock."""
    paths = (
        path
        for path in Path(folder).rglob("*")
        if path.suffix in (".csv", ".json", ".npy", ".parquet", ".txt", ".weights")
    )
    timed = ("timings.csv", "positions.csv")
    found = {path.relative_to(folder): path.read_bytes() for path in paths if path.name not in timed}
    assert len(found) > 1
    return found


def bytes_of_games(folder):
    return sum(
        path.stat().st_size for path in [*Path(folder).glob("games.csv"), *Path(folder).glob("games/*/*.npy")]
    )


@pytest.mark.parametrize(
    "words",
    [
        "tournament random greedy mobility --pairs 300 --seed 5",
        "match random greedy --pairs 50 --variant 88 --half-disc --adjudicate 4",
        "sprt mobility greedy --elo0 0 --elo1 10",
        "selfplay random --games 3000 --shard-games 700",
        "selfplay mcts:playouts=10 --games 60 --format parquet --unique --split 80,10,10 --exact 4",
    ],
)
def test_a_command_writes_the_bytes_of_one_machine(words, address, command):
    command(*words.split(), "--out", "alone")
    command(*words.split(), "--out", "shared", "--cluster", address)
    assert results("shared") == results("alone")


def test_a_cluster_records_the_moves_of_one_machine(client):
    def moves(**where):
        run = fb.sprt("mobility:depth=2", "greedy", elo0=0, elo1=10, record_moves=True, **where)
        assert run.moves.seconds.notna().all()
        return run.moves.drop(columns="seconds")

    assert moves(cluster=client).equals(moves())


def test_an_adaptive_league_grows_on_a_cluster_without_its_retired_player(address, command):
    for out, *where in [("alone",), ("shared", "--cluster", address)]:
        Path("weights.txt").write_text("1 2 3 4 4 3 2 1\n" * 8)
        players = ["random", "greedy", "positional:weights=weights.txt"]
        command("tournament", *players, "--error", 90, "--adaptive", "--out", out, *where)
        Path("weights.txt").unlink()
        command("resume", out, "--add", "mobility", *where)
    assert results("shared") == results("alone")


JOBS = {
    "dataset": lambda out, **on: fb.dataset("../run", teacher="greedy", exact=4, format="npy", out=out, **on),
    "train": lambda out, **on: fb.train(out, generations=2, games=100, exact=2, pairs=10, **on),
    "tune": lambda out, **on: fb.tune("positional", "temperature=2:0:4", pairs=60, batch=6, out=out, **on),
    "ladder": lambda out, **on: fb.ladder("greedy", 12, out=out, **on),
    "baseline": lambda out, **on: fb.baseline("save", "mine", "greedy", pairs=10, out=out, **on),
    "analyze": lambda out, **on: fb.analyze("../run", empties=8, out=out, **on),
    "suite": lambda out, **on: fb.analyze("../ends.txt", player=["random", "greedy"], out=out, **on),
}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("job", JOBS)
def test_every_other_job_writes_the_bytes_of_one_machine(job, client, tmp_path, monkeypatch):
    games = fb.match("random", "greedy", 10, out="run").games
    Path("ends.txt").write_text("".join(f"{moves[:104]}\n" for moves in games.moves if len(moves) == 120))
    found = []
    for cluster in [None, client]:
        # Manifests hold the working folder, so both work in the same.
        (tmp_path / "work").mkdir()
        monkeypatch.chdir(tmp_path / "work")
        tasks = client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks)
        JOBS[job]("out", cluster=cluster)
        assert (
            cluster is None or client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks) > tasks
        )
        found.append(results("."))
        monkeypatch.chdir(tmp_path)
        shutil.rmtree("work")
    if job == "baseline":
        for files in found:
            saved = Path("baselines/mine.json")
            files[saved] = re.sub(rb'"time": .*', b"", files[saved])
    assert found[0] == found[1]


def test_a_job_of_many_rounds_is_sent_once(client, monkeypatch):
    sent = []
    run = client.run
    monkeypatch.setattr(client, "run", lambda *words, **more: sent.append(words) or run(*words, **more))
    fb.tune("positional", "temperature=2:0:4", pairs=20, batch=2, cluster=client)
    assert len(sent) == 1


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_a_lost_scheduler_is_a_plain_error_and_the_folder_resumes(ending, tmp_path, command, wait_until):
    words = ["match", SLOW, "greedy", "--pairs", 400, "--out", "run"]
    with (
        scheduler(tmp_path, wait_until) as (process, address),
        worker(address, tmp_path),
        started("flankbench", *words, "--cluster", address, stderr=subprocess.PIPE, text=True) as driver,
    ):
        wait_until(lambda: bytes_of_games("run") > 1000)
        process.send_signal(ending)
        said = driver.communicate(timeout=60)[1].splitlines()
    assert driver.returncode == 4
    assert [line for line in said if not re.match(r"warning: |the cluster has no workers|\d+ of ", line)] == [
        "error: the connection to the Dask scheduler was lost",
        "the finished work is saved, and `flankbench resume run` goes on from it",
    ]
    command("resume", "run")
    assert fb.load_run("run").games.equals(fb.match(SLOW, "greedy", 400).games)


def test_a_local_cluster_runs_an_experiment(command):
    Path("experiment.toml").write_text('players = ["random", "greedy"]\npairs = 50')
    command("run", "experiment.toml", "--out", "alone")
    command("run", "experiment.toml", "--out", "shared", "--cluster", "local", "--threads", 2)
    assert results("shared") == results("alone")


def test_python_players_and_openings_travel_to_the_workers(client):
    def flat(observations):
        return np.zeros((len(observations), 65)), np.zeros(len(observations))

    players = [
        lambda at: at.moves[0],
        fb.Player.evaluator(lambda at: len(at.moves)),
        fb.Player.network(flat, playouts=2, batch=4),
    ]
    Path("openings.txt").write_text("f5d6\nf5f6\nf5f4\nf5d6c3\n")
    fb.tournament(players, 4, openings="openings.txt", out="alone")
    fb.tournament(players, 2, openings="openings.txt", out="shared", cluster=client)
    Path("openings.txt").unlink()
    fb.resume("shared", pairs=4, players=players, cluster=client)
    assert results("shared") == results("alone")


def test_an_error_on_a_worker_names_the_game(address):
    with pytest.raises(RuntimeError, match=r"game 0, player `<lambda>`.*ZeroDivisionError"):
        fb.match(lambda _: 1 / 0, "random", cluster=address)


def test_a_worker_that_is_killed_with_work_in_hand_changes_nothing(
    client, address, workers_folder, command, wait_until
):
    words, others = ["tournament", SLOW, "greedy", "random", "--pairs", 400], set(client.nthreads())
    command(*words, "--out", "alone")
    with worker(address, workers_folder) as victim:
        (name,) = wait_until(lambda: set(client.nthreads()) - others)
        with started("flankbench", *words, "--out", "shared", "--cluster", address) as driver:
            wait_until(lambda: bytes_of_games("shared") > 2000 and client.processing()[name])
            # Once it is frozen, what it has in hand can only be done by another.
            victim.send_signal(signal.SIGSTOP)
            wait_until(lambda: client.processing()[name])
            victim.kill()
            assert bytes_of_games("shared") < bytes_of_games("alone")
            assert driver.wait(120) == 0
    assert results("shared") == results("alone")
    wait_until(lambda: set(client.nthreads()) == others)


@pytest.mark.parametrize(
    ("words", "ending", "code"),
    [
        (f"match {SLOW} greedy --pairs 400", signal.SIGKILL, -signal.SIGKILL),
        (f"match {SLOW} greedy --pairs 400", signal.SIGINT, 130),
        (f"selfplay {SLOW} --games 400 --shard-games 20 --format npy", signal.SIGKILL, -signal.SIGKILL),
    ],
)
def test_a_driver_that_is_killed_and_resumed_changes_nothing(
    words, ending, code, client, address, command, wait_until
):
    command(*words.split(), "--out", "alone")
    with started("flankbench", *words.split(), "--out", "shared", "--cluster", address) as driver:
        wait_until(lambda: bytes_of_games("shared") > 2000)
        driver.send_signal(ending)
        assert driver.wait(60) == code
    assert bytes_of_games("shared") < bytes_of_games("alone")
    command("resume", "shared", "--cluster", address)
    assert results("shared") == results("alone")
    wait_until(lambda: not any(client.processing().values()))


def test_a_worker_with_other_weights_is_refused(address, workers_folder, command):
    words = ["match", "positional:weights=weights.txt", "random", "--pairs", 10]
    Path("weights.txt").write_text("1 2 3 4 5 6 7 8\n" * 8)
    expected = command(*words)["disc_margin"]
    assert command(*words, "--cluster", address)["disc_margin"] == expected
    (workers_folder / "weights.txt").write_text("1 2 3 4 5 6 7 9\n" * 8)
    refusal = command(*words, "--cluster", address, "--out", "run", code=4)
    assert "is refused: its weights.txt differs from the driver's" in refusal
    assert fb.load_run("run").games.empty
    (workers_folder / "weights.txt").write_text("1 2 3 4 5 6 7 8\n" * 8)
    assert command("resume", "run", "--cluster", address)["disc_margin"] == expected


@pytest.mark.parametrize("owner", ["driver", "workers"])
def test_a_whole_path_may_lie_in_either_folder(owner, client, workers_folder):
    weights = (Path.cwd() if owner == "driver" else workers_folder) / "whole.txt"
    weights.write_text("1 2 3 4 5 6 7 8\n" * 8)
    players = [f"positional:weights={weights}", "random"]
    assert fb.match(*players, 10, cluster=client).games.equals(fb.match(*players, 10).games)


def test_a_worker_of_another_build_is_refused_even_if_it_joins_late(
    client, address, workers_folder, wait_until
):
    folder, others = workers_folder / "other", set(client.nthreads())
    folder.mkdir()
    (folder / "other_build.py").write_text("import flankbench\nflankbench._native.BUILD = 'another'")
    words = ["flankbench", "match", SLOW, "random", "--pairs", 10**6, "--cluster", address, "--out", "run"]
    with started(*words, stderr=subprocess.PIPE, text=True) as driver:
        wait_until(lambda: bytes_of_games("run") > 2000)
        with worker(address, folder, "--preload", "other_build.py"):
            assert "is refused: it has flankbench another" in driver.communicate(timeout=90)[1]
            assert driver.returncode == 4
            with pytest.raises(RuntimeError, match="is refused: it has flankbench another"):
                fb.match("random", "random", 1, cluster=client)
    wait_until(lambda: set(client.nthreads()) == others)


def test_a_wrong_address_is_an_error_before_any_folder_is_made(command):
    assert "an address such as" in command(
        "match", "random", "random", "--cluster", "lcoal", "--out", "run", code=2
    )
    assert not Path("run").exists()
