import linecache

import numpy as np
import pytest

import lincore
from lincore.course import check, hint, solution


@pytest.fixture
def run_cell(capsys):
    """Run code as a notebook would, and return what it printed with the line breaks evened out."""
    names = {"np": np, "lincore": lincore, "check": check, "hint": hint, "solution": solution}

    def run(source):
        linecache.cache["<cell>"] = (len(source), None, source.splitlines(True), "<cell>")
        exec(compile(source, "<cell>", "exec"), names)
        return " ".join(capsys.readouterr().out.split())

    yield run
    linecache.cache.pop("<cell>", None)
