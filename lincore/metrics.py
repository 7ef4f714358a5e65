"""Judge predictions against the true labels."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lincore._validation import Array, as_labels


def confusion_matrix(
    y_true: ArrayLike, y_pred: ArrayLike, *, labels: ArrayLike | None = None
) -> Array:
    """Entry [i, j] counts the items that belong to class i and were predicted as class j."""
    y_true, y_pred = _paired(y_true, y_pred)
    classes = np.union1d(y_true, y_pred) if labels is None else np.asarray(labels)
    rows = [y_pred[y_true == actual] for actual in classes]
    return np.array([[np.sum(row == predicted) for predicted in classes] for row in rows])


def accuracy_score(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """The share of predictions that are right."""
    y_true, y_pred = _paired(y_true, y_pred)
    return float(np.mean(y_true == y_pred))


def precision_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Any = 1, average: str | None = "binary"
) -> Any:
    """Of the items predicted positive, the share that are positive."""
    tp, fp, _ = _tp_fp_fn(y_true, y_pred, pos_label, average)
    return _share(tp, tp + fp, average, "Precision is set to 0: nothing was predicted positive.")


def recall_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Any = 1, average: str | None = "binary"
) -> Any:
    """Of the items that are positive, the share predicted positive."""
    tp, _, fn = _tp_fp_fn(y_true, y_pred, pos_label, average)
    return _share(tp, tp + fn, average, "Recall is set to 0: no item is positive.")


def f1_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Any = 1, average: str | None = "binary"
) -> Any:
    """The harmonic mean of precision and recall."""
    tp, fp, fn = _tp_fp_fn(y_true, y_pred, pos_label, average)
    return _share(2 * tp, 2 * tp + fp + fn, average, "F1 is set to 0: there are no positives.")


def log_loss(y_true: ArrayLike, y_proba: ArrayLike) -> float:
    """The mean cross-entropy of predicted probabilities."""
    p = np.asarray(y_proba, dtype=float)
    p = np.column_stack([1 - p, p]) if p.ndim == 1 else p
    _, y = np.unique(as_labels(y_true, len(p)), return_inverse=True)
    return float(-np.log(p[np.arange(len(y)), y]).mean())


def roc_curve(y_true: ArrayLike, y_score: ArrayLike) -> tuple[Array, Array, Array]:
    """False positive rates, true positive rates, and the falling thresholds that give them."""
    tp, fp, thresholds = _counts_at_each_threshold(y_true, y_score)
    return np.append(0, fp / fp[-1]), np.append(0, tp / tp[-1]), np.append(np.inf, thresholds)


def roc_auc_score(y_true: ArrayLike, y_score: ArrayLike) -> float:
    """The chance that a random positive item outscores a random negative one."""
    false_rate, true_rate, _ = roc_curve(y_true, y_score)
    return float(np.trapezoid(true_rate, false_rate))


def precision_recall_curve(y_true: ArrayLike, y_score: ArrayLike) -> tuple[Array, Array, Array]:
    """Precisions, recalls and rising thresholds. A last point, precision 1 at recall 0, has none."""
    tp, fp, thresholds = _counts_at_each_threshold(y_true, y_score)
    precision, recall = tp / (tp + fp), tp / tp[-1]
    return np.append(precision[::-1], 1), np.append(recall[::-1], 0), thresholds[::-1]


def average_precision_score(y_true: ArrayLike, y_score: ArrayLike) -> float:
    """The area under the precision-recall curve, drawn as steps."""
    precision, recall, _ = precision_recall_curve(y_true, y_score)
    return float(-np.diff(recall) @ precision[:-1])


def _counts_at_each_threshold(y_true: ArrayLike, y_score: ArrayLike) -> tuple[Array, Array, Array]:
    """Lower the threshold past one score after another, and keep count of TP and FP."""
    scores = np.asarray(y_score, dtype=float)
    order = np.argsort(-scores)
    positive, scores = as_labels(y_true, len(scores))[order] == 1, scores[order]
    last_of_tie = np.append(scores[1:] != scores[:-1], True)
    return np.cumsum(positive)[last_of_tie], np.cumsum(~positive)[last_of_tie], scores[last_of_tie]


def _paired(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Array, Array]:
    y_true = as_labels(y_true)
    return y_true, as_labels(y_pred, len(y_true))


def _tp_fp_fn(
    y_true: ArrayLike, y_pred: ArrayLike, pos_label: Any, average: str | None
) -> tuple[Array, Array, Array]:
    y_true, y_pred = _paired(y_true, y_pred)
    classes = np.union1d(np.union1d(y_true, y_pred), [pos_label] if average == "binary" else y_true)
    matrix = confusion_matrix(y_true, y_pred, labels=classes)
    tp = matrix.diagonal()
    wanted = classes == pos_label if average == "binary" else slice(None)
    return tp[wanted], (matrix.sum(axis=0) - tp)[wanted], (matrix.sum(axis=1) - tp)[wanted]


def _share(part: Array, whole: Array, average: str | None, if_empty: str) -> Any:
    if (whole == 0).any():
        warnings.warn(if_empty, stacklevel=3)
    shares = part / np.maximum(whole, 1)
    return shares if average is None else float(shares.mean())
