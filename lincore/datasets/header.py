"""Find the table in a grid: its header, and the rows under it."""

import re
from statistics import mode

import pandas as pd

from lincore.datasets.columns import MISSING, first_few
from lincore.datasets.files import CUT_SHORT, RESTORE
from lincore.datasets.grid import tidy

NO_HEADER = "If no line names the columns, pass header=False, or say so in the lab."
ROW_NAMES = "row names"
NUMBER = re.compile(r"\W*\d[\d\W]*([eE][-+]?\d+)?")  # digits, and no letters


def named_rows(
    grid: pd.DataFrame, known: list[str], header: bool | None, notes: list[str]
) -> pd.DataFrame:
    """The table, indexed by line. `known` are names that its header may have."""
    if grid.empty:
        raise ValueError(f"It is empty. {RESTORE}")
    if header is False:
        return _table([""] * mode(grid.count(axis=1)), grid, notes)
    start = _header_row(grid.head(200), set(map(name_key, known)), header, notes)
    head, body = list(grid.iloc[start].dropna()), grid[start + 1 :]
    if remarks := _remarks(head, body):
        notes.append(f"Skipped line {first_few(remarks)}, as the header again or a remark.")
        body = body.drop(remarks)
    # R gives each row a name of its own, and leaves that column out of the header.
    beyond = body.iloc[:, len(head) :]
    one_more = beyond.count(axis=1).eq(1) & beyond.any(axis=1)
    if one_more.all() and body[0].is_unique and len(head) > 1:
        notes.append("The header is one cell short, so the first column names the rows.")
        head = [ROW_NAMES, *head]
    return _table(head, body, notes)


def find_column(names: list[str], wanted: str) -> str:
    """The name that matches exactly, or else but for letter case, spaces and underscores."""
    matches = [wanted] if wanted in names else [n for n in names if name_key(n) == name_key(wanted)]
    if len(matches) > 1:
        raise ValueError(f"{wanted!r} could mean any of {matches}. Spell it as the file does.")
    if not matches:
        found = first_few([repr(name) for name in names], 30)
        raise ValueError(f"No column is called {wanted!r}. The table has {found}. {NO_HEADER}")
    return matches[0]


def name_key(name: object) -> str:
    return re.sub(r"[\s_-]", "", tidy(str(name)).casefold())


def _names(top: pd.DataFrame) -> pd.DataFrame:
    """The same lines, with only those cells that are not numbers and do not recur."""
    once = top.drop_duplicates().melt()["value"].dropna().drop_duplicates(keep=False)
    return top.where(top.isin({cell for cell in once if not NUMBER.fullmatch(cell)} - MISSING))


def _header_row(top: pd.DataFrame, known: set[str], sure: bool | None, notes: list[str]) -> int:
    """The row with a known name, or else the first that is as full as the one with most names."""
    names = _names(top)
    has_known = names.map(name_key, na_action="ignore").isin(known).any(axis=1)
    row = (names.where(has_known, axis=0) if has_known.any() else names).count(axis=1).argmax()
    if not has_known.any():  # the first column often has no name, so it does not count
        filled = top.iloc[:, 1:].astype(bool).sum(axis=1)
        row = filled.ge(filled.iloc[row]).argmax()
    cells = top.iloc[row].dropna()
    if n_names := names.iloc[row].count():  # beside a name, numbers that count up may be years
        n_names += pd.to_numeric(cells, errors="coerce").diff().eq(1).sum()
    share = 1 if sure or has_known.any() else n_names / cells.ne("").sum()
    if share < 0.5 or (share == 0.5 and known.isdisjoint(map(name_key, cells))):
        raise ValueError(f"It seems to have no header. {NO_HEADER} If one does, pass header=True.")
    if share < 1 or row > 0:
        notes.append(f"Took line {cells.name} as the header. {NO_HEADER}")
    return int(row)


def _remarks(head: list[str], body: pd.DataFrame) -> list[int]:
    """The header again, a survey's two more rows of names, and a last line such as "Source: …"."""
    within, beyond = body.iloc[:, : len(head)], body.iloc[:, len(head) :]
    remarks = list(body.index[within.eq(head).all(axis=1) & ~beyond.any(axis=1)])
    numbers_follow = body[2:7].map(NUMBER.fullmatch, na_action="ignore").any(axis=1).sum() == 5
    if numbers_follow and _names(body.head(200))[:2].count(axis=1).eq(len(head)).all():
        remarks += list(body.index[:2])
    last = body.tail(1)
    if any(head[1:]) and not last.iloc[:, 1:].any(axis=None):
        remarks += list(last.index[last[0].str.match(r"[\w ]+: ")])
    return remarks


def _table(head: list[str], body: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Fit the rows to the header. A column with neither a name nor a value is dropped."""
    if body.empty:
        raise ValueError(f"It has a header but no rows. {RESTORE}")
    names = {i: name or f"column {i + 1}" for i, name in enumerate(head) if name or body[i].any()}
    table = body[list(names)].rename(columns=names)
    if twice := list(table.columns[table.columns.duplicated()]):
        raise ValueError(f"Two columns are called {twice[0]!r}. Rename one.")
    long = list(body.index[body.iloc[:, len(head) :].any(axis=1)])
    short = list(body.index[body[max(names)].isna()])
    if long or short == [body.index[-1]]:
        line = (long or short)[0]
        raise ValueError(
            f"Line {line} has the wrong number of cells: {body.loc[line].count()}, not {len(head)}."
            f" Mend or delete it, and put quotes round any value with a separator. {CUT_SHORT}"
        )
    if short:
        notes.append(f"Some lines stop short, first line {short[0]}. Read the rest as blank.")
    return table.fillna("")
