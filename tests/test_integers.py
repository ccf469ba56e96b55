"""Bounded integers, bytes and tables of weights."""

import pickle
from fractions import Fraction

import numpy as np
import pytest
from fit import FALSE_ALARM, pearson
from helpers import assert_same_bits, host, refused, scripted, to_gpu

import rocrand_np as rr

each_method = pytest.mark.parametrize("method", ["alias", "cdf"])


def limits(dtype):
    return (0, 1) if dtype == "?" else (int(np.iinfo(dtype).min), int(np.iinfo(dtype).max))


@pytest.mark.parametrize("dtype", "?bBhHiIlL")
@pytest.mark.parametrize("form", [lambda x: x, lambda x: [x]], ids=["scalar", "array"])
def test_integers_scale_their_words(backend, dtype, form):
    least, most = limits(dtype)
    words = [0] * 6 + [2**32 - 1] * 6 + rr.default_rng(1).words(300).tolist()
    for span in {0, 1, 99, 2**32 - 1, 2**32, 2**63 + 5, most - least}:
        for low in {least, most - span} if span <= most - least else ():
            each = 2 + (span >= 2**32)
            bits = [
                sum(w << 32 * i for i, w in enumerate(words[at : at + each][::-1]))
                for at in range(0, 100 * each, each)
            ]
            expected = np.array([low + (x * (span + 1) >> 32 * each) for x in bits], dtype)
            for high, endpoint in [(low + span, True), (low + span + 1, False)]:
                got = backend(scripted(*words)).integers(
                    form(low), form(high), 100, dtype, endpoint
                )
                assert_same_bits(got, expected)


@pytest.mark.parametrize("dtype", "?bBIlL")
@pytest.mark.parametrize(
    "place",
    [int, np.atleast_1d, pytest.param(lambda x: to_gpu(np.array([x])), marks=pytest.mark.gpu)],
)
def test_bounds_meet_numpys_rules(device, dtype, place):
    least, most = limits(dtype)
    ends = [
        x
        for x in {-(2**63), least - 1, least, -1, 0, 1, most, most + 1, 2**64 - 1}
        if -(2**63) <= x < 2**64
    ]
    generator = rr.default_rng(1, device=device)
    for low, high, endpoint in [(a, b, e) for a in ends for b in ends for e in (False, True)]:
        try:
            np.random.default_rng(0).integers(low, high, 1, dtype, endpoint)
        except ValueError:
            with refused(generator, ValueError):
                generator.integers(place(low), place(high), 1, dtype, endpoint)
        else:
            (value,) = host(
                generator.integers(place(low), place(high), 1, dtype, endpoint)
            ).tolist()
            assert low <= value < high + endpoint


def test_bounds_in_any_form(device):
    expected = rr.default_rng(1).integers(0, 10, 4)
    for bounds in [
        (10,),
        (np.uint8(10),),
        (0.0, 10.0),
        ([0] * 4, np.array(10)),
        ([10.0],),
        (np.array([10], ">i2"),),
    ]:
        assert_same_bits(rr.default_rng(1, device=device).integers(*bounds, size=4), expected)
    generator = rr.default_rng(1, device=device)
    assert generator.integers(0, size=(2, 0)).shape == (2, 0)
    assert host(generator.integers([1, 2**64 - 1], [2, 2**64], dtype="u8")).tolist() == [
        1,
        2**64 - 1,
    ]
    for bounds, error in [
        ((2**70,), ValueError),
        ((None,), TypeError),
        ((np.nan,), ValueError),
        (([-1, 2**63], 5), ValueError),
    ]:
        with refused(generator, error):
            generator.integers(*bounds)


def test_one_wide_range_gives_every_element_three_words(device):
    generator = rr.default_rng(1, device=device)
    generator.integers([5, 2**40])
    assert generator.bit_generator.state == rr.Philox4x32_10(1).advance(6).state


@pytest.mark.parametrize("high", [3 * 10**9, 3 * 2**61])
def test_awkward_ranges_fill_ten_bins_evenly(device, high):
    values = host(rr.default_rng(1, device=device).integers(high, size=500_000))
    assert pearson(np.bincount((values / high * 10).astype(int)), [0.1] * 10) > FALSE_ALARM
    assert pearson(np.bincount(values % 3), [1 / 3] * 3) > FALSE_ALARM


