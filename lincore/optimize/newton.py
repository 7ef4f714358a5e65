"""Newton's method: use the curvature to choose both the direction and the length of a step."""

from collections.abc import Iterator

import numpy as np

from lincore._validation import Array
from lincore.objective import Objective
from lincore.optimize.stopping import ROUNDING, give_up


def newton(objective: Objective, theta: Array, tolerance: float = 1e-12) -> Iterator[Array]:
    """Yield theta after each jump to the bottom of the bowl that fits the objective there."""
    value, promised, nearly_there = objective.value(theta), 0.0, False
    while True:
        gradient = objective.gradient(theta)
        if not nearly_there:  # the last, tiny steps hardly change the curvature
            hessian = objective.hessian(theta)
        step = centred(solve(hessian, gradient.ravel()).reshape(theta.shape))
        before, promised = promised, float(np.vdot(gradient, step))  # twice the bowl's depth
        nearly_there = 0 < promised < min(before / 10, 1e-4 * value)
        if abs(promised) <= tolerance * value + ROUNDING:
            return
        length, value = line_search(objective, theta, step, value, promised)
        if length == 0:
            return give_up()
        theta = theta - length * step
        yield theta


def line_search(
    objective: Objective, theta: Array, step: Array, value: float, promised: float
) -> tuple[float, float]:
    """Halve the step until it really goes downhill. Return its length, and the value there."""
    for length in 0.5 ** np.arange(60):
        lower = objective.value(theta - length * step)
        if length == 1 and value - lower > max(0.57 * promised, 1e-3 * value):
            further = objective.value(theta - 2 * step)  # it fell more than the bowl foretold
            return (2, further) if further < lower else (1, lower)
        if lower < value - 1e-4 * length * abs(promised):
            return length, lower
    return 0, value


def centred(step: Array) -> Array:
    """Softmax ignores a change made to every class alike, so make none."""
    return step if step.ndim == 1 else step - step.mean(axis=1, keepdims=True)


def solve(matrix: Array, vector: Array, ridge: float = 1e-14) -> Array:
    """Solve a symmetric system, whatever the features' units and even if two columns are equal."""
    scale = 1 / np.sqrt(np.where(matrix.diagonal() > 0, matrix.diagonal(), 1))
    balanced = matrix * scale * scale[:, None] + ridge * np.eye(len(matrix))
    try:
        return scale * np.linalg.solve(balanced, scale * vector)
    except np.linalg.LinAlgError:  # rounding in a long sum can cancel the ridge exactly
        return solve(matrix, vector, 10 * ridge)
