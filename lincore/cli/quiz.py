"""`lincore quiz`: a printable quiz and its answer key."""

from pathlib import Path

from lincore.cli.errors import CommandError
from lincore.cli.files import make_folder, refuse_existing, write_new
from lincore.course.quiz import make_quiz


def quiz(folder: Path, seed: int) -> None:
    """The files are named after the seed, so one folder can hold a quiz for each student."""
    if not 0 <= seed < 2**32:
        raise CommandError(f"--seed must be from 0 to {2**32 - 1}, not {seed}")
    folder = make_folder(folder)
    targets = [folder / f"quiz-{seed}.html", folder / f"quiz-{seed}-key.html"]
    refuse_existing(targets)
    for target, page in zip(targets, make_quiz(seed), strict=True):
        write_new(target, page.encode())
        print(f"Wrote {target}")
