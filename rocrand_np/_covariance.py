"""Factoring a covariance matrix, with the same bits on every machine."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Factor(NamedTuple):
    """``upper.T @ upper + residual`` is the matrix with its rows and columns in `order`."""

    upper: NDArray[np.float64]
    order: NDArray[np.intp]
    residual: NDArray[np.float64]


def pivoted_cholesky(cov: NDArray[np.float64]) -> Factor:
    """From the lower triangle. LAPACK's bits depend on the processor, so this is elementwise."""
    size = len(cov)
    order = np.arange(size)
    rest, upper = np.where(order[:, None] < order, cov.T, cov), np.zeros((size, size))
    # A variable is used up relative to its own variance, so that its unit does not matter.
    noise = size * 2.0**-52 * np.abs(cov.diagonal())
    for k in range(size):
        left = rest.diagonal()[k:]
        left = left * (left > noise[order[k:]])
        best = k + int(left.argmax())
        if not left[best - k] > 0:
            break
        if best != k:
            for array in (order, rest, rest.T, upper.T):
                array[[k, best]] = array[[best, k]]
        # No variable may gain more variance than it has left, as rounding noise would make it.
        most = np.sqrt(np.maximum(rest.diagonal()[k:], 0) + noise[order[k:]])
        row = upper[k, k:] = np.minimum(np.maximum(rest[k, k:] / np.sqrt(rest[k, k]), -most), most)
        rest[k:, k:] -= row[:, None] * row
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
