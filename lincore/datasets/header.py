"""Find the table in a grid of cells: its header, and the rows under it."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise

import pandas as pd

from lincore.datasets.files import RESTORE
from lincore.datasets.numerals import looks_like_number

NO_HEADER = "Add a first line that names the columns."
INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\xad"))


def named_rows(grid: pd.DataFrame, label: str | None, notes: list[str]) -> pd.DataFrame:
    """The rows under the header, with stray spaces and empty rows gone."""
    grid = grid.apply(lambda cells: cells.map({c: _tidy(c) for c in cells.dropna().unique()}))
    filled = grid.notna() & grid.ne("")
    grid = grid[filled.any(axis=1)]
    if grid.empty:
        raise ValueError(f"It is empty. {RESTORE}")
    if filled.any().sum() < 2:
        raise ValueError("It has one column. Separate columns with commas, semicolons or tabs.")

    line = _header_line(grid.head(200).fillna("").drop_duplicates(), label)
    if line != grid.index[0]:
        notes.append(f"Took line {line} as the header, and skipped what is above it.")
    header, rows = grid.loc[grid.index == line].iloc[0], grid[grid.index > line]
    repeats = rows.fillna("").eq(header.fillna("")).all(axis=1)
    if repeats.any():
        notes.append(f"Skipped the header where it comes again, first at line {repeats.idxmax()}.")
        rows = rows[~repeats]
    if rows.empty:
        raise ValueError(f"It has a header but no rows. {RESTORE}")

    named, used = header.fillna("").ne(""), filled.loc[rows.index]
    uneven = rows.loc[:, named].isna().any(axis=1) | used.loc[:, header.isna()].any(axis=1)
    if uneven.any():
        raise ValueError(
            f"Line {uneven.idxmax()} has the wrong number of cells: {rows[uneven].iloc[0].count()},"
            f" where the header has {header.count()}. Mend or delete it, and put quotes round"
            f" any value that holds the separator. Or was the file cut short? {RESTORE}"
        )

    names = pd.Series([name or f"column {i}" for i, name in enumerate(header.fillna(""), 1)])
    if names.duplicated().any():
        raise ValueError(
            f"Two columns are called {names[names.duplicated()].iloc[0]!r}. Rename one."
        )
    return rows.fillna("").set_axis(names, axis=1).loc[:, (named | used.any()).to_numpy()]


def find_column(names: list[str], wanted: str) -> str:
    """The name that matches exactly, or else but for letter case, spaces and underscores."""
    matches = [wanted] if wanted in names else [n for n in names if _key(n) == _key(wanted)]
    if len(matches) > 1:
        raise ValueError(f"{wanted!r} could mean any of {matches}. Spell it as the file does.")
    if not matches:
        listed = ", ".join(map(repr, names[:30])) + (", …" if len(names) > 30 else "")
        raise ValueError(
            f"No column is called {wanted!r}. The header has {listed}."
            f" Are those values, not names? {NO_HEADER}"
        )
    return matches[0]


def _header_line(top: pd.DataFrame, label: str | None) -> int:
    """A name is not a number, and does not recur in its column. The header has the most names."""
    counts = [Counter(top[column]) for column in top]

    def merit(line: int) -> tuple[bool, int]:
        cells = zip(map(str, top.loc[line]), counts, strict=True)
        names = [c for c, count in cells if c and count[c] == 1 and not looks_like_number(c)]
        return label is not None and _key(label) in map(_key, names), len(names)

    line = max(top.index[:30], key=merit)
    has_label, n_names = merit(line)
    cells = [str(cell) for cell in top.loc[line] if cell]
    if not has_label and 2 * n_names < len(cells) and not (n_names and _counts_up(cells)):
        raise ValueError(f"It seems to have no header: line {line} holds values. {NO_HEADER}")
    return int(line)


def _counts_up(cells: list[str]) -> bool:
    """Columns may be headed 0, 1, 2 or 2022, 2023, 2024."""
    numbers = [int(cell) for cell in cells if cell.isdecimal()]
    return len(numbers) > 2 and all(b == a + 1 for a, b in pairwise(numbers))


def _tidy(cell: str) -> str:
    visible = cell if cell.isascii() else unicodedata.normalize("NFC", cell.translate(INVISIBLE))
    return " ".join(visible.split())


def _key(name: str) -> str:
    return re.sub(r"[\s_-]", "", _tidy(name).casefold())
