"""Training methods. Each is a generator of parameter vectors theta (the weights, then the bias).

The caller decides what to do with them: keep the last, draw the path, or stop early.
"""

from lincore.optimize.default import default_solver
from lincore.optimize.descent import (
    gradient_descent,
    perceptron_steps,
    stochastic_gradient_descent,
)
from lincore.optimize.interior_point import interior_point
from lincore.optimize.lbfgs import lbfgs
from lincore.optimize.merged_rows import merged_rows
from lincore.optimize.newton import newton

__all__ = [
    "default_solver",
    "gradient_descent",
    "interior_point",
    "lbfgs",
    "merged_rows",
    "newton",
    "perceptron_steps",
    "stochastic_gradient_descent",
]
