"""choice, permutation, shuffle and permuted."""

import itertools
import math

import numpy as np
import pytest
from fit import FALSE_ALARM, pearson
from helpers import GOLDEN, assert_same_bits, host, keys_of_order, refused, scripted, to_gpu

import rocrand_np as rr
from rocrand_np import _choice

CUBE = np.arange(60).reshape(3, 4, 5)
MANY_AXES = np.arange(256).reshape((2,) * 8).T


@pytest.fixture
def rng(device):
    return rr.default_rng(1, device=device)


@pytest.fixture
def place(device):
    return to_gpu if device == "gpu" else np.asarray


def fit_of_rows(rows, chances):
    """`chances` maps each possible row to its probability."""
    found, counts = np.unique(rows, axis=0, return_counts=True)
    seen = dict(zip(map(tuple, found.tolist()), counts, strict=True))
    assert seen.keys() == chances.keys()
    return pearson([seen[row] for row in chances], list(chances.values()))


FIVE = dict.fromkeys(itertools.permutations(range(5)), 1 / 120)


def test_all_120_orders_of_five(rng):
    assert (
        fit_of_rows(host(rng.permuted(np.tile(np.arange(5), (60_000, 1)), axis=1)), FIVE)
        > FALSE_ALARM
    )
    cpu = rr.default_rng(2)
    assert fit_of_rows([cpu.permutation(5) for _ in range(12_000)], FIVE) > FALSE_ALARM
    assert fit_of_rows([cpu.choice(5, 5, False) for _ in range(12_000)], FIVE) > FALSE_ALARM


def test_tied_keys_are_put_in_every_order(device):
    orders = []
    for key in rr.default_rng(1).integers(2**64, size=(20, 60), dtype="u8").tolist():
        keys = [(x - (5 * row + i) * GOLDEN) % 2**64 for row, x in enumerate(key) for i in range(5)]
        words = [w for x in keys for w in divmod(x, 2**32)]
        got, expected = [
            rr.Generator(scripted(*words), d).permuted(np.tile(np.arange(5), (60, 1)), axis=1)
            for d in (device, "cpu")
        ]
        assert_same_bits(got, expected)
        orders += expected.tolist()
    assert len({tuple(x) for x in orders}) > 115
    assert (
        pearson(np.bincount(np.array(orders) @ [5, 1, 0, 0, 0], minlength=25), (1 - np.eye(5)) / 20)
        > FALSE_ALARM
    )


@pytest.mark.parametrize(
    "count",
    [0, 1, 2, 2047, 2049, 70_001, 2**21 + 1, pytest.param(2**24 + 5, marks=pytest.mark.hardware)],
)
def test_a_permutation_sorts_the_keys(rng, count):
    keys = keys_of_order(rr.default_rng(1).words((count, 2)), np.arange(count))
    got = host(rng.permutation(count))
    assert (
        abs((keys[got] - np.sort(keys)).view("i8")) < 2**22
    ).all()  # the last bits are left to ties
    assert np.array_equal(np.sort(got), np.arange(count))
    assert rng.bit_generator.state == rr.Philox4x32_10(1).advance(2 * count).state
    assert_same_bits(
        rr.default_rng(1, device=rng.device).permutation(count, dtype="i4"), got.astype("i4")
    )


@pytest.mark.parametrize("axis", [0, 1, -1])
@pytest.mark.parametrize(
    "x",
    [CUBE, CUBE.astype("f2").T, CUBE.astype("i1")[::-1, :, ::2], CUBE > 7, CUBE[:, :0], MANY_AXES],
    ids=range(6),
)
def test_arrays_follow_the_permutation(device, place, x, axis):
    expected = x.take(rr.default_rng(1).permutation(x.shape[axis]), axis)
    for given in (x, place(x)):
        assert_same_bits(rr.default_rng(1, device=device).permutation(given, axis), expected)
    for given in (x.copy(), place(x.copy()[::-1].copy()[::-1])):
        assert rr.default_rng(1, device=device).shuffle(given, axis) is None
        assert_same_bits(given, expected)


@pytest.mark.parametrize("axis", [None, 0, 1, -1])
@pytest.mark.parametrize("x", [CUBE, CUBE.astype("f4").T], ids=["C", "F"])
def test_permuted(device, place, x, axis):
    expected = rr.default_rng(1).permuted(x, axis=axis)
    assert np.array_equal(np.sort(expected, axis), np.sort(x, axis))
    assert (expected != x).mean() > 0.5
    for given in (x, place(x)):
        assert_same_bits(rr.default_rng(1, device=device).permuted(given, axis=axis), expected)
    for given in (x.copy("K"), place(x.copy("K"))):
        assert rr.default_rng(1, device=device).permuted(given, axis=axis, out=given) is given
        assert_same_bits(given, expected)


