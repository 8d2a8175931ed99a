"""Measures every speed that the docs state, and writes docs/figures.md.

Run it from the project's root on a quiet machine, with the Python package and its peers installed:
see the top of that page. It takes about twelve minutes on two cores.
"""

import argparse
import json
import os
import platform
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
FLANKBENCH = ROOT / "target/release/flankbench"
FFO = "CORPUS/ffo/fforum-40-59.obf"
MATCH = "match greedy mobility --out DIR --pairs"
SELFPLAY = "selfplay random --out DIR --format"


@dataclass
class Outcome:
    """What one command printed, and what it took."""

    answer: dict[str, Any]
    seconds: float
    megabytes: float


class Machine:
    """Runs commands in a scratch folder, and knows the length of a tick."""

    def __init__(self, scratch: Path, corpus: Path) -> None:
        self.scratch = scratch
        (scratch / "CORPUS").symlink_to(corpus.resolve())
        (scratch / "flankbench").symlink_to(FLANKBENCH)
        compiler: list[str | Path] = ["rustc", "--edition", "2021", "-C", "opt-level=3"]
        subprocess.run([*compiler, "-o", scratch / "yardstick", ROOT / "benches/yardstick.rs"], check=True)
        self.ticks: list[float] = []

    def measure_tick(self) -> float:
        self.ticks.append(float(subprocess.check_output([self.scratch / "yardstick"])))
        return self.ticks[-1]

    def run(self, line: str, times: int = 3) -> Outcome:
        """The fastest of some runs."""
        print("flankbench", line, file=sys.stderr)
        best = min((self._run_once(line) for _ in range(times)), key=lambda outcome: outcome.seconds)
        print(f"    {best.seconds:.3f} s", file=sys.stderr)
        return best

    def _run_once(self, line: str) -> Outcome:
        shutil.rmtree(self.scratch / "DIR", ignore_errors=True)
        # GNU time, since a child of this process would count the interpreter's memory as its own.
        timer = ["time", "--format", "%e %M", "--output", "usage"]
        output = subprocess.check_output(
            [*timer, "./flankbench", "--json", *shlex.split(line)], cwd=self.scratch
        )
        seconds, kilobytes = map(float, (self.scratch / "usage").read_text().split())
        answer = json.loads(output)
        return Outcome(answer, answer.get("seconds", seconds), kilobytes / 1024)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def amount(count: float) -> str:
    for unit, size in [("G", 1e9), ("M", 1e6), ("k", 1e3)]:
        if count >= size:
            return f"{count / size:.3g} {unit}"
    return f"{count:.3g}"


def perft(machine: Machine) -> str:
    tick, rows = machine.measure_tick(), []
    best = machine.run("perft 1", 1).answer["simd"]
    sets = ["scalar", "avx2", "avx512"]
    for kernel in ["lanes", "single"]:
        for simd in reversed(sets[: sets.index(best) + 1]):
            line = f"perft 12 --threads 1 --simd {simd} --kernel {kernel}"
            seconds = machine.run(line, 5 if kernel == "lanes" else 1).seconds
            ticks = seconds / tick
            rows.append(
                [f"`{line}`", f"{seconds:.2f}", f"{ticks:.2f}", f"{4.1 / ticks:.1f}×", f"{5.9 / ticks:.1f}×"]
            )
    wide = []
    for variant in ["10x10", "88"]:
        line = f"perft 11 --threads 1 --variant {variant}"
        vector, scalar = (machine.run(f"{line} --simd {simd}").seconds for simd in [best, "scalar"])
        wide.append([f"`{line}`", f"{vector / tick:.2f}", f"{scalar / tick:.2f}", f"{scalar / vector:.1f}×"])
    return (
        "No hashing and no symmetry; the last ply is counted in bulk. Egaroucid took 4.1 ticks, and\n"
        "Edax 4.6 took 5.9. They go one position at a time, as `--kernel single` does.\n\n"
        + table(["Command", "Seconds", "Ticks", "Speed against Egaroucid", "Against Edax"], rows)
        + "\n"
        + table(["Wide boards", f"Ticks with {best}", "Ticks with scalar", "Gain"], wide)
    )


