"""The top conftest.py lets widgets past nbval, and nothing else."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from lincore.cli import main

ROOT = Path(__file__).parents[2]
IMPORTS = """\
import ipywidgets
import matplotlib.pyplot as plt
from IPython.display import display

view = {"model_id": ipywidgets.Label().model_id, "version_major": 2, "version_minor": 0}
lab = {"text/plain": "A lab", "application/vnd.jupyter.widget-view+json": view}
picture = {"image/png": "AAAA"}"""
BAR = "display(ipywidgets.IntProgress())"
FIGURE = "plt.plot([1, 2])\nplt.show()"
LAB = "display(lab | picture, raw=True)"

# The code whose output is stored, the code that nbval then runs, and its verdict.
CASES = [
    (IMPORTS, IMPORTS, "PASSED"),
    (FIGURE, FIGURE, "PASSED"),
    (LAB, LAB, "PASSED"),
    ("print(1)\nprint(2)", f"print(1)\n{BAR}\nprint(2)", "PASSED"),
    (f"{BAR}\nprint(1)", "print(1)", "PASSED"),
    (f"{BAR}\nprint(1)", f"{BAR}\nprint(2)", "FAILED"),
    (LAB, "display(lab, raw=True)", "FAILED"),
    (LAB, "display(lab | picture | {'text/plain': 'Another'}, raw=True)", "FAILED"),
    (FIGURE, "pass", "FAILED"),
    ("pass", "import warnings\nwarnings.warn('new')", "FAILED"),
]


def test_verdicts_despite_an_inherited_backend(tmp_path, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "Agg")
    for name in ("conftest.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    path = tmp_path / "cases.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell(stored) for stored, _, _ in CASES]), path)
    assert main(["refresh", str(path)]) == 0
    notebook = nbformat.read(path, as_version=4)
    for cell, (_, source, _) in zip(notebook.cells, CASES, strict=True):
        cell.source = source
    nbformat.write(notebook, path)

    report = subprocess.run(
        [sys.executable, "-m", "pytest", "-rA", "--color=no", path.name],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    ).stdout
    for number, (_, _, verdict) in enumerate(CASES):
        assert f"{verdict} cases.ipynb::Cell {number}" in report, report
