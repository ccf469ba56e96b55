"""What the benchmarks share: the cases, wall-clock timing and Markdown tables."""

import itertools
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

import rocrand_np as rr
from rocrand_np import _bit_generator

Call = Callable[[], object]

ENGINES = [getattr(rr, name) for name in _bit_generator.LAYOUTS]
CASES = {
    "words": ("words", np.uint32),
    "uniform f32": ("random", np.float32),
    "uniform f64": ("random", np.float64),
    "normal f32": ("standard_normal", np.float32),
    "normal f64": ("standard_normal", np.float64),
    "log-normal f32": ("lognormal", np.float32),
    "log-normal f64": ("lognormal", np.float64),
}


def filling(generator: Any, case: str, out: Any) -> Call:
    """A call of NumPy's, CuPy's or our Generator that fills `out`."""
    name, dtype = CASES[case]
    method = getattr(generator, name)
    return lambda: method(dtype=dtype, out=out)


def seconds(
    calls: Sequence[Call], repeat: int = 1, rounds: int = 15, finish: Call = lambda: None
) -> list[float]:
    """The median time of each call. They take turns, so that a busy machine slows all alike."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(rounds):
        for call, found in zip(calls, times, strict=True):
            call()
            finish()
            start = time.perf_counter()
            for _ in range(repeat):
                call()
            finish()
            found.append((time.perf_counter() - start) / repeat)
    return [statistics.median(found) for found in times]


def table(key: str, title: str, header: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    """Print it, between the marks by which record.py knows it."""
    header = list(header)
    print(f"\n<!-- table: {key} -->\n{title}.\n")
    for row in itertools.chain([header, ["---"] * len(header)], rows):
        print("| " + " | ".join(row) + " |", flush=True)
    print("\n<!-- end -->")