def throughput(machine: Machine) -> str:
    tick, rates = machine.measure_tick(), []
    for name in ["random-games", "positional", "pattern"]:
        [figure] = machine.run(f"bench {name} --seconds 3", 1).answer["results"]
        rates.append((f"bench {name}", figure["value"], figure["unit"].removesuffix("/s")))
    for line, field, unit in [
        ("move mcts:playouts=1000000 start", "nodes", "playouts"),
        ("move mcts:playouts=1000000,batch=16 start", "nodes", "playouts"),
        (f"{MATCH} 500000 --threads 2", "games", "games"),
        (f"{SELFPLAY} games --games 5000000 --threads 2", "games", "games"),
        (f"{SELFPLAY} npy --games 500000 --threads 2", "positions", "positions"),
    ]:
        outcome = machine.run(line)
        rates.append((line, outcome.answer[field] / outcome.seconds, unit))
    rows = [[f"`{line}`", unit, amount(rate), amount(rate * tick)] for line, rate, unit in rates]
    return (
        "One thread unless stated. Nodes include the positions that are evaluated to order moves, about\n"
        "a sixth of all. Files are timed until the system has taken them, so a set that is larger\n"
        "than the memory goes no faster than the disk.\n\n"
    ) + table(["Command", "Counting", "A second", "A tick"], rows)


def solver(machine: Machine) -> str:
    tick, rows, seconds = machine.measure_tick(), [], []
    for name, line, times, zebra in [
        ("FFO 40 to 44", f"solve {FFO} --lines 1-5 --threads 1", 3, 6.5),
        ("FFO 40 to 49", f"solve {FFO} --lines 1-10 --threads 1", 2, 75),
        ("FFO 40 to 49", f"solve {FFO} --lines 1-10 --threads 2", 2, 40),
        ("6×6", "solve start --variant 6x6 --threads 2", 1, None),
    ]:
        outcome = machine.run(line, times)
        ticks = outcome.seconds / tick
        peer = f"{zebra / ticks:.1f}× ({zebra} ticks)" if zebra else ""
        nodes = amount(outcome.answer["nodes"])
        seconds.append(outcome.seconds)
        rows.append([name, f"`{line}`", f"{outcome.seconds:.1f}", f"{ticks:.1f}", nodes, peer])
    return (
        "Scores are checked against the file. The last four squares count as one [node](solver.md).\n\n"
        + table(["Problems", "Command", "Seconds", "Ticks", "Nodes", "Speed against Zebra"], rows)
        + f"\nThe second thread gives {seconds[1] / seconds[2]:.2f}× on problems 40 to 49.\n"
    )


def threads(machine: Machine) -> str:
    rows = []
    for line in [
        "perft 13",
        f"{MATCH} 200000",
        "match stability:depth=4 mcts:playouts=200 --pairs 300",
        f"{SELFPLAY} games --games 5000000",
        f"{SELFPLAY} npy --games 250000",
        "selfplay pattern:depth=3 --out DIR --format npy --games 1500",
    ]:
        laps = [[machine.run(f"{line} --threads {count}", 1).seconds for count in [1, 2]] for _ in range(5)]
        gains = sorted(one / two for one, two in laps)
        rows.append([f"`{line}`", f"{gains[2]:.2f}×", f"{gains[0]:.2f} to {gains[-1]:.2f}"])
    return "A machine's speed drifts, so one thread and two take turns, five times each.\n\n" + table(
        ["Command", "Median gain", "Range"], rows
    )


def growth(machine: Machine) -> str:
    rows = []
    for line, million in [(MATCH, 500_000), (f"{SELFPLAY} games --games", 1_000_000)]:
        outcomes = [machine.run(f"{line} {times * million} --threads 2", 1) for times in [1, 10]]
        rows.append([f"`{line} N`", *(f"{done.seconds:.1f} s, {done.megabytes:.0f} MB" for done in outcomes)])
    costs = []
    for option in ["", " --unique", " --split 90,5,5"]:
        line = f"{SELFPLAY} games --games 200000{option}"
        outcome = machine.run(f"{line} --threads 2")
        costs.append([f"`{line}`", f"{outcome.seconds:.2f}", f"{outcome.megabytes:.0f}"])
    return (
        "Time and peak memory on two threads.\n\n"
        + table(["Command", "1 M games", "10 M games"], rows)
        + "\nDe-duplication and splits must remember positions, here about 12 million.\n\n"
        + table(["Command", "Seconds", "MB"], costs)
    )


