"""A rough Hessian that is cheap to invert: one block per class, each from a sample of the rows."""

from collections.abc import Callable

import numpy as np

from lincore._validation import Array
from lincore.activations import softmax
from lincore.objective import Objective


def item_curvatures(objective: Objective, theta: Array) -> Array:
    """How much each item (a column) bends the objective along each class's score (a row)."""
    z = objective.scores(theta)
    if z.ndim == 1:
        return objective.loss.curvature(z, objective.y)[None] / len(z)
    p = softmax(z if theta.any() else z[:, :1] * [1, 1]).T[: None if theta.any() else 1]
    return p * (1 - p) / len(z)


def preconditioner(X: Array, curvatures: Array, penalty: float, squares: Array) -> Callable:
    """A function that divides a gradient by the rough Hessian."""
    used = np.append(squares > 0, True)  # a column of zeros keeps its weight of 0
    blocks = (_sampled_hessian(X, each, used, penalty, squares) for each in curvatures)
    roots = [_inverse_root(block).astype(X.dtype) for block in blocks]

    def rough_solve(gradient: Array) -> Array:
        columns = gradient[used].reshape(used.sum(), -1).T.astype(X.dtype)
        steps = np.zeros((len(gradient), len(columns)))
        for c, column in enumerate(columns):
            root = roots[c % len(roots)]
            steps[used, c] = root.T @ (root @ column)
        return steps[:, 0] if gradient.ndim == 1 else steps - steps.mean(axis=1, keepdims=True)

    return rough_solve


def _sampled_hessian(
    X: Array, curvature: Array, used: Array, penalty: float, squares: Array
) -> Array:
    """Items far from the boundary hardly count, so pick rows in proportion to their curvature."""
    chance = curvature = curvature + 1e-20
    for _ in range(3):  # no chance can exceed 1, so share the excess among the others
        chance = np.minimum(1, chance * max(4 * used.sum(), 1000) / chance.sum())
    picked = np.flatnonzero(np.diff(np.floor(np.cumsum(chance) + 0.5), prepend=0))
    rows = np.column_stack([X[picked], np.ones(len(picked), X.dtype)]).compress(used, axis=1)
    rows *= np.sqrt(curvature[picked] / chance[picked]).astype(X.dtype)[:, None]
    block = (rows.T @ rows).astype(float)
    # Be cautious with a feature that the sample rarely shows, and allow for rounding.
    seen = np.count_nonzero(rows, axis=0)
    caution = np.append(squares, 1)[used] * curvature.sum() / (1 + seen) ** 2
    rounding = block.diagonal() * max(len(block) * np.finfo(X.dtype).eps, 1e-10)
    block[np.diag_indices_from(block)] += (
        caution + rounding + np.append(np.full(len(block) - 1, penalty), 0)
    )
    return block


def _inverse_root(matrix: Array) -> Array:
    """The inverse of the Cholesky factor. By halves, most of the work is in fast products."""
    half = len(matrix) // 2
    if half < 32:
        return np.linalg.inv(np.linalg.cholesky(matrix))
    top = _inverse_root(matrix[:half, :half])
    corner = matrix[half:, :half] @ top.T
    bottom = _inverse_root(matrix[half:, half:] - corner @ corner.T)
    return np.block([[top, np.zeros_like(corner.T)], [-bottom @ corner @ top, bottom]])
