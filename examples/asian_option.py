"""The error of an Asian option's price against the number of paths, for Sobol and Philox.

The option is on the geometric mean, whose price has a closed form.
"""

import argparse
from statistics import NormalDist

import numpy as np

import rocrand_np as rr

SPOT, STRIKE, RATE, VOLATILITY, STEPS = 100.0, 100.0, 0.05, 0.2, 16
TIMES = np.arange(1, STEPS + 1) / STEPS
COVARIANCE = VOLATILITY**2 * np.minimum.outer(TIMES, TIMES)
MEAN_LOG = np.log(SPOT) + (RATE - VOLATILITY**2 / 2) * TIMES
REPLICATES = 32


def exact_price() -> float:
    mean, deviation, cdf = MEAN_LOG.mean(), COVARIANCE.mean() ** 0.5, NormalDist().cdf
    d = (mean - np.log(STRIKE)) / deviation
    return np.exp(-RATE) * (np.exp(mean + deviation**2 / 2) * cdf(d + deviation) - STRIKE * cdf(d))


def price(normals: np.ndarray) -> float:
    # Principal components give the most variance to the first dimensions, which are the best.
    variances, directions = np.linalg.eigh(COVARIANCE)
    log_paths = MEAN_LOG + normals @ (directions * variances**0.5).T[::-1]
    return np.exp(-RATE) * np.maximum(np.exp(log_paths.mean(axis=1)) - STRIKE, 0).mean()


def errors(n: int) -> np.ndarray:
    """The root mean square, for Sobol and for Philox."""
    prices = [
        [
            price(rr.Sobol(STEPS, rng=seed).normal(n)),
            price(rr.default_rng(seed).standard_normal((n, STEPS))),
        ]
        for seed in range(REPLICATES)
    ]
    return np.mean((np.array(prices) - exact_price()) ** 2, axis=0) ** 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--largest", type=int, default=18, help="go up to 2**LARGEST paths")
    parser.add_argument("--plot", metavar="FILE", help="needs Matplotlib")
    options = parser.parse_args()
    counts = [2**m for m in range(6, options.largest + 1, 2)]
    found = [errors(n) for n in counts]
    print("  paths     Sobol    Philox")
    for n, (sobol, philox) in zip(counts, found, strict=True):
        print(f"{n:7} {sobol:9.2e} {philox:9.2e}")
    if options.plot:
        from matplotlib import pyplot

        figure, axes = pyplot.subplots(figsize=(5.5, 3.5), layout="constrained")
        axes.loglog(counts, found, "o-", label=["Sobol", "Philox"])
        axes.set(xlabel="Paths", ylabel="Root-mean-square error of the price")
        axes.legend()
        figure.savefig(options.plot)


if __name__ == "__main__":
    main()
