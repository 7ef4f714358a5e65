"""Cut a text file or a workbook into cells, without yet asking what they mean.

A grid is a DataFrame of strings, indexed by line number. An empty cell is "", and a cell that its
line never reached is NaN.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO, StringIO
from itertools import islice
from zipfile import BadZipFile, ZipFile

import numpy as np
import pandas as pd

from lincore.datasets.files import RESTORE

MAX_COLUMNS = 1_000
MAX_CELLS = 25_000_000
MAX_UNPACKED_MEGABYTES = 100


def find_separator(text: str) -> str:
    """The one that cuts the most lines into equally many cells. Commas, being common, lose ties."""

    def agreeing_lines(separator: str) -> int:
        widths = Counter(len(row) for row in islice(_reader(text[:200_000], separator), 200))
        return max((count for width, count in widths.items() if width > 1), default=0)

    return max("\t;|,", key=agreeing_lines)


def text_grid(text: str, separator: str, notes: list[str]) -> pd.DataFrame:
    text = StringIO(text, newline=None).read()  # every kind of line end becomes \n
    lines, widths = [1], []
    for row in _reader(text, separator):  # pandas would pad a short line without telling us
        lines.append(lines[-1] + 1 + "".join(row).count("\n"))
        widths.append(len(row))
        _check_size(len(widths), len(row))
    _check_size(len(widths), max(widths))
    try:
        grid = pd.read_csv(
            StringIO(text),
            sep=separator,
            names=range(max(widths)),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError:
        raise ValueError(
            f"A quotation mark in the row at line {lines[-2]} is never closed. Close it. Or was"
            f" the file cut short? {RESTORE}"
        ) from None
    for line, span in zip(lines, np.diff(lines), strict=False):
        if span > 1:
            notes.append(f"Lines {line} to {line + span - 1} are one row: quotes join them.")
            break
    grid.index = pd.Index(lines[:-1])
    return grid.where(np.arange(max(widths)) < np.array(widths)[:, None])


def workbook_grid(content: bytes, notes: list[str]) -> pd.DataFrame:
    """The fullest sheet of an .xlsx file."""
    try:
        unpacked = sum(part.file_size for part in ZipFile(BytesIO(content)).infolist())
        if unpacked > MAX_UNPACKED_MEGABYTES * 10**6:
            raise ValueError(f"It unpacks to over {MAX_UNPACKED_MEGABYTES} MB. Save it as CSV.")
        sheets = pd.read_excel(
            BytesIO(content), None, header=None, dtype=object, na_filter=False, engine="openpyxl"
        )
    except (BadZipFile, KeyError, OSError, SyntaxError):
        raise ValueError(f"It is damaged, or an archive and not an .xlsx file. {RESTORE}") from None
    name = max(sheets, key=lambda name: sheets[name].ne("").sum().sum())
    if len(sheets) > 1:
        notes.append(f"Read the sheet {name!r}, the fullest of {len(sheets)}.")
    _check_size(*sheets[name].shape)
    return sheets[name].map(_cell_text).set_axis(sheets[name].index + 1).astype(object)


def _cell_text(value: object) -> str:
    if isinstance(value, float):  # 1.234 becomes 1.2340, which nobody could take for thousands
        return "" if np.isnan(value) else re.sub(r"\.\d{3}$", r"\g<0>0", str(value))
    return str(value)


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    try:
        yield from csv.reader(StringIO(text, None), delimiter=separator, skipinitialspace=True)
    except csv.Error:
        raise ValueError("A cell runs on and on. Is a quotation mark never closed?") from None


def _check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise ValueError(f"It has {columns:,} columns, and the limit is {MAX_COLUMNS:,}.")
    if rows * columns > MAX_CELLS:
        raise ValueError(f"It is over the limit of {MAX_CELLS:,} cells. Save fewer rows.")
