"""Cut a text file or a workbook into a grid of strings, without yet asking what they mean."""

import csv
import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from io import BytesIO, StringIO
from itertools import pairwise
from statistics import multimode
from typing import Any
from zipfile import BadZipFile, ZipFile

import pandas as pd

from lincore.datasets.files import CUT_SHORT, RESTORE
from lincore.progress import track

MAX_COLUMNS = 1_000
MAX_CELLS = 25_000_000
MAX_UNPACKED_MEGABYTES = 100
INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\xad"))
OPEN_QUOTE = re.compile(r'(^|\t) *"([^"\t]|"")*(\t|$)')


def find_separator(text: str) -> str:
    """The one that cuts the most lines alike, or a tab if there is only one column."""

    def agreeing_lines(separator: str) -> int:
        rows = csv.reader(text[:99_999].splitlines(), delimiter=separator, skipinitialspace=True)
        widths = [len(row) for row in rows if row]
        usual = max(multimode(widths), default=0)
        return widths.count(usual) if usual > 1 else 0

    written_by_r = re.match(r'("[^"\n]*" )+"[^"\n]*"[\r\n]', text)
    return " " if written_by_r else max("\t;|,", key=agreeing_lines)  # commas lose ties


def text_grid(text: str, separator: str, notes: list[str]) -> pd.DataFrame:
    lines = StringIO(text + "\n\n", newline=None).readlines()
    # If tabs alone cut every line alike, a quotation mark that stays open is just text.
    tabs = {line.count("\t") for line in lines if line != "\n"}
    quote = None if len(tabs) == 1 and any(tabs) and any(map(OPEN_QUOTE.search, lines)) else '"'
    reader = csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True)
    rows, line = {}, 1
    with suppress(csv.Error):  # a cell that runs on and on
        for row in track(reader, len(lines)):
            rows[line] = tuple(map(tidy, row))
            line = reader.line_num + 1
    if len(lines) not in rows:  # the blank line added above was swallowed
        line = line if line < len(lines) else max(rows)
        raise ValueError(f"A quotation mark in line {line} is never closed. Close it. {CUT_SHORT}")
    if joined := [f"{start} to {end - 1}" for start, end in pairwise(rows) if end > start + 1]:
        notes.append(f"Lines {joined[0]} are one row: quotes join them.")
    return _grid(rows)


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
    rows = sheets[name].map(cell_text).itertuples(index=False, name=None)
    return _grid(dict(enumerate(rows, 1)))


def _grid(rows: dict[int, tuple[str, ...]]) -> pd.DataFrame:
    """Indexed by line. An empty cell is "", and one that its line does not reach is None."""
    width = max(map(len, rows.values()), default=0)
    if width > MAX_COLUMNS or len(rows) * width > MAX_CELLS:
        raise ValueError(f"Too big: the limit is {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells.")
    filled = {line: row + (None,) * (width - len(row)) for line, row in rows.items() if any(row)}
    return pd.DataFrame(filled.values(), list(filled), dtype=object)


@lru_cache(2**14)  # so that equal cells share one string
def tidy(cell: str) -> str:
    visible = cell if cell.isascii() else unicodedata.normalize("NFC", cell.translate(INVISIBLE))
    return " ".join(visible.split())


def cell_text(value: Any) -> str:
    text = "" if pd.isna(value) else tidy(str(value))
    # The float 1.234 becomes 1.2340, which nobody could take for thousands.
    return re.sub(r"\.\d{3}$", r"\g<0>0", text) if pd.api.types.is_float(value) else text
