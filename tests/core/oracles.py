"""Objectives and their optima, worked out with SciPy and none of lincore."""

import numpy as np
from scipy import optimize, sparse, special


def total_loss(z, y, loss):
    """The summed loss of scores with a column per class (or one column), and its gradient."""
    if z.shape[1] > 1:
        log_p, truth = special.log_softmax(z, axis=1), np.eye(z.shape[1])[y]
        return -np.sum(log_p * truth), np.exp(log_p) - truth
    t = np.where(y == 1, 1.0, -1.0)[:, None]
    if loss == "logistic":
        return -special.log_expit(t * z).sum(), -t * special.expit(-t * z)
    short = np.clip(1 - t * z, 0, None)
    return (short.sum(), None) if loss == "hinge" else (np.sum(short**2), -2 * t * short)


def objective_of(model, X, y, C, loss="logistic"):
    z = np.asarray(X, dtype=float) @ model.coef_.T + model.intercept_
    return np.sum(model.coef_**2) / 2 + C * total_loss(z, np.asarray(y), loss)[0]


def smooth_optimum(X, y, C, loss="logistic", start=None, steps=3000):
    """The lowest objective that SciPy finds, in coordinates where the problem is well scaled."""
    X, k = np.asarray(X, dtype=float), y.max() + 1 if y.max() > 1 else 1
    mean, m = X.mean(axis=0), X.shape[1]
    rows = np.column_stack([X - mean, np.ones(len(X))])
    root = np.linalg.qr(np.vstack([rows, np.eye(m, m + 1) / np.sqrt(C)]), mode="r")
    basis = np.linalg.inv(root)
    white, to_weights = rows @ basis, basis[:-1]

    def log_objective(flat):
        w = to_weights @ flat.reshape(-1, k)
        total, slopes = total_loss(white @ flat.reshape(-1, k), y, loss)
        value = total + np.sum(w**2) / (2 * C)
        return np.log(value), (white.T @ slopes + to_weights.T @ w / C).ravel() / value

    first = np.zeros((m + 1, k))
    if start is not None:
        first = root @ np.vstack([start.coef_.T, start.intercept_ + start.coef_ @ mean])
    options = {"maxiter": steps, "ftol": 1e-15, "gtol": 0, "maxcor": 30}
    best = optimize.minimize(
        log_objective, first.ravel(), jac=True, method="L-BFGS-B", options=options
    )
    return C * np.exp(best.fun)


def hinge_shortfall(model, X, y, C):
    """At most how much lower the objective is within 10% of the model's weights, as a share.

    With |w|^2 / 2 replaced by its tangent, which lies below it, this is a linear programme.
    By convexity, a point that cannot be bettered nearby cannot be bettered at all.
    """
    w, t, n = model.coef_[0], 2.0 * y - 1, len(y)
    value = objective_of(model, X, y, C, "hinge")
    reach = 0.1 * np.abs(w) + 1e-3 * np.minimum(np.sqrt(value), 1 / (X.std(axis=0) + 1e-30))
    rows = t[:, None] * np.column_stack([(X - X.mean(axis=0)) * reach, np.ones(n)])
    best = optimize.linprog(
        np.concatenate([w * reach / value, [0], np.full(n, C / value)]),
        A_ub=sparse.hstack([-rows, -sparse.eye(n)]),
        b_ub=t * (X @ w + model.intercept_) - 1,
        bounds=[(-1, 1)] * (len(w) + 1) + [(0, None)] * n,
    )
    return 1 - (best.fun + w @ w / 2 / value)
