"""Generator's methods whose elements are rows."""

import math
import operator
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _operations
from ._allocation import as_shape
from ._broadcast import address_of
from ._covariance import is_covariance, pivoted_cholesky
from ._device_array import Size
from ._filler import Filler
from ._foreign import as_host, on_gpu, shape_of
from ._job import Job, on_cpu, part
from ._preparation import condition, extremes, sums_from_each


def _shape(size: Size | None, out: Any, default: tuple[int, ...], columns: int) -> tuple[int, ...]:
    if size is not None:
        default = as_shape(size)
    elif out is not None:
        default = shape_of(out)[:-1]
    return (*default, columns)


class Multivariate(Filler):
    def dirichlet(
        self,
        alpha: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Rows of probabilities: gamma variates of shapes `alpha`, over their sum."""
        alpha = as_host(alpha, np.float64)
        if alpha.ndim != 1:
            raise (ValueError if alpha.ndim else TypeError)("alpha must be 1-dimensional")
        alpha = alpha + 0.0  # for -0
        least, top, total = extremes(alpha)
        if least < 0 or math.isnan(total):
            raise ValueError("alpha < 0 or alpha contains NaNs")
        log_factor = top if top < 1 else 0  # where a whole row might underflow
        with Job(self, out, stream) as job:
            rows = job.result(_shape(size, out, (), len(alpha)), job.dtype(dtype, np.float64, "f"))
            job.fill(
                "log_gamma" if log_factor else "gamma", (alpha, log_factor or 1 / max(top, 1)), rows
            )
            if rows.size and top:
                count = rows.size // len(alpha)
                _operations.normalize(
                    job.work,
                    rows.ptr,
                    rows.dtype.itemsize,
                    count,
                    len(alpha),
                    log_factor,
                    self._threads,
                )
        return job.array

    def multivariate_normal(
        self,
        mean: ArrayLike,
        cov: ArrayLike,
        size: Size | None = None,
        check_valid: str = "warn",
        tol: float = 1e-8,
        *,
        method: str = "svd",
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Rows of correlated normals.

        Every `method` uses a pivoted Cholesky factor, which takes singular matrices too. As in
        NumPy, "cholesky" raises LinAlgError unless `cov` is positive definite, and otherwise
        `check_valid` ("warn", "raise" or "ignore") says what to do if it is not a covariance to
        within `tol`.
        """
        if method not in ("svd", "eigh", "cholesky"):
            raise ValueError("method must be one of {'eigh', 'svd', 'cholesky'}")
        if check_valid not in ("warn", "raise", "ignore"):
            raise ValueError("check_valid must equal 'warn', 'raise', or 'ignore'")
        mean, cov = as_host(mean), as_host(cov)
        if "c" in (mean.dtype.kind, cov.dtype.kind):
            raise TypeError("mean and cov must not be complex")
        if mean.ndim != 1:
            raise ValueError("mean must be 1 dimensional")
        columns = len(mean)
        if cov.shape != (columns, columns):
            raise ValueError("cov must be 2 dimensional and square, with the length of mean")
        mean, cov = mean.astype(np.float64), cov.astype(np.float64)
        if not np.isfinite(cov).all():
            raise np.linalg.LinAlgError("cov is not finite")
        factor = pivoted_cholesky(cov)
        if method == "cholesky":
            if not factor.upper.diagonal().all():
                raise np.linalg.LinAlgError("Matrix is not positive definite")
        elif check_valid != "ignore" and not is_covariance(cov, factor, tol):
            message = "covariance is not symmetric positive-semidefinite."
            if check_valid == "raise":
                raise ValueError(message)
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        padded = np.zeros((columns, columns + _operations.FACTOR_PADDING))
        padded[:, :columns] = factor.upper

        with Job(self, out, stream) as job:
            rows = job.result(_shape(size, out, (), columns), job.dtype(dtype, np.float64, "f"))
            if not rows.size:
                return job.array
            total, itemsize = rows.size // columns, rows.dtype.itemsize
            in_cache = job.work is None and self._threads == 1
            most = min(total, max(64, (2**16 if in_cache else 2**22) // columns))
            normals = job.scratch(most * columns, np.float64)
            upper, centre, pivots = map(job.constant, (padded, mean[factor.order], factor.order))
            for first in range(0, total, most):
                count, at = min(most, total - first), rows.ptr + first * columns * itemsize
                job.fill("normal", (0.0, 1.0), part(normals, (count * columns,)))
                _operations.correlate(
                    job.work,
                    at,
                    itemsize,
                    count,
                    columns,
                    normals.ptr,
                    upper,
                    centre,
                    pivots,
                    self._threads,
                )
        return job.array

    def multinomial(
        self,
        n: ArrayLike,
        pvals: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Rows of counts from `n` trials. The last category takes the chance that is left."""
        chances = condition(as_host(pvals, np.float64))
        columns = chances.shape[-1]
        starts: ArrayLike = 0
        own = () if isinstance(n, int) else (on_gpu(n) or np.asarray(n)).shape
        if chances.ndim > 1:
            starts = np.arange(0, chances.size, columns).reshape(chances.shape[:-1])
            own = np.broadcast_shapes(own, chances.shape[:-1])
        shape = _shape(size, out, own, columns)
        return self._count_rows("multinomial", chances, (n, starts), shape, dtype, out, stream)

    def multivariate_hypergeometric(
        self,
        colors: ArrayLike,
        nsample: int,
        size: Size | None = None,
        method: str = "marginals",
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Rows of the counts of each colour among `nsample` items taken without replacement.

        `colors` must sum to less than 10**9. Both methods give the same values.
        """
        if method not in ("count", "marginals"):
            raise ValueError('method must be "count" or "marginals".')
        try:
            nsample = operator.index(nsample)
        except TypeError:
            raise ValueError("nsample must be an integer") from None
        counts = as_host(colors)
        is_valid = counts.ndim == 1 and (counts.dtype.kind in "iu" or not counts.size)
        least, _, total = extremes(counts) if is_valid else (-1, 0, 0)
        if least < 0:
            raise ValueError("colors must be a one-dimensional sequence of nonnegative integers")
        if total >= 10**9:
            raise ValueError("sum(colors) must be less than 1000000000")
        if not 0 <= nsample <= total:
            raise ValueError("nsample < 0 or nsample > sum(colors)")
        shape = _shape(size, out, (), len(counts))
        return self._count_rows(
            "multivariate_hypergeometric",
            sums_from_each(counts),
            (nsample,),
            shape,
            dtype,
            out,
            stream,
        )

    def _count_rows(
        self,
        name: str,
        table: NDArray[np.float64],
        parameters: tuple[Any, ...],
        shape: tuple[int, ...],
        dtype: DTypeLike | None,
        out: Any,
        stream: Any,
    ) -> Any:
        columns = shape[-1]
        if self._gpu is None and out is None and columns:  # one step, which needs no Job
            given = (address_of(table), columns, *parameters)
            return self._fill(name, given, shape, dtype, None, stream)
        with Job(self, out, stream) as job:
            rows = job.result(shape, job.dtype(dtype, np.int64, "iu"))
            if job.work is not None and columns > 32 and math.prod(shape[:-1]) < 64:
                # A row is sequential work, and so few would leave a GPU idle.
                host = on_cpu(self)
                job.copy(
                    rows, host._count_rows(name, table, parameters, shape, rows.dtype, None, None)
                )
            elif columns:
                job.fill(name, (job.constant(table), columns, *parameters), rows)
        return job.array
