"""What limits each 1 GiB fill, from the hardware counters that NVIDIA's profiler, ncu, reads."""

import csv
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from itertools import groupby

import cupy
from methods import cases

import rocrand_np as rr
from common import CASES, ENGINES, Call, filling, table

BYTES, TIME = 2**30, "gpu__time_duration.sum"
UNITS = {
    "gpu__dram_throughput": "memory",
    "lts__throughput": "L2",
    "l1tex__throughput": "L1",
    "sm__issue_active": "dispatch",
    "sm__pipe_alu_cycles_active": "integer",
    "sm__pipe_fmaheavy_cycles_active": "multiply",
    "sm__pipe_fp64_cycles_active": "float64",
    "sm__inst_executed_pipe_xu": "convert",
}
METRICS = {f"{name}.avg.pct_of_peak_sustained_elapsed": unit for name, unit in UNITS.items()}
SHOWN = ["uniform f32", "normal f32", "normal f64", "log-normal f32", "log-normal f64"]


def calls() -> Iterator[tuple[str, Call]]:
    memory, philox = cupy.empty(BYTES, "u1"), rr.default_rng(1, device="gpu")
    for engine in ENGINES:
        for case in SHOWN:
            yield (
                engine.__name__,
                filling(rr.Generator(engine(1), "gpu"), case, memory.view(CASES[case][1])),
            )
    for label, name, arguments, keywords in cases(cupy, BYTES // 8):
        yield label, partial(getattr(philox, name), *arguments, **keywords)


def profiled() -> None:
    marker = cupy.RawKernel('extern "C" __global__ void marker() {}', "marker")
    for label, call in calls():
        print("case", label, flush=True)
        cupy.cuda.profiler.start()
        marker((1,), (1,), ())
        call()
        cupy.cuda.profiler.stop()


def busiest(kernels: list[dict[str, str]]) -> str:
    """The two busiest units, over all of a call's kernels."""
    total = sum(float(kernel[TIME]) for kernel in kernels)
    shares = {
        u: sum(float(k[m]) * float(k[TIME]) for k in kernels) / total for m, u in METRICS.items()
    }
    return ", ".join(f"{u} {shares[u]:.0f}" for u in sorted(shares, key=shares.get)[:-3:-1])


def main() -> None:
    options = "--profile-from-start off --clock-control none --csv --page raw --print-units base"
    command = ["ncu", *options.split(), "--metrics", ",".join([TIME, *METRICS])]
    result = subprocess.run(
        [*command, sys.executable, __file__, "--profiled"], stdout=subprocess.PIPE, text=True
    )
    lines = result.stdout.splitlines()
    if result.returncode:
        sys.exit("\n".join(line for line in lines if line.startswith("==")))
    _, *rows = csv.DictReader(line for line in lines if line.startswith('"'))
    rows = [{key: value.replace(",", "") for key, value in row.items()} for row in rows]
    groups = groupby(rows, lambda row: row["Kernel Name"].startswith("marker"))
    found = [busiest(list(kernels)) for is_marker, kernels in groups if not is_marker]
    labels = [line[5:] for line in lines if line.startswith("case ")]
    title, step, end = "The busiest units: % of their peak", len(SHOWN), len(SHOWN) * len(ENGINES)
    table(
        "engine-limits",
        title,
        ["", *SHOWN],
        ([labels[i], *found[i : i + step]] for i in range(0, end, step)),
    )
    table("method-limits", title, ["", "Units"], zip(labels[end:], found[end:], strict=False))


if __name__ == "__main__":
    profiled() if "--profiled" in sys.argv else main()
