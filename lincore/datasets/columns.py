"""Decide whether each column holds numbers or categories, and give it values of that kind."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import numpy as np
import pandas as pd

from lincore.datasets.numerals import Number, read_number

MISSING = {"", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?"}
# In a column of text these may be real answers.
MISSING_NUMBER = re.compile(
    r"n[./]?a\.?|nan|null|none|missing|[-–—.]+|#[a-z/0]+[!?]", re.IGNORECASE
)
SPREADSHEET_DAYS = 36_526, 49_310  # how Excel stores the years 2000 to 2034
THOUSANDS_PERHAPS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


class ColumnReader:
    """Reads the columns of one table of strings, and adds each decision to `notes`."""

    def __init__(
        self, rows: pd.DataFrame, separator: str | None, decimal: str | None, notes: list[str]
    ) -> None:
        self.rows, self.separator, self.decimal, self.notes = rows, separator, decimal, notes

    def table(self) -> pd.DataFrame:
        columns = {
            name: self._column(cells[~cells.isin(MISSING)]) for name, cells in self.rows.items()
        }
        return pd.DataFrame(columns, index=self.rows.index).reset_index(drop=True)

    def _column(self, cells: pd.Series) -> pd.Series:
        values = self._plain_numbers(cells)
        if values is None:
            values = self._written_numbers(cells)
        if values is None:
            return self._categories(cells)
        if values.nunique() > 2 and values.between(*SPREADSHEET_DAYS).all():
            self.notes.append(
                f"Read {cells.name!r} as numbers. If a spreadsheet's dates turned into these,"
                " format them as dates and save again."
            )
        whole = (values % 1 == 0) & (values.abs() < 2**53)
        return values.astype(np.int64) if whole.all() else values

    def _plain_numbers(self, cells: pd.Series) -> pd.Series | None:
        """The usual case, which pandas reads far faster than we can."""
        texts = cells.tolist()
        mark, other = (",", ".") if any("," in text for text in texts) else (".", ",")
        marked = [text for text in texts if mark in text]
        if marked and (self.decimal == other or all(map(THOUSANDS_PERHAPS.fullmatch, marked))):
            return None
        if any(other in text for text in texts):
            return None
        try:
            values = np.asarray(pd.to_numeric([text.replace(",", ".") for text in texts]), float)
        except (ValueError, OverflowError):
            return None
        return pd.Series(values, cells.index) if np.isfinite(values).all() else None

    def _written_numbers(self, cells: pd.Series) -> pd.Series | None:
        cells = cells[~cells.isin(set(filter(MISSING_NUMBER.fullmatch, cells.unique())))]
        numbers = {cell: number for cell in cells.unique() if (number := read_number(cell))}
        if not numbers or max(cells.isin(numbers).mean(), len(numbers) / cells.nunique()) < 0.5:
            return None

        units = cells.map({cell: number.unit for cell, number in numbers.items()})
        unit = units.mode()[0]
        cells, odd = cells[units == unit], cells[units != unit]
        if len(odd) and not self._can_do_without(odd, cells):
            return None
        if unit:
            self.notes.append(f"Read {cells.name!r} as numbers, without the unit {unit!r}.")

        readings = {cell: numbers[cell].values for cell in cells.unique()}
        marks = _marks_shown(numbers.values())
        if len(marks) > 1:
            self.notes.append(f"{cells.name!r} mixes decimal points and commas. Read both.")
        mark = self.decimal
        unclear = {cell for cell, values in readings.items() if len(set(values.values())) > 1}
        if unclear and not mark:
            mark = self._decimal_mark(marks, cells[cells.isin(unclear)])
        return cells.map({c: v[mark if mark in v else min(v)] for c, v in readings.items()})

    def _can_do_without(self, odd: pd.Series, numbers: pd.Series) -> bool:
        """Are the odd cells slips, or one word for "unknown", rather than categories like 3+?"""
        slips = len(odd) <= max(1, 0.05 * len(numbers)) and numbers.nunique() > 2
        dispensable = slips or (odd.nunique() == 1 and numbers.nunique() > 10)
        self.notes.append(
            f"{odd.name!r} holds numbers, but line {odd.index[0]} has {odd.iloc[0]!r}"
            + (f" (one of {len(odd):,} that do not fit). " if len(odd) > 1 else ". ")
            + (
                "Read what does not fit as missing."
                if dispensable
                else "Read the column as categories. For numbers, mend those cells."
            )
        )
        return dispensable

    def _decimal_mark(self, marks: set[str], unclear: pd.Series) -> str:
        """Is 1,234 a thousand or about one? Its column may settle that, or else the others."""
        if len(marks) == 1:
            return min(marks)
        cell, marks = unclear.iloc[0], marks or self._marks_elsewhere
        found = f"In {unclear.name!r}, line {unclear.index[0]} has {cell!r}"
        if not marks and self.separator == "," and "." in cell:
            return "."
        if len(marks) != 1:
            raise ValueError(
                f"{found}, which could show decimals or thousands."
                ' Give the decimal mark: decimal="." or decimal=",".'
            )
        if min(marks) not in cell:
            self.notes.append(f"{found}. Read it as thousands, going by the other columns.")
        return min(marks)

    @cached_property
    def _marks_elsewhere(self) -> set[str]:
        return _marks_shown(map(read_number, set(self.rows.head(200).to_numpy().flat)))

    def _categories(self, cells: pd.Series) -> pd.Series:
        """Spellings that differ only in letter case or a final full stop become the commonest."""
        commonest: dict[str, str] = {}
        spelling = {}
        for cell, _ in Counter(cells.tolist()).most_common():
            key = unicodedata.normalize("NFKC", cell).casefold().removesuffix(".")
            spelling[cell] = commonest.setdefault(key, cell)
        if changes := [f"{old!r} as {new!r}" for old, new in spelling.items() if old != new]:
            more = f" and {len(changes) - 5:,} more" if len(changes) > 5 else ""
            self.notes.append(f"In {cells.name!r}, read {', '.join(changes[:5])}{more}.")
        return cells.map(spelling)


def _marks_shown(numbers: Iterable[Number | None]) -> set[str]:
    """The decimal marks of the numbers that can be read in only one way."""
    return {mark for n in numbers if n and len(n.values) == 1 for mark in n.values}
