"""L-BFGS: Newton-like steps for problems whose Hessian is too large to build."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count

import numpy as np

from lincore._validation import Array
from lincore.objective import Objective
from lincore.optimize.large_table import LargeTable, mean_squares
from lincore.optimize.newton import line_search
from lincore.optimize.preconditioner import item_curvatures, preconditioner
from lincore.optimize.stopping import ROUNDING, give_up


def lbfgs(
    objective: Objective, theta: Array, tolerance: float = 2e-5, patience: int = 4
) -> Iterator[Array]:
    """Yield theta after each step. A rough Hessian proposes the step, and recent steps correct it.

    Every `patience` steps the rough Hessian is rebuilt, if the items' curvatures have moved on.
    """
    X, squares = objective.X, mean_squares(objective.X)
    objective = replace(objective, X=LargeTable(X))  # type: ignore[arg-type]
    value, gradient = objective.value(theta), objective.gradient(theta)
    history: list[tuple[Array, Array]] = []
    built_from, drop = np.zeros(1), np.inf
    for iteration in count():
        if iteration % patience == 0:
            curvatures = item_curvatures(objective, theta)
            if (
                np.abs(curvatures - built_from).sum() >= 0.3 * curvatures.sum()
                or len(history) >= 20
            ):
                rough_solve = preconditioner(X, curvatures, objective.penalty, squares)
                built_from, history = curvatures, []
        size = 1.0
        if history:  # match the rough Hessian's size to the curvature just seen
            move, change = history[-1]
            size = np.vdot(move, change) / np.vdot(change, rough_solve(change))
        step = corrected_step(gradient, history, rough_solve, size)
        promised = np.vdot(gradient, step)
        if max(promised, drop) <= tolerance * value + ROUNDING or promised <= ROUNDING:
            return
        length, lower = line_search(objective, theta, step, value, promised)
        if length == 0:
            return None if promised <= tolerance * value else give_up()
        theta = theta - length * step
        yield theta
        new_gradient = objective.gradient(theta)
        if np.vdot(step, gradient - new_gradient) > 0:
            history.append((length * step, gradient - new_gradient))
        value, gradient, drop = lower, new_gradient, value - lower


def corrected_step(
    gradient: Array, history: list[tuple[Array, Array]], rough_solve: Callable, size: float
) -> Array:
    """Each past move, with the change in gradient that it caused, shows the true curvature along
    one direction. Use that for the part of the gradient it explains, and recurse on the rest."""
    if not history:
        return size * rough_solve(gradient)
    *earlier, (move, change) = history
    share = np.vdot(move, gradient) / np.vdot(move, change)
    step = corrected_step(gradient - share * change, earlier, rough_solve, size)
    return step + (share - np.vdot(change, step) / np.vdot(move, change)) * move
