"""The teaching props: pictures, labs and exercises. No learning algorithm lives here."""

from lincore.course import examples, labs, plots
from lincore.course.source import show_source
from lincore.course.style import apply_style

__all__ = ["examples", "labs", "plots", "show_source", "use_style"]


def use_style(projector: bool | None = None) -> None:
    """Give this notebook the course's figure style."""
    apply_style(projector)
