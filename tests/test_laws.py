"""The four laws, for every engine on every backend."""

import copy

import numpy as np
import pytest
from helpers import FLOATS, METHODS, Method, assert_same_bits, host, portable
from hypothesis import example, given
from hypothesis import strategies as st

import rocrand_np as rr

seeds = st.integers(0, 2**128)
offsets = st.integers(0, 5000)
methods = st.sampled_from(METHODS)
# Sizes gather round the powers of two, where tiles, blocks and launch shapes change.
sizes = st.integers(0, 40) | st.builds(
    lambda bits, off: 2**bits + off, st.integers(5, 16), st.integers(-5, 5)
)


def reference(method, bit_generator, size):
    with portable():
        return method(rr.Generator(bit_generator, threads=1), size)


@given(seed=seeds, offset=offsets, size=sizes)
def test_every_backend_gives_the_same_bits(engine, backend, seed, offset, size):
    ours, theirs = engine(seed).advance(offset), engine(seed).advance(offset)
    for method in METHODS:
        assert_same_bits(method(backend(ours), size), reference(method, theirs, size))
        assert ours.state == theirs.state


@pytest.mark.parametrize("threads", [1, 2, 3, 16])
@pytest.mark.parametrize("offset", [0, 3])
def test_large_fills_do_not_depend_on_threads(engine, backend, threads, offset):
    size = 1_100_003 if threads < 16 else 4_300_001
    ours, theirs = engine(threads).advance(offset), engine(threads).advance(offset)
    for method in [Method("standard_normal", dtype) for dtype in FLOATS]:
        got = method(backend(ours, threads=threads), size)
        assert_same_bits(got, reference(method, theirs, size))
        assert ours.state == theirs.state


@given(seed=seeds, method=methods, first=sizes, second=sizes, shift=st.integers(0, 17))
@example(seed=1, method=METHODS[0], first=1, second=2**20 + 5, shift=2)
def test_two_fills_equal_one(engine, backend, seed, method, first, second, shift):
    # The parts go side by side into a larger array, whose margins must stay as they were.
    array = method(backend(engine(0)), shift + first + second + 20)
    expected = host(array).copy()
    generator, whole = backend(engine(seed)), engine(seed)
    method(generator, out=backend.window(array, shift, first))
    method(generator, out=backend.window(array, shift + first, second))
    expected[shift:-20] = host(method(backend(whole), first + second))
    assert_same_bits(array, expected)
    assert generator.bit_generator.state == whole.state


@given(seed=seeds, offset=offsets, size=sizes, dtype=st.sampled_from(FLOATS))
def test_random_equals_numpys(engine, backend, seed, offset, size, dtype):
    ours, theirs = engine(seed).advance(offset), engine(seed).advance(offset)
    expected = np.random.Generator(theirs).random(size, dtype)
    assert_same_bits(backend(ours).random(size, dtype), expected)
    assert ours.state == theirs.state


@given(seed=seeds, method=methods, start=sizes, size=sizes)
def test_any_part_can_be_made_alone(engine, backend, seed, method, start, size):
    whole = host(method(backend(engine(seed)), start + size))
    part = method(backend(engine(seed).advance(start * method.words)), size)
    assert_same_bits(part, whole[start:])


@given(seed=seeds, steps=st.lists(st.tuples(st.booleans(), st.integers(0, 3000)), max_size=8))
def test_numpy_draws_and_fills_share_one_stream(engine, backend, seed, steps):
    expected = rr.Generator(engine(seed)).words(sum(count for _, count in steps))
    bit_generator, parts = engine(seed), [expected[:0]]
    for bulk, count in steps:
        if bulk:
            parts.append(host(backend(bit_generator).words(count)))
        else:
            parts.append(np.random.Generator(bit_generator).integers(2**32, size=count, dtype="u4"))
    assert_same_bits(np.concatenate(parts), expected)


@pytest.mark.parametrize("method", METHODS, ids=str)
def test_single_values_are_python_scalars_from_the_same_stream(engine, device, method):
    generator = rr.Generator(engine(8), device)
    values = [method(generator) for _ in range(20)]
    assert {type(value) for value in values} == {int if method.name == "words" else float}
    assert values == reference(method, engine(8), 20).tolist()


@pytest.mark.parametrize("edge", [2**32, 2**64, 2**96, 2**128])
@pytest.mark.parametrize("index", [0, 1])
@pytest.mark.parametrize("before", [1, 700, 150_000])
def test_philox_counters_carry(backend, edge, index, before):
    bit_generator = rr.Philox4x32_10(key=7, counter=edge - before).advance(index)
    first = backend(copy.copy(bit_generator)).words(4 * before - index)
    second = backend(rr.Philox4x32_10(key=7, counter=edge % 2**128)).words(5000)
    whole = backend(bit_generator).words(4 * before - index + 5000)
    assert_same_bits(whole, np.concatenate([host(first), host(second)]))
    assert bit_generator.state == rr.Philox4x32_10(key=7, counter=edge % 2**128 + 1250).state


@pytest.mark.hardware
@pytest.mark.parametrize("bits", range(17, 27))
def test_every_launch_shape_on_the_gpu(engine, bits):
    ours, theirs = engine(bits), engine(bits)
    for i, method in enumerate(METHODS[bits % 3 :: 3]):
        size = 2**bits // method.words + (0, 4, 1, 0, 3)[i]
        assert_same_bits(
            method(rr.Generator(ours, "gpu"), size), method(rr.Generator(theirs), size)
        )
