"""Sobol points."""

import hashlib
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from fit import FALSE_ALARM
from helpers import FLOATS, ROOT, View, assert_same_bits, data, host, run, to_gpu
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, special, stats

import rocrand_np as rr

each_width = pytest.mark.parametrize("bits", [32, 64])
TABLE = rr.Discrete([3, 0, 1, 4], -1)
CALLS = [
    *(
        (name, p, dtype)
        for dtype in FLOATS
        for name, p in [
            ("random", ()),
            ("normal", (1, 2)),
            ("lognormal", (0, 1)),
            ("lognormal", (0, 500)),
        ]
    ),
    ("poisson", (30.5,), np.int64),
    ("discrete", (TABLE,), np.int8),
]


def fractions(engine, first, count):
    """The definition: an xor over the bits of each index's Gray code."""
    table = engine._fractions
    grays = np.array([i ^ i >> 1 for i in range(first, first + count)], np.uint64)
    points = np.tile(table[64], (count, 1))
    for bit in range(64):
        points ^= (grays[:, None] >> bit & 1) * table[bit]
    return points


def test_the_data_comes_from_its_program(tmp_path):
    run(sys.executable, ROOT / "tools/pack_sobol.py", tmp_path / "packed")
    assert (tmp_path / "packed").read_bytes() == (ROOT / "rocrand_np/joe_kuo.bin").read_bytes()


@each_width
@pytest.mark.parametrize(("d", "n"), [(1, 4096), (7, 1024), (21201, 32)])
def test_unscrambled_points_are_scipys(backend, bits, d, n):
    ours = rr.Sobol(d, scramble=False, bits=bits, device=backend.device)
    assert_same_bits(ours.random(n), stats.qmc.Sobol(d, scramble=False, bits=bits).random(n))


@each_width
def test_rocrands_vectors(backend, bits):
    vectors = data("sobol")[str(bits)]
    directions = rr.Sobol(20000, scramble=False, bits=bits)._fractions[:bits].T >> 64 - bits
    assert (
        hashlib.sha256(directions.astype(f"u{bits // 8}", order="C")).hexdigest()
        == vectors["directions_sha256"]
    )

    def start(case):
        engine = rr.Sobol(case["dimension"] + 1, scramble=False, bits=bits, device=backend.device)
        return engine.fast_forward(case["offset"])

    def check(engine, expected):
        assert host(engine.random(len(expected)))[:, -1].tolist() == [
            (x << 64 - bits >> 11) / 2**53 for x in expected
        ]

    for case in vectors["cases"]:
        if case["offset"] + 1001 <= 2**bits:  # rocRAND wraps round, and we refuse to
            check(start(case), case["rocrand"])
        if case["offset"] + 1001 <= 2**bits and "rocrand_at_1000" in case:
            check(start(case).fast_forward(1000), [case["rocrand_at_1000"]])
    for case in vectors["skips"]:
        engine = start(case)
        for step in case["steps"]:
            position = (engine.num_generated + step["n"]) % 2**bits
            check(engine.reset().fast_forward(position), step["rocrand"])


