"""Read numbers as people write them: 1234.5, 1.234,5, −3, $5, 12 kg, 90+."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

WRITTEN = (
    r"^(?P<sign>[-+]?)(?P<before>[A-Z]{0,2}\$|[€£¥₹]|USD|EUR|GBP|CHF|INR|Rs\.?|kr\.?|[<>≤≥~]=?|) ?"
    r"(?P<digits>[-+]?[.,]?\d[\d.,' ]*?(?:[eE]-\d+|[eE]\+?\d\d?)?)"
    r" ?(?P<after>[%$€£¥₹+]|°?[^\W\d_]{1,8}(?:/[^\W\d_]{1,3})?|°|)$"
)
# For each decimal mark: digits, perhaps grouped in thousands, then the fraction and the exponent.
FORMS = {
    mark: rf"[-+]?(\d*|[1-9]\d{{0,2}}([{other}' ]\d\d)*([{other}' ]\d{{3}})+)"
    rf"([{mark}]\d*)?([eE][-+]?\d+)?"
    for mark, other in (".,", ",.")
}
PLAIN = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}
LOOKALIKES = str.maketrans("−–’", "--'")


def read_numbers(cells: Iterable[str]) -> pd.DataFrame:
    """By cell: its value with "." and with "," as decimal mark, the mark it shows, and its unit."""
    text = pd.Series({cell: cell for cell in cells}, dtype=object)
    text = text.str.normalize("NFKC").str.translate(LOOKALIKES).str.removeprefix("'")
    text = text.str.replace(r"^\((.*)\)$|^(.+)-$", r"-\1\2", regex=True)  # accountants' (5) and 5-
    parts = text[text.str.len() < 50].str.extract(WRITTEN).dropna()
    parts = parts[~parts["after"].isin(["st", "nd", "rd", "th"])]
    signed, unit = parts["sign"] + parts["digits"], parts["before"] + parts["after"]
    point, comma = (
        signed.where(signed.str.fullmatch(FORMS[mark])).str.translate(PLAIN[mark]).astype(float)
        for mark in ".,"
    )
    # A number that only one mark can read shows that mark, and has that value with both.
    shows = np.select([comma.isna(), point.isna()], [".", ","], "")
    numbers = {".": point.fillna(comma), ",": comma.fillna(point), "shows": shows, "unit": unit}
    return pd.DataFrame(numbers).dropna()
