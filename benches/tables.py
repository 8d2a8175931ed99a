"""The measurements of `figures.py`. Each function gives one table of docs/figures.md."""

import os
import random
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from machine import ROOT, Machine, Outcome
from programs import Edax, Egaroucid, Peer, PeerError, Zebra

MATCH = "match greedy mobility --out DIR --pairs"
SELFPLAY = "selfplay random --out DIR --format"
FFO = "solve CORPUS/ffo/fforum-40-59.obf --lines"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def amount(count: float) -> str:
    for unit, size in [("G", 1e9), ("M", 1e6), ("k", 1e3)]:
        if count >= 0.9995 * size:
            return f"{count / size:.3g} {unit}"
    return f"{count:.3g}"


def times(machine: Machine, name: str, seconds: float) -> list[str]:
    return [name, f"{seconds:.2f}", f"{seconds / machine.tick:.2f}"]


def beside(machine: Machine, runs: dict[str, Outcome], peers: Sequence[Peer]) -> str:
    """Our commands and the peers, which took turns with the first of them."""
    theirs = list(zip(peers, next(iter(runs.values())).rivals, strict=True))
    rows = [
        [*times(machine, f"`{line}`", ours.seconds), *(f"{their / ours.seconds:.1f}×" for _, their in theirs)]
        for line, ours in runs.items()
    ]
    rows += [[*times(machine, peer.name, their), *[""] * len(peers)] for peer, their in theirs]
    return table(["Program", "Seconds", "Ticks", *(f"Speed against {peer.name}" for peer in peers)], rows)


def perft(machine: Machine) -> str:
    peers = [peer for peer in machine.peers if isinstance(peer, Egaroucid | Edax)]
    single, lanes = "perft 12 --threads 1 --kernel single", "perft 12 --threads 1"
    runs = {single: machine.time(single, 2, [peer.perft for peer in peers]), lanes: machine.time(lanes, 3)}
    return beside(machine, runs, peers)


def wide(machine: Machine) -> str:
    kernels = ["", " --kernel single"]
    lines = [
        f"perft 11 --threads 1 --variant {variant}{kernel}"
        for variant in ["10x10", "88"]
        for kernel in kernels
    ]
    return beside(machine, {line: machine.time(line, 2) for line in lines}, [])


def instruction_sets(machine: Machine) -> str:
    sets = ["scalar", "avx2", "avx512"]
    narrower = sets[: sets.index(machine.simd)][::-1] if machine.simd in sets else ["scalar"]
    rows = []
    for work in ["perft 12", "perft 11 --variant 10x10"]:
        for line in [f"{work} --threads 1", f"{work} --threads 1 --kernel single"]:
            seconds = [machine.time(f"{line} --simd {simd}", 1).seconds for simd in narrower]
            rows.append([f"`{line}`", *(f"{each / machine.tick:.2f}" for each in seconds)])
    return table(["Command", *(f"Ticks with `--simd {simd}`" for simd in narrower)], rows)


def counting(machine: Machine) -> str:
    peers = [peer for peer in machine.peers if isinstance(peer, Edax)]
    line = "count positions 10 --threads 1"
    return beside(machine, {line: machine.time(line, 2, [peer.count_positions for peer in peers])}, peers)


def games(machine: Machine) -> str:
    rates = []
    for name in ["random-games", "positional", "pattern"]:
        [figure] = machine.time(f"bench {name} --seconds 0.5", 2).answer["results"]
        rates.append((f"bench {name}", figure["value"], figure["unit"].removesuffix("/s")))
    for line, field, unit in [
        ("move mcts:playouts=1000000 start", "nodes", "playouts"),
        ("move mcts:playouts=1000000,batch=16 start", "nodes", "playouts"),
        (f"{MATCH} 200000 --threads 2", "games", "games"),
        (f"{SELFPLAY} games --games 3000000 --threads 2", "games", "games"),
        (f"{SELFPLAY} games --games 200000 --threads 2 --unique", "games", "games"),
        (f"{SELFPLAY} games --games 200000 --threads 2 --split 90,5,5", "games", "games"),
        (f"{SELFPLAY} npy --games 200000 --threads 2", "positions", "positions"),
    ]:
        outcome = machine.time(line, 2)
        rates.append((line, outcome.answer[field] / outcome.seconds, unit))
    rows = [[f"`{line}`", unit, amount(rate), amount(rate * machine.tick)] for line, rate, unit in rates]
    return table(["Command", "Counting", "A second", "A tick"], rows)


def solved(machine: Machine, lines: Iterable[str]) -> str:
    runs = {line: machine.time(line, 1) for line in lines}
    rows = [
        [*times(machine, f"`{line}`", run.seconds), amount(run.answer["nodes"])] for line, run in runs.items()
    ]
    return table(["Command", "Seconds", "Ticks", "Nodes"], rows)


def solver(machine: Machine) -> str:
    return solved(machine, [f"{FFO} 1-10 --threads 1"])


def solver_threads(machine: Machine) -> str:
    return solved(machine, [f"{FFO} 1-10 --threads 2", "solve start --variant 6x6 --threads 2"])


def solver_long(machine: Machine) -> str:
    return solved(machine, [f"{FFO} 1-20 --threads 2"])


