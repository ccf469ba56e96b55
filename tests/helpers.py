import contextlib
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import rocrand_np as rr
from rocrand_np import _bit_generator

TESTS = Path(__file__).parent
ROOT = TESTS.parent
ENGINES = [getattr(rr, name) for name in _bit_generator.LAYOUTS]
ROCRAND_ENGINES = [engine for engine in ENGINES if hasattr(engine, "from_rocrand")]
FLOATS = [np.float32, np.float64]


@dataclass(frozen=True)
class Method:
    name: str
    dtype: type
    parameters: tuple = ()

    def __call__(self, generator, size=None, **options):
        method = getattr(generator, self.name)
        return method(*self.parameters, size=size, dtype=self.dtype, **options)

    def __str__(self):
        return f"{self.name}{list(self.parameters)}-{self.dtype.__name__}".replace(" ", "")

    @property
    def words(self):
        return np.dtype(self.dtype).itemsize // 4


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


def scripted(first, second=0):
    """A bit generator whose next two words are the ones given."""
    # From x = (0, x1, 1, 0, 0), XORWOW's xorshift gives 0 and then a bijection of x1.
    step, mask = 362437, 2**32 - 1
    x1 = (second - first - step) & mask
    for shift in (1, 2, 4, 8, 16):
        x1 ^= x1 << shift & mask
    for shift in (2, 4, 8, 16):
        x1 ^= x1 >> shift
    bit_generator = rr.XORWOW(0)
    state = {"x": [0, x1, 1, 0, 0], "d": (first - step) & mask}
    bit_generator.state = bit_generator.state | {"state": state}
    return bit_generator


def with_bits(bits, dtype):
    """A bit generator whose next value of `dtype` is made from `bits`."""
    return scripted(bits) if dtype is np.float32 else scripted(*divmod(bits, 2**32))


def run(*command, **options):
    """The output of a command that must succeed."""
    result = subprocess.run([str(x) for x in command], capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout[-6000:] + result.stderr[-6000:]
    return result.stdout
