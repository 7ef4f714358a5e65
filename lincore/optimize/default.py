"""What solver="auto" does: put the problem in a kind form, then choose a method by its size."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from lincore._validation import Array, require
from lincore.losses import HINGE, SQUARED_HINGE
from lincore.objective import Objective
from lincore.optimize.interior_point import interior_point
from lincore.optimize.lbfgs import lbfgs
from lincore.optimize.newton import newton


def default_solver(objective: Objective) -> Iterator[Array]:
    """Yield theta after each step, and stop at the optimum."""
    X, (n, m), k = objective.X, objective.X.shape, objective.zeros()[-1].size
    require(
        max(k, 2) * min(n, m) ** 2 <= 50_000_000 and k * n <= 50_000_000,
        f"{n:,} rows, {m:,} features and {max(k, 2):,} classes would take the default solver too"
        ' much memory. Scale the features and use solver="sgd".',
    )
    # A feature far from 0, such as a year, is nearly a copy of the bias. Shift it.
    sample = X[:: n // 64 + 1]
    far = np.abs(sample).min(axis=0) > np.ptp(sample, axis=0)
    far[far] = np.abs(X[0, far]) > np.ptp(X[:, far], axis=0)  # confirm on all the rows
    shift = np.where(far, X[0], 0)
    X, basis = X - shift if shift.any() else X, None
    if m > n:  # the best w is a mixture of the rows, so n directions are enough
        basis = np.linalg.qr(X.T.astype(float))[0]
        X = X @ basis
    if _newton_is_cheap(n, X.shape[1], k) or objective.loss in (HINGE, SQUARED_HINGE):
        exact = replace(objective, X=X.astype(float, copy=False))
        if objective.loss is HINGE:
            steps = interior_point(exact, exact.zeros())
        else:
            steps = newton(exact, _head_start(exact) if n > 50_000 else exact.zeros())
    else:
        steps = _large_problem(replace(objective, X=X))
    for theta in steps:
        w = theta[:-1] if basis is None else basis @ theta[:-1]
        yield np.concatenate([w, [theta[-1] - shift @ w]])


def _head_start(objective: Objective) -> Array:
    """Take the first, rough steps on a sixteenth of the rows, unless they prove misleading."""
    zeros, few = objective.zeros(), objective.on_rows(np.argsort(objective.y, kind="stable")[::16])
    *_, theta = zeros, *islice(newton(few, zeros, tolerance=1e-3), 4)
    return min(theta, zeros, key=objective.value)


def _large_problem(objective: Objective) -> Iterator[Array]:
    """L-BFGS, with a head start if there are rows to spare."""
    X, (n, m), theta = objective.X, objective.X.shape, objective.zeros()
    # float32 is twice as fast, and will do unless its rounding swamps the penalty.
    lengths = np.sqrt(np.einsum("ij,ij->i", X, X).astype(float) + 1)
    rounding = np.finfo(np.float32).eps * np.mean(lengths**2)
    precision = np.float32 if rounding < 100 * objective.penalty else np.float64
    objective = replace(objective, X=X.astype(precision, order="C", copy=False))
    if n > 10 * m and np.bincount(objective.y).min() >= 80:  # get close on an eighth of the rows
        few = objective.on_rows(np.argsort(objective.y, kind="stable")[::8])
        firm = 8 * few.penalty + 50 * np.mean(lengths**2) / few.X.size  # or it would overfit them
        *_, theta = theta, *islice(lbfgs(replace(few, penalty=firm), theta, patience=15), 15)
    # One huge row can hold back the steps for a while, which must not pass for convergence.
    return lbfgs(objective, theta, tolerance=5e-5 * min(1, 30 * np.median(lengths) / lengths.max()))


def _newton_is_cheap(n: int, m: int, k: int) -> bool:
    """Whether one step takes few multiplications, either in all or for each row."""
    return (k * max(m, 10)) ** 2 * (n + k * m) <= max(2e9, 2e4 * n)
