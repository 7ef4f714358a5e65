"""Classifiers that ignore the features: the scores to beat."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from lincore._validation import Array, as_features
from lincore.base import Classifier


@dataclass(eq=False)
class RandomClassifier(Classifier):
    """Flip a coin for each item, and answer the positive class with probability p."""

    p: float = 0.5
    random_state: int | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._training_data(X, y)
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        return self.p - np.random.RandomState(self.random_state).rand(len(as_features(X)))


@dataclass(eq=False)
class ConstantClassifier(Classifier):
    """Always answer `label`."""

    label: Any

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._training_data(X, y)
        return self

    def predict(self, X: ArrayLike) -> Array:
        return np.full(len(as_features(X)), self.label)
