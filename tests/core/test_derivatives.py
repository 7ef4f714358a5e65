"""Activations and losses against SciPy, and every derivative against finite differences."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special

from lincore import logit, losses, sigmoid, softmax
from lincore.objective import Objective
from tests.core.oracles import total_loss
from tests.core.problems import make_problem

LOSSES = {
    "logistic": losses.LOGISTIC,
    "hinge": losses.HINGE,
    "squared_hinge": losses.SQUARED_HINGE,
    "softmax": losses.SOFTMAX,
}


def differences(function, point, step=1e-6):
    nudges = step * np.eye(point.size).reshape(-1, *point.shape)
    return np.array([(function(point + d) - function(point - d)) / (2 * step) for d in nudges])


def test_extreme_scores_neither_overflow_nor_lose_the_loss():
    assert sigmoid([-800, 0, 800]).tolist() == [0, 0.5, 1]
    assert_allclose(softmax([1000, 1001]), [0.268941, 0.731059], atol=1e-6)
    assert losses.logistic_loss(np.array([40.0, 800]), np.array([0, 0])).tolist() == [40, 800]
    assert losses.softmax_loss(np.array([[0.0, 900]]), np.array([0])).tolist() == [900]
    assert logit([0, 0.5, 1]).tolist() == [-np.inf, 0, np.inf]


@pytest.mark.parametrize(("y", "sign"), [(0, -1), (1, 1)])
def test_the_logistic_loss_keeps_every_digit_on_both_sides(y, sign):
    z = np.outer([-1, 1], [0, *np.geomspace(1e-20, 700, 200), np.inf]).ravel()
    assert_allclose(losses.logistic_loss(z, y), -special.log_expit(sign * z), rtol=1e-14)


@pytest.mark.parametrize("scale", [1e-3, 1, 100])
def test_activations_match_scipy(scale):
    z = scale * np.random.RandomState(0).randn(50, 4)
    assert_allclose(sigmoid(z), special.expit(z), rtol=1e-13)
    assert_allclose(softmax(z), special.softmax(z, axis=1), rtol=1e-12)
    assert_allclose(logit(special.expit(z)), special.logit(special.expit(z)), atol=1e-12)


def test_activations_take_any_number_type():
    assert sigmoid(np.uint8(3)) == sigmoid(3) == pytest.approx(special.expit(3))
    with pytest.raises(ValueError, match="between 0 and 1"):
        logit(1.5)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("name", LOSSES)
def test_value_gradient_and_hessian(name, seed):
    X, y = make_problem(seed=seed, n=40, m=3, k=4 if name == "softmax" else 2)
    objective = Objective(X, y, LOSSES[name], penalty=0.3)
    theta = np.random.RandomState(seed).randn(*objective.zeros().shape)
    z = (X @ theta[:-1] + theta[-1]).reshape(40, -1)
    expected = total_loss(z, y, name)[0] / 40 + 0.15 * np.sum(theta[:-1] ** 2)
    assert objective.value(theta) == pytest.approx(expected)
    assert_allclose(
        objective.gradient(theta).ravel(), differences(objective.value, theta), atol=1e-7
    )
    second = differences(objective.gradient, theta).reshape(theta.size, -1)
    assert_allclose(objective.hessian(theta), second, atol=1e-7)


def test_the_batches_gradients_average_to_the_whole():
    objective, theta = Objective(*make_problem(n=40), penalty=0.3), np.linspace(-1, 1, 7)
    parts = [objective.on_rows(rows).gradient(theta) for rows in np.split(np.arange(40), 4)]
    assert_allclose(np.mean(parts, axis=0), objective.gradient(theta))