def solver_beside(kind: type[Zebra | Edax], machine: Machine) -> str:
    peer = next((peer for peer in machine.peers if isinstance(peer, kind)), None)
    if not peer:
        raise PeerError(f"this table needs --{kind.__name__.lower()}")
    run = machine.time(f"{FFO} 1-10 --threads 1", 1, [peer.solve], compare=False)
    [theirs] = run.rivals
    row = [*times(machine, peer.name, theirs), f"{theirs / run.seconds:.1f}×"]
    return table(["FFO 40 to 49, one thread", "Seconds", "Ticks", "Our speed against it"], [row])


def threads(machine: Machine) -> str:
    rows = []
    for line in [
        "perft 12",
        f"{MATCH} 200000",
        "match stability:depth=4 mcts:playouts=200 --pairs 100",
        f"{SELFPLAY} games --games 2000000",
        f"{SELFPLAY} games --games 200000 --unique",
        f"{SELFPLAY} npy --games 120000",
    ]:
        laps = [[machine.run(f"{line} --threads {count}").seconds for count in [1, 2]] for _ in range(3)]
        least, median, most = sorted(one / two for one, two in laps)
        rows.append([f"`{line}`", f"{median:.2f}×", f"{least:.2f} to {most:.2f}"])
    return table(["Command", "Median gain", "Range"], rows)


def memory(machine: Machine) -> str:
    rows = []
    for line in [
        f"{MATCH} 500000",
        f"{MATCH} 5000000",
        f"{SELFPLAY} games --games 1000000",
        f"{SELFPLAY} games --games 10000000",
        f"{SELFPLAY} games --games 200000 --unique",
        f"{SELFPLAY} games --games 1000000 --unique",
    ]:
        rows.append([f"`{line}`", f"{machine.run(f'{line} --threads 2').megabytes:.0f}"])
    return table(["Command, on two threads", "Peak MB"], rows)


def files(machine: Machine) -> str:
    archives = " ".join(["CORPUS/wthor/WTH_2001.wtb"] * 20)
    rates = []
    for extension in ["wtb", "csv", "txt", "jsonl", "ggf", "pgn"]:
        count = machine.run(f"convert {archives} games.{extension}").answer["games"]
        rates.append(amount(count / machine.time(f"convert games.{extension} none.obf --moves 0", 3).seconds))
    return table(["WTHOR", "games.csv", "Transcripts", "JSON Lines", "GGF", "PGN"], [rates])


def ratings(machine: Machine) -> str:
    luck = random.Random(1)
    field = (luck.sample(range(50_000), 2) for _ in range(1_500_000))
    chain = (luck.sample([player, player + 1], 2) for player in range(19_999) for _ in range(20))
    rows = []
    for name, file, players, meetings in [
        ("1.5 M games among 50,000 players", "field.csv", 50_000, field),
        ("A chain of 20,000 players, with 20 games for each link", "chain.csv", 20_000, chain),
    ]:
        write_results(machine.scratch / file, [luck.gauss(0, 200) for _ in range(players)], meetings, luck)
        run = machine.time(f"rate {file}", 1)
        rows.append([*times(machine, name, run.seconds), f"{run.megabytes:.0f}"])
    return table(["Results", "Seconds", "Ticks", "Peak MB"], rows)


def write_results(path: Path, elo: list[float], meetings: Iterable[list[int]], luck: random.Random) -> None:
    with path.open("w") as file:
        file.write("black,white,result\n")
        for black, white in meetings:
            won = luck.random() < 1 / (1 + 10 ** ((elo[white] - elo[black]) / 400))
            file.write(f"p{black},p{white},{'1-0' if won else '0-1'}\n")


def outside(machine: Machine) -> str:
    rows = []
    for protocol in ["gtp", "nboard"]:
        engine = f"{protocol}:cmd=./flankbench engine random --protocol {protocol}"
        line = f'match "{engine}" random --pairs 500 --threads 1 --move-time 1 --out DIR'
        seconds = machine.time(line, 3).seconds
        moves = int((machine.scratch / "DIR/timings.csv").read_text().splitlines()[1].split(",")[1])
        rows.append([f"`{line}`", f"{1000 * seconds / moves:.3f}"])
    return table(["Command", "ms a move"], rows)


def script(line: str, machine: Machine) -> str:
    """The table that a script of `peers` prints."""
    name, *words = line.split()
    environment = os.environ | {"FLANKBENCH": str(machine.program)}
    command = [sys.executable, str(ROOT / "benches/peers" / name), *words]
    output = subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout
    return f"`python benches/peers/{line}`\n\n{output}"


Table = Callable[[Machine], str]

QUICK: dict[str, Table] = {
    "perft": perft,
    "wide": wide,
    "counting": counting,
    "games": games,
    "threads": threads,
    "solver": solver,
    "ratings": ratings,
    "arrays": partial(script, "arrays.py --repeats 2"),
    "search": partial(script, "search.py --network free --seconds 3"),
}
OTHERS: dict[str, Table] = {
    "instruction-sets": instruction_sets,
    "solver-threads": solver_threads,
    "solver-long": solver_long,
    "zebra": partial(solver_beside, Zebra),
    "edax": partial(solver_beside, Edax),
    "memory": memory,
    "files": files,
    "outside": outside,
    "mcts": partial(script, "mcts.py"),
    "environment": partial(script, "environment.py"),
    "mctx": partial(script, "search.py --network linear --seconds 1"),
    "dask": partial(script, "cluster.py"),
}
