"""Junk for every entry point. Each call works, or raises a plain error and moves nothing."""

import copy
import inspect
import pickle
import warnings
from fractions import Fraction

import numpy as np
import pytest
from helpers import host
from hypothesis import given, settings
from hypothesis import strategies as st

import rocrand_np as rr
from rocrand_np import rocrand

pytestmark = pytest.mark.heavy
PLAIN_ERRORS = (
    TypeError,
    ValueError,
    OverflowError,
    MemoryError,
    NotImplementedError,
    rocrand.RocRandError,
)
# Sizes are small or impossible, so that no call is merely slow.
NUMBERS = st.sampled_from(
    [
        0,
        1,
        2,
        3,
        7,
        -1,
        True,
        2**55,
        2**63,
        2**64,
        -(2**63),
        10**400,
        np.int8(-3),
        np.uint64(2),
        0.0,
        -0.0,
        0.5,
        2.5,
        1e-320,
        1e308,
        -1e308,
        np.inf,
        -np.inf,
        np.nan,
        np.float16(3),
        1j,
        Fraction(1, 3),
    ]
)
DTYPES = st.sampled_from(
    ["?", "i1", "u4", "i8", ">i8", "f2", "f4", "f8", ">f8", "g", "c16", "O", "S3", "M8[s]"]
)
SHAPES = st.lists(st.integers(0, 3), max_size=3).map(tuple)
ARRAYS = st.builds(
    lambda shape, dtype, view: view(np.ones(shape, "i1").astype(dtype)),
    SHAPES,
    DTYPES,
    st.sampled_from(
        [np.asarray, np.transpose, np.flip, lambda x: np.broadcast_to(x, x.shape), np.ma.array]
    ),
)
ODDITIES = st.sampled_from([None, "", "gpu", b"1", {}, {1: 2}, ..., len, rr.Discrete([1, 2])])
JUNK = (
    NUMBERS
    | SHAPES
    | ARRAYS
    | DTYPES
    | ODDITIES
    | st.lists(NUMBERS | st.lists(NUMBERS, max_size=2), max_size=3)
)
thorough = settings(max_examples=120)


def public(kind):
    return [name for name, _ in inspect.getmembers(kind, inspect.isroutine) if name[0] != "_"]


def attempt(function, data, position=lambda: None):
    """Junk for each argument that it needs, and for some of the others."""
    parameters = inspect.signature(function).parameters.values()
    named = {
        p.name: copy.deepcopy(data.draw(JUNK, label=p.name))
        for p in parameters
        # Any large number could be a stream's handle, which no one can check.
        if p.name != "stream" and (p.default is p.empty or data.draw(st.integers(0, 2)) == 0)
    }
    before = position()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return host(function(**named))
        except PLAIN_ERRORS as error:
            assert str(error) or isinstance(error, MemoryError)  # noqa: PT017
            assert position() == before


@thorough
@given(data=st.data())
@pytest.mark.parametrize("name", public(rr.Generator))
def test_generator(device, name, data):
    rng = rr.Generator(rr.XORWOW(1), device)
    attempt(getattr(rng, name), data, lambda: rng.bit_generator.state)


@thorough
@given(data=st.data())
@pytest.mark.parametrize("name", public(rr.Sobol))
def test_sobol(device, name, data):
    sobol = rr.Sobol(2, rng=1, device=device)
    attempt(getattr(sobol, name), data, lambda: sobol.num_generated)


@thorough
@given(data=st.data())
@pytest.mark.parametrize("name", public(rocrand.RNG))
@pytest.mark.parametrize("kind", [rocrand.PRNG, rocrand.QRNG])
def test_rocrand(device, kind, name, data):
    attempt(getattr(kind(offset=2**32 - 40, is_host=device == "cpu"), name), data)


@given(data=st.data())
@pytest.mark.parametrize("name", ["advance", "jumped", "kernel_state", "from_rocrand", "spawn"])
def test_engines(engine, name, data):
    bit_generator = engine(1)
    attempt(
        getattr(bit_generator, name, lambda seed: engine(seed)), data, lambda: bit_generator.state
    )


@thorough
@given(data=st.data())
@pytest.mark.parametrize(
    "function",
    [
        rr.Philox4x32_10,
        rr.Xorshift128.from_javacl,
        rr.Discrete,
        rr.Discrete.poisson,
        rocrand.direction_vectors,
        lambda rngtype=400, seed=None, offset=None: rocrand.PRNG(
            rngtype, seed, offset, is_host=True
        ),
        lambda seed: rocrand.PRNG(rocrand.PRNG.LFSR113, seed, is_host=True),
        lambda rngtype=500, ndim=None, offset=None: rocrand.QRNG(
            rngtype, ndim, offset, is_host=True
        ),
        lambda seed=None, threads=None: rr.default_rng(seed, threads=threads),
        lambda d, scramble=True, bits=32, rng=None: rr.Sobol(
            d, scramble=scramble, bits=bits, rng=rng
        ),
    ],
)
def test_constructors(function, data):
    attempt(function, data)


def damaged(value, data):
    """With one part replaced or removed."""
    if not isinstance(value, (dict, list)) or data.draw(st.integers(0, 5)) == 0:
        return data.draw(JUNK)
    value = copy.copy(value)
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    if data.draw(st.integers(0, 4)):
        value[key] = damaged(value[key], data)
    else:
        del value[key]
    return value


@thorough
@given(data=st.data())
def test_states(engine, data):
    bit_generator = engine(1)
    state = damaged(engine(2).state, data)
    attempt(lambda: setattr(bit_generator, "state", state), data, lambda: bit_generator.state)
    assert len(np.unique(rr.Generator(bit_generator).words(5000))) > 4900


@thorough
@given(data=st.data())
def test_sobol_states(data):
    sobol = rr.Sobol(2, rng=1)
    state = damaged(rr.Sobol(3, rng=2).__getstate__(), data)
    if not isinstance(state, dict) or str(state.get("device")) != "gpu":
        attempt(lambda: sobol.__setstate__(state), data, lambda: pickle.dumps(sobol))
