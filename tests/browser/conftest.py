"""One JupyterLab for each file of browser tests, serving a scratch copy of notebooks/."""

import os
import shutil

import pytest

from lincore.datasets.bundled import bundled_folder
from tests.browser.jupyter_lab import CHROMIUM, NO_CHROMIUM, jupyter_lab


# Playwright keeps an event loop running, which must end before other tests run notebooks.
@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
    scratch = tmp_path_factory.mktemp("jupyter")
    shutil.copytree(bundled_folder("notebooks"), scratch / "notebooks")
    with jupyter_lab(scratch) as running:
        yield running


@pytest.fixture
def run_notebook(jupyter):
    """Open a notebook and run it all. Given code cells too, write that notebook first."""
    opened = []

    def run(name, *cells):
        if cells:
            jupyter.write(name, *cells)
        opened.append(jupyter.open(name))
        return opened[-1].run_all()

    yield run
    for notebook in opened:
        notebook.close()
