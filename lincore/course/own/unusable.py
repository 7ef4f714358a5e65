"""Spot the columns that a classifier should not learn from."""

import re

import numpy as np
import pandas as pd

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|(?:sept?|nov|dec)(?:ember)?|oct(?:ober)?)(?![a-z])\.?"
)
DATE = re.compile(
    r"(?:[a-z]+,? )?(?:"  # perhaps a weekday, then one of:
    r"\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}|\d{4}[-/]\d{1,2}[-/]\d|(?:19|20)\d\d-[01]\d$"
    rf"|\d{{1,2}}(?:st|nd|rd|th|\.)?[- ]?{MONTH}|{MONTH}[- ]\d|\d{{1,2}}:\d\d)",
    re.IGNORECASE,
)


def reason_to_drop(column: pd.Series) -> str | None:
    values = column.dropna()
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(column.name)).lower())
    last_word = "".join(words[-1:])
    numeric = pd.api.types.is_numeric_dtype(column)
    distinct = values.nunique()

    if values.empty:
        return "it is empty"
    if column.nunique(dropna=False) == 1:
        return "it is the same in every row"
    if _holds_dates(values) or (last_word in ("date", "timestamp") and distinct > 2):
        return "it holds dates or times, and new rows will have new ones"
    if last_word in ("id", "uuid", "identifier") and distinct > 2:
        return "its name says that it is an identifier"
    if numeric and _counts_rows(values):
        return "it numbers the rows"
    if not numeric and distinct > 2 and distinct > len(values) * (0.5 if distinct > 10 else 0.9):
        return "its values seldom recur, as with names, identifiers or free text"
    return None


def _holds_dates(values: pd.Series) -> bool:
    return bool(np.mean([bool(DATE.match(str(value))) for value in values.head(200)]) > 0.8)


def _counts_rows(values: pd.Series) -> bool:
    """Whole numbers that go up by one from each row of the file to the next."""
    if len(values) < 10 or not pd.api.types.is_integer_dtype(values.index):
        return False
    return (values - values.index.to_numpy()).nunique() == 1
