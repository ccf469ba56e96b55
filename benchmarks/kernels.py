"""The in-kernel API beside cuRAND's. Needs an NVIDIA card, nvcc and CuPy."""

from functools import partial
from pathlib import Path

import cupy
import numpy as np

import rocrand_np as rr
from common import table
from gpu import milliseconds

THREADS, STEPS = 2**20, 252
MODULE = cupy.RawModule(
    code=Path(__file__).with_suffix(".cu").read_text(),
    options=("-std=c++17", f"-I{rr.get_include()}"),
    backend="nvcc",
)
OUT, SEED = cupy.empty(THREADS), np.uint64(1234567)


def time(name: str, *arguments: object) -> str:
    launch = partial(MODULE.get_function(name), (THREADS // 256,), (256,), (*arguments, OUT))
    return f"{1000 * milliseconds(launch):.0f}"


def setups() -> None:
    ways = ["seed and index", "shares of 1,000 words", "shares of 10⁶", "our `rocrand_init`"]
    rows = [
        [
            name,
            time(f"spawned_{name}", SEED),
            *(time(f"shares_{name}", engine(1).kernel_state(THREADS, n)) for n in (1000, 10**6)),
            time(f"rocrand_{name}", SEED),
            time(f"curand_{name}", SEED),
        ]
        for name, engine in [("XORWOW", rr.XORWOW), ("MRG32k3a", rr.MRG32k3a)]
    ]
    table("kernel-setup", "Setting up 2²⁰ threads' streams: µs", ["", *ways, "`curand_init`"], rows)


def paths() -> None:
    rows, steps = [], np.int32(STEPS)
    for real, words in [("float", STEPS), ("double", 2 * STEPS)]:
        for form, label in [("", "one"), ("four_", "four")]:
            states = [rr.Philox4x32_10(1).kernel_state(THREADS, words + odd) for odd in (0, 1)]
            ours = [time(f"ours_{form}{real}", state, steps) for state in states]
            rows.append(
                [f"{real}, {label} a turn", *ours, time(f"curand_{form}{real}", SEED, steps)]
            )
    header = ["", "ours", "ours, shares of odd length", "cuRAND"]
    table("kernel-paths", f"2²⁰ paths of {STEPS} Philox normals: µs", header, rows)


if __name__ == "__main__":
    setups()
    paths()
