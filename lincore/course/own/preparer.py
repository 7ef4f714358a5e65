"""Turn a table of numbers, text and gaps into the array that a linear classifier needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from lincore._validation import Array
from lincore.course.own.unusable import reason_to_drop

MAX_FEATURES = 1_000
MAX_VALUES = 50_000_000
BLANK = "(missing)"


class Measurement:
    """A column of numbers. Gaps take the median, then it is standardised."""

    def __init__(self, column: pd.Series) -> None:
        self.name, values = column.name, column.astype(float)
        self.median, self.whole = values.median(), bool((values.dropna() % 1 == 0).all())
        filled = values.fillna(self.median)
        self.mean, self.scale = filled.mean(), filled.std(ddof=0) or 1.0
        if not np.isfinite(self.scale):
            raise ValueError(f"{self.name!r} holds infinity, or a number too large to square.")
        self.features = [str(self.name)]
        self.report = "standardised"
        if gaps := values.isna().sum():
            self.report = f"filled {gaps:,} missing with the median, {self.median:g}; standardised"

    def encode(self, column: pd.Series) -> Array:
        try:
            values = column.astype(float).fillna(self.median).to_numpy()
        except ValueError as error:
            raise ValueError(f"{self.name!r} held numbers in training: {error}.") from None
        return ((values - self.mean) / self.scale)[:, None]


class Category:
    """A column of text. The commonest value is the reference, and each other gets a 0/1 feature."""

    def __init__(self, column: pd.Series) -> None:
        self.name = column.name
        counts = self._text(column).value_counts().sort_index()
        self.reference = counts.idxmax()
        self.others = [value for value in counts.index if value != self.reference]
        self.features = [f"{self.name} = {value}" for value in self.others]
        self.report = f"one-hot, {len(counts):,} categories with {self.reference!r} as reference"
        if gaps := column.isna().sum():
            self.report += f"; {gaps:,} missing form a category of their own"

    def encode(self, column: pd.Series) -> Array:
        """A value never seen in training gets all zeros, as the reference does."""
        positions = pd.Index(self.others).get_indexer(pd.Index(self._text(column)))
        return positions[:, None] == np.arange(len(self.others))

    @staticmethod
    def _text(column: pd.Series) -> pd.Series:
        return column.astype(str).where(column.notna(), BLANK)


@dataclass(kw_only=True, eq=False)
class Preparer:
    """Learn how to encode each column from the training rows, then treat all rows alike.

    Identifiers, dates and constant columns are dropped, except for those named in `keep`.
    """

    keep: Sequence[str] = ()

    def fit(self, X: pd.DataFrame) -> Self:
        if unknown := [name for name in self.keep if name not in X]:
            raise ValueError(f"keep must list names of columns, but has {unknown}.")
        self.columns_: list[Measurement | Category] = []
        report = []
        for name, column in X.items():
            kept_anyway = name in self.keep and column.notna().any()
            if not kept_anyway and (reason := reason_to_drop(column)):
                report.append(f"{name}: dropped, because {reason}")
                continue
            # A lone value among gaps is a tick box: filling the gaps would erase it.
            measured = pd.api.types.is_numeric_dtype(column) and column.nunique() > 1
            self.columns_.append(Measurement(column) if measured else Category(column))
            report.append(f"{name}: {self.columns_[-1].report}")
        self.report_ = "\n".join(report)
        self.feature_names_ = [name for column in self.columns_ for name in column.features]
        if not self.feature_names_:
            raise ValueError(f"No column is left to learn from. See `keep`.\n{self.report_}")
        self._check_size(len(X))
        return self

    def transform(self, X: pd.DataFrame) -> Array:
        """Columns are matched by name, and any extra ones are ignored."""
        if not hasattr(self, "columns_"):
            raise ValueError("Call fit on the training rows before transform.")
        if absent := [column.name for column in self.columns_ if column.name not in X]:
            raise ValueError(f"These columns were there in training, but not now: {absent}.")
        return np.hstack([column.encode(X[column.name]) for column in self.columns_], dtype=float)

    def fit_transform(self, X: pd.DataFrame) -> Array:
        return self.fit(X).transform(X)

    def _check_size(self, n: int) -> None:
        m = len(self.feature_names_)
        if m > MAX_FEATURES or n * m > MAX_VALUES:
            widest = max(self.columns_, key=lambda column: len(column.features))
            raise ValueError(
                f"Encoding would give {n:,} rows of {m:,} features. The limits are"
                f" {MAX_FEATURES:,} features and {MAX_VALUES:,} values. Drop some columns:"
                f" {widest.name!r} alone gives {len(widest.features):,}."
            )
