"""What training minimises: the mean loss plus an L2 penalty. The chain rule is written here."""

from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

import numpy as np

from lincore._validation import Array
from lincore.losses import LOGISTIC, SOFTMAX, Loss


@dataclass(frozen=True, eq=False)
class Objective:
    """J(theta) = mean loss + (penalty / 2) * |w|^2, where theta is the weights, then the bias.

    With penalty = 1 / (n C) this is (|w|^2 / 2 + C * total loss) / (n C), so both have one minimum.
    theta has shape (m + 1,), or (m + 1, k) for softmax.
    """

    X: Array
    y: Array
    loss: Loss = LOGISTIC
    penalty: float = 0.0

    def zeros(self) -> Array:
        """The usual starting point: every weight and bias 0."""
        classes = (self.y.max() + 1,) if self.loss is SOFTMAX else ()
        return np.zeros((self.X.shape[1] + 1, *classes))

    def on_rows(self, rows: Array) -> "Objective":
        """The same objective, with the mean taken over some of the items."""
        return replace(self, X=self.X[rows], y=self.y[rows])

    def scores(self, theta: Array) -> Array:
        w, b = theta[:-1], theta[-1]
        return self.X @ w + b

    def value(self, theta: Array) -> float:
        losses = self.loss.value(self.scores(theta), self.y)
        return float(losses.mean() + self.penalty / 2 * np.sum(theta[:-1] ** 2))

    def gradient(self, theta: Array) -> Array:
        slopes = self.loss.slope(self.scores(theta), self.y)
        for_weights = self.X.T @ slopes / len(self.y) + self.penalty * theta[:-1]
        for_bias = slopes.mean(axis=0, keepdims=True)
        return np.concatenate([for_weights, for_bias])

    def hessian(self, theta: Array) -> Array:
        """The second derivatives of J with respect to theta.ravel()."""
        curvature = self.loss.curvature(self.scores(theta), self.y) / len(self.y)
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


def sum_of_outer_products(X: Array, weights: Array) -> Array:
    """The sum of weight * outer(x, x), each row x with a 1 for the bias. Weights share one sign."""
    roots, total = np.sqrt(np.abs(weights)), np.zeros((X.shape[1] + 1,) * 2)
    for start in range(0, len(roots), 2048):  # a block at a time, to stay in the processor's cache
        part = slice(start, start + 2048)
        rows = X[part] * roots[part, None]
        total[:-1, :-1] += rows.T @ rows  # NumPy sees the symmetry, and does half the work
        total[-1, :-1] += roots[part] @ rows
    total[:, -1] = np.append(total[-1, :-1], roots @ roots)
    return np.sign(weights.sum()) * total