@pytest.mark.parametrize("shape", [(0, 3, 2), (3, 1, 2), (4, 5, 6), (3, 2100, 2)], ids=str)
@pytest.mark.parametrize("axis", [0, 1, 2])
def test_permuted_keeps_items_in_their_slices_with_or_without_out(shape, axis):
    x = np.arange(np.prod(shape)).reshape(shape)
    result = rr.default_rng(1).permuted(x, axis=axis)
    assert result.flags.c_contiguous
    assert_same_bits(np.sort(result, axis), x)
    assert_same_bits(rr.default_rng(1).permuted(x, axis=axis, out=np.empty_like(x)), result)


def test_items_that_a_gpu_cannot_hold_stay_on_the_host(device):
    names, order = list("abcdefg"), rr.default_rng(1).permutation(7)
    expected = [names[i] for i in order]
    assert rr.default_rng(1, device=device).permutation(names).tolist() == expected
    assert rr.default_rng(1, device=device).permuted(np.array(names, object)).tolist() == expected
    assert rr.default_rng(1, device=device).choice(names) == names[rr.default_rng(1).integers(7)]
    masked = np.ma.array(range(7), mask=[1] + [0] * 6)
    for x in (names, masked):
        rr.default_rng(1, device=device).shuffle(x)
    assert names == expected
    view = memoryview(bytearray(range(7)))
    rr.default_rng(1, device=device).shuffle(view)
    assert list(view) == order.tolist()
    with pytest.raises(TypeError, match="mask"):
        rr.default_rng(1).permuted(masked, out=masked)
    assert masked.mask.tolist() == (order == 0).tolist()


def fisher_yates(generator, population, count):
    items, taken = {}, []
    for i, (a, b, c) in enumerate(generator.words((count, 3)).tolist()):
        j = i + ((a << 64 | b << 32 | c) * (population - i) >> 96)
        taken.append(items.get(j, j))
        items[j] = items.get(i, i)
    return taken


@pytest.mark.parametrize(
    ("population", "count"),
    [(1, 1), (50, 50), (50, 3), (5000, 300), (5000, 320), (9001, 9001), (10**5, 9001), (2**63, 20)],
)
def test_a_sample_is_fisher_and_yates_shuffle(rng, population, count):
    expected = fisher_yates(rr.default_rng(1), population, count)
    assert host(rng.choice(population, count, replace=False)).tolist() == expected