@pytest.mark.parametrize("length", [0, 1, 4, 7, np.int16(10_001)])
def test_bytes_are_the_words(device, length):
    generator, twin = rr.default_rng(1, device=device), rr.default_rng(1)
    assert generator.bytes(length) == twin.words((length + 3) // 4).tobytes()[:length]
    assert generator.bit_generator.state == twin.bit_generator.state
    for bad, error in [(-1, ValueError), (1.5, TypeError), (2**62, MemoryError)]:
        with refused(generator, error):
            generator.bytes(bad)


def shares(table):
    """How many of the 2**64 values of two words give each category."""
    bits, entries = table._table.bits, table._table.entries.tolist()
    found = [0] * max(len(table), 2**bits)
    if table.method == "cdf":
        bounds = [0, *entries[2**bits + 1 :][: entries[2**bits]], 2**64]
        found[: len(bounds) - 1] = np.diff(np.array(bounds, object))
    else:
        for column, entry in enumerate(entries):
            found[column] += entry >> bits
            found[entry % 2**bits] += 2 ** (64 - bits) - (entry >> bits)
    return found


@each_method
@pytest.mark.parametrize(
    "weights",
    [
        [1],
        [0, 0, 7, 0],
        [1, 1, 1, 1],
        [1, 0, 2, 0, 0],
        [1.7e308] * 5,
        [5e-324, 1e-323],
        [1e-30, 1, 1e-15],
        np.random.default_rng(1).exponential(size=3001) ** 9,
        np.arange(5000) % 3,
    ],
)
def test_tables_hold_their_weights(weights, method):
    exact = [Fraction(float(x)) for x in weights]
    found, total = shares(rr.Discrete(weights, method=method)), sum(exact)
    assert sum(found[: len(exact)]) == 2**64
    for share, weight in zip(found, exact, strict=False):
        assert abs(Fraction(share, 2**64) - weight / total) <= (2.0**-60 if weight else 0)


@each_method
def test_draws_follow_the_weights(backend, method):
    weights = np.arange(300) % 5
    table = pickle.loads(pickle.dumps(rr.Discrete(weights, np.int8(-7), method)))
    values = host(backend(rr.Philox4x32_10(1)).discrete(table, 200_000))
    assert pearson(np.bincount(values + 7, minlength=300), weights / weights.sum()) > FALSE_ALARM
    for word in (0, 2**32 - 1):
        assert backend(scripted(word, word)).discrete(rr.Discrete([0, 1, 0, 2, 0], 0, method)) % 2


def test_the_cdf_method_is_monotone(backend):
    table = rr.Discrete(np.random.default_rng(1).random(50) ** 20, method="cdf")
    bounds = np.cumsum(np.array(shares(table)[:50], object))
    draws = sorted({int(x) + d for x in bounds for d in (-1, 0) if 0 < x < 2**64})
    got = backend(scripted(*(w for x in draws for w in divmod(x, 2**32)))).discrete(
        table, len(draws)
    )
    assert host(got).tolist() == [sum(bounds <= x) for x in draws]


@each_method
def test_more_categories_than_a_float32_counts(device, method):
    weights = np.arange(2**24 + 2**22) % 2
    values = host(
        rr.default_rng(1, device=device).discrete(rr.Discrete(weights, 0, method), 200_000)
    )
    assert (values % 2 == 1).all()
    assert pearson(np.bincount(values >> 20), [0.05] * 20) > FALSE_ALARM


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        *(((x,), ValueError) for x in ([], [0, 0], [1, -1], [np.nan], [np.inf, 1], [[1]], 1)),
        (([1j],), TypeError),
        (([1], 0.5), TypeError),
        (([1, 1], 2**63 - 1), ValueError),
        (([1], 0, "other"), ValueError),
    ],
)
def test_bad_tables(arguments, error):
    with pytest.raises(error):
        rr.Discrete(*arguments)


@pytest.mark.gpu
def test_a_table_serves_every_device_and_stream():
    weights = np.arange(10.0)
    table, expected = (
        rr.Discrete(to_gpu(weights)),
        rr.default_rng(1).discrete(rr.Discrete(weights), 99),
    )
    for gpu in rr.devices():
        for stream in (rr.Stream(gpu), None):
            assert_same_bits(
                rr.default_rng(1, device=gpu).discrete(table, 99, stream=stream), expected
            )
