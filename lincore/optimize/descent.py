"""The simple methods: small steps, one after another."""

from collections.abc import Iterator

import numpy as np

from lincore._validation import Array
from lincore.objective import Objective


def perceptron_steps(X: Array, y: Array, epochs: int) -> Iterator[tuple[int, Array]]:
    """After each correction, yield the row that was wrong and the new weights and bias."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        mistakes = 0
        for row, (x, label) in enumerate(zip(X, y, strict=True)):
            prediction = int(x @ w + b >= 0)
            if prediction != label:
                w = w + (label - prediction) * x
                b = b + (label - prediction)
                mistakes += 1
                yield row, np.append(w, b)
        if mistakes == 0:
            return


def gradient_descent(objective: Objective, theta: Array, rate: float) -> Iterator[Array]:
    """Yield theta after each step downhill, for as long as the caller asks."""
    while True:
        theta = theta - rate * objective.gradient(theta)
        yield theta


def stochastic_gradient_descent(
    objective: Objective,
    theta: Array,
    rate: float,
    batch_size: int = 1,
    decay: float = 0.0,
    shuffle: bool = True,
    random_state: int | None = 0,
) -> Iterator[Array]:
    """Yield theta after each step, where a step looks at only `batch_size` items."""
    random = np.random.RandomState(random_state)
    n, items_seen = len(objective.y), 0
    while True:
        order = random.permutation(n) if shuffle else np.arange(n)
        for start in range(0, n, batch_size):
            batch = objective.on_rows(order[start : start + batch_size])
            current_rate = rate / (1 + decay * items_seen / n)
            theta = theta - current_rate * batch.gradient(theta)
            items_seen += len(batch.y)
            yield theta
