"""Turn a caller's arrays and labels into clean ones, once, at the public boundary."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def as_features(X: Any) -> Array:
    """X as a finite float table of shape (n, m). float32 is kept, to save memory."""
    if hasattr(X, "toarray"):
        raise TypeError("X is a sparse matrix. Pass X.toarray() instead.")
    table = _unmasked(X)
    if table.ndim != 2:
        raise ValueError(
            f"X must have one row per item and one column per feature, but has shape {table.shape}."
            " Reshape your data: X.reshape(-1, 1) for one feature, or X.reshape(1, -1) for one item."
        )
    if table.size == 0:
        raise ValueError(f"X is empty: it has no {'columns' if len(table) else 'rows'}.")
    if table.dtype.kind in "cmM":
        raise ValueError(f"X holds {table.dtype} values. Features must be real numbers.")
    try:
        numbers = table if table.dtype == np.float32 else table.astype(float, copy=False)
    except (TypeError, ValueError):  # some value is not a number: find which
        numbers = np.vectorize(_as_number)(table)
    if not np.isfinite(numbers).all():
        row, column = np.argwhere(~np.isfinite(numbers))[0]
        name = repr(list(X.columns)[column]) if hasattr(X, "columns") else column
        raise ValueError(
            f"X has {table[row, column]!s} in row {row}, column {name}. Features must be real"
            " numbers: not missing (NaN), infinity, text or dates."
        )
    return numbers


def as_labels(y: Any, n_rows: int | None = None) -> Array:
    """y as a flat array of class labels: all whole numbers, or all text."""
    labels = _unmasked(y) if hasattr(y, "dtype") else np.array(y, dtype=object)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise ValueError(
            f"y should be a 1d array, one label per item, but has shape {labels.shape}."
        )
    if n_rows is not None and len(labels) != n_rows:
        raise ValueError(f"The lengths differ: {n_rows} rows but {len(labels)} labels.")
    if len(labels) == 0:
        raise ValueError("y is empty: it has no rows.")
    if labels.dtype.kind in "OT":
        kind = str if isinstance(labels[0], str) else (Real, np.bool_)
        for row, label in enumerate(labels):
            if not isinstance(label, kind):
                raise ValueError(
                    f"y has {label!r} in row {row}. Labels must be all numbers or all text,"
                    " with none missing."
                )
        labels = np.array(labels.tolist())
    if labels.dtype.kind == "f":
        for row in np.flatnonzero(~np.isfinite(labels) | (labels != np.round(labels))):
            cause = "continuous" if np.isfinite(labels[row]) else "missing (NaN) or infinite"
            raise ValueError(f"y has {labels[row]} in row {row}: a {cause} value, not a class.")
    return labels


def check_positive(name: str, value: Any, whole: bool = False) -> None:
    if not isinstance(value, Integral if whole else Real) or value <= 0 or value != value:
        raise ValueError(f"{name} must be a {'whole ' * whole}number above 0, not {value!r}.")


def check_choice(name: str, value: Any, choices: Any) -> None:
    if value not in list(choices):
        raise ValueError(f"{name} must be one of {list(choices)}, not {value!r}.")


def _unmasked(data: Any) -> Array:
    masked = isinstance(data, np.ma.MaskedArray) and data.mask.any()
    return data.astype(object).filled(np.nan) if masked else np.asarray(data)


def _as_number(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        return np.nan
