import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import model_selection, preprocessing

from lincore import StandardScaler, train_test_split
from tests.core.problems import KINDS, make_problem


@pytest.mark.parametrize("test_size", [0.2, 0.33, 0.07, 1, 25])
def test_the_split_is_scikit_learns(test_size):
    X, y = make_problem(n=100)
    theirs = model_selection.train_test_split(X, y, test_size=test_size, random_state=42)
    for ours, expected in zip(train_test_split(X, y, test_size, 42), theirs, strict=True):
        assert_array_equal(ours, expected)


@pytest.mark.parametrize("seed", range(30))
def test_a_stratified_split_gives_each_class_its_share_to_the_nearest_row(seed):
    random = np.random.RandomState(seed)
    sizes, share = random.geometric(0.05, random.randint(2, 12)) + 1, random.uniform(0.1, 0.6)
    y = np.repeat(np.arange(len(sizes)), sizes)
    train, test, _, y_test = train_test_split(np.arange(len(y)), y, share, seed, stratify=y)
    assert sorted([*train, *test]) == list(range(len(y)))
    assert len(test) == np.ceil(share * len(y))
    assert_array_equal(y[test], y_test)
    counts = np.bincount(y_test, minlength=len(sizes))
    assert np.abs(counts - sizes * len(test) / len(y)).max() < 1


def test_a_split_keeps_frames_and_goes_by_position():
    X = pd.DataFrame({"a": range(6), "b": list("uvwxyz")}, index=[3, 3, 1, 0, 9, 7])
    X_train, _, y_train, _ = train_test_split(X, pd.Series(range(6)), random_state=0)
    assert list(X_train.columns) == ["a", "b"]
    assert X_train["a"].tolist() == y_train.tolist()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        *[({"test_size": size}, "test_size") for size in [0, -0.1, 1.0, 20.0, 0.99, 4, "0.2"]],
        ({"y": [0, 1]}, "Lengths differ"),
        ({"stratify": [0, 1]}, "Lengths differ"),
        ({"stratify": True}, "stratify=y"),
        ({"stratify": [0.1, 0.2, 0.3, 0.4]}, "continuous"),
        ({"random_state": 0.5}, "random_state"),
    ],
)
def test_bad_splits(options, cause):
    with pytest.raises(ValueError, match=cause):
        train_test_split(**{"X": np.eye(4), "y": [0, 0, 1, 1], **options})


@pytest.mark.parametrize("kind", KINDS)
def test_the_scaler_matches_scikit_learn(kind):
    X, _ = make_problem(kind)
    expected = preprocessing.StandardScaler().fit(X[:150]).transform(X)
    assert_allclose(StandardScaler().fit(X[:150]).transform(X), expected, atol=1e-8)


def test_a_column_that_varies_only_by_rounding_stays_zero():
    X = np.column_stack([np.full(1000, 0.1), np.resize([0.3, 0.1 + 0.2], 1000)])
    assert_allclose(StandardScaler().fit_transform(X), 0, atol=1e-12)


def test_float32_is_summed_in_float64():
    X = (1e4 + np.random.RandomState(0).rand(100_000, 2)).astype(np.float32)
    expected = preprocessing.scale(X.astype(float))
    assert_allclose(StandardScaler().fit_transform(X), expected, atol=1e-8)
