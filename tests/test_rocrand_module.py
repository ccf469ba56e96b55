"""rocrand_np.rocrand, against rocRAND's own output and against its orders written out plainly."""

import hashlib
import pickle
import warnings

import numpy as np
import pytest
from helpers import View, assert_same_bits, data, host, portable
from scipy import stats

import rocrand_np as rr
from rocrand_np import rocrand
from rocrand_np._bit_generator import instruction_set, instruction_sets
from rocrand_np.rocrand import PRNG, QRNG, RocRandError

GENERATORS = data("rocrand_host_api")["generators"]
TYPES = {
    name: getattr(
        QRNG if "sobol" in name else PRNG, name.upper().replace("X32", "_32").replace("X64", "_64")
    )
    for name in GENERATORS
}
INTEGERS = {"char": "u1", "short": "u2", "uint32": "u4", "long_long": "u8"}
FUNCTIONS = (
    {fn: ("generate", dtype) for fn, dtype in INTEGERS.items()}
    | {
        name + suffix: (name.replace("_", ""), dtype)
        for name in ("uniform", "normal", "log_normal")
        for suffix, dtype in [("_half", "f2"), ("", "f4"), ("_double", "f8")]
    }
    | {"poisson": ("poisson", "u4")}
)
TOLERANCE = {2: 2e-3, 4: 1e-5, 8: 1e-12}
SEED = 0xFEDCBA9876543210


def make(name, device, seed=SEED, **options):
    if "sobol" in name:
        return QRNG(TYPES[name], is_host=device == "cpu", **options)
    return PRNG(TYPES[name], seed, is_host=device == "cpu", **options)


def call(generator, fn, n, *parameters, misalign=0):
    """The values, once it is clear that nothing around them was written."""
    method, dtype = FUNCTIONS[fn]
    if generator.is_host:
        whole = np.zeros(n + 32, dtype)
        out = whole[misalign : misalign + n]
    else:
        whole = rr.default_rng(1, device="gpu").integers(
            1, size=(n + 32) * int(dtype[1]), dtype="u1"
        )
        whole = View(whole, shape=(n + 32,), typestr=f"<{dtype}")
        out = View(whole.base, misalign * int(dtype[1]), shape=(n,), typestr=f"<{dtype}")
    parameters = parameters or {"poisson": (30,), "generate": (), "uniform": ()}.get(
        method, (0.5, 0.75)
    )
    assert getattr(generator, method)(out, *parameters) is None
    whole = host(whole)
    assert not whole[:misalign].any()
    assert not whole[misalign + n :].any()
    return whole[misalign : misalign + n]


def functions_of(name):
    return [fn for fn in FUNCTIONS if fn != "long_long" or "64" in name]


@pytest.mark.parametrize("name", GENERATORS)
@pytest.mark.heavy
def test_rocrands_vectors(name, backend):
    if name == "mt19937" and backend.device == "cpu" and instruction_set() != instruction_sets()[0]:
        pytest.skip("slow to seed, and the next test compares the instruction sets")
    checked = 0
    for case in GENERATORS[name]:
        options = {"ndim": case["dimensions"]} if "sobol" in name else {"seed": case["seed"]}
        for run in case["runs"]:
            if any(step.get("misalign") for step in run["calls"]):
                continue
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", RuntimeWarning)
                generator = make(name, backend.device, offset=case.get("offset"), **options)
            if name.endswith("sobol64"):  # rocRAND cuts it, and we do not
                generator.offset %= 2**32
            for step in run["calls"]:
                parameters = [step[key] for key in ("mean", "stddev", "lambda") if key in step]
                found = call(generator, step["fn"], step["n"], *parameters)
                known = step.get("at") or dict(enumerate(step["values"]))
                expected = np.array(list(known.values()), found.dtype)
                if "normal" in step["fn"]:
                    error = np.abs(found[list(map(int, known))] - expected.astype(float))
                    assert (error <= TOLERANCE[found.itemsize] * np.maximum(1, abs(expected))).all()
                else:
                    assert_same_bits(found[list(map(int, known))], expected)
                if "sha256" in step:
                    assert hashlib.sha256(found).hexdigest() == step["sha256"]
                checked += 1
    assert checked > 30