@each_width
@given(
    d=st.sampled_from([1, 2, 3, 5, 64, 130, 1031]),
    edge=st.sampled_from([0, 2**12, 2**32, 2**40, 2**64]),
    counts=st.lists(st.integers(0, 9) | st.integers(0, 70_000), min_size=1, max_size=3),
    order=st.sampled_from("CF"),
    dtype=st.sampled_from(FLOATS),
)
def test_points_follow_their_definition(backend, bits, d, edge, counts, order, dtype):
    counts = [count if count < 10 else count // d for count in counts]
    first = min(max(edge - sum(counts) // 2, 0), 2**bits - sum(counts))
    engine = rr.Sobol(d, bits=bits, rng=d, device=backend.device).fast_forward(first)
    parts = [host(engine.random(count, order=order, dtype=dtype)) for count in counts]
    assert all(part.flags[order] for part in parts)
    digits = np.finfo(dtype).nmant + 1
    expected = (fractions(engine, first, sum(counts)) >> 64 - digits).astype(dtype) / 2**digits
    assert_same_bits(np.concatenate(parts), expected)
    assert engine.num_generated == first + sum(counts)


@each_width
@pytest.mark.parametrize(("name", "parameters", "dtype"), CALLS)
def test_backends_agree_in_both_orders(backend, bits, name, parameters, dtype):
    expected = getattr(rr.Sobol(5, bits=bits, rng=1), name)(2004, *parameters, dtype=dtype)
    engine = rr.Sobol(5, bits=bits, rng=1, device=backend.device)
    parts = [
        getattr(engine, name)(n, *parameters, dtype=dtype, order=o)
        for n, o in [(3, "C"), (1001, "F"), (1000, "C")]
    ]
    assert_same_bits(np.concatenate([host(x) for x in parts]), expected)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("d", [3, 64, 4099])
@pytest.mark.parametrize("size", [1_100_000, pytest.param(40_000_000, marks=pytest.mark.hardware)])
def test_large_fills(device, order, d, size):
    for dtype in FLOATS:
        engines = [rr.Sobol(d, rng=1, device=device, threads=3), rr.Sobol(d, rng=1, threads=1)]
        got, expected = [
            x.fast_forward(77).normal(size // d, dtype=dtype, order=o)
            for x, o in zip(engines, (order, "C"), strict=True)
        ]
        assert np.array_equal(host(got), expected)


@pytest.mark.parametrize("start", range(4))
def test_an_unaligned_out_keeps_its_margins(backend, start):
    memory = backend(rr.XORWOW(0)).random(4000, np.float32)
    expected = host(memory).copy()
    out = (
        memory[start : start + 3003].reshape(1001, 3)
        if backend.device == "cpu"
        else View(memory, start, shape=(1001, 3))
    )
    assert rr.Sobol(3, rng=1, device=backend.device).random(out=out) is out
    expected[start : start + 3003] = rr.Sobol(3, rng=1).random(1001, dtype=np.float32).ravel()
    assert_same_bits(memory, expected)


@pytest.mark.parametrize("scramble", [False, True])
@each_width
def test_the_net_property(scramble, bits):
    m, engine = 10, rr.Sobol(300, scramble=scramble, bits=bits, rng=2)
    for block in (0, 1, 2**20):
        cells = (engine.reset().fast_forward(block << m).random(2**m) * 2**m).astype(int)
        assert (np.arange(2**m) == np.sort(cells, 0).T).all()
        for i in range(m + 1):  # the first two dimensions are a (0, m, 2)-net
            assert len(set((cells[:, 0] >> i << i | cells[:, 1] >> m - i).tolist())) == 2**m
        # The first three are a (1, m, 3)-net.
        assert (np.bincount((cells[:, :3] >> 7) @ [64, 8, 1]) == 2).all()


@each_width
def test_a_scramble_is_random(bits):
    points = np.array([rr.Sobol(2, bits=bits, rng=seed).random(2) for seed in range(2000)])
    assert min(stats.kstest(x, "uniform").pvalue for x in points.reshape(-1, 4).T) > FALSE_ALARM
    # A shift alone would leave two points' xor fixed.
    digits = (points * 2**32).astype(np.int64)
    assert (
        stats.kstest((digits[:, 0, 0] ^ digits[:, 1, 0]) / 2**31 - 1, "uniform").pvalue
        > FALSE_ALARM
    )
    assert (points * 2**32 % 1).any() == (bits == 64)


def test_convergence_on_a_smooth_integrand():
    def error(m):
        means = [np.exp(rr.Sobol(3, rng=seed).random_base2(m).sum(1)).mean() for seed in range(60)]
        return np.median(np.abs(np.array(means) - (np.e - 1) ** 3))

    assert np.log2(error(6) / error(14)) / 8 > 1.1  # plain Monte Carlo has 0.5


@each_width
def test_values_are_quantiles(device, bits):
    def engine():
        return rr.Sobol(4, bits=bits, rng=3, device=device)

    p = host(engine().random(4096)) + 2.0 ** -(bits + 1)
    loc = np.arange(4.0)
    np.testing.assert_allclose(host(engine().normal(4096)), special.ndtri(p), atol=1e-11)
    assert_same_bits(engine().normal(4096, loc, order="F"), host(engine().normal(4096)) + loc)
    np.testing.assert_allclose(
        host(engine().lognormal(4096, 1, 2)), np.exp(1 + 2 * special.ndtri(p))
    )
    for lam in (0, 0.3, 700, 1e5):
        assert np.array_equal(host(engine().poisson(4096, lam)), stats.poisson.ppf(p, lam))
    scores = (host(engine().poisson(4096, 1e10)) - 1e10) / 1e5
    np.testing.assert_allclose(scores, special.ndtri(p), atol=1e-4)
    assert np.array_equal(
        host(engine().discrete(4096, TABLE)), np.searchsorted([3, 3, 4], 8 * p) - 1
    )


@each_width
@pytest.mark.parametrize("dtype", FLOATS)
def test_the_ends_of_the_interval(device, bits, dtype):
    engine = rr.Sobol(1, scramble=False, bits=bits, device=device)
    assert -9.2 < host(engine.normal(dtype=dtype)) < -6.3
    top = (2**bits - 1) // 3 * 2  # its Gray code is all ones
    assert 1 - 1e-7 < host(engine.reset().fast_forward(top).random(dtype=dtype)) < 1
    assert 6.3 < host(engine.reset().fast_forward(top).normal(dtype=dtype)) < 9.2


@each_width
def test_the_last_point(device, bits):
    engine = rr.Sobol(2, bits=bits, device=device).fast_forward(2**bits - 1)
    for call in (engine.random, engine.fast_forward):
        with pytest.raises(ValueError, match=rf"only 2\*\*{bits} points"):
            call(2)
    assert [engine.random(n).shape for n in (1, 0)] == [(1, 2), (0, 2)]


def test_refused_calls_take_no_points(device):
    engine = rr.Sobol(2, rng=1, device=device).fast_forward(1)
    place = to_gpu if device == "gpu" else np.asarray
    for call, error in [
        (lambda: engine.random(-1), ValueError),
        (lambda: engine.random(1.5), TypeError),
        (lambda: engine.random(2, order="K"), ValueError),
        (lambda: engine.random(2, dtype=int), TypeError),
        (lambda: engine.normal(2, dtype="f2"), TypeError),
        (lambda: engine.random(out=place(np.zeros((2, 3)))), ValueError),
        (lambda: engine.random(out=place(np.zeros((2, 4))[:, ::2])), ValueError),
        (lambda: engine.random(out=place(np.zeros((2, 2))), order="F"), ValueError),
        (lambda: engine.random(out=[0.0]), TypeError),
        (lambda: engine.random_base2(1), ValueError),
        (lambda: engine.normal(2, 0, [1, -1]), ValueError),
        (lambda: engine.poisson(2, -1), ValueError),
        (lambda: engine.poisson(2, 1e11), ValueError),
        (lambda: engine.poisson(2, [1, 2]), TypeError),
        (lambda: engine.poisson(2, 1000, dtype="u1"), ValueError),
        (lambda: engine.discrete(2, [1, 2]), TypeError),
    ]:
        with pytest.raises(error):
            call()
    assert engine.num_generated == 1
    assert engine.random_base2(0).shape == (1, 2)


@pytest.mark.parametrize(
    "options", [{"d": -1}, {"d": 21202}, {"d": 1, "bits": 30}, {"d": 1, "threads": 0}]
)
def test_bad_engines(options):
    with pytest.raises(ValueError):
        rr.Sobol(**options)


def test_sources_of_the_scramble():
    expected = rr.Sobol(3, rng=1).random(4)
    for rng in (
        np.int8(1),
        rr.default_rng(1),
        rr.Philox4x32_10(1),
        np.random.Generator(rr.Philox4x32_10(1)),
    ):
        assert_same_bits(rr.Sobol(np.uint8(3), rng=rng).random(np.int16(4)), expected)
    assert_same_bits(rr.Sobol(9, rng=1).random(4)[:, :3], expected)
    for rng in (None, np.random.default_rng(1), np.random.RandomState(1)):
        assert (rr.Sobol(3, rng=rng).random() != rr.Sobol(3, rng=rng).random()).all()
    assert rr.Sobol(0).random(3).shape == (3, 0)


@pytest.mark.parametrize("scramble", [False, True])
def test_pickles_continue(device, scramble):
    engine = rr.Sobol(3, scramble=scramble, bits=64, device=device).fast_forward(2**40)
    saved = pickle.dumps(engine)
    twin = pickle.loads(saved)
    assert b"rocrand_np._" not in saved
    assert repr(twin) == repr(engine)
    assert_same_bits(twin.random(5), engine.random(5))


def test_threads_get_disjoint_points():
    engine = rr.Sobol(1, rng=1)
    with ThreadPoolExecutor(4) as pool:
        points = np.concatenate(list(pool.map(engine.random, [5000] * 40)))
    assert np.array_equal(np.sort(points, 0), np.sort(engine.reset().random(200_000), 0))


def test_scipy_accepts_it(device):
    def quad():
        engine = rr.Sobol(2, rng=1, device=device).to_scipy()
        return integrate.qmc_quad(lambda x: np.exp(x.sum(0)), [0, 0], [1, 1], qrng=engine)

    result = quad()
    assert result == quad()
    assert abs(result.integral - (np.e - 1) ** 2) < 6 * result.standard_error < 1e-2
    engine = rr.Sobol(2, rng=1, device=device).to_scipy()
    cov = [[2, 1], [1, 2]]
    sample = stats.qmc.MultivariateNormalQMC([0, 0], cov, engine=engine).random(4096)
    np.testing.assert_allclose(np.cov(sample.T), cov, atol=0.01)
    assert_same_bits(engine.reset().fast_forward(3).random(2), rr.Sobol(2, rng=1).random(5)[3:])


@pytest.mark.gpu
def test_fortran_arrays_on_a_stream():
    points = rr.Sobol(3, rng=1, device="gpu").random(5, order="F", stream=rr.Stream())
    expected = rr.Sobol(3, rng=1).random(5)
    assert points.__cuda_array_interface__["strides"] == (8, 40)
    assert_same_bits(points, expected)
    assert_same_bits(
        rr.default_rng(1, device="gpu").normal(points), rr.default_rng(1).normal(expected)
    )


def test_the_example_converges():
    rows = run(sys.executable, "examples/asian_option.py", "--largest", "12", cwd=ROOT).splitlines()
    _, sobol, philox = map(float, rows[-1].split())
    assert sobol < philox / 4
