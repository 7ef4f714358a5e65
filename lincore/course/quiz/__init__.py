"""A printable quiz whose numbers come from a seed, and its answer key."""

import numpy as np

from lincore.course.quiz.pages import key_page, quiz_page
from lincore.course.quiz.problems import PROBLEMS

__all__ = ["make_quiz"]


def make_quiz(seed: int) -> tuple[str, str]:
    """The quiz and its key, each a whole HTML page that needs no other file."""
    random = np.random.RandomState(seed)
    problems = [draw(random) for draw in PROBLEMS]
    return quiz_page(problems, seed), key_page(problems, seed)
