"""Every distribution beside its peers: NumPy on one CPU thread, or with --gpu, CuPy and PyTorch."""

import argparse
import contextlib
import itertools
import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

import rocrand_np as rr
from common import Call, seconds, table

P = np.arange(1, 1001) / 500500
SCALAR_CASES = [
    ("integers", 0, 1000),
    ("integers", 0, 2**50),
    ("poisson", 10.0),
    ("poisson", 5000.0),
    ("poisson", 1e6),
    ("binomial", 100, 0.3),
    ("binomial", 10**6, 0.3),
    ("negative_binomial", 5, 0.3),
    ("hypergeometric", 300, 500, 100),
    ("geometric", 0.2),
    ("logseries", 0.8),
    ("zipf", 2.5),
    ("standard_exponential",),
    ("standard_gamma", 2.5),
    ("standard_gamma", 0.5),
    ("beta", 2.0, 3.0),
    ("chisquare", 5.0),
    ("noncentral_chisquare", 3.0, 2.0),
    ("f", 5.0, 8.0),
    ("noncentral_f", 5.0, 8.0, 2.0),
    ("standard_t", 4.0),
    ("standard_cauchy",),
    ("gumbel", 0.0, 1.0),
    ("laplace", 0.0, 1.0),
    ("logistic", 0.0, 1.0),
    ("pareto", 3.0),
    ("power", 3.0),
    ("rayleigh", 1.0),
    ("triangular", 0.0, 1.0, 3.0),
    ("vonmises", 0.0, 2.0),
    ("wald", 1.0, 2.0),
    ("weibull", 1.7),
    ("truncated_normal", -2.0, 2.0),
]
Case = tuple[str, str, tuple[Any, ...], dict[str, Any]]  # label, method, arguments, keywords


