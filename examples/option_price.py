"""Price a European call by Monte Carlo, and compare with the Black-Scholes formula."""

import argparse
import math
import time
from statistics import NormalDist

import numpy as np

import rocrand_np as rr

SPOT, STRIKE, RATE, VOLATILITY, YEARS = 100.0, 100.0, 0.05, 0.2, 1.0
BATCH = 2**24

# The price at expiry is log-normal.
MEAN = math.log(SPOT) + (RATE - VOLATILITY**2 / 2) * YEARS
SIGMA = VOLATILITY * math.sqrt(YEARS)
DISCOUNT = math.exp(-RATE * YEARS)


def closed_form() -> float:
    d2, cdf = (MEAN - math.log(STRIKE)) / SIGMA, NormalDist().cdf
    return SPOT * cdf(d2 + SIGMA) - STRIKE * DISCOUNT * cdf(d2)


def main(paths: int) -> None:
    gpus = rr.devices()
    generator = rr.default_rng(2027, device=gpus[0] if gpus else "cpu")
    stream = rr.Stream(gpus[0]) if gpus else None
    generator.spawn(1)[0].lognormal(size=BATCH, stream=stream)  # keeps start-up out of the timing

    total = squares = drawing = 0.0
    began = time.perf_counter()
    for done in range(0, paths, BATCH):
        start = time.perf_counter()
        prices = generator.lognormal(MEAN, SIGMA, min(BATCH, paths - done), stream=stream)
        if stream:
            stream.synchronize()
        drawing += time.perf_counter() - start
        # NumPy does the sums, so that the example needs no GPU array library.
        payoffs = prices.get() if gpus else prices
        del prices
        np.maximum(np.subtract(payoffs, STRIKE, out=payoffs), 0, out=payoffs)
        total += payoffs.sum()
        squares += np.square(payoffs, out=payoffs).sum()
    elapsed = time.perf_counter() - began

    mean = total / paths
    error = math.sqrt((squares / paths - mean**2) / paths)
    print(f"device       {f'{gpus[0]} ({gpus[0].name})' if gpus else 'cpu'}")
    print(f"Monte Carlo  {DISCOUNT * mean:.4f} ± {DISCOUNT * error:.4f} from {paths:,} paths")
    print(f"closed form  {closed_form():.4f}")
    print(f"rate         {paths / drawing / 1e6:,.0f} million prices drawn a second")
    print(f"whole job    {elapsed:.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--paths", type=int, default=100_000_000)
    arguments = parser.parse_args()
    if arguments.paths < 2:
        parser.error("--paths must be at least 2")
    main(arguments.paths)
