"""Turn a caller's arrays and labels into clean ones, once, at the public boundary."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


def as_features(X: ArrayLike) -> Array:
    """X as a finite float table of shape (n, m). float32 is kept, to save memory."""
    table = np.asarray(X)
    if table.dtype != np.float32:
        table = table.astype(np.float64, copy=False)
    if table.ndim != 2:
        raise ValueError(
            f"X must have one row per item and one column per feature, but has shape {table.shape}."
            " For a single feature, use X.reshape(-1, 1)."
        )
    if table.size == 0:
        raise ValueError(f"X has no rows or no columns: its shape is {table.shape}.")
    if not np.isfinite(table).all():
        row, column = np.argwhere(~np.isfinite(table))[0]
        raise ValueError(f"X has NaN or infinity in row {row}, column {column}.")
    return table


def as_labels(y: ArrayLike, n_rows: int | None = None) -> Array:
    """y as a flat array of class labels."""
    labels = np.asarray(y)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise ValueError(f"y must hold one label per item, but has shape {labels.shape}.")
    if n_rows is not None and len(labels) != n_rows:
        raise ValueError(f"The lengths differ: {n_rows} rows but {len(labels)} labels.")
    if labels.dtype.kind == "f" and (labels != np.round(labels)).any():
        raise ValueError("y holds continuous or missing values, not class labels.")
    return labels