def cases(xp: Any, count: int) -> Iterator[Case]:
    """Each makes `count` values of 8 bytes. `xp` holds the parameter arrays."""
    for name, *parameters in SCALAR_CASES:
        label = f"{name}({', '.join(f'{x:g}' for x in parameters)})"
        yield label, name, tuple(parameters), {"size": count}
    ramp = xp.arange(count) * 37 % 1009 / 10.09
    yield "poisson, rates 0 to 100", "poisson", (ramp,), {}
    yield "binomial(100), p 0 to 1", "binomial", (100, ramp / 100), {}
    yield "standard_gamma, shapes 0 to 100", "standard_gamma", (ramp,), {}
    yield "hypergeometric, samples 0 to 100", "hypergeometric", (300, 500, ramp.astype(int)), {}
    del ramp
    yield "choice of 1,000 with p", "choice", (1000,), {"p": P, "size": count}
    yield "dirichlet, 8 columns", "dirichlet", (np.arange(1.0, 9),), {"size": count // 8}
    yield "multinomial(100), 8 columns", "multinomial", (100, [1 / 8] * 8), {"size": count // 8}
    yield (
        "multivariate_hypergeometric, 8 columns",
        "multivariate_hypergeometric",
        ([50] * 8, 100),
        {"size": count // 8},
    )
    for d in (4, 128):
        law = (np.zeros(d), np.eye(d) + 1)
        yield f"multivariate_normal, {d} columns", "multivariate_normal", law, {"size": count // d}
    yield "permutation", "permutation", (count,), {}
    yield (
        "choice of half, no replacement",
        "choice",
        (2 * count,),
        {"size": count, "replace": False},
    )


def on_cpu() -> None:
    count, ours, numpy = 2**20, rr.default_rng(1, threads=1), np.random.default_rng(1)
    narrow = [
        (f"{name}, {dtype}", name, parameters, {"size": count, "dtype": dtype})
        for name, parameters, dtype in [
            ("standard_exponential", (), "float32"),
            ("standard_gamma", (2.5,), "float32"),
            ("integers", (1000,), "int32"),
            ("integers", (100,), "int8"),
        ]
    ]
    few = (
        "choice of 1,000 with p, no replacement",
        "choice",
        (count, 1000, False, np.full(count, 1 / count)),
        {},
    )
    rows = []
    for label, name, arguments, keywords in [*cases(np, count), *narrow, few]:
        calls = [
            partial(getattr(g, name), *arguments, **keywords)
            for g in (ours, numpy)
            if hasattr(g, name)
        ]
        own, *peer = (1e9 * t / count for t in seconds(calls, rounds=3))
        rows.append(
            [
                label,
                f"{own:.2f}",
                *([f"{peer[0]:.1f}", f"{peer[0] / own:.1f}x"] if peer else ["", ""]),
            ]
        )
    table(
        "cpu-methods", "One thread, 2^20 values: ns a value", ["", "Ours", "NumPy", "Speed"], rows
    )


def small_calls() -> None:
    ours, numpy = rr.default_rng(1), np.random.default_rng(1)
    fresh, cards, rows = itertools.count(1000), list(range(52)), []
    for label, call in {
        "integers(10)": lambda g: g.integers(10),
        "poisson(10)": lambda g: g.poisson(10),
        "poisson, a new rate near 10": lambda g: g.poisson(10 + 1 / next(fresh)),
        "poisson, a new rate near 5,000": lambda g: g.poisson(5000 + 1 / next(fresh)),
        "poisson, the same in a list": lambda g: g.poisson([5000 + 1 / next(fresh)]),
        "gamma(2.5)": lambda g: g.gamma(2.5),
        "gamma, 10 shapes": lambda g: g.gamma(P[:10]),
        "choice(10)": lambda g: g.choice(10),
        "choice of 1,000 with p": lambda g: g.choice(1000, p=P),
        "choice of 5 from 1,000, no replacement": lambda g: g.choice(P, 5, False),
        "permutation(10)": lambda g: g.permutation(10),
        "shuffle, a list of 52": lambda g: g.shuffle(cards),
        "permuted, 10 items": lambda g: g.permuted(P[:10]),
        "dirichlet, 3 columns": lambda g: g.dirichlet([1, 2, 3]),
        "multinomial, 3 columns": lambda g: g.multinomial(10, [0.2, 0.3, 0.5]),
        "multinomial, 1,000 columns": lambda g: g.multinomial(1000, P),
        "multivariate_normal, 2 columns": lambda g: g.multivariate_normal([0, 0], [[2, 1], [1, 2]]),
    }.items():
        times = seconds([partial(call, g) for g in (ours, numpy)], repeat=100, rounds=7)
        rows.append([label, *(f"{1e6 * t:.1f}" for t in times)])
    table("single-draws", "Single draws: µs a call", ["", "Ours", "NumPy"], rows)


def torch_call(name: str, arguments: tuple[Any, ...], count: int, dtype: Any) -> Call | None:
    """PyTorch's way to make the same values in a new tensor."""
    import torch

    def full(x: Any) -> Any:
        return torch.as_tensor(x, dtype=dtype, device="cuda").expand(count)

    def empty(kind: Any = dtype) -> Any:
        return torch.empty(count, dtype=kind, device="cuda")

    def into_new(method: str, kind: Any = dtype) -> Call:
        function = getattr(torch.Tensor, method)
        return lambda: function(empty(kind), *arguments)

    def sample(law: str) -> Call:
        return getattr(torch.distributions, law)(*map(full, arguments), validate_args=False).sample

    ways = {
        "random": lambda: partial(torch.rand, count, dtype=dtype, device="cuda"),
        "standard_normal": lambda: partial(torch.randn, count, dtype=dtype, device="cuda"),
        "integers": lambda: partial(torch.randint, *arguments, (count,), device="cuda"),
        "standard_exponential": partial(into_new, "exponential_"),
        "standard_cauchy": partial(into_new, "cauchy_"),
        "geometric": partial(into_new, "geometric_", torch.int64),
        "truncated_normal": lambda: lambda: torch.nn.init.trunc_normal_(empty(), 0, 1, *arguments),
        "poisson": lambda: partial(torch.poisson, *map(full, arguments)),
        "binomial": lambda: partial(torch.binomial, *map(full, arguments)),
        "standard_gamma": lambda: partial(torch._standard_gamma, *map(full, arguments)),
        "beta": partial(sample, "Beta"),
        "laplace": partial(sample, "Laplace"),
        "dirichlet": lambda: partial(
            torch._sample_dirichlet,
            torch.as_tensor(*arguments, device="cuda").expand(count // 8, 8),
        ),
        "permutation": lambda: partial(torch.randperm, count, device="cuda"),
        "choice": lambda: (
            partial(torch.multinomial, torch.as_tensor(P, device="cuda"), count, True)
            if arguments == (1000,)
            else None
        ),
    }
    return ways.get(name, lambda: None)()


def on_gpu(peers: bool) -> None:
    import cupy
    import torch

    from gpu import BYTES, rate

    warnings.simplefilter("ignore", FutureWarning)  # CuPy calls some methods experimental
    ours = rr.default_rng(1, device="gpu")
    memory = cupy.empty(BYTES, np.uint8)
    ceiling = rate(partial(cupy.cuda.runtime.memsetAsync, memory.data.ptr, 1, BYTES, 0))
    narrow = [
        (
            f"{name}, {dtype}",
            name,
            parameters,
            {"size": BYTES // np.dtype(dtype).itemsize, "dtype": dtype},
        )
        for name, parameters, dtype in [
            ("random", (), "float16"),
            ("standard_normal", (), "float16"),
            ("standard_exponential", (), "float32"),
            ("standard_cauchy", (), "float32"),
            ("laplace", (0.0, 1.0), "float32"),
            ("standard_gamma", (2.5,), "float32"),
        ]
    ]
    weights = ("discrete, 1,000 weights", "discrete", (rr.Discrete(P),), {"size": BYTES // 8})

    def row(label: str, name: str, arguments: tuple[Any, ...], keywords: dict) -> list[str]:
        cupy.get_default_memory_pool().free_all_blocks()
        torch.cuda.empty_cache()
        own = rate(partial(getattr(ours, name), *arguments, **keywords), 5)
        dtype = np.dtype(keywords.get("dtype", float))
        cupy_rates, by_torch = [], None
        for module in (cupy.random.default_rng(1), cupy.random) if peers else ():
            with contextlib.suppress(AttributeError, TypeError, ValueError, NotImplementedError):
                call = partial(getattr(module, name), *arguments, **keywords)
                cupy_rates.append(rate(call, 1))  # an int32 result counts as an int64 would
        if peers and (
            call := torch_call(name, arguments, BYTES // dtype.itemsize, getattr(torch, dtype.name))
        ):
            by_torch = rate(call, 3)
        found = [max(cupy_rates, default=None), by_torch]
        best = max(filter(None, found), default=None)
        cells = [f"{x:.0f}" if x else "" for x in found]
        return [
            label,
            f"{own:.0f} ({own / ceiling:.0%})",
            *cells,
            f"{own / best:.1f}x" if best else "",
        ]

    rows = itertools.starmap(row, itertools.chain([weights], cases(cupy, BYTES // 8), narrow))
    title = f"{rr.devices()[0].name}, 1 GiB, allocating: GB/s (share of memset's {ceiling:.0f})"
    table("gpu-methods", title, ["", "Ours", "CuPy", "PyTorch", "Speed"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gpu", action="store_true")
    parser.add_argument("--no-peers", action="store_true", help="on the GPU, where they are slow")
    options = parser.parse_args()
    if options.gpu:
        on_gpu(not options.no_peers)
    else:
        on_cpu()
        small_calls()
