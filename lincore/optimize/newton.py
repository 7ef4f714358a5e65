"""Newton's method: use the curvature to choose both the direction and the length of a step."""

from collections.abc import Iterator

import numpy as np

from lincore._validation import Array
from lincore.objective import Objective


def newton(objective: Objective, theta: Array, tolerance: float = 1e-12) -> Iterator[Array]:
    """Yield theta after each jump to the bottom of the bowl that fits the objective there."""
    while True:
        value, gradient = objective.value(theta), objective.gradient(theta)
        step = solve(objective.hessian(theta), gradient.ravel()).reshape(theta.shape)
        promised = np.vdot(gradient, step)
        if promised <= tolerance * value:
            return
        length = 1.0
        while objective.value(theta - length * step) > value - 1e-4 * length * promised:
            length /= 2  # the bowl was a poor fit this far out
        theta = theta - length * step
        yield theta


def solve(matrix: Array, vector: Array) -> Array:
    """Solve a symmetric system, whatever the features' units and even if two columns are equal."""
    scale = 1 / np.sqrt(np.maximum(matrix.diagonal(), 1e-300))
    balanced = matrix * scale * scale[:, None] + 1e-12 * np.eye(len(matrix))
    return scale * np.linalg.solve(balanced, scale * vector)
