"""Sobol points beside SciPy on one CPU thread, or with --gpu, beside cuRAND."""

import ctypes
import itertools
import sys
from functools import partial
from typing import Any

import numpy as np

import rocrand_np as rr
from common import CASES, Call, seconds, table

METHODS = {
    "uniform f32": "random",
    "uniform f64": "random",
    "normal f32": "normal",
    "normal f64": "normal",
}


def filling(engine: rr.Sobol, case: str, out: Any) -> Call:
    return lambda: getattr(engine.reset().fast_forward(len(out)), METHODS[case])(out=out)


def on_cpu() -> None:
    from scipy.stats import qmc

    rows = []
    for count, d in itertools.product((2**20, 2**24), (2, 64, 4096)):
        ours, scipy = rr.Sobol(d, rng=1, threads=1), qmc.Sobol(d, bits=32)
        calls = [partial(scipy.random, count // d)]
        calls += [partial(ours.random, count // d, order=order) for order in "CF"]
        peer, *own = (1e9 * t / count for t in seconds(calls, rounds=7))
        rows.append(
            [f"{count:,}", f"{d:,}", f"{peer:.2f}", *(f"{t:.2f} ({peer / t:.1f}x)" for t in own)]
        )
    title = "One thread, float64 uniforms, allocating: ns a value (speed against SciPy)"
    table("sobol-cpu", title, ["Values", "Dimensions", "SciPy", "C order", "Fortran order"], rows)
    times = seconds([partial(rr.Sobol, 1000, bits=bits) for bits in (32, 64)])
    table(
        "sobol-setup",
        "Making 1,000 scrambled dimensions: ms",
        ["32 bits", "64 bits"],
        [[f"{1e3 * t:.1f}" for t in times]],
    )


def on_gpu() -> None:
    import cupy
    from cuda.pathfinder import load_nvidia_dynamic_lib
    from cupy_backends.cuda.libs import curand

    from gpu import BYTES, CURAND_CALLS, rate

    memory, rows = cupy.empty(BYTES, np.uint8), []
    outs = {case: memory.view(CASES[case][1]) for case in METHODS}
    ceiling = rate(partial(cupy.cuda.runtime.memsetAsync, memory.data.ptr, 1, BYTES, 0))
    for d in (2, 64, 4096):
        for order in "CF":
            engine = rr.Sobol(d, rng=1, device="gpu")
            rates = [
                rate(filling(engine, case, out.reshape(-1, d, order=order)))
                for case, out in outs.items()
            ]
            rows.append(
                [f"{d:,} dimensions, {order}", *(f"{x:.0f} ({x / ceiling:.0%})" for x in rates)]
            )
    # CuPy does not wrap the call that sets the dimensions.
    library = ctypes.CDLL(load_nvidia_dynamic_lib("curand").abs_path)
    for d in (2, 64, 4096):
        handle, cells = curand.createGenerator(201), []  # Sobol32
        assert library.curandSetQuasiRandomGeneratorDimensions(ctypes.c_void_p(handle), d) == 0
        for case, out in outs.items():
            name, *parameters = CURAND_CALLS[case]
            call = partial(getattr(curand, name), handle, out.data.ptr, out.size, *parameters)
            cells.append(f"{rate(call):.0f}")
        rows.append([f"cuRAND, {d:,} dimensions, F", *cells])
    table(
        "sobol-gpu",
        f"1 GiB: GB/s (share of the ceiling, memset's {ceiling:.0f})",
        ["", *METHODS],
        rows,
    )


if __name__ == "__main__":
    on_gpu() if "--gpu" in sys.argv else on_cpu()
