"""The laws and the edges, for every method that fills elements or rows."""

import inspect
import itertools
import tracemalloc

import numpy as np
import pytest
from catalogue import CLOSED_FORMS, COUNTS, ELEMENTWISE, ROWS, SAMPLERS
from helpers import FLOATS, METHODS, Method, assert_same_bits, host, portable, refused, scripted

import rocrand_np as rr

each_method = pytest.mark.parametrize("method", ELEMENTWISE + ROWS, ids=str)
# The GPU has one way for Philox, and one for each other family.
FAMILIES = [rr.Philox4x32_10, rr.Threefry4x64_20, rr.MRG31k3p, rr.MT19937]
WITH_PARAMETERS = {name: p for name, p in CLOSED_FORMS + SAMPLERS + COUNTS if p}
del WITH_PARAMETERS["discrete"]


def public(cls):
    return {name for name in dir(cls) if name[0] != "_"}


def test_we_have_numpys_methods_and_arguments():
    extra = {"device", "threads", "words", "discrete", "truncated_normal"}
    assert public(rr.Generator) == public(np.random.Generator) | extra
    for name in public(np.random.Generator) - {"bit_generator"}:
        ours = inspect.signature(getattr(rr.Generator, name)).parameters
        assert getattr(rr.Generator, name).__doc__
        try:
            theirs = inspect.signature(getattr(np.random.Generator, name)).parameters
        except ValueError:  # before NumPy 2.4
            continue
        assert list(ours)[: len(theirs)] == list(theirs) or name == "permuted"
        for key in theirs.keys() - {"dtype"}:
            assert (ours[key].default, ours[key].kind) == (theirs[key].default, theirs[key].kind)


def test_every_method_is_in_a_catalogue():
    others = {"bit_generator", "device", "threads", "spawn"}
    selections = {"bytes", "choice", "permutation", "permuted", "shuffle"}
    covered = {method.name for method in METHODS + ELEMENTWISE + ROWS}
    assert public(rr.Generator) == others | selections | covered


@each_method
def test_backends_agree_however_fills_are_split(backend, method):
    for engine, offset in zip(FAMILIES, (1, 0, 0, 3), strict=True):
        ours, theirs = engine(1).advance(offset), engine(1).advance(offset)
        parts = [host(method(backend(ours), size)) for size in (1, 0, 37, 2500)]
        with portable():
            assert_same_bits(np.concatenate(parts), method(rr.Generator(theirs), 2538))
        assert ours.state == theirs.state == engine(1).advance(offset + 2538 * method.words).state


@pytest.mark.hardware
@each_method
@pytest.mark.parametrize(
    ("engine", "offset"), [(rr.Philox4x32_10, 0), (rr.Philox4x32_10, 3), (rr.XORWOW, 0)]
)
def test_large_fills_on_the_gpu(method, engine, offset):
    size = 1_100_003 if method in ROWS else 9_000_001  # more than one lot of scratch memory
    got = method(rr.Generator(engine(2).advance(offset), "gpu"), size)
    assert_same_bits(got, method(rr.Generator(engine(2).advance(offset)), size))


@pytest.mark.gpu
@pytest.mark.parametrize("name", ["gumbel", "poisson", "exponential", "integers"])
def test_whole_tiles_on_the_gpu(name):
    method = next(x for x in ELEMENTWISE if x.name == name)
    assert_same_bits(
        method(rr.default_rng(2, device="gpu"), 600_001), method(rr.default_rng(2), 600_001)
    )


@each_method
def test_threads_change_nothing(method):
    many, one = [method(rr.default_rng(3, threads=n), 550_001) for n in (3, 1)]
    assert np.array_equal(many, one)


@each_method
def test_twenty_at_once_equal_twenty_single_draws(device, method):
    generator = rr.default_rng(4, device=device)
    singles = [host(method(generator)) for _ in range(20)]
    expected = method(rr.default_rng(4), 20)
    assert np.array_equal(singles, expected)
    if method not in ROWS:
        assert {type(x) for x in singles} == {type(expected[0].item())}


@each_method
def test_out_sets_the_shape_and_dtype(device, method):
    generator = rr.default_rng(5, device=device)
    out = method(rr.default_rng(0, device=device), (2, 3))
    assert getattr(generator, method.name)(*method.parameters, out=out) is out
    assert_same_bits(out, method(rr.default_rng(5), (2, 3)))
    with refused(generator, ValueError):
        method(generator, 5, out=out)
    with refused(generator, TypeError):
        getattr(generator, method.name)(*method.parameters, 3, dtype=complex)


@pytest.mark.parametrize("word", [0, 2**31 - 1, 2**31, 2**32 - 1])
def test_extreme_words_give_finite_values(device, word):
    for method in METHODS[:5] + ELEMENTWISE + ROWS:
        values = host(method(rr.Generator(scripted(*[word] * 66), device), 3))
        assert np.isfinite(values).all(), method


