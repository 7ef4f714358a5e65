"""Training methods. Each is a generator of parameter vectors theta (the weights, then the bias).

The caller decides what to do with them: keep the last, draw the path, or stop early.
"""

from lincore.optimize.descent import (
    gradient_descent,
    perceptron_steps,
    stochastic_gradient_descent,
)
from lincore.optimize.interior_point import interior_point
from lincore.optimize.newton import newton

__all__ = [
    "gradient_descent",
    "interior_point",
    "newton",
    "perceptron_steps",
    "stochastic_gradient_descent",
]
