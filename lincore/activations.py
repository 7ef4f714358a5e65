"""From scores to probabilities, and back."""

import numpy as np
from numpy.typing import ArrayLike

from lincore._validation import Array


def sigmoid(z: ArrayLike) -> Array:
    """The probability 1 / (1 + exp(-z)) for each score z."""
    z = np.asarray(z, dtype=float)
    small = np.exp(-np.abs(z))  # at most 1, so it cannot overflow
    return np.where(z >= 0, 1, small) / (1 + small)


def logit(p: ArrayLike) -> Array:
    """The log-odds ln(p / (1 - p)) of each probability p: the sigmoid's inverse."""
    p = np.asarray(p, dtype=float)
    if ((p < 0) | (p > 1)).any():
        raise ValueError("logit needs probabilities between 0 and 1.")
    with np.errstate(divide="ignore"):  # 0 and 1 rightly give -inf and +inf
        return np.log(p) - np.log1p(-p)


def softmax(scores: ArrayLike) -> Array:
    """Turn each row of class scores into probabilities that sum to 1."""
    scores = np.asarray(scores, dtype=float)
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))  # at most 1: no overflow
    return powers / powers.sum(axis=-1, keepdims=True)
