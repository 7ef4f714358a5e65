"""The exercises' checks, hints and solutions. The notebook_*.py files give the answers away."""

from lincore.course.exercises.asking import check, hint, solution

__all__ = ["check", "hint", "solution"]
