"""L-BFGS: Newton-like steps for problems whose Hessian is too large to build."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count

import numpy as np

from lincore._validation import Array
from lincore.objective import Objective
from lincore.optimize.large_table import LargeTable
from lincore.optimize.newton import line_search
from lincore.optimize.preconditioner import item_curvatures, preconditioner
from lincore.optimize.stopping import ROUNDING, give_up


def lbfgs(
    objective: Objective, theta: Array, tolerance: float = 5e-5, patience: int = 4
) -> Iterator[Array]:
    """Yield theta after each step. A rough Hessian proposes the step, and recent steps correct it.

    Every `patience` steps the rough Hessian is rebuilt, if the items' curvatures have moved on.
    """
    X, objective = objective.X, replace(objective, X=LargeTable(objective.X))  # type: ignore[arg-type]
    if objective.value(theta) > np.log(objective.y.max() + 1):  # worse than guessing
        theta = objective.zeros()
    values, gradient = [objective.value(theta)], objective.gradient(theta)
    history: list[tuple[Array, Array]] = []
    built_from = np.zeros(1)
    for steps in count():
        if steps % patience == 0:
            curvatures = item_curvatures(objective, theta)
            if np.abs(curvatures - built_from).sum() > 0.3 * curvatures.sum() or len(history) >= 12:
                rough_solve = preconditioner(X, curvatures, objective.penalty)
                built_from, history, size = curvatures, [], 1.0
        step = corrected_step(gradient, history, rough_solve, size)
        promised, enough = abs(float(np.vdot(gradient, step))), tolerance * values[-1] + ROUNDING
        hope = promised / min(1, 10 * size)  # a very timid step proves nothing
        recent_gain = values[steps * 4 // 5] - values[-1]  # over the last fifth of the steps
        if hope <= ROUNDING or max(hope, recent_gain) <= enough:
            return
        length, value = line_search(objective, theta, step, values[-1], promised)
        if length == 0:
            return None if hope <= 1e-4 * value else give_up()
        theta = theta - length * step
        yield theta
        previous, gradient = gradient, objective.gradient(theta)
        values.append(value)
        move, change = length * step, previous - gradient
        if np.vdot(move, change) > 0:
            history.append((move, change))
            size = np.vdot(move, change) / np.vdot(change, rough_solve(change))


def corrected_step(gradient: Array, history: list, rough_solve: Callable, size: float) -> Array:
    """Each past move, with the change in gradient that it caused, shows the true curvature along
    one direction. Use that for the part of the gradient it explains, and recurse on the rest."""
    if not history:
        return size * rough_solve(gradient)
    *earlier, (move, change) = history
    share = np.vdot(move, gradient) / np.vdot(move, change)
    step = corrected_step(gradient - share * change, earlier, rough_solve, size)
    return step + (share - np.vdot(change, step) / np.vdot(move, change)) * move
