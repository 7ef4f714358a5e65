"""What solver="auto" does: put the problem in a kind form, then choose a method by its size."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from lincore._validation import Array
from lincore.losses import HINGE, SQUARED_HINGE
from lincore.objective import Objective
from lincore.optimize.interior_point import interior_point
from lincore.optimize.lbfgs import lbfgs
from lincore.optimize.newton import newton

MAX_CURVATURE_ENTRIES = 50_000_000


def default_solver(objective: Objective) -> Iterator[Array]:
    """Yield theta after each step, and stop at the optimum."""
    X, (n, m), k = objective.X, objective.X.shape, objective.zeros()[-1].size
    if k * min(n, m) ** 2 > MAX_CURVATURE_ENTRIES:
        raise ValueError(
            f"{n:,} rows of {m:,} features and {max(k, 2)} classes would take the default solver too"
            ' much memory. Scale the features and use solver="sgd".'
        )
    # A feature far from 0, such as a date, is nearly a copy of the bias. Shift it.
    sample = X[:: n // 64 + 1]
    shift = np.where(np.abs(sample).min(axis=0) > np.ptp(sample, axis=0), X[0], 0)
    X = X - shift if shift.any() else X
    basis = None
    if m > n:  # the best w is a mixture of the rows, so n directions are enough
        basis, triangle = np.linalg.qr(X.T.astype(float))
        X = triangle.T
    for theta in _steps(replace(objective, X=X), k):
        w = theta[:-1] if basis is None else basis @ theta[:-1]
        yield np.concatenate([w, [theta[-1] - shift @ w]])


def _steps(objective: Objective, k: int) -> Iterator[Array]:
    (n, m), theta = objective.X.shape, objective.zeros()
    small = k <= 20 and (theta.size <= 100 or theta.size**2 * (n + theta.size) <= 1e9)
    if small or objective.loss in (HINGE, SQUARED_HINGE):
        exact = replace(objective, X=np.asfortranarray(objective.X, dtype=float))
        return (interior_point if objective.loss is HINGE else newton)(exact, theta)
    if n > 10 * m:  # rows to spare: get close on an eighth of them first
        few = objective.on_rows(np.argsort(objective.y, kind="stable")[::8])
        *_, theta = (
            theta,
            *islice(lbfgs(replace(few, penalty=8 * few.penalty), theta, patience=15), 15),
        )
    return lbfgs(objective, theta)
