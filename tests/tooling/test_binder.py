"""Binder builds with repo2docker. Its plan needs no Docker, and neither does replaying it."""

import os
import re

import pytest

from tests.tooling.environments import Environment, run

pytestmark = pytest.mark.install

JUPYTER = "ipykernel|ipywidgets|jupyter_server|jupyterlab|notebook"


def test_the_build_plan_replayed_on_binders_own_jupyter(clone, tmp_path):
    builder = Environment(tmp_path / "builder")
    builder.install("jupyter-repo2docker==2026.4.0")
    plan = builder.run("repo2docker", "--no-build", "--user-id=1000", "--user-name=jovyan", clone)
    assert "Building conda environment for python=3.13" in plan
    steps = re.findall(r"^RUN (.*)", plan.partition("src/ ${REPO_DIR}/")[2], re.MULTILINE)
    assert steps == ["chmod +x .binder/postBuild", "./.binder/postBuild"]

    lock = next(builder.folder.rglob("environment.py-3.13-linux-64.lock")).read_text()
    pins = [f"{name}=={version}" for name, version in re.findall(f"/({JUPYTER})-([0-9.]+)-", lock)]
    assert len(pins) == len(JUPYTER.split("|"))
    image = Environment(tmp_path / "image", "3.13")
    image.install(*pins)
    before = image.versions()
    for step in steps:
        run("bash", "-c", step, cwd=clone, PATH=f"{image.bin}{os.pathsep}{os.environ['PATH']}")
    assert before <= image.versions()
    image.run("pip", "check")
    image.run("lincore", "refresh", *clone.glob("notebooks/0[01]_*.ipynb"))
