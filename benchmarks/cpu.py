"""CPU speed beside NumPy's default generator."""

import itertools
import signal
import time
from functools import partial

import numpy as np

import rocrand_np as rr
from common import CASES, ENGINES, filling, seconds, table
from rocrand_np import _bit_generator

COUNT = 2**20
PEERS = [np.random.PCG64, np.random.Philox, np.random.MT19937]
NAMES = [f"NumPy {kind.__name__}" for kind in PEERS] + [kind.__name__ for kind in ENGINES]
SHARED = ["uniform f32", "uniform f64", "normal f32", "normal f64"]


def one_thread(instruction_set: str) -> None:
    _bit_generator.use_instruction_set(instruction_set)
    generators = [np.random.Generator(kind(1)) for kind in PEERS]
    generators += [rr.Generator(engine(1), threads=1) for engine in ENGINES]
    columns = [NAMES]
    for case in SHARED:
        out = np.empty(COUNT, CASES[case][1])
        times = seconds([filling(g, case, out) for g in generators], rounds=15)
        columns.append([f"{1e9 * t / COUNT:.2f} ({times[0] / t:.1f}x)" for t in times])
    title = f"{instruction_set}, one thread, 2^20 values: ns a value (speed against PCG64)"
    table(f"cpu-{instruction_set}", title, ["", *SHARED], zip(*columns, strict=True))


def through_numpy() -> None:
    calls = [partial(np.random.Generator(kind(1)).random, COUNT) for kind in PEERS + ENGINES]
    times = seconds(calls, rounds=31)
    cells = [f"{1e9 * t / COUNT:.2f} ({t / times[0]:.2f})" for t in times]
    title = "np.random.Generator(bg).random(2**20)"
    table(
        "through-numpy",
        title,
        ["", "ns a value (time against PCG64)"],
        zip(NAMES, cells, strict=True),
    )


def jumps() -> None:
    rows = []
    for engine in ENGINES:
        bit_generator, fresh = engine(1), itertools.count(3**63)
        calls = [
            partial(bit_generator.advance, 2**100),
            lambda: bit_generator.advance(next(fresh)),  # noqa: B023
            bit_generator.jumped,
        ]
        rows.append([engine.__name__, *(f"{1e6 * t:,.1f}" for t in seconds(calls, rounds=7))])
    header = ["", "advance(2**100), repeated", "advance, a new 100-bit distance", "jumped()"]
    table("jumps", "Jumps: µs", header, rows)


def sizes() -> None:
    generators = [np.random.default_rng(1), rr.default_rng(1)]
    rows = []
    for name, parameters, size in [
        *(("normal", (1, 2), size) for size in (None, 10, 1000, 100_003, 10**7)),
        ("normal", (np.arange(10.0), 2), 10),
        ("normal", (np.arange(3.0), 2), (33_334, 3)),
        ("lognormal", (0, 1), 100_003),
    ]:
        calls = [partial(getattr(g, name), *parameters, size) for g in generators]
        times = seconds(calls, max(1, 10**4 // int(np.prod(size or 1))), rounds=7)
        label = f"{name}, {'array' if np.ndim(parameters[0]) else 'scalar'} parameters, size {size}"
        rows.append([label, *(f"{1e6 * t:,.2f}" for t in times)])
    header = ["", "NumPy PCG64", "Philox4x32_10"]
    table("cpu-calls", "Allocating float64 calls with default threads: µs", header, rows)


def threads() -> None:
    out, most = np.zeros(2**28, np.float32), _bit_generator.default_threads()
    counts = sorted({min(n, most) for n in (1, 2, 4, 8, 16)} | {most})
    rows = []
    for case in ("uniform f32", "normal f32"):
        calls = [filling(rr.default_rng(1, threads=count), case, out) for count in counts]
        rows.append([case, *(f"{out.nbytes / t / 1e9:.1f}" for t in seconds(calls, rounds=3))])
    table("threads", "Philox, 1 GiB, by number of threads: GB/s", ["", *map(str, counts)], rows)


def interruptions() -> None:
    rng, rows, heard = rr.default_rng(1), [], []
    signal.signal(signal.SIGALRM, lambda *_: heard.append(time.perf_counter()))
    for label, call in {
        "standard_normal": partial(rng.standard_normal, 2**28),
        "hypergeometric, arrays": partial(rng.hypergeometric, [300], 500, 100, 2**26),
        "permutation": partial(rng.permutation, 2**26),
        "choice, no replacement": partial(rng.choice, 2**27, 2**25, False),
        "Sobol.normal": partial(rr.Sobol(8).normal, 2**24),
    }.items():
        heard[:] = [time.perf_counter()]
        signal.setitimer(signal.ITIMER_REAL, 0.002, 0.002)
        result = call()
        signal.setitimer(signal.ITIMER_REAL, 0)
        rows.append([label, f"{1e3 * np.diff([*heard, time.perf_counter()]).max():.0f}"])
        del result
    table(
        "signals", "The longest that a signal such as Ctrl-C waits in a long call", ["", "ms"], rows
    )


if __name__ == "__main__":
    best, *others = _bit_generator.instruction_sets()
    for name in [*others[-2::-1], best]:
        one_thread(name)
    through_numpy()
    jumps()
    sizes()
    threads()
    interruptions()
