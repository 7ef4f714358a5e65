"""A short cut for wide tables, where building Hessians costs as much as hundreds of steps."""

from dataclasses import replace

import numpy as np

from lincore._validation import Array
from lincore.objective import Objective
from lincore.optimize.large_table import LargeTable
from lincore.optimize.lbfgs import corrected_step
from lincore.optimize.newton import line_search
from lincore.progress import track


def without_hessian(objective: Objective, limit: int) -> Array | None:
    """The optimum, if L-BFGS reaches it in `limit` steps knowing only the penalty's curvature."""
    X, penalty = objective.X.astype(float, copy=False), objective.penalty
    objective = replace(objective, X=LargeTable(X))  # type: ignore[arg-type]
    mean = np.ones(len(X)) @ X / len(X)
    spread = (np.linalg.norm(X) ** 2 / len(X) - mean @ mean) / len(mean) + 4 * penalty

    def rough_solve(gradient: Array) -> Array:
        """Step as if the features were centred, and the bias were one more of average spread."""
        w = gradient[:-1] - np.multiply.outer(mean, gradient[-1])
        return np.concatenate([w, [spread * gradient[-1] - mean @ w]]) / penalty

    theta, size = objective.zeros(), penalty / spread
    value, gradient = objective.value(theta), objective.gradient(theta)
    history: list[tuple[Array, Array]] = []
    for _ in track(range(limit)):
        # The loss only adds curvature, so this overstates what the weights can still gain.
        if np.vdot(gradient, rough_solve(gradient)) <= 1e-8 * value:
            return theta
        step = corrected_step(gradient, history, rough_solve, size)
        length, value = line_search(objective, theta, step, value, float(np.vdot(gradient, step)))
        theta = theta - length * step
        previous, gradient = gradient, objective.gradient(theta)
        move, change = length * step, previous - gradient
        if not np.vdot(move, change) > 0:
            break
        history = [*history[-9:], (move, change)]
        size = np.vdot(move, change) / np.vdot(change, rough_solve(change))
    return None
