import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model, multiclass

from lincore import LinearSVM, LogisticRegression, OneVsOne, OneVsRest, Perceptron
from lincore.multiclass import tally_votes
from tests.core.problems import make_problem

PEERS = {OneVsOne: multiclass.OneVsOneClassifier, OneVsRest: multiclass.OneVsRestClassifier}


@pytest.mark.parametrize("wrapper", PEERS)
@pytest.mark.parametrize("k", [3, 4, 6])
def test_the_wrappers_match_scikit_learn(wrapper, k):
    X, y = make_problem(seed=k, k=k)
    ours = wrapper(LogisticRegression()).fit(X, y)
    theirs = PEERS[wrapper](linear_model.LogisticRegression(solver="newton-cg", tol=1e-9)).fit(X, y)
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-4)
    assert_array_equal(ours.predict(X), theirs.predict(X))
    assert not hasattr(ours.estimator, "coef_")


@pytest.mark.parametrize("wrapper", PEERS)
def test_with_two_classes_a_wrapper_changes_nothing(wrapper):
    X, y = make_problem()
    expected = LinearSVM().fit(X, y).decision_function(X)
    assert_allclose(wrapper(LinearSVM()).fit(X, y).decision_function(X), expected)


def test_a_tie_goes_to_the_summed_margins():
    one_beats_zero, zero_beats_two, two_beats_one = 0.2, -0.5, 3
    tally = tally_votes(np.array([[one_beats_zero, zero_beats_two, two_beats_one]]), 3)
    assert tally.round().tolist() == [[1, 1, 1]]
    assert tally.argmax() == 2


def test_no_margin_outweighs_a_vote():
    assert tally_votes(np.array([[-0.1, -0.1, 1e9]]), 3).argmax() == 0


@pytest.mark.parametrize("model", [Perceptron(), LinearSVM(), LinearSVM(loss="squared_hinge")])
def test_binary_models_take_more_classes_one_against_the_rest(model):
    y = np.repeat([0, 1, 2], 20)
    X = 10 * np.eye(3)[y, :2] + np.random.RandomState(0).randn(60, 2)
    expected = OneVsRest(model).fit(X, y).decision_function(X)
    assert_allclose(model.fit(X, y).decision_function(X), expected)
    assert model.coef_.shape == (3, 2) and model.score(X, y) == 1