def files(machine: Machine) -> str:
    archives, rows = " ".join(["CORPUS/wthor/WTH_2001.wtb"] * 20), []
    for extension in ["wtb", "csv", "txt", "jsonl", "ggf", "pgn"]:
        games = machine.run(f"convert {archives} games.{extension}", 1).answer["games"]
        rows.append(amount(games / machine.run(f"convert games.{extension} none.obf --moves 0").seconds))
    fields = []
    for players, games in [(5_000, 150_000), (50_000, 1_500_000)]:
        write_results(machine.scratch / "results.csv", players, games)
        outcome = machine.run("rate results.csv", 1)
        fields.append([f"{players:,}", f"{games:,}", f"{outcome.seconds:.1f}", f"{outcome.megabytes:.0f}"])
    return (
        "Games a second that `convert` reads and replays, from 20 copies of the WTHOR archive of 2001.\n\n"
        + table(["WTHOR", "games.csv", "Transcripts", "JSON Lines", "GGF", "PGN"], [rows])
        + "\n`rate` on a table of simulated results.\n\n"
        + table(["Players", "Games", "Seconds", "MB"], fields)
    )


def write_results(path: Path, players: int, games: int) -> None:
    luck = random.Random(1)
    elo = [luck.gauss(0, 200) for _ in range(players)]
    with path.open("w") as file:
        print("black,white,result", file=file)
        for _ in range(games):
            black, white = luck.sample(range(players), 2)
            won = luck.random() < 1 / (1 + 10 ** ((elo[white] - elo[black]) / 400))
            print(f"p{black},p{white},{'1-0' if won else '0-1'}", file=file)


def outside(machine: Machine) -> str:
    rows = []
    for protocol in ["gtp", "nboard"]:
        engine = f"{protocol}:cmd=./flankbench engine random --protocol {protocol}"
        line = f'match "{engine}" random --pairs 500 --threads 1 --move-time 1 --out DIR'
        seconds = machine.run(line).seconds
        moves = int((machine.scratch / "DIR/timings.csv").read_text().splitlines()[1].split(",")[1])
        rows.append([f"`{line}`", f"{1000 * seconds / moves:.3f}"])
    return (
        "The whole time of a match over the moves of an engine that does not think, so that both ends\n"
        "of the pipe count.\n\n" + table(["Command", "ms a move"], rows)
    )


def peer(script: str) -> str:
    environment = os.environ | {"FLANKBENCH": str(FLANKBENCH)}
    output = subprocess.check_output(
        [sys.executable, ROOT / "benches/peers" / script], env=environment, text=True
    )
    return f"`python benches/peers/{script}`, all in one run.\n\n{output}"


def processor() -> str:
    names = [line for line in Path("/proc/cpuinfo").read_text().splitlines() if line.startswith("model name")]
    return names[0].split(":")[1].strip() if names else platform.machine()


INTRODUCTION = """# Figures

This command measures the figures again and writes this page. It needs Linux, GNU `time`, and a folder with
the French federation's `ffo/fforum-40-59.obf` and `wthor/WTH_2001.wtb`:

```sh
pip install '.[peers,cluster]' && python benches/figures.py CORPUS
```

The machine is a shared {processor} with {cores} cores and {simd}, and the build a plain
`cargo build --release` by {compiler}. A figure is the best of up to five runs.
`flankbench bench` gives the headlines for your own machine, and can keep a `--history`;
`cargo bench -p flankbench-benches` times the small parts.

A **tick** is the time of a fixed scalar perft 11, [`benches/yardstick.rs`](../benches/yardstick.rs),
measured before each section that uses it: here {shortest:.2f} to {longest:.2f} s. Egaroucid, Edax and Zebra
were **not** run on this machine. They were timed on a two-core AVX-512 Xeon whose tick was about 0.8 s, and
the ratios go through the tick. So allow 15% either way, and more where the two processors differ.
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder with ffo/ and wthor/")
    corpus = parser.parse_args().corpus
    subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        machine = Machine(Path(scratch), corpus)
        # These come first, so that a missing package shows at once.
        peers = {
            "MCTS beside its peers": peer("mcts.py"),
            "The vector environment beside its peers": peer("environment.py"),
            "Arrays beside their peers": peer("arrays.py"),
            "Batched search beside its peers": peer("search.py"),
            "Dask": peer("cluster.py"),
        }
        sections = {
            "Perft": perft(machine),
            "Games and search": throughput(machine),
            "The solver": solver(machine),
            "Two threads": threads(machine),
            "Memory": growth(machine),
            "Files": files(machine),
            "Outside engines": outside(machine),
            **peers,
        }
        introduction = INTRODUCTION.format(
            processor=processor(),
            cores=os.cpu_count(),
            simd=machine.run("perft 1", 1).answer["simd"],
            compiler=" ".join(subprocess.check_output(["rustc", "--version"], text=True).split()[:2]),
            shortest=min(machine.ticks),
            longest=max(machine.ticks),
        )
    page = introduction + "".join(f"\n## {title}\n\n{text}" for title, text in sections.items())
    (ROOT / "docs/figures.md").write_text(page)


if __name__ == "__main__":
    main()
