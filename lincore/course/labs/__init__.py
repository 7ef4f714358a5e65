"""Live labs. Each is one call, left as the last line of a cell."""

from lincore.course.labs.boundaries import line, perceptron
from lincore.course.labs.lab import Lab

__all__ = ["Lab", "line", "perceptron"]
