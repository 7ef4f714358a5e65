"""L-BFGS: Newton-like steps for problems whose Hessian is too large to build."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count

import numpy as np

from lincore._validation import Array
from lincore.objective import Objective
from lincore.optimize.rough_hessian import Solve, item_curvatures, penalty_alone, sampled_blocks
from lincore.optimize.steps import ROUNDING, centred, last_of, line_search

MEMORY = 24  # how many past steps correct the next one


def lbfgs(
    objective: Objective,
    theta: Array,
    tolerance: float = 2e-5,
    patience: int = 4,
    rough_hessian: Callable[[Objective, Array], Solve] = sampled_blocks,
) -> Iterator[Array]:
    """Yield theta after each step. A rough Hessian proposes the step, and recent steps correct it.

    Every `patience` steps the rough Hessian is rebuilt, if the items' curvatures have moved on.
    """
    # One huge row can hold back the steps for a while, which must not pass for convergence.
    lengths = np.sqrt(np.einsum("ij,ij->i", objective.X, objective.X) + 1.0)
    tolerance *= min(1, 30 * np.median(lengths) / lengths.max())
    # float32 is twice as fast, and will do unless its rounding swamps the tolerance or the penalty.
    coarse = tolerance > 1e-6 and objective.penalty > 1e-9 * np.mean(lengths**2)
    X = objective.X.astype(np.float32 if coarse else float, copy=False)
    objective, theta = replace(objective, X=X), centred(theta)
    z = Objective.scores(objective, theta.astype(X.dtype))  # linear, whatever a subclass adds
    values = [replace(objective, known=(theta, z)).value(theta)]
    gradient = replace(objective, known=(theta, z)).gradient(theta)
    history: list[tuple[Array, Array, float]] = []
    built_from = np.zeros(1)
    for steps in count():
        if steps % patience == 0:
            curvatures = item_curvatures(objective, z)
            moved_on = np.abs(curvatures - built_from).sum() > 0.3 * curvatures.sum()
            if moved_on or len(history) == MEMORY:
                rough_solve = rough_hessian(objective, curvatures)
                built_from, history, size = curvatures, [], 1.0
        rough_gain = float(np.vdot(gradient, rough_solve(gradient)))
        if not history and rough_gain > values[-1]:  # no step can gain more than there is
            size = values[-1] / rough_gain
        step = corrected_step(gradient, history, rough_solve, size)
        promised = float(np.vdot(gradient, step)) / 2
        hope = max(2 * promised, rough_gain)  # the most left to gain
        recent_gain = values[steps * 4 // 5] - values[-1]  # over the last fifth of the steps
        if hope <= ROUNDING or max(hope, recent_gain) <= tolerance * values[-1]:
            return
        fall = Objective.scores(objective, step.astype(X.dtype))
        length, value = line_search(objective, theta, step, values[-1], promised, z, fall)
        if length == 0:
            return
        theta, z = theta - length * step, z - length * fall
        yield theta
        previous, gradient = gradient, replace(objective, known=(theta, z)).gradient(theta)
        values.append(value)
        move, change = length * step, previous - gradient
        if (bend := float(np.vdot(move, change))) > 0:
            history = [*history, (move, change, bend)][-MEMORY:]
            size = bend / np.vdot(change, rough_solve(change))


def corrected_step(gradient: Array, history: list, rough_solve: Solve, size: float) -> Array:
    """Each past move, with the change in gradient that it caused, shows the true curvature along
    one direction. Use that for the part of the gradient it explains, and recurse on the rest."""
    if not history:
        return size * rough_solve(gradient)
    *earlier, (move, change, bend) = history
    share = np.vdot(move, gradient) / bend
    step = corrected_step(gradient - share * change, earlier, rough_solve, size)
    return step + (share - np.vdot(change, step) / bend) * move


def without_hessian(objective: Objective) -> Array | None:
    """The optimum, if found in the time that Hessians would take. The bias bends about as J."""
    zeros, limit = objective.zeros(), 50 + min(*objective.X.shape, 2000) // 10
    theta = last_of(lbfgs(objective, zeros, 1e-7, limit, penalty_alone), zeros, limit)
    value, slopes = objective.value(theta), np.sum(objective.gradient(theta) ** 2)
    return theta if slopes / min(objective.penalty, value) <= 1e-6 * value else None
