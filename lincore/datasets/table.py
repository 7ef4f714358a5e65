"""Read a table of your own."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

from lincore.datasets.columns import ColumnReader
from lincore.datasets.files import as_text, opened
from lincore.datasets.grid import find_separator, text_grid, workbook_grid
from lincore.datasets.header import ROW_NAMES, find_column, named_rows
from lincore.progress import track

MAX_MEGABYTES = 50
KINDS = ("numbers", "categories", "words", "left out")


class TableWarning(UserWarning):
    """Reading the table took a decision that you should check."""


def read_table(
    path: str | Path,
    label: str | None = None,
    *,
    header: bool | None = None,
    kinds: Mapping[str, str] | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
) -> Any:
    """Read a CSV, TSV or .xlsx file. Return the table or, given `label`, its features and labels.

    Every row is kept, and a missing value is NaN. docs/own-data.md explains the options.
    """
    known = [] if label is None else [str(label)]
    with typed_cells(path, known, header, encoding) as (cells, notes):
        table = interpret(cells, notes, label, kinds or {}, decimal)
    for note in notes:
        warnings.warn(note, TableWarning, stacklevel=2)
    if ROW_NAMES in table:
        table = table.set_index(ROW_NAMES).rename_axis(None)
    name = table.attrs["label"]
    return table if name is None else (table.drop(columns=name), table[name])


@contextmanager
def typed_cells(
    path: str | Path, known: list[str], header: bool | None, encoding: str | None, sep: str = ""
) -> Iterator[tuple[pd.DataFrame, list[str]]]:
    """The table as strings, and notes. A ValueError raised meanwhile gains the file's name."""
    notes: list[str] = []
    with opened(path, MAX_MEGABYTES) as content:
        if content.startswith(b"PK\x03\x04"):  # a zip archive, as every .xlsx file is
            cells = named_rows(workbook_grid(content, notes), known, header, notes)
        else:
            text = as_text(content, encoding, notes)
            sep = sep or find_separator(text)
            cells = named_rows(text_grid(text, sep, notes), known, header, notes)
        cells.attrs = {"separator": sep, "unnamed": list(cells) if header is False else []}
        yield cells, notes


def interpret(
    cells: pd.DataFrame, notes: list[str], label: Any, kinds: Mapping[str, str], decimal: str | None
) -> pd.DataFrame:
    """The values of the cells. How they were read goes in `attrs`, for the preparer to learn."""
    if decimal not in (None, ".", ",") or not set(kinds.values()) <= set(KINDS):
        raise ValueError(f'decimal must be "." or ",", and each of kinds one of {KINDS}.')
    names = list(cells.columns)
    label = cells.attrs["label"] = None if label is None else find_column(names, str(label))
    kinds = {find_column(names, name): kind for name, kind in kinds.items()}
    kept = [name for name in names if name == label or kinds.get(name) != "left out"]
    reader = ColumnReader(cells, notes, decimal, {})
    columns = {name: reader.column(name, kinds.get(name), name == label) for name in track(kept)}
    table = pd.DataFrame(columns, index=cells.index).reset_index(drop=True)
    table.attrs = cells.attrs | {"kinds": kinds, "decimal": reader.marks, "units": reader.units}
    return table
