"""`lincore solved` and `lincore quiz`, as commands. tests/practice checks what they say."""

from pathlib import Path

import nbformat
import pytest

from lincore.cli import main
from lincore.course.quiz import make_quiz

OUT = Path("out")


def test_solved_notebooks_are_run_and_the_originals_kept(small_course):
    before = (small_course / "01_second.ipynb").read_bytes()
    assert main(["solved", "out"]) == 0
    assert sorted(path.name for path in OUT.iterdir()) == ["00_first.ipynb", "01_second.ipynb"]
    second = nbformat.read(OUT / "01_second.ipynb", as_version=4)
    assert second.cells[-1].outputs[0].text == "second\n"
    assert (small_course / "01_second.ipynb").read_bytes() == before


def test_solved_writes_nothing_if_a_notebook_fails(small_course, write_notebook, capsys):
    write_notebook(small_course / "01_second.ipynb", "1 / 0")
    assert main(["solved", "out"]) == 1
    assert "ZeroDivisionError" in capsys.readouterr().err
    assert not list(OUT.iterdir())


def test_one_folder_holds_quizzes_of_several_seeds(small_course):
    for seed in (1, 2):
        assert main(["quiz", "out", f"--seed={seed}"]) == 0
        pages = [OUT / f"quiz-{seed}.html", OUT / f"quiz-{seed}-key.html"]
        assert tuple(page.read_text(encoding="utf-8") for page in pages) == make_quiz(seed)


@pytest.mark.parametrize("seed", [-1, 2**32])
def test_a_seed_out_of_range_is_refused(small_course, seed, capsys):
    assert main(["quiz", "out", f"--seed={seed}"]) == 1
    assert "--seed must be" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("command", "name"),
    [(["solved"], "01_second.ipynb"), (["quiz", "--seed=1"], "quiz-1-key.html")],
)
def test_nothing_is_overwritten(small_course, command, name, capsys):
    OUT.mkdir()
    (OUT / name).write_text("mine")
    assert main([*command, "out"]) == 1
    assert name in capsys.readouterr().err
    assert {path.name: path.read_text() for path in OUT.iterdir()} == {name: "mine"}
