"""The notebooks and the examples in the manual run as they stand."""

import re
from pathlib import Path

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient

ROOT = Path(__file__).parents[3]
# What follows a notebook's cell of parameters here.
TINY = "SEEDS, PLAYOUTS, ITERATIONS, GAMES, TEST_GAMES, PAIRS = [1], [2], 2, 16, 4, 8"


@pytest.mark.parametrize("name", ["alphazero", "compare", "regression", "train"])
def test_a_notebook_runs_and_draws(name, monkeypatch):
    # On a busy machine, numpy's threads spend longer waiting for each other than working.
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", as_version=4)
    for cell in notebook.cells:
        if "parameters" in cell.metadata.get("tags", []):
            cell.source += f"\n{TINY}"
    NotebookClient(notebook, AsyncKernelManager(ip="127.0.0.1"), timeout=600).execute(cleanup_kc=True)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("<svg" in "".join(output.get("data", {}).values()) for output in outputs)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("page", ["python", "positions", "loader", "environment", "networks"])
def test_the_examples_in_the_manual_run(page):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / f"{page}.md").read_text(), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})
