"""Every form of good input gives the same result, and bad input gets an error naming the cause."""

import subprocess
import sys
from copy import deepcopy

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import lincore as lc

TABLE = np.array([[1, 1], [2, 0], [3, 1], [4, 0], [5, 0], [6, 1]], dtype=float)
Y = np.array([0, 0, 1, 0, 1, 1])
FRAME = pd.DataFrame(TABLE, columns=["size", "flag"])
MODELS = [
    lc.LogisticRegression(),
    lc.LinearSVM(),
    lc.Perceptron(),
    lc.OneVsOne(lc.LogisticRegression()),
    lc.OneVsRest(lc.LinearSVM()),
    lc.RandomClassifier(random_state=0),
    lc.ConstantClassifier(1),
]
TABLES = {
    **{name: TABLE.astype(name) for name in ["uint8", "int64", "float16", "float32", ">f8", "O"]},
    **{f"frame of {name}": FRAME.astype(name) for name in ["Int64", "Float32", "category", "O"]},
    "list": TABLE.tolist(),
    "by columns": np.asfortranarray(TABLE),
    "strided": np.repeat(TABLE, 2, axis=1)[:, ::2],
    "read-only": np.broadcast_to(TABLE, TABLE.shape),
    "masked, with nothing hidden": np.ma.array(TABLE),
    "mixed frame": FRAME.astype({"size": "UInt8", "flag": "boolean"}),
    "frame with a bool": FRAME.astype({"flag": bool}),
    "sparse frame": FRAME.astype(pd.SparseDtype(float, 0)),
    "odd index": FRAME.set_axis([9, 3, 3, 0, 7, 1]),
}
WORDS = np.array(["ham", "spam"])[Y]
LABELS = {
    "signed": 2 * Y - 1,
    "words": WORDS,
    "list of words": WORDS.tolist(),
    "NumPy strings": WORDS.astype(np.dtypes.StringDType()),
    "column": Y[:, None],
    "frame": pd.DataFrame({"y": WORDS}),
    "odd index": pd.Series(Y, index=[5, 4, 3, 2, 1, 0]),
    **{name: Y.astype(name) for name in ["bool", "uint8", "float32", "O"]},
    **{f"series of {name}": pd.Series(Y, dtype=name) for name in ["Int8", "boolean", "category"]},
    **{f"words as {name}": pd.Series(WORDS, dtype=name) for name in ["string", "category", "O"]},
}


def name_of(value):
    return type(value).__name__


def result(estimator, X):
    scaler = isinstance(estimator, lc.StandardScaler)
    return estimator.transform(X) if scaler else estimator.decision_function(X)


@pytest.fixture(params=MODELS, ids=name_of)
def model(request):
    return deepcopy(request.param)


@pytest.fixture(params=[*MODELS, lc.StandardScaler()], ids=name_of)
def estimator(request):
    return deepcopy(request.param)


@pytest.mark.parametrize("form", TABLES)
def test_any_form_of_table(estimator, form):
    X, expected = TABLES[form], result(estimator.fit(TABLE, Y), TABLE)
    assert_allclose(result(estimator.fit(X, Y), X), expected, atol=1e-9)
    assert_array_equal(np.asarray(X, dtype=float), TABLE)


@pytest.mark.parametrize("form", LABELS)
def test_any_form_of_labels(table_d, form):
    X, y = table_d[0], LABELS[form]
    model = lc.LogisticRegression(C=np.inf).fit(X, y)
    assert model.coef_[0, 0] == pytest.approx(1.214028)
    first, *_, last = np.asarray(y).ravel().tolist()
    assert model.predict(X).tolist() == [first] * 3 + [last] * 3
    assert model.score(X, y) == pytest.approx(4 / 6)


def test_columns_are_matched_by_name(estimator):
    expected = result(estimator.fit(FRAME, Y), FRAME)
    assert_allclose(result(estimator, FRAME[["flag", "size"]]), expected)
    assert_allclose(result(estimator, TABLE), expected)
    with pytest.raises(ValueError, match=r"columns differ.*flag.*other"):
        result(estimator, FRAME.rename(columns={"flag": "other"}))
    with pytest.raises(ValueError, match=r"columns differ.*extra"):
        result(estimator, FRAME.assign(extra=1))
    with pytest.raises(ValueError, match=r"1 features.*expecting 2"):
        result(estimator, TABLE[:, :1])
    assert not hasattr(estimator.fit(TABLE, Y), "feature_names_in_")


