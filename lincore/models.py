"""Three linear classifiers: one score, three ways to choose its weights."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lincore import losses, optimize
from lincore._validation import Array, as_features
from lincore.activations import sigmoid, softmax
from lincore.base import Classifier
from lincore.objective import Objective


class ConvergenceWarning(UserWarning):
    """Training ended before it reached the optimum."""


class LinearClassifier(Classifier):
    def decision_function(self, X: ArrayLike) -> Array:
        """The scores X @ w + b: shape (n,) for two classes, else (n, k)."""
        scores = as_features(X) @ self.coef_.T + self.intercept_
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def _keep(self, theta: Array) -> Self:
        self.coef_, self.intercept_ = np.atleast_2d(theta[:-1].T), np.atleast_1d(theta[-1])
        return self

    def _minimise(self, objective: Objective, steps: Iterator[Array], C: float) -> Self:
        path = deque(enumerate(islice(steps, 200), 1), maxlen=1)
        self.n_iter_, theta = path[0] if path else (0, objective.zeros())
        self.objective_ = objective.value(theta) * len(objective.y) * (C if C < np.inf else 1)
        return self._keep(theta)


@dataclass(kw_only=True, eq=False)
class Perceptron(LinearClassifier):
    max_iter: int = 1000

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = self._training_data(X, y)
        ((_, theta),) = deque(optimize.perceptron_steps(X, y, self.max_iter), maxlen=1)
        return self._keep(theta)


@dataclass(kw_only=True, eq=False)
class LogisticRegression(LinearClassifier):
    C: float = 1.0
    solver: str = "auto"
    learning_rate: float = 0.1
    batch_size: int = 32
    random_state: int | None = 0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = self._training_data(X, y)
        loss = losses.LOGISTIC if len(self.classes_) == 2 else losses.SOFTMAX
        objective = Objective(X, y, loss, penalty=1 / (len(y) * self.C))
        return self._minimise(objective, optimize.newton(objective, objective.zeros()), self.C)

    def predict_proba(self, X: ArrayLike) -> Array:
        z = self.decision_function(X)
        return np.column_stack([sigmoid(-z), sigmoid(z)]) if z.ndim == 1 else softmax(z)


@dataclass(kw_only=True, eq=False)
class LinearSVM(LinearClassifier):
    C: float = 1.0
    loss: str = "hinge"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = self._training_data(X, y)
        loss = losses.HINGE if self.loss == "hinge" else losses.SQUARED_HINGE
        objective = Objective(X, y, loss, penalty=1 / (len(y) * self.C))
        solver = optimize.interior_point if self.loss == "hinge" else optimize.newton
        return self._minimise(objective, solver(objective, objective.zeros()), self.C)