def test_float16_uniforms_stay_below_their_end(backend):
    words = [i << 21 | 2**21 - 1 for i in range(2048 - 600, 2048)]
    got = backend(scripted(*words)).random(600, np.float16)
    assert_same_bits(got, (np.arange(2048 - 600, 2048) / 2048).astype(np.float16))
    for low, high in [(0, 1), (-1e-6, 0), (1000, 1004), (0.1, 0.3)]:
        values = host(backend(rr.XORWOW(1)).uniform(low, high, 20_000, dtype=np.float16))
        assert np.float16(low) <= values.min() <= values.max() < np.float16(high)


@pytest.mark.parametrize("scale", [1e-7, 1e-4, 1, 3e4])
def test_float16_normals_are_rounded_float32_ones(backend, scale):
    single = rr.default_rng(1).normal(0, scale, 50_000, dtype=np.float32)
    with np.errstate(over="ignore"):
        expected = single.astype(np.float16)
    assert_same_bits(backend(rr.Philox4x32_10(1)).normal(0, scale, 50_000, dtype="f2"), expected)


def mixed_parameters(name, count):
    """Arrays whose neighbours take different branches."""
    source, first = np.random.default_rng(0), WITH_PARAMETERS[name]
    wide = lambda: np.exp(source.uniform(-3, 6, count))  # noqa: E731
    whole, chance = (lambda: wide().astype(int)), (lambda: source.random(count))
    good, bad = whole(), whole()
    return {
        "binomial": (whole(), chance()),
        "hypergeometric": (good, bad, ((good + bad) * chance()).astype(int)),
        "negative_binomial": (wide(), chance()),
        "geometric": (chance(),),
        "logseries": (chance(),),
        "zipf": (1 + wide(),),
        "integers": (-whole(), whole() + 1),
        "triangular": (-wide(), chance(), 1 + wide()),
        "truncated_normal": (chance() * 6 - 4, 2 + chance(), chance(), wide()),
    }.get(name) or tuple(wide() for _ in first)


@pytest.mark.parametrize("name", WITH_PARAMETERS)
def test_an_element_depends_on_its_own_parameters_alone(backend, name):
    arrays = mixed_parameters(name, 300)
    got = getattr(backend(rr.Philox4x32_10(6)), name)(*arrays)
    one = getattr(rr.default_rng(6), name)
    assert_same_bits(
        got, np.concatenate([one(*([x] for x in p)) for p in zip(*arrays, strict=True)])
    )
    if name not in ("poisson", "binomial", "hypergeometric"):  # whose scalars use tables
        one = getattr(rr.default_rng(6), name)
        assert host(got).tolist() == [one(*p) for p in zip(*arrays, strict=True)]


SPECIAL = [-np.inf, -1.0, -0.0, 0.0, 5e-324, 0.5, 1.0, 7.0, 1e19, 1.7e308, np.inf, np.nan]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", sorted(WITH_PARAMETERS.keys() - {"integers", "truncated_normal"}))
def test_special_parameters_meet_numpys_rules(backend, name):
    choices = [
        [-1, 0, 1, 50, 10**9 - 1, 10**9, 2**63 - 1] if type(x) is int else SPECIAL
        for x in WITH_PARAMETERS[name]
    ]
    generator, valid = backend(rr.Philox4x32_10(7)), []
    for parameters in itertools.product(*choices):
        if name == "negative_binomial" and parameters == (np.inf, 1):
            continue  # NumPy lets this undefined one through
        try:
            getattr(np.random.default_rng(0), name)(*parameters, size=0)
            valid.append(parameters)
        except ValueError:
            with pytest.raises(ValueError):
                getattr(generator, name)(*parameters, size=1)
    # All that are valid must come to an end, alike on every backend.
    arrays = [np.array(column) for column in zip(*valid, strict=True)]
    got = host(getattr(generator, name)(*arrays, size=(5, len(valid))))
    with portable():
        expected = getattr(rr.default_rng(7), name)(*arrays, size=(5, len(valid)))
    np.testing.assert_array_equal(got, expected)
    ordinary = np.all([(np.abs(x) <= 1e19) & (x != 5e-324) for x in arrays], axis=0)
    assert not np.isnan(got[:, ordinary]).any()


@pytest.mark.parametrize("form", [lambda x: x, lambda x: [x]], ids=["scalar", "array"])
@pytest.mark.parametrize(
    ("name", "parameters", "value"),
    [
        ("poisson", (0,), 0),
        ("binomial", (0, 0.5), 0),
        ("binomial", (7, 0), 0),
        ("binomial", (7, 1), 7),
        ("binomial", (2**63 - 1, 1), 2**63 - 1),
        ("binomial", (2**53 - 1, 1), 2**53 - 1),
        ("hypergeometric", (0, 0, 0), 0),
        ("hypergeometric", (30, 0, 20), 20),
        ("hypergeometric", (30, 40, 70), 30),
        ("negative_binomial", (3, 1), 0),
        ("geometric", (1,), 1),
        ("geometric", (5e-324,), 2**63 - 1),
        ("logseries", (0,), 1),
        ("zipf", (np.inf,), 1),
        ("gamma", (0,), 0),
        ("weibull", (0,), 0),
        ("vonmises", (1, np.inf), 1),
        ("truncated_normal", (1e300, np.inf), 1e300),
    ],
)
def test_certain_outcomes(device, name, parameters, value, form):
    got = getattr(rr.default_rng(1, device=device), name)(*map(form, parameters), size=100)
    assert set(host(got).tolist()) == {value}


