"""Spambase's features, against counts that can be checked by eye."""

import pytest

from lincore.course.own import email_features
from lincore.datasets import load_spambase


def test_the_columns_are_spambases():
    assert list(email_features("hello")) == list(load_spambase()[0])


def test_a_short_email():
    features = email_features("FREE free_Money!\r\nfreedom $1,000!").iloc[
        0
    ]  # 6 words, 32 characters
    assert features[features > 0].to_dict() == pytest.approx(
        {
            "word_freq_free": 100 * 2 / 6,
            "word_freq_money": 100 / 6,
            "word_freq_000": 100 / 6,
            "char_freq_!": 100 * 2 / 32,
            "char_freq_$": 100 / 32,
            "capital_run_length_average": 2.5,
            "capital_run_length_longest": 4,
            "capital_run_length_total": 5,
        }
    )


def test_with_no_capitals_the_runs_take_spambases_least_values():
    least = load_spambase()[0].filter(like="capital").min()
    assert email_features("hello").filter(like="capital").iloc[0].tolist() == least.tolist()


@pytest.mark.parametrize("text", ["", " \n", "!!!"])
def test_an_email_needs_words(text):
    with pytest.raises(ValueError, match="no words"):
        email_features(text)
