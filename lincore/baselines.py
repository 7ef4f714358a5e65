"""Classifiers that ignore the features: the scores to beat."""

from dataclasses import dataclass
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from lincore._validation import Array, check_choice, check_seed, require
from lincore.base import Classifier


@dataclass(eq=False)
class RandomClassifier(Classifier):
    """Answer the positive class with probability p. More than two classes are equally likely."""

    p: float = 0.5
    random_state: int | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        valid = isinstance(self.p, Real) and 0 <= self.p <= 1
        require(valid, f"p must be a probability from 0 to 1, not {self.p!r}.")
        check_seed(self.random_state)
        self._training_data(X, y)
        require(len(self.classes_) == 2 or self.p == 0.5, "Setting p needs exactly two classes.")
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        n, k = len(self._known_features(X)), len(self.classes_)
        random = np.random.RandomState(self.random_state)
        return self.p - random.rand(n) if k == 2 else random.rand(n, k)


@dataclass(eq=False)
class ConstantClassifier(Classifier):
    """Always answer `label`."""

    label: Any

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._training_data(X, y)
        check_choice("label", self.label, self.classes_.tolist())
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        n = len(self._known_features(X))
        scores = np.tile(np.where(self.classes_ == self.label, 1.0, -1.0), (n, 1))
        return scores[:, 1] if len(self.classes_) == 2 else scores
