"""Decide whether each column holds numbers or categories, and give it values of that kind."""

import unicodedata
from collections.abc import Iterable

import numpy as np
import pandas as pd

from lincore.datasets.numerals import Number, read_number

MISSING = {"", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?"}
# In a column of text these may be real answers.
MISSING_NUMBER = {"na", "n/a", "n.a.", "nan", "null", "none", "missing", "-", "--", "–", "—", "."}


def typed_columns(
    rows: pd.DataFrame, separator: str, decimal: str | None, notes: list[str]
) -> pd.DataFrame:
    rows = rows.mask(rows.isin(MISSING))
    table = {}
    for name in rows:
        cells = rows[name].dropna()
        values = _plain_numbers(cells) if separator == "," and decimal != "," else None
        if values is None:
            values = _written_numbers(cells, rows, decimal, notes)
        if values is None:
            values = _categories(cells, notes)
        table[name] = values.reindex(rows.index)
    return pd.DataFrame(table)


def _plain_numbers(cells: pd.Series) -> pd.Series | None:
    """The usual case, which pandas reads far faster than we can."""
    try:
        values = pd.to_numeric(cells).astype(float)
    except ValueError:
        return None
    return _whole_if_possible(values) if np.isfinite(values).all() else None


def _written_numbers(
    cells: pd.Series, rows: pd.DataFrame, decimal: str | None, notes: list[str]
) -> pd.Series | None:
    cells = cells[~cells.isin([c for c in cells.unique() if c.lower() in MISSING_NUMBER])]
    numbers = {cell: number for cell in cells.unique() if (number := read_number(cell))}
    if not numbers or cells.isin(numbers).mean() < 0.5:
        return None

    units = cells.map({cell: number.unit for cell, number in numbers.items()})
    unit = units.mode()[0]
    odd = cells[units != unit]
    if len(odd):
        found = f"{cells.name!r} is mostly numbers, but line {odd.index[0]} has {odd.iloc[0]!r}"
        found += f" (one of {len(odd):,} that do not fit)." if len(odd) > 1 else "."
        if len(odd) > max(1, 0.05 * len(cells)) or cells.nunique() <= 3:
            notes.append(f"{found} Read the column as categories. For numbers, mend those cells.")
            return None
        notes.append(f"{found} Read what does not fit as missing.")
    if unit:
        notes.append(f"Read {cells.name!r} as numbers, without the unit {unit!r}.")

    cells = cells[units == unit]
    marks = _marks_shown(numbers.values())
    if len(marks) > 1:
        notes.append(f"{cells.name!r} mixes decimal points and decimal commas. Read both.")
    mark = "."
    if unclear := [cell for cell in cells.unique() if len(set(numbers[cell].values.values())) > 1]:
        mark = decimal or _decimal_mark(marks, rows, cells[cells == unclear[0]])
    values = {
        cell: n.values.get(mark, next(iter(n.values.values()))) for cell, n in numbers.items()
    }
    return _whole_if_possible(cells.map(values))


def _marks_shown(numbers: Iterable[Number | None]) -> set[str]:
    """The decimal marks of the numbers that can be read in only one way."""
    return {mark for n in numbers if n and len(n.values) == 1 for mark in n.values}


def _decimal_mark(marks: set[str], rows: pd.DataFrame, unclear: pd.Series) -> str:
    """Is 1,234 a thousand or about one? Its column may settle that, or else the other columns."""
    marks = marks or _marks_shown(map(read_number, set(rows.head(200).fillna("").to_numpy().flat)))
    if len(marks) != 1:
        raise ValueError(
            f"In {unclear.name!r}, line {unclear.index[0]} has {unclear.iloc[0]!r}, which could"
            ' show decimals or thousands. Give the decimal mark: decimal="." or decimal=",".'
        )
    return next(iter(marks))


def _whole_if_possible(values: pd.Series) -> pd.Series:
    return values.astype(np.int64) if ((values % 1 == 0) & (values.abs() < 2**53)).all() else values


def _categories(cells: pd.Series, notes: list[str]) -> pd.Series:
    """Spellings that differ only in letter case or a final full stop take the commonest of them."""
    commonest: dict[str, str] = {}
    spelling = {}
    for cell in cells.value_counts(sort=False).sort_values(ascending=False, kind="stable").index:
        key = unicodedata.normalize("NFKC", cell).casefold().removesuffix(".")
        spelling[cell] = commonest.setdefault(key, cell)
    if changes := [f"{old!r} as {new!r}" for old, new in spelling.items() if old != new]:
        more = f" and {len(changes) - 5:,} more" if len(changes) > 5 else ""
        notes.append(f"In {cells.name!r}, read {', '.join(changes[:5])}{more}.")
    return cells.map(spelling)
