"""The `flankbench` command: the Rust one, with `--cluster`."""

import sys
from contextlib import ExitStack

from . import _native


def main() -> int:
    with ExitStack() as stack:

        def connect(address: str, threads: int) -> object:
            from ._cluster import connected

            return stack.enter_context(connected(address, threads, {}))

        return _native.command(["flankbench", *sys.argv[1:]], connect)


if __name__ == "__main__":
    sys.exit(main())
