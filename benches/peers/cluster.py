"""What a cluster costs: the overhead of a task, and the driver's time for each game.

    pip install '.[cluster]'
    python benches/peers/cluster.py

The scheduler, two workers and the driver are processes of their own on 127.0.0.1.
"""

import json
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from unittest import mock

import flankbench
from distributed import Client

LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
WORKERS = 2
TASKS = 1000


@contextmanager
def cluster() -> Iterator[Client]:
    with ExitStack() as stack:
        note = Path(stack.enter_context(tempfile.TemporaryDirectory()), "scheduler.json")

        def start(module: str, *words: str) -> None:
            command = [sys.executable, "-m", f"distributed.cli.{module}", *words, *LOOPBACK]
            stack.callback(stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL)).kill)

        start("dask_scheduler", "--port", "0", "--scheduler-file", str(note))
        deadline = time.monotonic() + 60
        while not (note.exists() and note.read_text()) and time.monotonic() < deadline:
            time.sleep(0.1)
        address = json.loads(note.read_text())["address"]
        for _ in range(WORKERS):
            start("dask_worker", address, "--nthreads", "1", "--no-nanny")
        client = stack.enter_context(Client(address))
        client.wait_for_workers(WORKERS, timeout=60)
        yield client


def costs(client: Client, work: Callable[..., object]) -> list[float]:
    """Seconds on the wall, and seconds of CPU in the driver, in the scheduler and in all workers."""

    def clocks() -> list[float]:
        others = [client.run_on_scheduler(time.process_time), sum(client.run(time.process_time).values())]
        return [time.perf_counter(), time.process_time(), *others]

    before = clocks()
    work(cluster=client, progress=False)
    return [now - then for now, then in zip(clocks(), before, strict=True)]


def main() -> None:
    warnings.simplefilter("ignore", UserWarning)
    match = partial(flankbench.match, "random", "random")
    print(
        "| Cost on a cluster | Wall | Driver's CPU | Scheduler's CPU | Workers' CPU |\n|---|--:|--:|--:|--:|"
    )
    with cluster() as client:

        def row(name: str, work: Callable[..., object], count: int, unit: str) -> None:
            scale = {"ms": 1e3, "µs": 1e6}[unit] / count
            print(f"| {name} |", *(f"{cost * scale:.2f} {unit} |" for cost in costs(client, work)))

        costs(client, partial(match, 100))
        with mock.patch("flankbench._cluster.next_length", return_value=1):
            row("A task of one pair of random games", partial(match, TASKS), TASKS, "ms")
        row("A game of a match of random players", partial(match, 250_000), 500_000, "µs")
        row("A game of random self-play", partial(flankbench.selfplay, "random", 2_000_000), 2_000_000, "µs")
        row("The same as npy", partial(flankbench.selfplay, "random", 200_000, format="npy"), 200_000, "µs")

        slow = partial(flankbench.match, "mcts:playouts=1000", "mcts:playouts=500", 200)
        began = time.perf_counter()
        slow(threads=WORKERS, progress=False)
        threads, workers = time.perf_counter() - began, costs(client, slow)[0]
    print(f"\n200 pairs of MCTS take {threads:.1f} s on two threads and {workers:.1f} s on two workers.")


if __name__ == "__main__":
    main()
