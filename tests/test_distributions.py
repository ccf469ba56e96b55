"""The accuracy and the edges of uniforms, normals and log-normals."""

import sys

import mpmath as mp
import numpy as np
import pytest
from fit import FALSE_ALARM
from helpers import FLOATS, ROOT, assert_same_bits, host, run, scripted, with_bits
from scipy import special, stats

import rocrand_np as rr

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # from overflowing references
each_float = pytest.mark.parametrize("dtype", FLOATS)
QUANTILE_ERROR = {np.float32: 5e-7, np.float64: 2e-15}


def width(dtype):
    return 8 * np.dtype(dtype).itemsize


def test_the_tables_come_from_their_program(tmp_path):
    run(sys.executable, ROOT / "tools/make_tables.py", tmp_path)
    shipped = {x.name: x.read_text() for x in (ROOT / "src/include/rocrand_np/tables").iterdir()}
    del shipped["jumps.h"]  # test_kernels.py has that one
    assert {x.name: x.read_text() for x in tmp_path.iterdir()} == shipped


def test_scripted_words():
    assert rr.Generator(scripted(5, 2**32 - 77)).words(2).tolist() == [5, 2**32 - 77]


@each_float
def test_normal_accuracy_in_every_octave(backend, dtype):
    bits = width(dtype)
    # Piece boundaries, and the points furthest from a node, from both sides.
    fractions = (64, 65, 73, 95, 96, 101, 127)
    tails = {
        (f << octave >> 6) - d for octave in range(bits - 1) for f in fractions for d in (0, 1)
    }
    with mp.workprec(120):
        for tail in [*tails, 2 ** (bits - 1) - 1]:
            for word, sign in [(tail, 1), (2**bits - 1 - tail, -1)]:
                x = mp.mpf(
                    float(host(backend(with_bits(word, dtype)).standard_normal(1, dtype))[0])
                )
                error = (mp.ncdf(sign * x) - (tail + mp.mpf(0.5)) / 2**bits) / mp.npdf(x)
                assert abs(error) <= QUANTILE_ERROR[dtype] * max(1, abs(x)), word


def test_float32_normal_accuracy_in_bulk(backend):
    exact = special.ndtri((rr.default_rng(1).words(2**20) + 0.5) / 2**32)
    got = host(backend(rr.Philox4x32_10(1)).standard_normal(2**20, np.float32))
    assert (np.abs(got - exact) / np.maximum(1, np.abs(exact))).max() <= QUANTILE_ERROR[np.float32]


@each_float
@pytest.mark.parametrize("sigma", [0.01, 1, 9, 60, 500])
def test_lognormal_is_the_exponential_of_normal(backend, dtype, sigma):
    normal = host(backend(rr.XORWOW(1)).normal(0.5, sigma, 100_000, dtype=dtype))
    got = host(backend(rr.XORWOW(1)).lognormal(0.5, sigma, 100_000, dtype=dtype))
    expected = np.exp(normal.astype(np.longdouble)).astype(dtype)
    as_int = f"i{got.itemsize}"  # differences are then units in the last place
    assert np.abs(got.view(as_int) - expected.view(as_int)).max() <= (
        3 if dtype is np.float32 else 1
    )


@each_float
def test_lognormal_at_special_parameters(backend, dtype):
    for mean, expected in [
        (0, 1),
        (np.inf, np.inf),
        (-np.inf, 0),
        (1e30, np.inf),
        (np.nan, np.nan),
    ]:
        got = host(backend(rr.XORWOW(1)).lognormal(mean, 0, 3, dtype=dtype))
        np.testing.assert_array_equal(got, [expected] * 3)


@each_float
def test_extreme_words(backend, dtype):
    def draw(name, *parameters):
        methods = [getattr(backend(with_bits(x, dtype)), name) for x in (0, 2 ** width(dtype) - 1)]
        return [host(method(*parameters, 1, dtype=dtype))[0] for method in methods]

    assert draw("random") == [0, np.nextafter(dtype(1), dtype(0))]
    low, high = draw("standard_normal")
    assert min(-low, high) > (6.3 if dtype is np.float32 else 9.1)
    assert all(1 <= x < 2 for x in draw("uniform", 1, 2))
    assert draw("uniform", 3, 3) == [3, 3]
    # Around the limit of the fast exponential.
    for mean in np.linspace(-1, 1, 41) + np.log(np.finfo(dtype).max) - high - 2:
        np.testing.assert_allclose(
            np.log(draw("lognormal", mean, 1)), [mean + low, mean + high], 1e-6
        )
        np.testing.assert_allclose(np.log(draw("lognormal", -mean, 1))[0], low - mean, 1e-6)


def test_a_narrow_uniform_favours_no_value():
    values = rr.default_rng(1).uniform(2**23, 2**23 + 8, 80_000, dtype=np.float32) - 2**23
    counts = np.bincount(values.astype(int))
    assert len(counts) == 8
    assert stats.chisquare(counts).pvalue > FALSE_ALARM


@each_float
@pytest.mark.parametrize("name", ["uniform", "normal", "lognormal"])
@pytest.mark.parametrize(
    ("shape_a", "shape_b", "size"),
    [
        ((5,), (), None),
        ((), (5,), None),
        ((1,), (1, 1), None),
        ((4, 1), (3,), None),
        ((3,), (3,), (1500, 3)),
        ((2, 1, 3), (2, 1), (2, 2, 2, 3)),
        ((3, 1), (), (3, 2100)),
        ((2, 1) * 4, (1, 2) * 4, (3, *[2] * 8)),
        ((0,), (), None),
        ((3,), (), (0, 3)),
    ],
)
def test_array_parameters_act_as_scalars_would(backend, dtype, name, shape_a, shape_b, size):
    source = np.random.default_rng(0)
    a, b = source.uniform(-1, 0, shape_a), source.uniform(1, 2, shape_b)
    got = host(getattr(backend(rr.MRG31k3p(1)), name)(a.tolist(), b, size, dtype=dtype))
    assert got.shape == (np.broadcast_shapes(shape_a, shape_b) if size is None else size)
    one = getattr(rr.Generator(rr.MRG31k3p(1)), name)
    pairs = np.broadcast(np.broadcast_to(a, got.shape), b)
    assert_same_bits(got.ravel(), np.array([one(x, y, dtype=dtype) for x, y in pairs], dtype))


def test_array_parameters_in_a_threaded_fill(backend):
    loc = np.arange(301)[::-1, None] * np.ones(7, int)[:, None, None]
    got = backend(rr.XORWOW(1), threads=3).normal(loc, 1, (7, 301, 401))
    assert_same_bits(got, rr.Generator(rr.XORWOW(1)).standard_normal((7, 301, 401)) + loc)


def test_out_may_be_its_own_parameter():
    out = np.arange(5000.0)
    expected = rr.default_rng(1).normal(out.copy())
    assert_same_bits(rr.default_rng(1).normal(out, out=out), expected)
