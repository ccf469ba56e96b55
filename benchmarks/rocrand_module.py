"""rocrand_np.rocrand, on the GPU if there is one and on the CPU."""

import os
import time
from functools import partial

import numpy as np

import rocrand_np as rr
from common import Call, seconds, table
from rocrand_np.rocrand import PRNG, QRNG, RNG

CASES = {
    "words": ("generate", "u4"),
    "uniform f32": ("uniform", "f4"),
    "uniform f64": ("uniform", "f8"),
    "normal f32": ("normal", "f4", 0, 1),
    "normal f64": ("normal", "f8", 0, 1),
    "log-normal f32": ("lognormal", "f4", 0, 1),
    "log-normal f64": ("lognormal", "f8", 0, 1),
    "Poisson(10)": ("poisson", "u4", 10),
}
NAMES = [name for name in vars(PRNG) if name.isupper() and name != "DEFAULT"]


def generators(is_host: bool) -> dict[str, RNG]:
    found: dict[str, RNG] = {n: PRNG(getattr(PRNG, n), 2**64 // 7, is_host=is_host) for n in NAMES}
    return found | {"SOBOL32": QRNG(QRNG.SOBOL32, 64, is_host=is_host)}


def filling(generator: RNG, case: str, out: object) -> Call:
    name, _, *parameters = CASES[case]
    return partial(getattr(generator, name), out, *parameters)


def first_call(call: Call, finish: Call) -> str:
    start = time.perf_counter()
    call()
    finish()
    return f"{1e3 * (time.perf_counter() - start):.1f}"


def on_gpu() -> None:
    import cupy

    from gpu import BYTES, rate

    memory, small = cupy.empty(BYTES, np.uint8), rr.DeviceArray(1024, np.float32)
    finish, rows = cupy.cuda.runtime.deviceSynchronize, []
    for name, generator in generators(False).items():
        call = filling(generator, "normal f32", small)
        times = [first_call(call, finish), f"{1e6 * seconds([call], 200, 5, finish)[0]:.1f}"]
        rates = [rate(filling(generator, c, memory.view(CASES[c][1])), 7) for c in CASES]
        rows.append([name, *(f"{x:.0f}" for x in rates), *times])
    header = ["", *CASES, "first call, ms", "1,024 normals, µs"]
    table("rocrand-gpu", f"{rr.devices()[0].name}, 1 GiB: GB/s", header, rows)


def on_cpu() -> None:
    os.sched_setaffinity(0, list(os.sched_getaffinity(0))[:1])
    count, rows = 2**20, []
    outs = {case: np.empty(count, dtype) for case, (_, dtype, *_) in CASES.items()}
    for name, generator in generators(True).items():
        calls = [filling(generator, case, outs[case]) for case in CASES]
        first = first_call(calls[0], lambda: None)
        rows.append([name, *(f"{1e9 * t / count:.2f}" for t in seconds(calls, 2, 5)), first])
    table(
        "rocrand-cpu", "is_host=True, one thread: ns a value", ["", *CASES, "first call, ms"], rows
    )


if __name__ == "__main__":
    if rr.devices():
        on_gpu()
    on_cpu()
