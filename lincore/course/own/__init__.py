"""Turn your own table, email or handwriting into features."""

from lincore.course.own.emails import email_features
from lincore.course.own.handwriting import digit_steps, prepare_digit
from lincore.course.own.labels import usable_rows
from lincore.course.own.odds import odds_in_words
from lincore.course.own.preparer import Preparer

__all__ = [
    "Preparer",
    "digit_steps",
    "email_features",
    "odds_in_words",
    "prepare_digit",
    "usable_rows",
]
