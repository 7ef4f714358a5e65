"""The quiz's four problems. Each draws its numbers, and works out its answers with lincore."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.random import RandomState

from lincore import metrics, sigmoid
from lincore.objective import Objective


class Part(NamedTuple):
    question: str
    answer: str
    working: str


class Problem(NamedTuple):
    title: str
    given: str  # HTML
    parts: list[Part]


def odds_from_weights(random: RandomState) -> Problem:
    w = random.choice([-1.2, -0.8, -0.6, -0.4, 0.3, 0.5, 0.7, 0.9], size=2, replace=False)
    x = random.randint(1, 4, size=2)
    z = random.choice([-1.4, -1.1, -0.9, -0.7, -0.2, 0.4, 0.6, 0.8, 1.2, 1.5])
    b = z - w @ x
    odds, factor = np.exp(z), np.exp(w[0])
    terms = f"{_term(w[0])} × {x[0]} + {_term(w[1])} × {x[1]} + {_term(b)}"
    return Problem(
        "Odds from weights",
        f"<p>A logistic regression has weights <var>w</var> = ({_listed(w)}) and bias"
        f" <var>b</var> = {_number(b)}. An item has features <var>x</var> = ({_listed(x)}).</p>",
        [
            Part(
                "What is the item's score?", _number(z), f"<var>w·x</var> + <var>b</var> = {terms}"
            ),
            Part("What are the odds of class 1?", _number(odds), f"exp({_number(z)})"),
            Part("What is the probability of class 1?", _number(sigmoid(z)), "odds / (1 + odds)"),
            Part(
                "The first feature rises by one unit. What are the odds now?",
                _number(odds * factor),
                f"The odds are multiplied by exp({_number(w[0])}) = {_number(factor)}",
            ),
        ],
    )


def gradient_step(random: RandomState) -> Problem:
    gradient = np.zeros(2)
    while np.abs(gradient).min() < 0.1:  # so that a wrong sign, or a sum for the mean, will show
        x = np.sort(random.choice([-3, -2, -1, 1, 2, 3], size=3, replace=False))
        y = random.permutation([0, 1, random.randint(2)])
        theta = random.choice([-1, -0.5, 0.5, 1], size=2)
        objective = Objective(x[:, None], y)
        gradient = objective.gradient(theta)
    rate = random.choice([0.3, 0.4, 0.5, 0.6])
    z = objective.scores(theta)
    errors = sigmoid(z) - y
    return Problem(
        "One step of gradient descent",
        f"<p>A logistic regression on one feature has <var>w</var> = {_number(theta[0])} and"
        f" <var>b</var> = {_number(theta[1])}. Take one full-batch step with learning rate"
        f" <var>η</var> = {_number(rate)}. The objective <var>J</var> is the <em>mean</em>"
        " cross-entropy of these three items, with no penalty.</p>"
        + _table(
            ["first", "second", "third"], ["feature <var>x</var>", "label <var>y</var>"], [x, y]
        ),
        [
            Part(
                "Before the step, what is each item's probability of class 1?",
                _listed(sigmoid(z)),
                f"The sigmoid of the scores {_listed(z)}",
            ),
            Part(
                "What are ∂<var>J</var>/∂<var>w</var> and ∂<var>J</var>/∂<var>b</var>?",
                _listed(gradient),
                f"The means of <var>x</var>(<var>p</var> − <var>y</var>) = {_listed(x * errors)}"
                f" and of <var>p</var> − <var>y</var> = {_listed(errors)}",
            ),
            Part(
                "What are <var>w</var> and <var>b</var> after the step?",
                _listed(theta - rate * gradient),
                f"Subtract {_number(rate)} times each derivative",
            ),
        ],
    )


def metrics_from_a_matrix(random: RandomState) -> Problem:
    tn, tp = random.randint(70, 130), random.randint(25, 50)
    fp, fn = random.permutation([random.randint(3, 9), random.randint(14, 24)])  # well apart
    counts = [tn, fp, fn, tp]
    labels = np.repeat([0, 0, 1, 1], counts), np.repeat([0, 1, 0, 1], counts)
    return Problem(
        "Measures from a confusion matrix",
        "<p>A spam filter gave these counts on a test set. Spam is the positive class.</p>"
        + _table(
            ["predicted ham", "predicted spam"], ["truly ham", "truly spam"], [[tn, fp], [fn, tp]]
        ),
        [
            Part(
                "What is its accuracy?",
                _number(metrics.accuracy_score(*labels)),
                f"(TN + TP) / all = {tn + tp} / {sum(counts)}",
            ),
            Part(
                "What is its precision?",
                _number(metrics.precision_score(*labels)),
                f"TP / (TP + FP) = {tp} / {tp + fp}",
            ),
            Part(
                "What is its recall?",
                _number(metrics.recall_score(*labels)),
                f"TP / (TP + FN) = {tp} / {tp + fn}",
            ),
            Part(
                "What is its F1?",
                _number(metrics.f1_score(*labels)),
                f"2TP / (2TP + FP + FN) = {2 * tp} / {2 * tp + fp + fn}",
            ),
        ],
    )


def classes_from_probabilities(random: RandomState) -> Problem:
    twentieths = np.zeros((4, 3))
    while _has_tied_maximum(twentieths):
        cuts = [np.sort(random.permutation(19)[:2] + 1) for _ in range(4)]
        twentieths = np.diff(cuts, prepend=0, append=20)
    P = twentieths / 20
    return Problem(
        "Classes from probabilities",
        "<p>The NumPy array <code>P</code> holds a softmax classifier's probabilities.</p>"
        + _table([f"class {c}" for c in range(3)], [f"item {i}" for i in range(4)], P),
        [
            Part(
                "Which class is predicted for each item?",
                _listed(P.argmax(axis=1)),
                "<code>P.argmax(axis=1)</code>: the position of each row's largest entry",
            ),
            Part(
                "What does <code>P.max(axis=1)</code> hold?",
                _listed(P.max(axis=1)),
                "Each row's largest entry: the probability of the predicted class",
            ),
            Part(
                "What does <code>P.argmax(axis=0)</code> hold?",
                _listed(P.argmax(axis=0)),
                "For each class, the item that gives it the highest probability",
            ),
        ],
    )


PROBLEMS = (odds_from_weights, gradient_step, metrics_from_a_matrix, classes_from_probabilities)


def _has_tied_maximum(table: Any) -> bool:
    return any(np.sum(line == line.max()) > 1 for line in (*table, *table.T))


def _number(value: Any) -> str:
    return f"{round(float(value), 3) + 0.0:g}".replace("-", "−")  # adding 0.0 turns -0 into 0


def _term(value: Any) -> str:
    text = _number(value)
    return f"({text})" if text.startswith("−") else text


def _listed(values: Iterable[Any]) -> str:
    return ", ".join(map(_number, values))


def _table(columns: Sequence[str], rows: Sequence[str], values: Iterable[Iterable[Any]]) -> str:
    lines = ["".join(f"<th>{name}</th>" for name in ["", *columns])]
    for name, row in zip(rows, values, strict=True):
        lines.append(f"<th>{name}</th>" + "".join(f"<td>{_number(cell)}</td>" for cell in row))
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"
