"""Each loss beside its derivatives, as functions of the raw score.

With two classes, z and y have shape (n,) and y is 0 or 1. For softmax, z has shape (n, k) and y
holds class numbers from 0 to k - 1. A slope is d loss / dz, and a curvature is d slope / dz.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lincore._validation import Array
from lincore.activations import sigmoid, softmax


def logistic_loss(z: Array, y: Array) -> Array:
    """Each item's cross-entropy, ln(1 + exp(-margin)), in a form that cannot overflow."""
    margin = (2 * y - 1) * z
    return np.maximum(0, -margin) + np.log1p(np.exp(-np.abs(margin)))


def logistic_slope(z: Array, y: Array) -> Array:
    """d loss / dz for each item: prediction minus label."""
    return sigmoid(z) - y


def logistic_curvature(z: Array, y: Array) -> Array:
    """d slope / dz for each item: p (1 - p)."""
    small = np.exp(-np.abs(z))
    return small / (1 + small) ** 2


def hinge_loss(z: Array, y: Array) -> Array:
    """How far each item's margin falls short of 1."""
    margin = (2 * y - 1) * z
    return np.maximum(0, 1 - margin)


def hinge_slope(z: Array, y: Array) -> Array:
    return (1 - 2 * y) * (hinge_loss(z, y) > 0)


def hinge_curvature(z: Array, y: Array) -> Array:
    return np.zeros_like(z)


def squared_hinge_loss(z: Array, y: Array) -> Array:
    return hinge_loss(z, y) ** 2


def squared_hinge_slope(z: Array, y: Array) -> Array:
    return 2 * (1 - 2 * y) * hinge_loss(z, y)


def squared_hinge_curvature(z: Array, y: Array) -> Array:
    return 2.0 * (hinge_loss(z, y) > 0)


def softmax_loss(z: Array, y: Array) -> Array:
    """Each item's cross-entropy: minus the log of the probability given to its true class."""
    shifted = z - z.max(axis=1, keepdims=True)
    return np.log(np.exp(shifted).sum(axis=1)) - shifted[np.arange(len(y)), y]


def softmax_slope(z: Array, y: Array) -> Array:
    """d loss / dz for each item and class: the probability, minus 1 for the true class."""
    slope = softmax(z)
    slope[np.arange(len(y)), y] -= 1
    return slope


def softmax_curvature(z: Array, y: Array) -> Array:
    p, same = softmax(z), np.eye(z.shape[1])
    others = p @ (1 - same)  # 1 - p, without losing its digits when p is nearly 1
    return p[:, :, None] * np.where(same, others[:, None, :], -p[:, None, :])


class Loss(NamedTuple):
    value: Callable[[Array, Array], Array]
    slope: Callable[[Array, Array], Array]
    curvature: Callable[[Array, Array], Array]


LOGISTIC = Loss(logistic_loss, logistic_slope, logistic_curvature)
HINGE = Loss(hinge_loss, hinge_slope, hinge_curvature)
SQUARED_HINGE = Loss(squared_hinge_loss, squared_hinge_slope, squared_hinge_curvature)
SOFTMAX = Loss(softmax_loss, softmax_slope, softmax_curvature)
