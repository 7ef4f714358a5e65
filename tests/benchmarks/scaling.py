"""Time and memory at ten times the rows: python -m tests.benchmarks.scaling [PROBLEM ...]"""

from functools import partial

import lincore as lc
from lincore.datasets import load_mnist
from tests.benchmarks.measure import (
    best_time,
    chosen_problems,
    peak_megabytes,
    print_header,
    print_row,
)
from tests.core.problems import make_problem


def mnist(n):
    X, y = load_mnist()
    return X[:n], y[:n]


def random(m, k):
    return lambda n: make_problem(n=n, m=m, k=k)


PROBLEMS = {
    "logistic": (lc.LogisticRegression(), random(m=57, k=2), 20_000),
    "hinge": (lc.LinearSVM(), random(m=57, k=2), 20_000),
    "hinge-large": (lc.LinearSVM(), random(m=57, k=2), 100_000),
    "mnist": (lc.LogisticRegression(), mnist, 6000),
    "softmax": (lc.LogisticRegression(), random(m=784, k=10), 6000),
    "many-classes": (lc.LogisticRegression(), random(m=50, k=200), 5000),
    "wide": (lc.LogisticRegression(), random(m=5000, k=2), 200),
    "wide-large": (lc.LogisticRegression(), random(m=5000, k=2), 2000),
}


def measure(problem):
    model, load, n = PROBLEMS[problem]
    seconds, megabytes = [], []
    for rows in n, 10 * n:
        X, y = load(rows)
        seconds.append(best_time(partial(model.fit, X, y)))
        megabytes.append(peak_megabytes(partial(model.fit, X, y)))
    print_row(
        f"{problem}: {X.shape[1]:,} features, {len(model.classes_)} classes",
        f"{n:,} → {10 * n:,}",
        *(f"{a:.3g} → {b:.3g} ({b / a:.1f}×)" for a, b in (seconds, megabytes)),
    )


if __name__ == "__main__":
    problems = chosen_problems(PROBLEMS, __doc__)
    print_header("problem", "rows", "seconds", "peak MB")
    for problem in problems:
        measure(problem)
