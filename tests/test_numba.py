"""Numba CUDA kernels. Without a GPU they are only compiled."""

import re
from types import SimpleNamespace

import numpy as np
import pytest
from compilers import numba_cuda, nvrtc
from helpers import FLOATS
from test_kernels import values

import rocrand_np as rr
from rocrand_np._bit_generator import LAYOUTS

cuda = numba_cuda()
from numba.cuda.typing.typeof import typeof  # noqa: E402

from rocrand_np.numba import _source, spawned  # noqa: E402

pytestmark = pytest.mark.filterwarnings("ignore:.*Grid size")
ALIAS, CDF = rr.Discrete([1, 0, 5, 2.5], offset=-2), rr.Discrete(np.arange(100), method="cdf")


@cuda.jit(device=True)
def put_reals(rng, dtype, row):
    row[0], row[1] = rng.random(dtype), rng.standard_normal(dtype=dtype)
    row[2], row[3] = rng.exponential(2.5, dtype), rng.uniform(-1.7, 3.1, dtype)
    row[4], row[5] = rng.normal(0.3, 2.7, dtype), rng.lognormal(0.1, 0.9, dtype=dtype)


def draw_values(state, alias, cdf, out):
    i = cuda.grid(1)
    rng, row = state.thread(i), out[i]
    put_reals(rng, np.float32, row)
    put_reals(rng, np.float64, row[6:])
    row[12], row[13], row[14] = rng.integers(1000), rng.integers(-5, 2**50), rng.poisson(0.7 * i)
    row[15], row[16] = rng.discrete(alias), rng.discrete(cdf)


def draw_spawned(out):
    i = cuda.grid(1)
    first, second = spawned(7, i), spawned(7, i, "XORWOW")
    out[i, 0], out[i, 1], out[i, 2] = first.word(), second.random(), first.normal(loc=3, scale=2)


def draw_points(state, cdf, out):
    i = cuda.grid(1)
    out[i, 0], out[i, 1] = state.random(i, 1, np.float32), state.normal(i, 2, 1, 2)
    out[i, 2], out[i, 3] = state.lognormal(i, 0), state.discrete(i, 2, cdf)


def launch(kernel, *arguments, columns):
    out = cuda.to_device(np.zeros((64, columns)))
    kernel[1, 64](*arguments, out)
    return out.copy_to_host()


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (draw_values, [rr.Threefry4x64_20(1).kernel_state(1, 1), *[CDF.kernel_table("cpu")] * 2]),
        (draw_spawned, []),
        (draw_points, [rr.Sobol(3).kernel_state(1), CDF.kernel_table("cpu")]),
    ],
)
def test_kernels_compile(function, arguments, monkeypatch):
    if not rr.devices():  # Numba asks which card to compile its helpers for
        card = SimpleNamespace(compute_capability=(9, 0))
        monkeypatch.setattr("numba.cuda.dispatcher.get_current_device", lambda: card)
    signature = tuple(typeof(x) for x in [*arguments, np.zeros((1, 1))])
    code, _ = cuda.compile(function, signature, device=False, cc=(9, 0), abi="numba")
    called = set(re.findall(r"\brr_\w+", code))
    kinds = {kind for kind in [*LAYOUTS, "SobolState"] if f"rr_{kind}_" in code}
    defined = "".join(nvrtc(_source(kind), "-rdc=true") for kind in kinds)
    assert len(called) >= 4
    assert called <= set(re.findall(r"\brr_\w+", defined))


@pytest.mark.hardware
def test_values_equal_the_hosts():
    kernel = cuda.jit(draw_values)
    for engine in (rr.Philox4x32_10, rr.MRG32k3a, rr.XORWOW):  # the last two are equally long
        arguments = engine(1).kernel_state(64, 31), ALIAS.kernel_table(), CDF.kernel_table()
        rng = rr.Generator(engine(1))
        expected = [values(rng, i, ALIAS, CDF)[:17] for i in range(64)]
        assert launch(kernel, *arguments, columns=17).tolist() == expected


@pytest.mark.hardware
def test_spawned():
    pairs = zip(rr.default_rng(7).spawn(64), rr.Generator(rr.XORWOW(7)).spawn(64), strict=True)
    expected = [[a.words(), b.random(), a.normal(3, 2)] for a, b in pairs]
    assert launch(cuda.jit(draw_spawned), columns=3).tolist() == expected


@pytest.mark.hardware
def test_sobol_points():
    state = rr.Sobol(3, rng=1, device="gpu").kernel_state(64)
    found = launch(cuda.jit(draw_points), state, CDF.kernel_table(), columns=4)
    a, b, c, d = (rr.Sobol(3, rng=1) for _ in range(4))
    expected = a.random(64, dtype=FLOATS[0])[:, 1], b.normal(64, 1, 2)[:, 2], c.lognormal(64)[:, 0]
    assert found.tolist() == np.column_stack([*expected, d.discrete(64, CDF)[:, 2]]).tolist()