@pytest.mark.parametrize("population", [2**42, 2**42 + 1, 2**50, 2**63])
def test_equal_targets_and_nearly_equal_ones_in_a_huge_population(device, population):
    far, steps = population // 2, 200
    choices = np.array([7, 190, 199, 199 + far, 199 + far // 2, 2248, 2248 + far, population - 1])
    targets = np.maximum(rr.default_rng(1).choice(choices, steps), range(steps)).tolist()
    fractions = [((2 * (j - i) + 1) << 95) // (population - i) for i, j in enumerate(targets)]
    words = [x >> shift & 0xFFFFFFFF for x in fractions for shift in (64, 32, 0)]
    got = host(rr.Generator(scripted(*words), device).choice(population, steps, False)).tolist()
    assert got == fisher_yates(rr.Generator(scripted(*words)), population, steps)
    assert set(targets) <= set(got)


@pytest.mark.gpu
@pytest.mark.parametrize("count", [2**21 + 1, pytest.param(2**24 + 5, marks=pytest.mark.hardware)])
@pytest.mark.parametrize("times", [1, 3, 2**30])
def test_large_samples_equal_the_cpus(count, times):
    got, expected = (
        rr.default_rng(1, device=x).choice(times * count, count, False) for x in ("gpu", "cpu")
    )
    assert_same_bits(got, expected)


def test_weighted_choice(rng):
    p = [0.5, 0.0, 0.3, 0.2]
    assert pearson(np.bincount(host(rng.choice(4, 100_000, p=p))), p) > FALSE_ALARM
    pairs = {(i, j): p[i] * p[j] / (1 - p[i]) for i, j in itertools.permutations([0, 2, 3], 2)}
    assert fit_of_rows([host(rng.choice(4, 2, False, p)) for _ in range(3000)], pairs) > FALSE_ALARM
    assert host(rng.choice(3, 2, False, [-0.0, 1, 5e-324])).tolist() == [1, 2]


@pytest.mark.parametrize("size", [None, (), 0, 3, (2, 1)])
@pytest.mark.parametrize("replace", [True, False])
@pytest.mark.parametrize("weighted", [True, False])
def test_choice_takes_items_as_numpy_does(device, place, size, replace, weighted, monkeypatch):
    monkeypatch.setattr(_choice, "MOST_INDICES", 30)
    for x, axis in [(CUBE, 1), (CUBE.astype("f4"), -1), (CUBE[0, 0], 0)]:
        count = x.shape[axis]
        p = np.arange(count) / math.comb(count, 2) if weighted else None
        expected = x.take(rr.default_rng(1).choice(count, size, replace, p), axis)
        for given in (x, place(x)):
            got = rr.default_rng(1, device=device).choice(given, size, replace, p, axis)
            assert_same_bits(np.asarray(host(got)), np.asarray(expected))
        if size != ():
            assert got.shape == np.random.default_rng(0).choice(x, size, replace, p, axis).shape


def test_out_and_dtype(rng, place):
    twin = rr.default_rng(1)
    for call, shape, dtype in [
        (lambda g, **k: g.choice(9, **k), (2, 3), "i2"),
        (lambda g, **k: g.choice(9, replace=False, **k), (2, 3), "u1"),
        (lambda g, **k: g.choice(CUBE, axis=1, **k), (3, 7, 5), "i8"),
        (lambda g, **k: g.permutation(9, **k), (9,), "u2"),
        (lambda g, **k: g.permutation(CUBE, **k), CUBE.shape, "i8"),
    ]:
        out = place(np.zeros(shape, dtype))
        assert call(rng, out=out) is out
        assert_same_bits(out, call(twin, out=np.zeros(shape, dtype)))
        assert host(out).any()
        with refused(rng, TypeError):
            call(rng, out=place(np.zeros(shape, "f4")))
    x = place(CUBE.copy())
    assert_same_bits(rng.permutation(x, out=x), twin.permutation(CUBE))


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("choice", (3, 2, False, [1, 0, 0])),
        ("choice", (3, 4, False)),
        ("choice", (0,)),
        ("choice", (-1, 2)),
        ("choice", ([],)),
        ("choice", (3.0,)),
        ("choice", (3, -1)),
        ("choice", (3, 2**57)),
        ("choice", (2, 1, True, [0.5])),
        ("choice", (2, 1, True, [0.5, 0.6])),
        ("choice", (2, 1, True, [1.5, -0.5])),
        ("choice", (2, 1, True, [np.nan, 1])),
        ("choice", (2, 1, True, [[0.5, 0.5]])),
        ("choice", ([1, 2], 1, True, None, 1)),
        ("permutation", (1.5,)),
        ("permutation", ([1, 2], 1)),
        ("permutation", (2**57,)),
        ("shuffle", (5,)),
        ("shuffle", ((1, 2),)),
        ("shuffle", ([1, 2], 1)),
        ("shuffle", (np.broadcast_to(0, 3),)),
        ("shuffle", (np.zeros(3), 1)),
    ],
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_numpys_errors(rng, name, arguments):
    errors = (IndexError, ValueError, TypeError, MemoryError, NotImplementedError)
    with pytest.raises(errors) as numpys:
        getattr(np.random.default_rng(), name)(*arguments)
    with refused(rng, next(x for x in errors if isinstance(numpys.value, x))):
        getattr(rng, name)(*arguments)


@pytest.mark.gpu
def test_a_cpu_generator_does_not_write_to_a_gpu():
    cpu, x = rr.default_rng(1), to_gpu(CUBE)
    with refused(cpu, ValueError, "generator is on the CPU"):
        cpu.shuffle(x)
    assert_same_bits(cpu.permutation(x), rr.default_rng(1).permutation(CUBE))


@pytest.mark.parametrize("axis", [1, -1, np.int8(1), True])
def test_small_host_arrays_take_the_general_order(axis):
    x = np.arange(12).reshape(3, 4)
    expected = rr.default_rng(1).permutation(x, 1, out=np.empty_like(x))
    assert_same_bits(rr.default_rng(1).permutation(x, axis), expected)
    rr.default_rng(1).shuffle(x, axis)
    assert_same_bits(x, expected)


def test_permuted_does_not_depend_on_a_subclasss_permutation():
    class Own(rr.Generator):
        permutation = None

    x = np.arange(12).reshape(3, 4)
    expected = rr.default_rng(1).permuted(x, out=np.empty_like(x))
    assert_same_bits(Own(rr.Philox4x32_10(1)).permuted(x), expected)