def test_numbered_columns_are_names_too(estimator):
    numbered = pd.DataFrame(TABLE)
    expected = result(estimator.fit(numbered, Y), numbered)
    assert_allclose(result(estimator, numbered[[1, 0]]), expected)


def test_use_before_fit(estimator):
    with pytest.raises(ValueError, match="call fit first"):
        result(estimator, TABLE)


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        (np.where(TABLE == 3, np.nan, TABLE), "nan in row 2, column 0"),
        (np.ma.masked_equal(TABLE, 3), "nan in row 2, column 0"),
        (FRAME.replace(4, np.inf), "inf in row 3, column 'size'"),
        (FRAME.astype("Int64").replace(4, pd.NA), "row 3, column 'size'"),
        (FRAME.assign(flag=list("01x001")), "x in row 2, column 'flag'"),
        (FRAME.assign(flag=pd.Timestamp("2020-01-01")), "row 0, column 'flag'"),
        (TABLE.astype("datetime64[D]"), "datetime64"),
        (TABLE * 1j, "complex"),
        (sparse.csr_matrix(TABLE), "toarray"),
        (TABLE[:, 0], "reshape"),
        (np.ones((6, 2, 2)), "one row per item"),
        (TABLE[:0], "no rows"),
        (TABLE[:, :0], "no columns"),
    ],
)
def test_bad_tables(estimator, X, cause):
    with pytest.raises(ValueError, match=cause):
        estimator.fit(X, Y)


@pytest.mark.parametrize(
    ("y", "cause"),
    [
        ([0, 1, 0.5, 1, 0, 1], "row 2: a continuous"),
        ([0, 1, 0, np.nan, 0, 1], "row 3: a missing"),
        ([0, 1, 0, np.inf, 0, 1], "row 3.*infinite"),
        (["a", "b", np.nan, "a", "a", "b"], "nan in row 2"),
        (["a", "b", None, "a", "a", "b"], "None in row 2"),
        (["1", 0, 1, 0, 1, 0], "all numbers or all text"),
        (pd.Series([0, 1, None, 1, 0, 1], dtype="Int64"), "row 2"),
        (pd.Series(["a", None, "b", "a", "a", "b"], dtype="category"), "row 1"),
        (np.ones(6), "only one class"),
        (Y[:5], "6 rows, 5 labels"),
        (np.eye(2)[Y], r"shape \(6, 2\)"),
        (None, "1d array"),
    ],
)
def test_bad_labels(model, y, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(TABLE, y)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        *[(lc.LogisticRegression(C=C), "C must") for C in [0, -1, np.nan, "1", None]],
        (lc.LogisticRegression(solver="lbfgs"), "solver must be one of.*auto"),
        (lc.LogisticRegression(learning_rate=0), "learning_rate"),
        (lc.LogisticRegression(batch_size=2.5), "batch_size"),
        (lc.LogisticRegression(max_iter=0), "max_iter"),
        (lc.LogisticRegression(random_state=-1), "random_state"),
        (lc.LinearSVM(loss="Hinge"), "loss must be one of"),
        (lc.LinearSVM(C=-1), "C must"),
        (lc.Perceptron(max_iter=0), "max_iter"),
        (lc.RandomClassifier(p=1.5), "p must"),
        (lc.ConstantClassifier("spam"), r"label must be one of \[0, 1\]"),
        (lc.OneVsOne(lc.LinearSVM), "such as LinearSVM"),
        (lc.OneVsRest("svm"), "such as LinearSVM"),
    ],
)
def test_bad_settings(model, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(TABLE, Y)


def test_importing_lincore_loads_numpy_alone():
    script = """
import sys, numpy
before = set(sys.modules)
import lincore
added = {name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names
print(sorted(added - {"numpy"}), len(lincore.datasets.load_orings()))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "['lincore'] 23\n", done.stderr
