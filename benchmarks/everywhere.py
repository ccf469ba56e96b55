"""Every engine and method through each way in, at sizes and parameters that nothing is tuned for.

Each cell is our time over the fastest peer's: the median over the cases, and the worst. Each case's
two times go to standard error, in µs. `--gpu` needs CuPy and PyTorch.
"""

import argparse
import contextlib
import statistics
import sys
import time
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from methods import torch_call

import rocrand_np as rr
from common import ENGINES, Call, table
from rocrand_np import rocrand

SIZES = [1, 1000, 100_003, 10**7, 10**9]
BASIC = [(name, (), dtype) for name in ("random", "standard_normal") for dtype in ("f4", "f8")]
PARAMETERS = {
    "uniform": (-3.0, 0.7),
    "normal": (1.5, 0.3),
    "lognormal": (0.2, 1.3),
    "exponential": (3.3,),
    "standard_exponential": (),
    "standard_gamma": (7.3,),
    "gamma": (0.9, 1.7),
    "beta": (0.7, 11.0),
    "chisquare": (13.0,),
    "noncentral_chisquare": (7.0, 0.4),
    "f": (3.0, 21.0),
    "noncentral_f": (4.0, 9.0, 1.1),
    "standard_t": (9.5,),
    "standard_cauchy": (),
    "gumbel": (0.4, 1.9),
    "laplace": (0.4, 1.9),
    "logistic": (0.4, 1.9),
    "pareto": (1.4,),
    "power": (0.6,),
    "rayleigh": (2.2,),
    "triangular": (-2.0, 1.0, 1.5),
    "vonmises": (0.3, 7.0),
    "wald": (0.6, 4.0),
    "weibull": (0.8,),
    "integers": (-17, 123_457),
    "poisson": (47.3,),
    "binomial": (731, 0.17),
    "negative_binomial": (11, 0.6),
    "hypergeometric": (77, 191, 41),
    "geometric": (0.037,),
    "logseries": (0.41,),
    "zipf": (1.8,),
    "choice": (4321,),
}
OTHERS = [(name, parameters, None) for name, parameters in PARAMETERS.items()]
ROWS = {
    "permutation": lambda g, n: g.permutation(n),
    "choice, no replacement": lambda g, n: g.choice(7 * n, n, replace=False),
    "dirichlet": lambda g, n: g.dirichlet([0.5, 2, 3, 1.5, 9], -(-n // 5)),
    "multinomial": lambda g, n: g.multinomial(37, [0.1, 0.3, 0.05, 0.25, 0.3], -(-n // 5)),
    "multivariate_hypergeometric": lambda g, n: g.multivariate_hypergeometric(
        [9, 30, 14], 20, -(-n // 3)
    ),
    "multivariate_normal": lambda g, n: g.multivariate_normal(
        np.ones(5), np.eye(5) + 1, -(-n // 5)
    ),
}
ROCRAND = {"random": ("uniform",), "standard_normal": ("normal", 0, 1)}
Case = tuple[str, str, Call, list[Call]]  # the way in, a label, our call and the peers'


def timed(call: Call, finish: Call) -> float:
    """Seconds: the best of a few batches of about 5 ms, or of fewer if they are long."""
    best, repeat = float("inf"), 1
    for turn in range(6):
        start = time.perf_counter()
        for _ in range(repeat):
            call()
        finish()
        best = min(best, (time.perf_counter() - start) / repeat)
        if best > max(0.5 / 4**turn, 0.02):  # the first calls may have built tables
            break
        repeat = min(int(5e-3 / best) + 1, 200)
    return best


def draw(generator: Any, case: tuple[str, tuple, str | None], n: int, **options: Any) -> Call:
    name, parameters, dtype = case
    return partial(
        getattr(generator, name),
        *parameters,
        size=n,
        **options,
        **({"dtype": dtype} if dtype else {}),
    )


def label(engine: type, case: tuple) -> str:
    return " ".join(filter(None, [engine.__name__, case[0], case[2]]))


def pairs() -> Iterator[tuple[type, tuple]]:
    """Every engine on the basic methods. The others on Philox, and on the engines in turn."""
    yield from ((engine, case) for engine in ENGINES for case in BASIC)
    for i, case in enumerate(OTHERS):
        yield from ((engine, case) for engine in (ENGINES[0], ENGINES[1 + i % (len(ENGINES) - 1)]))


def rocrand_types() -> Iterator[tuple[str, int]]:
    return ((x, n) for x, n in vars(rocrand.PRNG).items() if x.isupper() and x != "DEFAULT")


def cpu_cases(n: int) -> Iterator[Case]:
    import dask.array as da

    import rocrand_np.dask

    numpy = np.random.default_rng(1)
    for name, call in ROWS.items():
        if n < 10**9 or "choice" not in name:  # NumPy would take 64 GB
            yield "Ours, CPU", name, partial(call, rr.default_rng(1), n), [partial(call, numpy, n)]
    memory = np.ones(n + 2)
    peers = {case: draw(numpy, case, n) for case in BASIC + OTHERS}
    outs = {case: memory.view(case[2])[1 : n + 1] for case in BASIC}
    into = {case: draw(numpy, case, n, out=outs[case]) for case in BASIC}
    for engine, case in pairs():
        ours, name = rr.Generator(engine(1).advance(1)), label(engine, case)
        yield "Ours, CPU", name, draw(ours, case, n), [peers[case]]
        if case in BASIC:
            yield "Unaligned `out=`, CPU", name, draw(ours, case, n, out=outs[case]), [into[case]]
        if n < 10**7 or case in BASIC or engine is ENGINES[0]:
            yield (
                "NumPy's `Generator`",
                name,
                draw(np.random.Generator(engine(1)), case, n),
                [peers[case]],
            )
    for name, number in rocrand_types():
        generator = rocrand.PRNG(number, 2**64 // 7, is_host=True)
        for case in BASIC:
            method, *parameters = ROCRAND[case[0]]
            call = partial(getattr(generator, method), outs[case], *parameters)
            yield "`rocrand`, CPU", f"{name} {method} {case[2]}", call, [into[case]]
    side = int(n**0.5)
    for case in BASIC[1::2] + OTHERS[5::10]:
        calls = [
            partial(
                lambda make: make().max().compute(),
                draw(g, case, (side, n // side), chunks=side // 3 + 1),
            )
            for g in (rocrand_np.dask.Generator(ENGINES[0](1)), da.random.default_rng(1))
        ]
        yield "Dask, CPU", label(ENGINES[0], case), calls[0], calls[1:]


def free_gpu_memory() -> None:
    """Each library keeps what it has freed, and at 10**9 values would starve the others."""
    import cupy
    import torch

    cupy.get_default_memory_pool().free_all_blocks()
    torch.cuda.empty_cache()
    rr.devices()[0].release_memory()


def working(calls: list[Callable[[], Call | None]]) -> list[Call]:
    """The calls that a peer has."""
    found = []
    for make in calls:
        free_gpu_memory()
        with contextlib.suppress(
            AttributeError, TypeError, NotImplementedError, MemoryError, OverflowError
        ):
            (call := make())()
            found.append(call)
    return found


def gpu_cases(n: int) -> Iterator[Case]:
    import cupy
    import dask.array as da
    import torch
    from cupy_backends.cuda.libs import curand

    import rocrand_np.dask
    from gpu import CURAND_CALLS, CURAND_ENGINES

    modules, peers = (cupy.random.default_rng(1), cupy.random), {}
    memory = cupy.zeros(n + 2, "f8")
    for engine, case in pairs():
        ours, name = rr.Generator(engine(1).advance(1), "gpu"), label(engine, case)
        kind = torch.float32 if case[2] == "f4" else torch.float64
        if case not in peers:
            by_torch = partial(torch_call, case[0], case[1], n, kind)
            peers[case] = working([*(partial(draw, m, case, n) for m in modules), by_torch])
        yield "Ours, GPU", name, draw(ours, case, n), peers[case]
        if case in BASIC:
            array = memory.view(case[2])[1 : n + 1]
            tensor = torch.from_dlpack(array)
            own = tensor.uniform_ if case[0] == "random" else tensor.normal_
            yield "Unaligned tensor", name, partial(getattr(ours, case[0]), out=tensor), [own]
            theirs = draw(modules[0], case, n, out=array)
            yield "Unaligned CuPy array", name, partial(getattr(ours, case[0]), out=array), [theirs]
    for name, call in ROWS.items():
        theirs = [partial(partial, call, m, n) for m in modules]
        theirs += [partial(torch_call, name, (), n, torch.int64)] * (name == "permutation")
        yield "Ours, GPU", name, partial(call, rr.default_rng(1, device="gpu"), n), working(theirs)
    for name, number in rocrand_types():
        kind = next((x for key, x in CURAND_ENGINES.items() if name.startswith(key.upper())), None)
        generator, handle = rocrand.PRNG(number, 2**64 // 7), kind and curand.createGenerator(kind)
        for case in BASIC if kind else ():
            method, *parameters = ROCRAND[case[0]]
            out = rocrand.empty(n, case[2])
            function, *rest = CURAND_CALLS[f"{method} f{8 * int(case[2][1])}"]
            theirs = partial(getattr(curand, function), handle, memory.data.ptr, n + n % 2, *rest)
            call = partial(getattr(generator, method), out, *parameters)
            yield "`rocrand`, GPU", f"{name} {method} {case[2]}", call, [theirs]
    side = int(n**0.5)
    for case in BASIC[1::2]:
        generators = (
            rocrand_np.dask.Generator(ENGINES[0](1), "gpu"),
            da.random.Generator(cupy.random.XORWOW(1)),
        )
        calls = [
            partial(
                lambda make: make().max().compute(),
                draw(g, case, (side, n // side), chunks=side // 3 + 1),
            )
            for g in generators
        ]
        yield "Dask, GPU", label(ENGINES[0], case), calls[0], calls[1:]


def compare(
    key: str, cases: Callable[[int], Iterator[Case]], finish: Call, sizes: list[int], show: int
) -> None:
    ratios: dict[str, dict[int, list[tuple[float, str]]]] = defaultdict(lambda: defaultdict(list))

    def seconds(call: Call, n: int) -> float:
        if key == "gpu" and n >= 10**9:
            free_gpu_memory()
        return timed(call, finish)

    for n in sizes:
        known: dict[Call, float] = {}
        for way, name, ours, peers in cases(n):
            known |= {peer: seconds(peer, n) for peer in peers if peer not in known}
            if peers:
                rival = min(peers, key=known.__getitem__)
                own, best = seconds(ours, n), known[rival]
                if best < own < 0.02:  # a shared machine's speed drifts, so let both take turns
                    turns = [(seconds(ours, n), seconds(rival, n)) for _ in range(3)]
                    own, best = map(min, zip(*turns, strict=True))
                print(f"{way}; {n}; {name}; {1e6 * own:.1f}; {1e6 * best:.1f}", file=sys.stderr)
                ratios[way][n].append((own / best, f"{name} ({1e6 * own:,.1f} µs)"))

    def cell(found: list[tuple[float, str]]) -> str:
        return f"{statistics.median(x for x, _ in found):.2f}, {max(found)[0]:.2f}" if found else ""

    rows = [[way, *(cell(found[n]) for n in sizes)] for way, found in ratios.items()]
    table(
        f"{key}-everywhere",
        "Our time over the fastest peer's: median, worst",
        ["", *(f"{n:,}" for n in sizes)],
        rows,
    )
    slower = [
        [
            way,
            f"{n:,}",
            f"{sum(x > 1 for x, _ in found)} of {len(found)}",
            "; ".join(f"{name} {x:.1f}x" for x, name in sorted(found)[::-1][:show] if x > 1),
        ]
        for way, by_size in ratios.items()
        for n, found in by_size.items()
        if found and max(found)[0] > 1
    ]
    table(f"{key}-slower", "Where a peer is faster", ["", "Values", "Cases", "The worst"], slower)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gpu", action="store_true")
    parser.add_argument("--sizes", type=int, nargs="+", help="the CPU takes 10**9 only if asked")
    parser.add_argument("--show", type=int, default=1, help="how many of the slower cases to name")
    options = parser.parse_args()
    warnings.simplefilter("ignore", FutureWarning)  # CuPy calls some methods experimental
    if options.gpu:
        import torch

        compare("gpu", gpu_cases, torch.cuda.synchronize, options.sizes or SIZES, options.show)
    else:
        key = "cpu-billion" if options.sizes == SIZES[-1:] else "cpu"
        compare(key, cpu_cases, lambda: None, options.sizes or SIZES[:-1], options.show)
