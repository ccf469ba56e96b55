"""Write a distribution's values, mapped back through its CDF, for a test battery."""

import signal
import sys

import numpy as np
from scipy import special

import rocrand_np as rr

COUNT = 2**18
# A float32 cannot hit finer bins evenly, so it gives one byte.
SOURCES = {
    "normal32": (lambda rng: special.ndtr(rng.standard_normal(COUNT, "f4").astype("f8")), np.uint8),
    "normal64": (lambda rng: special.ndtr(rng.standard_normal(COUNT)), np.uint32),
    "gamma": (lambda rng: special.gammainc(2.5, rng.standard_gamma(2.5, COUNT)), np.uint32),
}

if __name__ == "__main__":
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    probabilities, dtype = SOURCES[sys.argv[1]]
    rng, most = rr.default_rng(1, threads=1), np.iinfo(dtype).max
    while True:
        sys.stdout.buffer.write(np.minimum(probabilities(rng) * (most + 1), most).astype(dtype))