@pytest.mark.parametrize(
    "name", [pytest.param(x, marks=[pytest.mark.heavy] * (x == "mt19937")) for x in GENERATORS]
)
def test_every_device_and_alignment_gives_the_same_bits(name, backend):
    options = {"ndim": 3, "offset": 5} if "sobol" in name else {}
    ours, plain = make(name, backend.device, **options), make(name, "cpu", **options)
    for i, fn in enumerate(2 * functions_of(name)):
        n = [3, 999, 300_003, 6_147, 21][i % 5]
        parameters = (5000,) if fn == "poisson" and i > 14 else ()
        found = call(ours, fn, n, *parameters, misalign=i % 3)
        with portable():
            assert_same_bits(found, call(plain, fn, n, *parameters))


@pytest.mark.parametrize("name", GENERATORS)
@pytest.mark.parametrize("fn", ["uint32", "normal_double"])
@pytest.mark.heavy
def test_a_long_call_equals_its_rounds(name, fn, device):
    """Threads and Ctrl-C cut a long call into other parts."""
    n, parts = 2**19 * 8 // int(FUNCTIONS[fn][1][1]), 9
    whole, pieces = call(make(name, device), fn, n * parts + 1), make(name, device)
    assert_same_bits(
        whole, np.concatenate([call(pieces, fn, n + (i == 1)) for i in range(parts, 0, -1)])
    )


@pytest.mark.gpu
@pytest.mark.parametrize(
    "name",
    [
        "xorwow",
        *(
            pytest.param(x, marks=pytest.mark.heavy)
            for x in ("mrg31k3p", "mrg32k3a", "lfsr113", "mtgp32", "mt19937")
        ),
    ],
)
@pytest.mark.parametrize("misalign", [0, 1])
def test_long_calls_agree(name, misalign):
    """Whole batches, chunks and rounds take loops of their own on a GPU."""
    gpu, cpu = make(name, "gpu"), make(name, "cpu")
    for fn in functions_of(name):
        n = (5 * 10**7 if name.startswith("mt") else 7 * 10**6) // min(
            int(FUNCTIONS[fn][1][1]), 4
        ) + 1
        assert_same_bits(call(gpu, fn, n, misalign=misalign), call(cpu, fn, n))


@pytest.mark.parametrize("tails", [1, 7, 33_000])
def test_mtgp32s_engines_make_up_for_the_tiles_that_tails_drop(tails):
    generator, out = make("mtgp32", "cpu"), np.empty(1, "f4")
    for _ in range(tails):
        generator.normal(out, 0, 1)  # half a group, of two inputs
    for variant, tile in enumerate(call(generator, "uint32", 5 * 256).reshape(5, 256)):
        engine = rr.MTGP32.from_rocrand(SEED, variant).advance(tails * 2 * 256)
        assert_same_bits(tile, rr.Generator(engine).words(256))


@pytest.mark.heavy
def test_mt19937s_tail_is_reversed_inside_a_batch(device):
    """The vectors avoid this case, which rocRAND's CPU generator gets wrong."""
    words = call(make("mt19937", device), "uint32", 8)
    generator = make("mt19937", device)
    found = np.concatenate([call(generator, "char", 8), call(generator, "char", 7)])
    expected = words.view("u1")
    assert found.tolist() == [*expected[:12], *expected[15:12:-1]]
    assert call(generator, "uint32", 1) == words[4]


@pytest.mark.parametrize("name", ["xorwow", "mrg32k3a", "threefry4x64_20", "scrambled_sobol32"])
@pytest.mark.parametrize("fn", ["normal", "normal_double"])
def test_normals_fit(name, fn):
    x = call(make(name, "cpu"), fn, 10**6, 0, 1)
    assert stats.kstest(x, "norm").statistic < 0.003


