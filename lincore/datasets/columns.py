"""Read columns of strings: as numbers if they plainly are, or else as typed."""

import re
import unicodedata
from collections import Counter

import numpy as np
import pandas as pd

from lincore.datasets.numerals import read_numbers

MISSING = {"", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?"}
# In a column of text these may be real answers.
NO_NUMBER = re.compile(r"n[./]?a\.?|nan|null|missing|[-–—.]+|#[a-z/0]+[!?]", re.IGNORECASE)
OVERRULE = "To overrule that, use the lab or kinds={{{!r}: {!r}}}."


class ColumnReader:
    """Adds each decision to `notes`. `past` holds the decimal mark and the units to expect."""

    def __init__(self, rows: pd.DataFrame, notes: list, decimal: str | None, past: dict) -> None:
        self.rows, self.note, self.decimal = rows, notes.append, decimal
        shown = "".join(read_numbers(rows.head(200).to_numpy().flat)["shows"].unique())
        self.marks = decimal or shown or past.get("decimal", "")
        self.units = dict(past.get("units", {}))

    def column(self, name: str, kind: str | None, is_label: bool = False) -> pd.Series:
        """The values that are not missing, read as `kind` or else as what they seem to be."""
        typed = self.rows[name]
        if kind in ("categories", "words"):
            return typed[typed != ""]
        cells = typed[~typed.isin(MISSING)]
        values = self._numbers(name, cells, insist=kind == "numbers")
        if values is None:
            return self._text(name, cells)
        if (values % 1 == 0).all() and (values.abs() < 2**53).all():
            return values.astype(np.int64)
        if is_label and not kind and values.nunique() < cells[values.index].nunique():
            return cells  # or 3.1 and 3.10 would become one class
        return values

    def _numbers(self, name: str, cells: pd.Series, insist: bool) -> pd.Series | None:
        # pandas reads the usual column far faster, but would take any point for a decimal one.
        plain = cells.str.replace(",", ".") if self.marks == "," else cells
        values = pd.to_numeric(plain, errors="coerce").astype(float)
        if np.isfinite(values).all() and (self.marks == "." or "." not in "".join(cells)):
            return values

        numbers = read_numbers(cells.unique())
        words = [c for c in cells.unique() if c not in numbers.index and not NO_NUMBER.fullmatch(c)]
        unit = self.units.get(name, next(iter(numbers["unit"]), "").strip("<>≤≥~=+"))
        unlike = list(numbers.index[numbers["unit"] != unit])
        odd = unlike + _doubtful(numbers.index, words)
        if not insist and (odd or numbers.empty):
            if odd and len(numbers) >= len(words):  # the user may have expected numbers
                found, remedy = counted_cells(cells, odd), OVERRULE.format(name, "numbers")
                self.note(f"Kept {name!r} as typed, since it has {found}. {remedy}")
            return None

        mark = self.decimal or self._decimal_mark(cells, numbers, insist)
        if mark is None:
            return None
        if words:
            self.note(f"In {name!r}, read {counted_cells(cells, words)} as missing.")
        if unlike:
            self.note(f"In {name!r}, took just the number of {counted_cells(cells, unlike)}.")
        if unit and name not in self.units:
            self.note(f"Read {name!r} as numbers, without the unit {unit!r}.")
            self.units[name] = unit
        return cells.map(numbers[mark]).dropna()

    def _decimal_mark(self, cells: pd.Series, numbers: pd.DataFrame, insist: bool) -> str | None:
        """Is 1,234 a thousand or about one? Its column may settle that, or else the others."""
        own = "".join(numbers["shows"].unique())
        if "," in own and "." in own + self.marks:
            self.note(f"Read commas in {cells.name!r} as decimal marks, not as lists.")
        unclear = numbers.index[numbers["."] != numbers[","]]
        if len(own) == 1 or unclear.empty:
            return own[:1] or "."
        found = f"In {cells.name!r}, line {cells.eq(unclear[0]).idxmax()} has {unclear[0]!r}"
        point_in_csv = "." in unclear[0] and self.rows.attrs.get("separator", ",") == ","
        mark = own or self.marks or ("." if point_in_csv else "")
        if len(mark) != 1:
            found += ': decimals or thousands? Pass decimal="." or decimal=",".'
            if insist or self.rows.attrs["label"]:
                raise ValueError(found)
            self.note(f"{found} Kept it as typed.")  # new items: their preparer may know
            return None
        if mark not in unclear[0]:
            self.note(f"{found}. Read it as thousands, as with decimal={mark!r}.")
        return mark

    def _text(self, name: str, cells: pd.Series) -> pd.Series:
        if self.rows[name].eq("NA").any() and cells.str.isupper().all():  # North America?
            self.note(f"Read 'NA' as missing. {OVERRULE.format(name, 'categories')}")
        commonest: dict[str, str] = {}
        spelling = {c: commonest.setdefault(folded(c), c) for c, _ in Counter(cells).most_common()}
        if changes := [f"{old!r} as {new!r}" for old, new in spelling.items() if old != new]:
            self.note(f"In {name!r}, read {first_few(changes)}.")
        return cells.map(spelling)


def _doubtful(numbers: pd.Index, words: list[str]) -> list[str]:
    """Grades such as 1- beside 1, and words, unless one word marks the gaps among many numbers."""
    grades = [cell for cell in numbers if re.fullmatch(r"\d+-", cell) and cell[:-1] in numbers]
    marks_gaps = len(words) == 1 and len(numbers) > 10 and not re.search(r"\d", words[0])
    return grades if marks_gaps else grades + words


def folded(text: str) -> str:
    """Spellings that differ only in letter case or a final full stop are one."""
    return unicodedata.normalize("NFKC", text).casefold().removesuffix(".")


def first_few(parts: list, n: int = 3) -> str:
    return ", ".join(map(str, parts[:n])) + (f" and {len(parts) - n:,} more" if parts[n:] else "")


def counted_cells(cells: pd.Series, values: list[str]) -> str:
    counts = Counter(cells)
    return first_few([f"{v!r} ({counts[v]:,} row{'s' * (counts[v] > 1)})" for v in values])
