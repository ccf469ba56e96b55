"""Factoring a covariance matrix, with the same bits on every machine."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._preparation import factorize


class Factor(NamedTuple):
    """``upper.T @ upper + residual`` is the matrix with its rows and columns in `order`."""

    upper: NDArray[np.float64]
    order: NDArray[np.intp]
    residual: NDArray[np.float64]


def pivoted_cholesky(cov: NDArray[np.float64]) -> Factor:
    """From the lower triangle. LAPACK's bits depend on the processor, so this is our own."""
    size = len(cov)
    order = np.arange(size)
    rest = np.ascontiguousarray(np.where(order[:, None] < order, cov.T, cov))
    upper = np.zeros((size, size))
    factorize(rest, upper, order)
    return Factor(upper, order, rest)


def is_covariance(cov: NDArray[np.float64], factor: Factor, tol: float) -> bool:
    """To within NumPy's tolerance."""
    slack = tol + tol * np.abs(cov)
    if (np.abs(cov - cov.T) > slack).any():
        return False
    if (np.abs(factor.residual) <= slack[factor.order][:, factor.order]).all():
        return True
    # Elimination can magnify a slightly negative eigenvalue. No value depends on this answer.
    values, vectors = np.linalg.eigh(cov)
    return bool((np.abs((vectors * np.abs(values)) @ vectors.T - cov) <= slack).all())
