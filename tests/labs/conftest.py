"""Models for the labs that need one. scikit-learn fits them, so lincore does not judge itself."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lincore.datasets import load_mnist, load_spambase


@pytest.fixture(scope="session")
def emails():
    """The test emails' labels and scores. One spam's probability rounds to exactly 1."""
    X_train, X_test, y_train, y_test = train_test_split(
        *load_spambase(), test_size=0.2, random_state=42
    )
    model = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky"))
    scores = model.fit(X_train, y_train).decision_function(X_test)
    return np.append(y_test, 1), np.append(scores, 45.0)


@pytest.fixture(scope="session")
def digit_model():
    """A small model of the digits, and 1,000 others to test it on."""
    X, y = load_mnist("test")
    X = X[:2000].astype(float)
    return LogisticRegression(max_iter=500).fit(X[:1000], y[:1000]), X[1000:], y[1000:2000]
