"""What solver="auto" does: put the problem in a kind form, then choose a method by its size."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lincore._validation import Array, require
from lincore.losses import HINGE, LOGISTIC, SQUARED_HINGE
from lincore.objective import Objective
from lincore.optimize.interior_point import interior_point
from lincore.optimize.large_table import LargeTable
from lincore.optimize.lbfgs import lbfgs
from lincore.optimize.many_features import without_hessian
from lincore.optimize.merged_rows import merged_rows
from lincore.optimize.newton import newton
from lincore.optimize.stopping import last_of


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
    for theta in _steps(replace(objective, X=X - shift) if shift.any() else objective):
        yield np.concatenate([theta[:-1], [theta[-1] - shift @ theta[:-1]]])


def _steps(objective: Objective) -> Iterator[Array]:
    """Try the short cut for wide tables, and otherwise use a method that builds a Hessian."""
    X, (n, m) = objective.X, objective.X.shape
    smooth = objective.loss not in (HINGE, SQUARED_HINGE) and objective.penalty > 0
    wide = m > 1000 or (objective.loss is LOGISTIC and m > max(300, n / 4))
    limit = 50 + min(n, m, 2000) // 10  # steps that take about as long as the other way
    if wide and n > 100 and smooth and (theta := without_hessian(objective, limit)) is not None:
        yield theta
    elif m > n:  # the best w is a mixture of the rows, so n directions are enough
        basis = np.linalg.qr(X.T.astype(float))[0]
        for theta in _with_hessian(replace(objective, X=X @ basis)):
            yield np.concatenate([basis @ theta[:-1], theta[-1:]])
    else:
        yield from _with_hessian(objective)


def _with_hessian(objective: Objective) -> Iterator[Array]:
    (n, m), k = objective.X.shape, objective.zeros()[-1].size
    if not _newton_is_cheap(n, m, k) and objective.loss not in (HINGE, SQUARED_HINGE):
        return _large_problem(objective)
    exact = replace(objective, X=objective.X.astype(float, copy=False))
    if objective.loss is HINGE:
        return _hinge(exact)
    start = _head_start(exact) if n > 50_000 else exact.zeros()
    return newton(replace(exact, X=LargeTable(exact.X)), start)  # type: ignore[arg-type]


def _hinge(objective: Objective, rough: bool = False) -> Iterator[Array]:
    """The interior-point method. On a tall table, a sample first shows which rows can be merged."""
    n, m = objective.X.shape
    size = int(4 * np.sqrt(n * (m + 1)))  # a sample's margins are out by about sqrt(m / n)
    if n < max(2 * size, 5000):
        yield from interior_point(objective, objective.zeros(), m / n if rough else 1e-9)
        return
    few = replace(_one_row_in(4, objective), penalty=4 * objective.penalty)  # the same C
    theta = last_of(_hinge(few, rough=True), few.zeros(), 50)
    del few  # a copy of a quarter of the table
    yield (theta := last_of(merged_rows(objective, theta, size, m / n), theta, 5))
    if not rough:
        yield from merged_rows(objective, theta, size // 2, 1e-9)


def _one_row_in(stride: int, objective: Objective) -> Objective:
    """An even sample of each class."""
    return objective.on_rows(np.argsort(objective.y, kind="stable")[::stride])


def _head_start(objective: Objective) -> Array:
    """Take the first, rough steps on a sixteenth of the rows, unless they prove misleading."""
    zeros, few = objective.zeros(), _one_row_in(16, objective)
    theta = last_of(newton(few, zeros, tolerance=1e-3), zeros, 4)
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
        few = _one_row_in(8, objective)
        firm = 8 * few.penalty + 50 * np.mean(lengths**2) / few.X.size  # or it would overfit them
        theta = last_of(lbfgs(replace(few, penalty=firm), theta, patience=15), theta, 15)
    # One huge row can hold back the steps for a while, which must not pass for convergence.
    return lbfgs(objective, theta, tolerance=5e-5 * min(1, 30 * np.median(lengths) / lengths.max()))


def _newton_is_cheap(n: int, m: int, k: int) -> bool:
    """Whether one step takes few multiplications, either in all or for each row."""
    return (k * max(m, 10)) ** 2 * (n + k * m) <= max(2e9, 2e4 * n)
