import contextlib
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

import rocrand_np as rr
from rocrand_np import _bit_generator
from rocrand_np._broadcast import on_host
from rocrand_np._foreign import download, on_gpu

TESTS = Path(__file__).parent
ROOT = TESTS.parent
ENGINES = [getattr(rr, name) for name in _bit_generator.LAYOUTS]
ROCRAND_ENGINES = [engine for engine in ENGINES if hasattr(engine, "from_rocrand")]
GOLDEN = 0x9E3779B97F4A7C15
FLOATS = [np.float32, np.float64]


@dataclass(frozen=True)
class Method:
    name: str
    dtype: type
    parameters: tuple = ()
    own_words: int = 0  # if an element does not take its own size

    def __call__(self, generator, size=None, **options):
        method = getattr(generator, self.name)
        return method(*self.parameters, size=size, dtype=self.dtype, **options)

    def __str__(self):
        return f"{self.name}{list(self.parameters)}-{self.dtype.__name__}".replace(" ", "")

    @property
    def words(self):
        return self.own_words or np.dtype(self.dtype).itemsize // 4


METHODS = [Method("words", np.uint32)] + [
    Method(name, dtype, parameters)
    for dtype in FLOATS
    for name, parameters in [
        ("random", ()),
        ("uniform", (-1.7, 3.1)),
        ("standard_normal", ()),
        ("normal", (0.3, 2.7)),
        ("lognormal", (0.1, 0.9)),
        ("lognormal", (0.0, 50.0 if dtype is np.float32 else 400.0)),  # overflows and underflows
    ]
]


def is_emulated():
    return any(gpu.name.startswith("Stand-in") for gpu in rr.devices())


def data(name):
    return json.loads((TESTS / f"data/{name}.json").read_text())


def draw_words(bit_generator, count):
    """Through NumPy, one at a time."""
    return np.random.Generator(bit_generator).integers(2**32, size=count, dtype="u4")


def from_rocrand(engine, seed, *rest):
    return engine.from_rocrand(
        [200, 200, 200, int(seed) * 200] if engine is rr.LFSR113 else seed, *rest
    )


def host(array):
    if isinstance(array, View):
        return download(on_gpu(array))
    return array.get() if isinstance(array, rr.DeviceArray) else array


def assert_same_bits(got, expected):
    got, expected = host(got), host(expected)
    assert (got.shape, got.dtype) == (expected.shape, expected.dtype)
    as_bits = f"u{got.itemsize}"
    np.testing.assert_array_equal(got.view(as_bits), expected.view(as_bits))


class View:
    """Part of a GPU array, as another library would offer it."""

    def __init__(self, base, start=0, **changes):
        self.base = base
        interface = base.__cuda_array_interface__
        data = (interface["data"][0] + start * base.dtype.itemsize, False)
        self.__cuda_array_interface__ = interface | {"data": data} | changes


def to_gpu(array):
    """A copy with the same strides."""
    start, nbytes = on_host(array).span
    memory = rr.DeviceArray(nbytes, np.uint8)
    memory.device._copy(memory.ptr, start, nbytes, 0)
    layout = {"shape": array.shape, "strides": array.strides, "typestr": array.dtype.str}
    return View(memory, array.ctypes.data - start, **layout)


@contextlib.contextmanager
def refused(generator, error, match=None):
    before = generator.bit_generator.state
    with pytest.raises(error, match=match):
        yield
    assert generator.bit_generator.state == before


@dataclass
class Backend:
    device: str

    def __call__(self, bit_generator, **options):
        return rr.Generator(bit_generator, self.device, **options)

    def window(self, array, start, count):
        if self.device == "cpu":
            return array[start : start + count]
        return View(array, start, shape=(count,))


@contextlib.contextmanager
def portable():
    """The instruction set against which the others are compared."""
    before = _bit_generator.instruction_set()
    _bit_generator.use_instruction_set(_bit_generator.instruction_sets()[-1])
    try:
        yield
    finally:
        _bit_generator.use_instruction_set(before)


def keys_of_order(words, indices):
    """What an order sorts, from two words an index."""
    words = words.astype("u8")
    return (words[:, 0] << 32 | words[:, 1]) + np.asarray(indices, "u8") * GOLDEN


def scripted(*words):
    """A bit generator whose next words, up to 624, are the ones given."""
    key = np.ones(624, np.uint32)
    key[: len(words)] = words
    # Undo MT19937's tempering.
    for shift, mask in [(-18, 2**32 - 1), (15, 0xEFC60000), (7, 0x9D2C5680), (-11, 2**32 - 1)]:
        tempered = key
        for _ in range(4):
            key = tempered ^ (key << shift if shift > 0 else key >> -shift) & mask
    bit_generator = rr.MT19937(0)
    bit_generator.state = ("MT19937", key, 0)
    return bit_generator


def with_bits(bits, dtype):
    """A bit generator whose next value of `dtype` is made from `bits`."""
    return scripted(bits) if dtype is np.float32 else scripted(*divmod(bits, 2**32))


def run(*command, **options):
    """The output of a command that must succeed."""
    result = subprocess.run([str(x) for x in command], capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout[-6000:] + result.stderr[-6000:]
    return result.stdout
