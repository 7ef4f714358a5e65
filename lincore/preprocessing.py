"""Split data, and put features on one scale."""

from dataclasses import dataclass
from math import ceil
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from lincore._validation import Array, as_features, as_labels
from lincore.base import Estimator


def train_test_split(
    X: Any,
    y: Any,
    test_size: float = 0.2,
    random_state: int | None = None,
    stratify: ArrayLike | None = None,
) -> tuple[Any, Any, Any, Any]:
    """Shuffle the rows and return X_train, X_test, y_train, y_test."""
    n = len(X)
    order = np.random.RandomState(random_state).permutation(n)
    if stratify is not None:
        # Spread each class evenly along the order, so that any first part has its share.
        groups, position = as_labels(stratify, n)[order], np.empty(n)
        for group in np.unique(groups):
            size = np.sum(groups == group)
            position[groups == group] = (np.arange(size) + 0.5) / size
        order = order[np.argsort(position, kind="stable")]
    test, train = np.split(order, [ceil(test_size * n)])
    return _rows(X, train), _rows(X, test), _rows(y, train), _rows(y, test)


def _rows(data: Any, rows: Array) -> Any:
    return data.iloc[rows] if hasattr(data, "iloc") else np.asarray(data)[rows]


@dataclass(kw_only=True, eq=False)
class StandardScaler(Estimator):
    """Give every feature mean 0 and standard deviation 1 on the data that it was fitted to."""

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        X = as_features(X)
        self.mean_ = X.mean(axis=0)
        self.scale_ = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)  # constants stay as 0
        return self

    def transform(self, X: ArrayLike) -> Array:
        return (as_features(X) - self.mean_) / self.scale_

    def fit_transform(self, X: ArrayLike, y: object = None) -> Array:
        return self.fit(X).transform(X)
