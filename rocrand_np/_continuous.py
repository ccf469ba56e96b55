"""Generator's continuous distributions."""

from typing import Any

from numpy.typing import ArrayLike, DTypeLike

from ._device_array import Size
from ._filler import Filler


class Continuous(Filler):
    def random(
        self,
        size: Size | None = None,
        dtype: DTypeLike | None = None,
        out: Any = None,
        *,
        stream: Any = None,
    ) -> Any:
        """Uniform values in [0, 1): exactly those of ``np.random.Generator(bg).random``.

        They are multiples of 2**-53, or 2**-24 in float32, or 2**-11 in float16.
        """
        return self._fill("random", (), size, dtype, out, stream)

    def uniform(
        self,
        low: ArrayLike = 0.0,
        high: ArrayLike = 1.0,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Uniform values in [low, high): ``low + (high - low) * random()``.

        A value that would round to `high` becomes `low`. Raises ValueError if high < low, and
        OverflowError if the difference is not finite in the dtype.
        """
        return self._fill("uniform", (low, high), size, dtype, out, stream)

    def standard_normal(
        self,
        size: Size | None = None,
        dtype: DTypeLike | None = None,
        out: Any = None,
        *,
        stream: Any = None,
    ) -> Any:
        """Normal values with mean 0 and deviation 1, by the inverse CDF.

        A float64 takes two words and reaches ±9.1. Narrower ones take one and reach ±6.3.
        """
        return self._fill("normal", (0.0, 1.0), size, dtype, out, stream)

    def normal(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """``loc + scale * standard_normal()``, rounded once, for scale >= 0."""
        return self._fill("normal", (loc, scale), size, dtype, out, stream)

    def lognormal(
        self,
        mean: ArrayLike = 0.0,
        sigma: ArrayLike = 1.0,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """``exp(normal(mean, sigma))``, for sigma >= 0."""
        return self._fill("lognormal", (mean, sigma), size, dtype, out, stream)

    def truncated_normal(
        self,
        low: ArrayLike,
        high: ArrayLike,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """``normal(loc, scale)``, given that it lies in [low, high], however far out that is.

        The bounds are values, not numbers of deviations as in SciPy, and may be infinite.
        """
        return self._fill("truncated_normal", (low, high, loc, scale), size, dtype, out, stream)

    def standard_exponential(
        self,
        size: Size | None = None,
        dtype: DTypeLike | None = None,
        method: str = "zig",
        out: Any = None,
        *,
        stream: Any = None,
    ) -> Any:
        """Exponential values with mean 1, by the inverse CDF whichever `method` is."""
        return self._fill("exponential", (1.0,), size, dtype, out, stream)

    def exponential(
        self,
        scale: ArrayLike = 1.0,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Exponential values with mean scale >= 0."""
        return self._fill("exponential", (scale,), size, dtype, out, stream)

    def standard_gamma(
        self,
        shape: ArrayLike,
        size: Size | None = None,
        dtype: DTypeLike | None = None,
        out: Any = None,
        *,
        stream: Any = None,
    ) -> Any:
        """Gamma values with shape >= 0 and scale 1."""
        return self._fill("gamma", (shape, 1.0), size, dtype, out, stream)

    def gamma(
        self,
        shape: ArrayLike,
        scale: ArrayLike = 1.0,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """``scale * standard_gamma(shape)``, for scale >= 0."""
        return self._fill("gamma", (shape, scale), size, dtype, out, stream)

    def beta(
        self,
        a: ArrayLike,
        b: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Beta values in [0, 1], for a > 0 and b > 0."""
        return self._fill("beta", (a, b), size, dtype, out, stream)

    def chisquare(
        self,
        df: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Chi-squared values with df > 0 degrees of freedom."""
        return self._fill("chisquare", (df,), size, dtype, out, stream)

    def noncentral_chisquare(
        self,
        df: ArrayLike,
        nonc: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Noncentral chi-squared values, for df > 0 and nonc >= 0."""
        return self._fill("noncentral_chisquare", (df, nonc), size, dtype, out, stream)

    def f(
        self,
        dfnum: ArrayLike,
        dfden: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Values of Fisher's F, for dfnum > 0 and dfden > 0."""
        return self._fill("f", (dfnum, dfden), size, dtype, out, stream)

    def noncentral_f(
        self,
        dfnum: ArrayLike,
        dfden: ArrayLike,
        nonc: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Values of the noncentral F, for dfnum > 0, dfden > 0 and nonc >= 0."""
        return self._fill("noncentral_f", (dfnum, dfden, nonc), size, dtype, out, stream)

    def standard_t(
        self,
        df: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Values of Student's t with df > 0 degrees of freedom."""
        return self._fill("standard_t", (df,), size, dtype, out, stream)

    def standard_cauchy(
        self,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Cauchy values with median 0 and quartiles ±1."""
        return self._fill("standard_cauchy", (), size, dtype, out, stream)

    def gumbel(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Gumbel values, the law of maxima, for scale >= 0."""
        return self._fill("gumbel", (loc, scale), size, dtype, out, stream)

    def laplace(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Laplace, or double exponential, values, for scale >= 0."""
        return self._fill("laplace", (loc, scale), size, dtype, out, stream)

    def logistic(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Logistic values, for scale >= 0."""
        return self._fill("logistic", (loc, scale), size, dtype, out, stream)

    def pareto(
        self,
        a: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Lomax values with shape a > 0. Add 1 for the classical Pareto law."""
        return self._fill("pareto", (a,), size, dtype, out, stream)

    def power(
        self,
        a: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Values in [0, 1] whose CDF is x**a, for a > 0."""
        return self._fill("power", (a,), size, dtype, out, stream)

    def rayleigh(
        self,
        scale: ArrayLike = 1.0,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Rayleigh values with mode scale >= 0."""
        return self._fill("rayleigh", (scale,), size, dtype, out, stream)

    def triangular(
        self,
        left: ArrayLike,
        mode: ArrayLike,
        right: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Triangular values, for left <= mode <= right and left < right."""
        return self._fill("triangular", (left, mode, right), size, dtype, out, stream)

    def vonmises(
        self,
        mu: ArrayLike,
        kappa: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Von Mises angles in [-pi, pi] about `mu`, with concentration kappa >= 0."""
        return self._fill("vonmises", (mu, kappa), size, dtype, out, stream)

    def wald(
        self,
        mean: ArrayLike,
        scale: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Inverse Gaussian values, for mean > 0 and scale > 0."""
        return self._fill("wald", (mean, scale), size, dtype, out, stream)

    def weibull(
        self,
        a: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Weibull values with shape a >= 0 and scale 1."""
        return self._fill("weibull", (a,), size, dtype, out, stream)
