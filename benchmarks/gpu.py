"""GPU speed beside the memset ceiling, cuRAND, CuPy and PyTorch. Needs an NVIDIA card and those."""

import statistics
from collections.abc import Iterator
from functools import partial

import cupy
import numpy as np
import torch
from cupy_backends.cuda.libs import curand

import rocrand_np as rr
from common import CASES, ENGINES, Call, filling, seconds, table

BYTES = 2**30
CURAND_ENGINES = {"Philox": 161, "XORWOW": 101, "MRG32k3a": 121, "MTGP32": 141, "MT19937": 142}
CURAND_ORDERINGS = (101, 104)  # default and dynamic, which MT19937 lacks
CURAND_CALLS = {
    "words": ("generate",),
    "uniform f32": ("generateUniform",),
    "uniform f64": ("generateUniformDouble",),
    "normal f32": ("generateNormal", 0, 1),
    "normal f64": ("generateNormalDouble", 0, 1),
    "log-normal f32": ("generateLogNormal", 0, 1),
    "log-normal f64": ("generateLogNormalDouble", 0, 1),
}
TORCH_CALLS = {"random": "uniform_", "standard_normal": "normal_", "lognormal": "log_normal_"}


def milliseconds(call: Call, rounds: int = 15) -> float:
    """The median. A call is queued before each, so that launching is not timed."""
    start, end, times = cupy.cuda.Event(), cupy.cuda.Event(), []
    for _ in range(rounds):
        call()
        start.record()
        call()
        end.record()
        end.synchronize()
        times.append(cupy.cuda.get_elapsed_time(start, end))
    return statistics.median(times)


def rate(call: Call, rounds: int = 15) -> float:
    """GB/s."""
    return BYTES / milliseconds(call, rounds) / 1e6


def curand_rate(engine: int, case: str, out: cupy.ndarray) -> float:
    """In the faster of its orderings."""
    name, *parameters = CURAND_CALLS[case]
    rates = []
    for ordering in CURAND_ORDERINGS[: 1 if engine == CURAND_ENGINES["MT19937"] else 2]:
        handle = curand.createGenerator(engine)
        curand.setGeneratorOrdering(handle, ordering)
        rates.append(
            rate(partial(getattr(curand, name), handle, out.data.ptr, out.size, *parameters))
        )
        curand.destroyGenerator(handle)
    return max(rates)


def peer_rows(outs: dict[str, cupy.ndarray]) -> Iterator[list[str]]:
    for name, engine in CURAND_ENGINES.items():
        yield [f"cuRAND {name}", *(f"{curand_rate(engine, c, outs[c]):.0f}" for c in CASES)]
    cupy_row, torch_row = ["CuPy"], ["PyTorch"]
    generator = cupy.random.default_rng(1)
    for case, (name, _) in CASES.items():
        has = name in ("random", "standard_normal")
        cupy_row.append(f"{rate(filling(generator, case, outs[case])):.0f}" if has else "")
        method = name in TORCH_CALLS and getattr(torch.from_dlpack(outs[case]), TORCH_CALLS[name])
        torch_row.append(f"{rate(method):.0f}" if method else "")
    yield from (cupy_row, torch_row)


def bulk() -> None:
    memory = cupy.empty(BYTES + 8, np.uint8)
    outs = {case: memory[:BYTES].view(dtype) for case, (_, dtype) in CASES.items()}
    shifted = {case: memory[8:].view(dtype) for case, (_, dtype) in CASES.items()}
    ceiling = rate(partial(cupy.cuda.runtime.memsetAsync, memory.data.ptr, 1, BYTES, 0))

    def ours(label: str, bit_generator: np.random.BitGenerator, outs: dict) -> list[str]:
        generator = rr.Generator(bit_generator, "gpu")
        rates = [rate(filling(generator, case, outs[case])) for case in CASES]
        return [label, *(f"{x:.0f} ({x / ceiling:.0%})" for x in rates)]

    rows = [ours(engine.__name__, engine(1), outs) for engine in ENGINES]
    rows += [ours(f"{e.__name__}, unaligned", e(1).advance(1), shifted) for e in ENGINES]
    title = f"{rr.devices()[0].name}, 1 GiB: GB/s (share of the ceiling, memset's {ceiling:.0f})"
    table("gpu-engines", title, ["", *CASES], [*rows, *peer_rows(outs)])


def calls() -> None:
    counts = [1000, 100_003, 10**7]
    columns = []
    for count in counts:
        own, tensor = rr.DeviceArray(count, np.float32), torch.empty(count, device="cuda")
        array = cupy.empty(count, np.float32)
        philox, twister = rr.default_rng(1, device="gpu"), rr.Generator(rr.MT19937(1), "gpu")
        ways = {
            f"{e.__name__} into a DeviceArray": filling(
                rr.Generator(e(1), "gpu"), "normal f32", own
            )
            for e in ENGINES
        } | {
            "MT19937, each after a draw on the host": lambda g=twister, out=own: (
                g.random(),
                g.standard_normal(out=out),
            ),
            "Philox, allocating": partial(philox.standard_normal, count, np.float32),
            "Philox into a CuPy array": filling(philox, "normal f32", array),
            "Philox into a tensor": filling(philox, "normal f32", tensor),
            "PyTorch into a tensor": tensor.normal_,
            "PyTorch, allocating": partial(torch.randn, count, device="cuda"),
            "CuPy into its array": filling(cupy.random.default_rng(1), "normal f32", array),
        }
        times = seconds(list(ways.values()), repeat=200, rounds=7, finish=torch.cuda.synchronize)
        columns.append([f"{1e6 * t:.1f}" for t in times])
    title = "float32 normals: µs a call, over 200 calls and a wait for the GPU"
    table(
        "gpu-calls",
        title,
        ["", *(f"{count:,}" for count in counts)],
        zip(ways, *columns, strict=True),
    )


if __name__ == "__main__":
    bulk()
    calls()
