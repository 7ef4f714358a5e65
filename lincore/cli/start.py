"""`lincore start`: give the learner copies of the notebooks, and open JupyterLab on them."""

from pathlib import Path

from lincore.cli.files import make_folder, write_new
from lincore.cli.jupyter_lab import open_jupyter_lab
from lincore.cli.notebook_files import course_notebooks


def start(folder: Path, launch: bool, projector: bool, browser: bool) -> None:
    """Copy the notebooks that `folder` lacks. Those it has are the learner's, and stay."""
    originals = course_notebooks()
    folder = make_folder(folder)
    copied, differing = 0, []
    for original in originals:
        copy, content = folder / original.name, original.read_bytes()
        if write_new(copy, content):
            copied += 1
        elif not copy.is_file() or copy.read_bytes() != content:
            differing.append(copy.name)

    print(f"Your notebooks are in {folder} ({copied} copied, {len(originals) - copied} kept).")
    if differing:
        print("These differ from the course's, and were kept as they are:")
        print(*(f"  {name}" for name in differing), sep="\n")
    print("For a clean copy of a notebook, rename yours and run this command again.", flush=True)
    if launch:
        open_jupyter_lab(folder / originals[0].name, projector=projector, browser=browser)