@pytest.mark.parametrize(
    "parameters", [(1, 1), (2, 1), (np.nan, 1), (0, 1, np.inf), (0, 1, 0, 0), (0, 1, 0, np.inf)]
)
def test_bad_truncations(device, parameters):
    generator = rr.default_rng(1, device=device)
    with refused(generator, ValueError):
        generator.truncated_normal(*parameters)


@pytest.mark.parametrize(
    ("name", "fits", "too_large"),
    [
        ("poisson", (100,), (200,)),
        ("binomial", (255, 0.1), (256, 0.1)),
        ("hypergeometric", (255, 900, 800), (256, 900, 800)),
        ("negative_binomial", (2, 0.9), (2, 0.1)),
        ("geometric", (0.5,), (0.1,)),
        ("logseries", (0.5,), (0.9,)),
        ("zipf", (20,), (3,)),
        ("discrete", (rr.Discrete([1, 1], 254),), (rr.Discrete([1, 1], 255),)),
        ("multinomial", (255, [0.5, 0.5]), (256, [0.5, 0.5])),
        ("choice", (256,), (257,)),
    ],
)
def test_a_narrow_dtype_must_be_sure_to_hold_the_counts(device, name, fits, too_large):
    generator = rr.default_rng(1, device=device)
    with refused(generator, ValueError, "fit"):
        getattr(generator, name)(*too_large, 3, dtype=np.uint8)
    expected = getattr(rr.default_rng(1), name)(*fits, 1000).astype(np.uint8)
    assert_same_bits(getattr(generator, name)(*fits, 1000, dtype=np.uint8), expected)


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize(("name", "parameters"), CLOSED_FORMS)
def test_closed_forms_are_quantiles_in_every_octave(name, parameters, dtype):
    mp = pytest.importorskip("mpmath")
    quantile = {
        "standard_exponential": lambda p: -mp.log(1 - p),
        "exponential": lambda p: -2.5 * mp.log(1 - p),
        "rayleigh": lambda p: 1.5 * mp.sqrt(-2 * mp.log(1 - p)),
        "weibull": lambda p: (-mp.log(1 - p)) ** (1 / mp.mpf(1.7)),
        "pareto": lambda p: (1 - p) ** (-1 / mp.mpf(3)) - 1,
        "power": lambda p: p ** (1 / mp.mpf(2.2)),
        "gumbel": lambda p: 1 - 2 * mp.log(-mp.log(p)),
        "laplace": lambda p: 1 + 2 * (mp.log(2 * p) if p < 0.5 else -mp.log(2 - 2 * p)),
        "logistic": lambda p: 1 + 2 * mp.log(p / (1 - p)),
        "standard_cauchy": lambda p: -mp.cot(mp.pi * p),
        "triangular": lambda p: mp.sqrt(6 * p) - 1 if p < 0.375 else 3 - mp.sqrt(10 * (1 - p)),
    }[name]
    bits = 8 * np.dtype(dtype).itemsize
    tails = [f << octave >> 6 for octave in range(bits - 1) for f in (64, 91)]
    draws = tails + [2**bits - 1 - x for x in tails]
    words = [x >> shift & 2**32 - 1 for x in draws for shift in range(bits - 32, -1, -32)]
    got = Method(name, dtype, parameters)(rr.Generator(scripted(*words)), len(draws))
    floor = 1 if len(parameters) > 1 or name == "standard_cauchy" else 0  # these cross 0
    with mp.workprec(160):
        for x, value in zip(draws, got.tolist(), strict=True):
            exact = quantile((x + mp.mpf(0.5)) / 2**bits)
            # A power's error grows with its logarithm.
            ulps = 6 + 2 * abs(mp.log(abs(exact))) * (name in ("weibull", "pareto", "power"))
            assert abs(value - exact) <= ulps * np.finfo(dtype).eps * max(abs(exact), floor), x


def test_temporary_memory_is_bounded():
    rng, count = rr.default_rng(1), 2**24
    rates = np.ones(2 * count, np.float32)[::2]
    for call in [
        lambda: rng.poisson(rates),
        lambda: rng.integers(5, size=count, dtype=np.int8),
        lambda: rng.choice([1.0, 2.0], count, p=[0.5, 0.5]),
        lambda: rng.multivariate_normal([0, 0], np.eye(2), count // 2, dtype=np.float32),
        lambda: rng.bytes(8 * count),
    ]:
        tracemalloc.start()
        result = call()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert memoryview(result).nbytes <= peak < memoryview(result).nbytes + 64e6
