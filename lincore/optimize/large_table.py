"""Products with a large X, which are where nearly all the time goes."""

from typing import Any

import numpy as np

from lincore._validation import Array


def times(X: Array, w: Array) -> Array:
    """X @ w, a block of rows at a time, so that a float32 X is never copied whole to float64."""
    whole = X.dtype == w.dtype and w.ndim == 1
    return X @ w if whole else np.concatenate([rows @ w for rows in blocks(X)])


def blocks(X: Array) -> list[Array]:
    """The rows, a few hundred at a time: few enough to stay in the processor's cache."""
    return [X[start : start + 256] for start in range(0, len(X), 256)]


class LargeTable:
    """Stands in for X in an Objective. It multiplies in X's own precision, since float32 is twice
    as fast, and keeps the last product, since `value` and `gradient` ask for the same scores."""

    def __init__(self, X: Array, transposed: bool = False) -> None:
        self.X, self.transposed, self.shape = X, transposed, X.shape
        self.last: tuple[Any, Any] = None, None

    @property
    def T(self) -> "LargeTable":
        return LargeTable(self.X, not self.transposed)

    def __getitem__(self, rows: slice) -> Array:
        return self.X[rows]

    def __matmul__(self, other: Array) -> Array:
        other = other.astype(self.X.dtype)
        if self.transposed:
            return (other.T @ self.X).T.astype(float)
        if not np.array_equal(other, self.last[0]):  # by columns, sums over classes are quicker
            self.last = other, times(self.X, other).astype(float, order="F")
        return self.last[1]
