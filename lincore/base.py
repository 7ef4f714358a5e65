"""What all estimators share: scikit-learn's interface, and checks on what comes in."""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from lincore._validation import Array, as_features, as_labels
from lincore.metrics import accuracy_score


@dataclass(kw_only=True, eq=False)
class Estimator:
    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        vars(self).update(params)
        return self


class Classifier(Estimator):
    classes_: Array

    def _training_data(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """Clean features, and labels as class numbers from 0 to k - 1."""
        X = as_features(X)
        self.classes_, numbers = np.unique(as_labels(y, len(X)), return_inverse=True)
        return X, numbers

    def decision_function(self, X: ArrayLike) -> Array:
        raise NotImplementedError

    def predict(self, X: ArrayLike) -> Array:
        """With two classes, the second where the score is >= 0. With more, the highest scorer."""
        scores = self.decision_function(X)
        winners = (scores >= 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
        return self.classes_[winners]

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The accuracy on X and y."""
        return accuracy_score(y, self.predict(X))
