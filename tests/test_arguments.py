"""Sizes, dtypes and outputs: the forms that work, and the errors for the rest."""

import numpy as np
import pytest
from helpers import FLOATS, View, assert_same_bits, host, refused

import rocrand_np as rr


@pytest.fixture
def generator(device):
    return rr.default_rng(1, device=device)


@pytest.mark.parametrize(
    "size", [0, (), 6, np.uint8(6), [2, 3], (np.int64(2), 3), np.array([2, 3], "u2"), (2, 0, 3)]
)
@pytest.mark.parametrize("dtype", ["f4", float, np.dtype("float32"), np.double])
def test_sizes_and_dtypes_in_any_form(generator, size, dtype):
    expected = np.random.Generator(rr.Philox4x32_10(1)).random(size, dtype)
    assert_same_bits(generator.random(size, dtype), expected)


@pytest.mark.parametrize(
    "loc", [2, np.int8(2), np.float32(2), np.array(2), [2], np.array([2], ">f8")]
)
def test_parameters_in_any_form(generator, loc):
    assert_same_bits(generator.normal(loc, True, 5), rr.default_rng(1).normal(2.0, 1.0, 5))


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("random", (-1,)),
        ("random", ((2, -1),)),
        ("random", (2.5,)),
        ("random", ("3",)),
        ("random", (2**62,)),
        ("random", (2**64,)),
        ("random", ((2**40, 2**40),)),
        ("random", (2**57,)),
        ("random", (3, np.int32)),
        ("random", (3, ">f8")),
        ("standard_normal", (3, "nonsense")),
        ("normal", (0, -1)),
        ("normal", (0, -0.0, 3)),
        ("normal", (0, -1e-300, 0)),
        ("normal", (0, [1, -1])),
        ("normal", (0, [1] * 5000 + [-1])),
        ("normal", (0, [1, -1], (0, 2))),
        ("normal", ([0, 0], [1, 1, 1])),
        ("normal", ([0, 0], 1, 3)),
        ("normal", ([[0], [0]], 1, 2)),
        ("normal", ([0, 0], 1, (2**56, 2))),
        ("normal", (None,)),
        ("normal", (1j,)),
        ("normal", ([1j],)),
        ("lognormal", (0, -1, 3)),
        ("uniform", (2, 1)),
        ("uniform", ([0, 2], 1)),
        ("uniform", (-1e308, 1e308)),
        ("uniform", (0, np.inf, 3)),
        ("uniform", ([0, np.nan], 1)),
    ],
)
def test_numpys_errors(generator, name, arguments):
    errors = (ValueError, TypeError, OverflowError, MemoryError)
    with pytest.raises(errors) as numpys:
        getattr(np.random.default_rng(), name)(*arguments)
    with refused(generator, next(x for x in errors if isinstance(numpys.value, x))):
        getattr(generator, name)(*arguments)
    assert_same_bits(generator.random(3), rr.default_rng(1).random(3))


def test_a_range_must_fit_the_dtype(generator):
    with refused(generator, OverflowError):
        generator.uniform(-3e38, 3e38, 3, dtype=np.float32)


def test_words_are_uint32(generator):
    with refused(generator, TypeError, "Unsupported dtype"):
        generator.words(3, np.uint64)


@pytest.mark.parametrize("dtype", FLOATS)
def test_out_sets_the_dtype_and_is_returned(generator, dtype):
    out = rr.default_rng(0, device=generator.device).random((2, 3), dtype)
    assert generator.normal(1, 2, [2, 3], out=out) is out
    assert_same_bits(out, rr.default_rng(1).normal(1, 2, (2, 3), dtype=dtype))


def test_out_must_agree_with_the_call(generator):
    out = generator.random((2, 3))
    before = host(out).copy()
    with refused(generator, TypeError, "wrong type"):
        generator.random(dtype=np.float32, out=out)
    with refused(generator, TypeError, "Unsupported dtype"):
        generator.words(out=out)
    with refused(generator, ValueError, "size must match"):
        generator.random(6, out=out)
    with refused(generator, ValueError):
        generator.normal([1, 2], out=out)
    with refused(generator, ValueError, "scale < 0"):
        generator.normal(0, [1, 2, -3], out=out)
    with refused(generator, TypeError, "out must be"):
        generator.random(out=[0.0])
    assert_same_bits(out, before)


def test_fortran_out_is_filled_in_memory_order(generator):
    memory = rr.default_rng(0, device=generator.device).random((4, 3))
    out = memory.T if generator.device == "cpu" else View(memory, shape=(3, 4), strides=(8, 24))
    loc = np.arange(4.0) * 100
    generator.normal(loc, out=out)
    assert_same_bits(memory, rr.default_rng(1).standard_normal((4, 3)) + loc[:, None])


@pytest.mark.parametrize(
    "out",
    [
        np.zeros(6)[::2],
        np.zeros(6)[::-1],
        np.zeros(6, ">f8"),
        np.frombuffer(bytes(48)),
        np.frombuffer(bytearray(49), offset=1),
    ],
    ids=["strided", "reversed", "swapped", "read-only", "unaligned"],
)
def test_unfit_host_arrays(out):
    generator = rr.default_rng(1)
    with refused(generator, ValueError, "contiguous, writable, aligned"):
        generator.random(out=out)
    assert not out.any()


@pytest.mark.gpu
def test_unfit_gpu_arrays():
    generator, memory = rr.default_rng(1, device="gpu"), rr.DeviceArray(12)
    for change in [
        {"strides": (16,)},
        {"strides": (-8,)},
        {"typestr": ">f8"},
        {"data": (memory.ptr, True)},
        {"data": (memory.ptr + 4, False)},
        {"mask": memory},
    ]:
        with refused(generator, ValueError, "contiguous, writable, aligned"):
            generator.random(out=View(memory, shape=(6,), **change))


@pytest.mark.gpu
def test_out_on_the_wrong_device():
    cpu, gpu, memory = rr.default_rng(1), rr.default_rng(1, device="gpu"), np.zeros(3)
    with refused(cpu, ValueError, "on a GPU"):
        cpu.random(out=rr.DeviceArray(3))
    for out in (memory, View(rr.DeviceArray(3), data=(memory.ctypes.data, False))):
        with refused(gpu, ValueError, "in host memory"):
            gpu.random(out=out)


def test_the_cpu_has_no_streams():
    generator = rr.default_rng(1)
    with refused(generator, ValueError, "needs a GPU"):
        generator.random(3, stream=0)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"device": "cuda"}, ValueError),
        ({"device": "gpu:-1"}, ValueError),
        ({"device": 0}, TypeError),
        ({"device": "gpu:99"}, rr.GpuError),
        ({"threads": 0}, ValueError),
        ({"threads": -1}, ValueError),
        ({"threads": 1.5}, TypeError),
    ],
)
def test_bad_options(options, error):
    with pytest.raises(error):
        rr.default_rng(1, **options)


def test_absurdly_many_threads_are_only_a_limit():
    assert_same_bits(rr.default_rng(1, threads=10**30).words(2**20), rr.default_rng(1).words(2**20))
