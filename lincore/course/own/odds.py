"""Say what a logistic regression's weights mean, in the table's own units."""

from collections.abc import Iterator

import numpy as np

from lincore.course.own.preparer import Category, Preparer
from lincore.models import LogisticRegression


def odds_in_words(model: LogisticRegression, preparer: Preparer, top: int = 5) -> str:
    """For each class against the first, the odds ratios of the `top` largest weights."""
    if not hasattr(model, "predict_proba"):
        raise ValueError("Only logistic regression's scores are log-odds, so pass one of those.")
    changes = list(_changes(preparer))
    if model.coef_.shape[1] != len(changes):
        raise ValueError("The model was not trained on this preparer's features.")
    first, *others = model.classes_
    # Under softmax, the log-odds of one class against another is the difference of their scores.
    contrasts = model.coef_ if len(others) == 1 else model.coef_[1:] - model.coef_[0]
    paragraphs = []
    for other, weights in zip(others, contrasts, strict=True):
        target = "" if isinstance(other, str) else "class "
        lines = [f"The odds of {target}{other} against {target}{first}, all else being equal:"]
        for j in np.argsort(-np.abs(weights).round(6), kind="stable")[:top]:
            words, size = changes[j]
            lines.append(f"  {words} {_effect(weights[j] * size)}.")
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)


def _changes(preparer: Preparer) -> Iterator[tuple[str, float]]:
    """For each feature, a change that is easy to picture, and how far it moves the feature."""
    for column in preparer.columns_:
        if isinstance(column, Category):
            for value in column.others:
                yield f"{column.name} being {value} rather than {column.reference}", 1
        else:
            step = 10 ** np.floor(np.log10(2 * column.scale))  # round, and near one deviation
            step = max(step, 1) if column.whole else step
            yield f"Raising {column.name} by {step:,g}", step / column.scale


def _effect(log_ratio: float) -> str:
    if abs(log_ratio) < 0.005:
        return "hardly changes them"
    verb = "multiplies" if log_ratio > 0 else "divides"
    if abs(log_ratio) > np.log(1000):
        return f"{verb} them by over 1,000"
    factor = np.exp(abs(log_ratio))
    return f"{verb} them by {factor:.{2 if factor < 2 else 1 if factor < 10 else 0}f}"
