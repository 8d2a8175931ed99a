"""Counts the instructions that the scalar and NEON kernels execute, under qemu.

Give it the `workload` example of flankbench-solver, built for aarch64 Linux. See docs/kernels.md.
"""

import argparse
import subprocess

WORKS = [
    ("perft-lanes", "othello"),
    ("perft-lanes", "10x10"),
    ("perft-single", "othello"),
    ("playouts", "othello"),
    ("playouts", "10x10"),
    ("solve", "othello"),
]


def count(*command: str) -> tuple[int, bytes]:
    """The instructions that a command executes, and what it prints.

    qemu lists the instructions of a block when it translates it, and names the block whenever it runs it.
    """
    qemu = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", "-d", "in_asm,exec,nochain"]
    lengths: dict[bytes, int] = {}
    listed = 0
    total = 0
    with subprocess.Popen([*qemu, *command], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout and process.stderr
        for line in process.stderr:
            if line.startswith(b"0x"):
                listed += 1
            elif line.startswith(b"Trace"):
                if listed:
                    lengths[line] = listed
                    listed = 0
                total += lengths[line]
        printed = process.stdout.read()
    if process.returncode != 0:
        raise SystemExit(f"{' '.join(command)} failed")
    return total, printed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload")
    workload = parser.parse_args().workload
    start_up, _ = count(workload, "nothing", "othello", "scalar")
    print("| Work | Board | Scalar, in millions | NEON | Ratio |\n|---|---|--:|--:|--:|")
    for work, variant in WORKS:
        scalar, expected = count(workload, work, variant, "scalar")
        neon, result = count(workload, work, variant, "neon")
        if result != expected:
            raise SystemExit(f"the kernels disagree on {work} for {variant}")
        scalar -= start_up
        neon -= start_up
        print(f"| `{work}` | {variant} | {scalar / 1e6:.1f} | {neon / 1e6:.1f} | {scalar / neon:.2f}× |")


if __name__ == "__main__":
    main()
