"""Factoring a covariance matrix, with the same bits on every machine."""

import numpy as np
from numpy.typing import NDArray


def pivoted_cholesky(
    cov: NDArray[np.float64],
) -> tuple[NDArray[np.float64], NDArray[np.intp], NDArray[np.float64]]:
    """An upper triangular U and an order, with ``U.T @ U == cov[order][:, order]``.

    The third result is the corner that is left over where the matrix is singular or not a
    covariance. LAPACK's bits depend on the processor, so this uses elementwise arithmetic alone.
    """
    size = len(cov)
    rest, factor, order = cov.copy(), np.zeros_like(cov), np.arange(size)
    # Each variable is judged against its own variance, so that its unit does not matter.
    variances = np.where(cov.diagonal() > 0, cov.diagonal(), np.inf)
    for k in range(size):
        shares = rest.diagonal()[k:] / variances[order[k:]]
        best = k + int(shares.argmax())
        if not shares[best - k] > size * 2.0**-52:
            return factor, order, rest[k:, k:]
        if best != k:
            for array in (order, rest, rest.T, factor.T):
                array[[k, best]] = array[[best, k]]
        row = factor[k, k:] = rest[k, k:] / np.sqrt(rest[k, k])
        rest[k:, k:] -= row[:, None] * row
    return factor, order, rest[:0, :0]
