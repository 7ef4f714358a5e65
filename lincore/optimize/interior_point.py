"""The hinge loss has a corner, so it is minimised as a problem with constraints instead."""

from collections.abc import Iterator

import numpy as np

from lincore._validation import Array
from lincore.objective import Objective
from lincore.optimize.newton import solve


def interior_point(objective: Objective, theta: Array, tolerance: float = 1e-9) -> Iterator[Array]:
    """Minimise |w|^2 / 2 + C sum(loss) where margin + loss - 1 = surplus and loss, surplus >= 0."""
    n = len(objective.y)
    C = 1 / (n * objective.penalty)
    rows = (2 * objective.y - 1)[:, None] * np.column_stack([objective.X, np.ones(n)])
    penalised = np.append(np.ones(len(theta) - 1), 0)
    loss, surplus, alpha, beta = np.full(n, 2.0), np.ones(n), np.full(n, C / 2), np.full(n, C / 2)
    while (gap := alpha @ surplus + beta @ loss) > tolerance * n * C * objective.value(theta):
        target = 0.1 * gap / (2 * n)
        weight = 1 / (surplus / alpha + loss / beta)
        miss = 1 - rows @ theta + target / alpha - target / beta
        matrix = (rows.T * weight) @ rows + np.diag(penalised)
        step = solve(matrix, rows.T @ (alpha + weight * miss) - penalised * theta)
        d_alpha = weight * (miss - rows @ step)
        d_surplus = (target - surplus * d_alpha) / alpha - surplus
        d_loss = (target + loss * d_alpha) / beta - loss
        shrink = -min(
            np.min(d / v)
            for d, v in [(d_alpha, alpha), (-d_alpha, beta), (d_surplus, surplus), (d_loss, loss)]
        )
        length = 1 / max(1, shrink / 0.99)
        alpha, beta = alpha + length * d_alpha, beta - length * d_alpha
        surplus, loss = surplus + length * d_surplus, loss + length * d_loss
        theta = theta + length * step
        yield theta
