import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics as oracle

from lincore import metrics

SHARES = ["precision_score", "recall_score", "f1_score"]
CURVES = ["roc_curve", "roc_auc_score", "precision_recall_curve", "average_precision_score"]
NAMES = np.array(["ok", "fraud", "late", "lost", "<b>a</b>"])
seeds = pytest.mark.parametrize("seed", range(10))


def test_a_worked_example():
    true, predicted = [1, 1, 1, 0, 0, 0, 0], [1, 0, 0, 1, 0, 0, 0]
    assert metrics.confusion_matrix(true, predicted).tolist() == [[3, 1], [2, 1]]
    assert metrics.precision_score(true, predicted) == 0.5
    assert metrics.recall_score(true, predicted) == 1 / 3
    assert metrics.f1_score(true, predicted) == 0.4


@seeds
@pytest.mark.filterwarnings("ignore:.*is set to 0")
def test_label_metrics_match_scikit_learn(seed):
    random, k = np.random.RandomState(seed), 2 + seed % 4
    classes = NAMES if seed % 2 else np.array([7, -1, 3, 0, 12])
    true, predicted = classes[random.randint(k, size=(2, random.randint(8, 60)))]
    assert metrics.accuracy_score(true, predicted) == oracle.accuracy_score(true, predicted)
    for labels in None, random.permutation(classes), classes[1::-1]:
        expected = oracle.confusion_matrix(true, predicted, labels=labels)
        assert_array_equal(metrics.confusion_matrix(true, predicted, labels=labels), expected)
        for name in SHARES:
            for average in None, "macro", "micro", "weighted":
                options = {"labels": labels, "average": average}
                expected = getattr(oracle, name)(true, predicted, zero_division=0, **options)
                assert_allclose(getattr(metrics, name)(true, predicted, **options), expected)


@pytest.mark.parametrize("classes", [[0, 1], [-1, 1], [False, True], [1.0, 2.0], ["ok", "fraud"]])
@pytest.mark.parametrize("name", SHARES)
def test_either_class_can_be_positive(classes, name):
    true, predicted = np.random.RandomState(0).choice(classes, (2, 50))
    for positive in classes:
        expected = getattr(oracle, name)(true, predicted, pos_label=positive)
        assert getattr(metrics, name)(true, predicted, pos_label=positive) == pytest.approx(
            expected
        )


@seeds
def test_score_metrics_match_scikit_learn(seed):
    random = np.random.RandomState(seed)
    y = random.permutation(40) < random.randint(1, 39)
    scores = np.round(y + random.randn(40), seed % 3)  # rounding makes ties
    words = np.where(y, "fraud", "ok")
    expected = {name: getattr(oracle, name)(y, scores) for name in CURVES}
    expected["roc_curve"] = oracle.roc_curve(y, scores, drop_intermediate=False)
    for name in CURVES:
        for true, positive in (y, None), (2 * y - 1, None), (words, "fraud"):
            ours = getattr(metrics, name)(true, scores, pos_label=positive)
            assert_allclose(np.r_[ours], np.r_[expected[name]])


@seeds
def test_log_loss_matches_scikit_learn(seed):
    random, k = np.random.RandomState(seed), 2 + seed % 3
    p, y = random.dirichlet(np.ones(k), 30), NAMES[random.permutation(30) % k]
    assert metrics.log_loss(y, p) == pytest.approx(oracle.log_loss(y, p))
    labels = np.unique(y)
    expected = oracle.log_loss(y[:1], p[:1], labels=labels)
    assert metrics.log_loss(y[:1], p[:1], labels=labels) == pytest.approx(expected)
    first = y == labels[0]
    assert metrics.log_loss(first, p[:, 0]) == pytest.approx(oracle.log_loss(first, p[:, 0]))


def test_log_loss_at_certainty():
    certain = np.array([0, 1], dtype=np.float32)
    assert metrics.log_loss(certain, certain) == 0
    assert metrics.log_loss([1, 0], [0.0, 1.0]) == oracle.log_loss([1, 0], [0.0, 1.0])


def test_nothing_is_broadcast_or_aligned_by_index():
    y = np.array([0, 1, 1, 0])
    assert metrics.accuracy_score(y[:, None], y) == metrics.f1_score(y, y[:, None]) == 1
    assert metrics.roc_auc_score(y, y[:, None]) == 1
    assert metrics.accuracy_score(pd.Series(y, index=[1, 0, 3, 2]), pd.Series(y, dtype="Int8")) == 1


@pytest.mark.parametrize("name", SHARES + CURVES)
def test_words_need_a_positive_class(name):
    second = ["ok", "fraud"] if name in SHARES else [0.2, 0.7]
    with pytest.raises(ValueError, match=r"Which of \['fraud', 'ok'\] is the positive"):
        getattr(metrics, name)(["fraud", "ok"], second)


def test_empty_denominators_are_explained():
    with pytest.warns(UserWarning, match="nothing was predicted positive"):
        assert metrics.precision_score([0, 1], [0, 0]) == 0
    with pytest.warns(UserWarning, match="no item is positive"):
        assert metrics.recall_score(["ok"], ["ok"], pos_label="fraud") == 0
    assert metrics.f1_score([0, 1], [0, 0]) == 0


def test_labels_keep_an_absent_class():
    assert metrics.confusion_matrix([0] * 3, [0] * 3, labels=[0, 1]).tolist() == [[3, 0], [0, 0]]


@pytest.mark.parametrize(
    ("name", "true", "second", "options", "cause"),
    [
        ("accuracy_score", [0, 1], [0, 1, 1], {}, "Lengths differ"),
        ("accuracy_score", [], [], {}, "empty"),
        ("accuracy_score", [0, 1], ["0", "1"], {}, "text and some are numbers"),
        ("accuracy_score", [0, 1], [0.2, 0.9], {}, "continuous"),
        ("confusion_matrix", [0, 1], [0, 1], {"labels": ["ham", "spam"]}, "text and some"),
        ("confusion_matrix", [0, 1], [0, 1], {"labels": [1, 1]}, "twice"),
        ("confusion_matrix", ["a"], ["b"], {"labels": ["A", "B"]}, "None of the labels"),
        ("f1_score", [0, 1, 2], [0, 1, 2], {}, "3 classes.*macro"),
        ("f1_score", [0, 1], [0, 1], {"average": "mean"}, "average must"),
        ("f1_score", ["a", "b"], ["a", "b"], {"pos_label": "B"}, "Which of"),
        ("log_loss", [0, 1], [-2.0, 3.0], {}, "probabilities"),
        ("log_loss", [0, 1], [[0.5, 0.9], [0.1, 0.1]], {}, "sum to 1"),
        ("log_loss", [1, 1], [0.9, 0.8], {}, "labels="),
        ("log_loss", [0, 1], [0.9, 0.8], {"labels": [1, 0]}, "sorted"),
        ("roc_auc_score", [1, 1], [0.1, 0.2], {}, "one class"),
        ("roc_auc_score", [0, 0], [0.1, 0.2], {}, "No item is positive"),
        ("roc_auc_score", [1, 2], [0.1, 0.2], {}, "Which of"),
        ("roc_auc_score", [0, 1], [0.1, np.nan], {}, "y_score has nan in row 1"),
        ("roc_auc_score", [0, 1], np.eye(2), {}, "one score per item"),
    ],
)
def test_bad_input(name, true, second, options, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(metrics, name)(true, second, **options)