@pytest.mark.parametrize(("fn", "tolerance"), [("normal", 1e-6), ("normal_double", 1e-14)])
def test_box_muller_against_numpys_functions(fn, tolerance):
    words = call(make("philox4x32_10", "cpu"), "uint32", 2**20).astype(np.uint64)
    if fn == "normal":
        u = words[::2].astype("f4") * np.float32(2**-32) + np.float32(2**-32)
        step = float(np.float32(1.46291807e-9))
        angle = (words[1::2].astype("f4").astype("f8") * step + step).astype("f4")
    else:
        u, angle = ((words[::2] ^ words[1::2] << 21) + 1).reshape(-1, 2).T * 2.0**-53
        angle = angle * (2 * np.pi)
    radius, angle = np.sqrt(-2 * np.log(u.astype("f8")))[:, None], angle.astype("f8")
    found = call(make("philox4x32_10", "cpu"), fn, 2 * len(u), 0, 1).reshape(-1, 2)
    assert (abs(found - radius * np.c_[np.sin(angle), np.cos(angle)]) <= tolerance * radius).all()


@pytest.mark.parametrize("name", ["sobol32", "scrambled_sobol32", "sobol64", "scrambled_sobol64"])
def test_sobol_tables(name):
    known = data("rocrand_tables")["sobol"][name]
    assert (
        hashlib.sha256(rocrand.direction_vectors(TYPES[name])).hexdigest()
        == known["directions_sha256"]
    )
    constants = rocrand.scramble_constants(TYPES[name])
    if "scrambled" in name:
        assert hashlib.sha256(constants).hexdigest() == known["constants_sha256"]
    else:
        assert not constants.any()


def test_64_bit_sobol_offsets_are_not_cut(device):
    points = rr.Sobol(2, scramble=False, bits=64).fast_forward(2**40 + 5).random(4, order="F")
    found = call(make("sobol64", device, ndim=2, offset=2**40 + 5), "long_long", 8)
    assert ((found >> 11) * 2.0**-53).tolist() == points.ravel("F").tolist()


@pytest.mark.parametrize("name", ["xorwow", "philox4x32_10", "mtgp32"])
def test_setting_restarts(name, device):
    generator = make(name, device, 5)
    first = call(generator, "uint32", 9)
    generator.seed = 6
    assert (call(generator, "uint32", 9) != first).all()
    generator.seed = np.int8(5)
    assert_same_bits(call(generator, "uint32", 9), first)
    if name != "mtgp32":
        generator.offset = 2
        assert (generator.seed, generator.offset) == (5, 2)
        assert_same_bits(call(generator, "uint32", 7), first[2:])


def test_setting_restarts_a_qrng(device):
    generator = QRNG(is_host=device == "cpu")
    assert (generator.ndim, generator.offset, generator.stream) == (1, 0, None)
    first = call(generator, "uniform", 9)
    generator.ndim = 2
    assert_same_bits(call(generator, "uniform", 18)[:9], first)


def test_size_and_numpy_arrays_on_either_device(device):
    expected, out = call(make("xorwow", "cpu"), "uint32", 5), np.full((2, 4), 7, np.int32)
    generator = make("xorwow", device)
    generator.generate(out, size=0)
    generator.generate(out, size=5)
    assert out.ravel().view("u4").tolist() == [*expected, 7, 7, 7]


