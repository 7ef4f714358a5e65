"""A stand-in for Colab: Python 3.13, its package versions, and a google.colab in the kernel."""

import shlex
import shutil

import nbformat
import pytest

from tests.tooling.environments import ROOT, Environment, uv

pytestmark = pytest.mark.install

NOTEBOOKS = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))
PRETEND = "import sys, types\nsys.modules['google.colab'] = types.ModuleType('google.colab')\n"


class Colab(Environment):
    def __init__(self, folder, repository):
        super().__init__(folder / "environment", "3.13")
        self.install("-r", ROOT / "tests/tooling/colab-pins.txt", "nbval", "hypothesis")
        self.own_packages = self.versions()
        self.address = f"{repository.as_uri()}@main"
        self.content = folder / "content"  # the tests, with no lincore beside them
        shutil.copytree(repository, self.content, ignore=shutil.ignore_patterns("lincore", ".git"))
        self.ipython = folder / "ipython"
        startup = self.ipython / "profile_default" / "startup"
        startup.mkdir(parents=True)
        (startup / "colab.py").write_text(PRETEND)

    def new_session(self, name, address, code_cells=None):
        """Run a notebook where lincore is not yet installed, comparing what it prints."""
        uv("pip", "uninstall", "--python", self.folder, "lincore")
        notebook = nbformat.read(ROOT / "notebooks" / name, as_version=4)
        notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "code"][:code_cells]
        setup = notebook.cells[0]
        setup.source = "\n".join(
            f'REPOSITORY = "{address}"' if line.startswith("REPOSITORY =") else line
            for line in setup.source.splitlines()
        )
        setup.metadata.tags.append("nbval-ignore-output")  # pip's chatter
        nbformat.write(notebook, self.content / "notebooks" / name)
        # conftest.py imports lincore. This path reaches pytest's process, and not the kernel's.
        for_conftest = f"pythonpath={shlex.quote(str(ROOT))}"
        return self.pytest(f"notebooks/{name}", "--exitfirst", "-o", for_conftest)

    def pytest(self, *arguments):
        return self.run("pytest", *arguments, cwd=self.content, IPYTHONDIR=str(self.ipython))


@pytest.fixture(scope="module")
def colab(repository, tmp_path_factory):
    return Colab(tmp_path_factory.mktemp("colab"), repository)


def test_with_no_address_the_set_up_cell_says_what_it_needs(colab):
    with pytest.raises(AssertionError, match=r"ValueError.*: Colab needs the course's git address"):
        colab.new_session(NOTEBOOKS[0], address="")


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_installs_lincore_alone_and_runs_with_no_restart(colab, name):
    colab.new_session(name, colab.address)
    changes = colab.versions() ^ colab.own_packages
    assert [change.partition("==")[0] for change in changes] == ["lincore"]


def test_the_labs(colab):
    colab.new_session(NOTEBOOKS[0], colab.address, code_cells=1)
    assert " passed" in colab.pytest("tests/labs")
