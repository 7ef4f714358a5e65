"""What training minimises: the mean loss plus an L2 penalty. The chain rule is written here."""

from dataclasses import dataclass, field, replace
from itertools import combinations_with_replacement

import numpy as np

from lincore._validation import Array
from lincore.losses import LOGISTIC, SOFTMAX, Loss


@dataclass(frozen=True, eq=False)
class Objective:
    """J(theta) = mean loss + (penalty / 2) * |w|^2, where theta is the weights, then the bias.

    With penalty = 1 / (n C) this is (|w|^2 / 2 + C * total loss) / (n C), so both have one minimum.
    theta has shape (m + 1,), or (m + 1, k) for softmax. `importance` multiplies each item's loss.
    """

    X: Array
    y: Array
    loss: Loss = LOGISTIC
    penalty: float = 0.0
    importance: Array | None = field(default=None, kw_only=True)
    known: tuple[Array, ...] = field(default=(), kw_only=True)  # a theta and its scores, if at hand

    def zeros(self) -> Array:
        """The usual starting point: every weight and bias 0."""
        classes = (self.y.max() + 1,) if self.loss is SOFTMAX else ()
        return np.zeros((self.X.shape[1] + 1, *classes))

    def on_rows(self, rows: Array) -> "Objective":
        """The same objective, with the mean taken over some of the items."""
        importance = None if self.importance is None else self.importance[rows]
        return replace(self, X=self.X[rows], y=self.y[rows], importance=importance, known=())

    def weighted(self, per_item: Array) -> Array:
        """Each item's loss, slope or curvature, times its importance."""
        return per_item if self.importance is None else (per_item.T * self.importance).T

    def scores(self, theta: Array) -> Array:
        w, b = theta[:-1], theta[-1]
        return self.known[1] if self.known and self.known[0] is theta else times(self.X, w) + b

    def slopes(self, z: Array) -> Array:
        """d loss / dz for each item. float32 scores give float32 slopes, which multiply faster."""
        return self.weighted(self.loss.slope(z, self.y)).astype(np.result_type(z, np.float32))

    def value(self, theta: Array) -> float:
        losses = self.weighted(self.loss.value(self.scores(theta), self.y))
        return float(losses.mean(dtype=float) + self.penalty / 2 * np.sum(theta[:-1] ** 2))

    def gradient(self, theta: Array) -> Array:
        slopes = self.slopes(self.scores(theta))  # p - y for each item
        for_weights = self.X.T @ slopes / len(self.y) + self.penalty * theta[:-1]
        for_bias = slopes.mean(axis=0, keepdims=True)
        return np.concatenate([for_weights, for_bias])

    def hessian(self, theta: Array) -> Array:
        """The second derivatives of J with respect to theta.ravel()."""
        curvature = self.weighted(self.loss.curvature(self.scores(theta), self.y)) / len(self.y)
        if theta.ndim == 1:
            matrix = sum_of_outer_products(self.X, curvature)
        else:  # one block for each pair of classes, whichever comes first
            k, matrix = theta.shape[1], np.empty((theta.size, theta.size))
            for a, b in combinations_with_replacement(range(k), 2):
                block = sum_of_outer_products(self.X, curvature[:, a, b])
                matrix[a::k, b::k] = matrix[b::k, a::k] = block
        penalised = np.full(theta.shape, self.penalty)
        penalised[-1] = 0
        return matrix + np.diag(penalised.ravel())


def times(X: Array, w: Array) -> Array:
    """X @ w. By blocks, a float32 X is never copied whole, and many classes go twice as fast."""
    if X.dtype == w.dtype and w.ndim == 1:
        return X @ w
    return np.asfortranarray(np.concatenate([rows @ w for rows in blocks(X)]))


def blocks(X: Array, size: int = 256) -> list[Array]:
    """The rows, few enough at a time to stay in the processor's cache."""
    return [X[start : start + size] for start in range(0, len(X), size)]


def sum_of_outer_products(X: Array, weights: Array, dtype: np.dtype | type = float) -> Array:
    """The sum of weight * outer(x, x), each row x with a 1 for the bias. Weights share one sign."""
    roots, total = np.sqrt(np.abs(weights), dtype=dtype), np.zeros((X.shape[1] + 1,) * 2, dtype)
    for rows, root in zip(blocks(X, 4096), blocks(roots, 4096), strict=True):
        scaled = np.einsum("ij,i->ij", rows, root)  # each row times its root
        total[:-1, :-1] += scaled.T @ scaled  # NumPy sees the symmetry, and does half the work
        total[-1, :-1] += root @ scaled
    total[:, -1] = np.append(total[-1, :-1], roots @ roots)
    return total if weights.sum() >= 0 else -total