@pytest.mark.parametrize(
    ("name", "attempt", "error", "status"),
    [
        ("xorwow", lambda g: g.generate(np.empty(4, "f4")), TypeError, None),
        ("xorwow", lambda g: g.uniform(np.empty(4, "i4")), TypeError, None),
        ("xorwow", lambda g: g.poisson(np.empty(4, "i8"), 1), TypeError, None),
        ("xorwow", lambda g: g.uniform([0.0]), TypeError, None),
        ("xorwow", lambda g: g.uniform(np.empty(4), 5), ValueError, None),
        ("xorwow", lambda g: g.uniform(np.empty(4), -1), ValueError, None),
        ("xorwow", lambda g: g.uniform(np.empty(8)[::2]), ValueError, None),
        ("xorwow", lambda g: g.generate(np.empty(4, "u8")), RocRandError, 103),
        ("xorwow", lambda g: g.poisson(np.empty(4, "u4"), 0), RocRandError, 104),
        ("xorwow", lambda g: g.poisson(np.empty(4, "u4"), np.nan), RocRandError, 104),
        ("xorwow", lambda g: setattr(g, "seed", 2**64), ValueError, None),
        ("xorwow", lambda g: setattr(g, "offset", -1), ValueError, None),
        ("xorwow", pickle.dumps, TypeError, None),
        ("mtgp32", lambda g: setattr(g, "offset", 1), RocRandError, 103),
        ("mrg32k3a", lambda g: setattr(g, "seed", 0xAAAAAAAA55555555), ValueError, None),
        ("mrg31k3p", lambda g: setattr(g, "seed", 0xAAAAAAAA55555555), ValueError, None),
        ("sobol32", lambda g: g.uniform(np.empty(4)), RocRandError, 105),
        ("sobol32", lambda g: g.generate(np.empty(3, "u8")), RocRandError, 103),
        ("sobol32", lambda g: g.uniform(np.empty(30)), RocRandError, 104),
        ("sobol32", lambda g: setattr(g, "ndim", 20001), RocRandError, 104),
    ],
)
@pytest.mark.heavy
def test_a_refusal_moves_nothing(name, attempt, error, status, device):
    options = {"ndim": 3, "offset": 2**32 - 9} if "sobol" in name else {}
    generator, twin = make(name, device, **options), make(name, "cpu", **options)
    assert_same_bits(call(generator, "uint32", 3), call(twin, "uint32", 3))
    with pytest.raises(error) as caught:
        attempt(generator)
    assert getattr(caught.value, "value", None) == status
    assert_same_bits(call(generator, "uint32", 6), call(twin, "uint32", 6))


@pytest.mark.parametrize(("kind", "rngtype"), [(PRNG, 501), (PRNG, 412), (QRNG, 401), (QRNG, 503)])
def test_unknown_types(kind, rngtype):
    with pytest.raises(RocRandError, match="status 103"):
        kind(rngtype, is_host=True)


@pytest.mark.parametrize(("name", "seed"), [("lfsr113", 123), ("mrg31k3p", 2**31 - 1)])
def test_a_weak_seed_warns(name, seed):
    with pytest.warns(RuntimeWarning, match="shortens its period"):
        make(name, "cpu", seed)


def test_a_negative_seed_wraps():
    found, expected = (call(make("xorwow", "cpu", seed), "uint32", 3) for seed in (-1, 2**64 - 1))
    assert_same_bits(found, expected)


@pytest.mark.gpu
def test_device_arrays_and_streams():
    array, generator = rocrand.empty((3, 5), np.float32), PRNG(seed=1, stream=rr.Stream())
    twin, expected = PRNG(seed=1, is_host=True), np.empty((3, 5), np.float32)
    alias = rocrand.DeviceNDArray(15, np.float32, array)
    for out, stream in [(array, None), (alias, rr.Stream()), (array, 0), (array, None)]:
        generator.normal(out, 1, 2)
        twin.normal(expected, 1, 2)
        generator.stream = stream
        assert_same_bits(array.copy_to_host(), expected)
    into = np.empty(15, np.float32)
    assert rocrand.DeviceNDArray(15, "f4", array.data.ptr).copy_to_host(into) is into
    assert_same_bits(into, expected.ravel())
    with pytest.raises(ValueError, match="64 bytes"):
        rocrand.DeviceNDArray(16, np.float32, array)
    with pytest.raises(ValueError, match="on a GPU"):
        twin.uniform(array)


def test_a_generator_can_be_initialised_again(device):
    generator = make("lfsr113", device)
    call(generator, "uint32", 9)
    generator.__init__(PRNG.XORWOW, SEED, is_host=device == "cpu")
    assert_same_bits(call(generator, "uint32", 2**17), call(make("xorwow", "cpu"), "uint32", 2**17))
