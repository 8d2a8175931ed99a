"""Freezes the Rust interface of a released commit: `python3 releases/freeze.py COMMIT`."""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from program import program
from rustdoc import Crate

HERE = Path(__file__).resolve().parent
# The libraries that no Rust user depends on.
UNRELEASED = ["flankbench-data", "flankbench-needs", "flankbench-python"]


def git(*arguments: str) -> bytes:
    return subprocess.run(["git", *arguments], cwd=HERE.parent, check=True, stdout=subprocess.PIPE).stdout


def document(commit: str) -> list[Crate]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x"], input=git("archive", commit), cwd=folder, check=True)
        excluded = [f"--exclude={package}" for package in UNRELEASED]
        command = [
            "cargo",
            "doc",
            "--locked",
            "--workspace",
            *excluded,
            "--lib",
            "--no-deps",
            "--target-dir=target",
        ]
        # Stable Rust writes JSON only when told that it may.
        unstable = {"RUSTC_BOOTSTRAP": "1", "RUSTDOCFLAGS": "-Z unstable-options --output-format json"}
        subprocess.run(command, cwd=folder, env=os.environ | unstable, check=True)
        return [Crate(file) for file in sorted(Path(folder, "target", "doc").glob("*.json"))]


def depend_on(crates: list[Crate]) -> None:
    manifest = HERE / "Cargo.toml"
    text = manifest.read_text()
    lines = [f"{crate.name.replace('_', '-')}.workspace = true\n" for crate in crates]
    manifest.write_text(text + "".join(line for line in lines if line not in text))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    commit = git("rev-parse", "--short=7", f"{parser.parse_args().commit}^{{commit}}").decode().strip()
    file = HERE / "tests" / f"release_{commit}.rs"
    if file.exists():
        parser.error(f"{file} exists, and a frozen interface is never written again")
    crates = document(commit)
    title = f"//! The Rust interface of release {commit}, written by `releases/freeze.py`. Never edit it."
    file.write_text("\n".join([title, "", *program(crates), ""]))
    depend_on(crates)
    print(f"wrote {file}")


if __name__ == "__main__":
    main()
