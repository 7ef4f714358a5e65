"""Seeded random problems, from kind to awkward."""

import numpy as np

KINDS = [
    "plain",
    "unscaled",
    "offset",
    "collinear",
    "imbalanced",
    "nearly separable",
    "sparse",
    "nearly collinear",
    "heavy-tailed",
    "outlier",
]


def make_problem(kind="plain", seed=0, n=200, m=6, k=2):
    random = np.random.RandomState(seed)
    X = random.randn(n, m)
    if kind == "sparse":
        X = np.abs(X) * (random.rand(n, m) < np.geomspace(0.5, 2 / n, m))
    scores = (X - X.mean(axis=0)) @ random.randn(m, k) * 2 / np.sqrt(np.sum(X.var(axis=0)))
    scores += random.gumbel(size=(n, k)) * (0.03 if kind == "nearly separable" else 1)
    if kind == "imbalanced":
        lead = scores[:, 0] - scores[:, 1:].max(axis=1)
        scores[:, 0] -= np.quantile(lead, 0.02)
    y = scores.argmax(axis=1)
    y[:k] = np.arange(k)
    if kind == "unscaled":
        X = X * np.geomspace(1e-4, 1e5, m)
    if kind == "offset":
        X = X + np.geomspace(1, 1e4, m)
    if kind == "nearly collinear":  # what matters is the small differences between features
        X = X[:, :1] + X / 1000
    if kind == "heavy-tailed":
        X = np.exp(3 * X)
    if kind == "outlier":
        X[-1] *= 1e6
    if kind == "collinear":
        X[:, 0] += 100 * X[:, 1]
        X = np.column_stack(
            [100 * X[:, 1], X[:, 0], X[:, 2:], X[:, 2], X[:, 2] - X[:, 3], np.ones(n)]
        )
    return X, y
