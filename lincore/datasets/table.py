"""Read a table of your own."""

import warnings
from pathlib import Path

import pandas as pd

from lincore.datasets.columns import ColumnReader
from lincore.datasets.files import as_text, opened
from lincore.datasets.grid import find_separator, text_grid, workbook_grid
from lincore.datasets.header import find_column, named_rows

MAX_MEGABYTES = 50


class TableWarning(UserWarning):
    """Reading the table took a decision that you should check."""


def read_table(
    path: str | Path, label: str, *, encoding: str | None = None, decimal: str | None = None
) -> tuple[pd.DataFrame, pd.Series]:
    """Read a CSV, TSV or .xlsx file, and return its features X and its column `label` as y.

    Every row is kept, and a missing value is NaN, in y too. `encoding` is for text that is neither
    Unicode nor Western Windows. `decimal`, "." or ",", says how to read a number such as 1,234.
    """
    table, notes = table_with_notes(path, str(label), encoding=encoding, decimal=decimal)
    for note in notes:
        warnings.warn(note, TableWarning, stacklevel=2)
    name = find_column(list(table.columns), str(label))
    return table.drop(columns=name), table[name]


def table_with_notes(
    path: str | Path,
    label: str | None = None,
    *,
    encoding: str | None = None,
    decimal: str | None = None,
) -> tuple[pd.DataFrame, list[str]]:
    """The whole table, and the decisions taken in reading it. `label` helps to find the header."""
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    notes: list[str] = []
    with opened(path, MAX_MEGABYTES) as content:
        if content.startswith(b"PK\x03\x04"):  # a zip archive, as every .xlsx file is
            separator, grid = None, workbook_grid(content, notes)
        else:
            text = as_text(content, encoding, notes)
            separator = find_separator(text)
            grid = text_grid(text, separator, notes)
        rows = named_rows(grid, label, notes)
        if label is not None:
            find_column(list(rows.columns), label)
        return ColumnReader(rows, separator, decimal, notes).table(), notes
