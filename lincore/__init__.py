"""Linear classifiers in NumPy, written to be read alongside the course's notebooks."""

from lincore import metrics
from lincore.activations import logit, sigmoid, softmax
from lincore.baselines import ConstantClassifier, RandomClassifier
from lincore.models import ConvergenceWarning, LinearSVM, LogisticRegression, Perceptron
from lincore.multiclass import OneVsOne, OneVsRest
from lincore.preprocessing import StandardScaler, train_test_split

__version__ = "1.0.0"
__all__ = [
    "ConstantClassifier",
    "ConvergenceWarning",
    "LinearSVM",
    "LogisticRegression",
    "OneVsOne",
    "OneVsRest",
    "Perceptron",
    "RandomClassifier",
    "StandardScaler",
    "logit",
    "metrics",
    "sigmoid",
    "softmax",
    "train_test_split",
]
