"""`lincore solved`: the notebooks with every exercise solved and run."""

from pathlib import Path

from lincore.cli.execute import executed
from lincore.cli.files import make_folder, refuse_existing, write_new
from lincore.cli.notebook_files import course_notebooks, notebook_bytes, read_notebook
from lincore.course.solved import solve


def solved(folder: Path) -> None:
    """Write all the notebooks or, if one fails, none, so that the command can be run again."""
    targets = {folder / original.name: original for original in course_notebooks()}
    refuse_existing(targets)
    folder = make_folder(folder)
    contents = {}
    for target, original in targets.items():
        print(f"Running {original.name}", flush=True)
        contents[target] = notebook_bytes(executed(solve(read_notebook(original)), target))
    refuse_existing(targets)  # minutes have passed
    for target, content in contents.items():
        write_new(target, content)
    print(f"The solved notebooks are in {folder}.")
