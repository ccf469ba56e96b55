"""The four laws, for every engine on every backend."""

import copy

import numpy as np
import pytest
from helpers import ENGINES, FLOATS, METHODS, Method, assert_same_bits, draw_words, host, portable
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


@pytest.mark.parametrize("offset", [0, 3])
def test_large_fills(engine, backend, offset):
    ours, theirs = engine(4).advance(offset), engine(4).advance(offset)
    for method in [Method("standard_normal", dtype) for dtype in FLOATS]:
        got = method(backend(ours), 1_100_003)
        assert_same_bits(got, reference(method, theirs, 1_100_003))
        assert ours.state == theirs.state


@pytest.mark.parametrize(("threads", "offset"), [(2, 0), (3, 1), (16, 3)])
def test_fills_do_not_depend_on_threads(engine, threads, offset):
    size = 16_000_003 if engine in (rr.MT19937, rr.MTGP32) else 2_300_001  # enough to be shared
    ours, theirs = engine(threads).advance(offset), engine(threads).advance(offset)
    for dtype in FLOATS:
        got = rr.Generator(ours, threads=threads).random(size, dtype)
        assert np.array_equal(got, rr.Generator(theirs, threads=1).random(size, dtype))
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
            parts.append(draw_words(bit_generator, count))
    assert_same_bits(np.concatenate(parts), expected)


@pytest.mark.parametrize("method", METHODS, ids=str)
def test_single_values_are_python_scalars_from_the_same_stream(engine, device, method):
    generator = rr.Generator(engine(8), device)
    values = [method(generator) for _ in range(20)]
    assert {type(value) for value in values} == {int if method.name == "words" else float}
    assert values == reference(method, engine(8), 20).tolist()


@pytest.mark.parametrize("engine", [e for e in ENGINES if "counter" in e._layout.fields])
@pytest.mark.parametrize("index", [0, 1])
@pytest.mark.parametrize("before", [1, 700, 150_000])
def test_counters_carry(engine, backend, index, before):
    count, bits = engine._layout.fields["counter"]
    end, block = 2 ** (count * bits), count * bits // 32
    for edge in {2**32, 2**64, end >> 32, end}:
        bit_generator = engine(key=7, counter=edge - before).advance(index)
        first = rr.Generator(copy.copy(bit_generator)).words(block * before - index)
        second = rr.Generator(engine(key=7, counter=edge % end)).words(block * 1250)
        whole = backend(bit_generator).words(len(first) + len(second))
        assert_same_bits(whole, np.concatenate([first, second]))
        assert bit_generator.state == engine(key=7, counter=edge % end + 1250).state


@pytest.mark.hardware
@pytest.mark.parametrize("bits", range(17, 27))
def test_every_launch_shape_on_the_gpu(engine, bits):
    ours, theirs = engine(bits), engine(bits)
    for i, method in enumerate(METHODS[bits % 3 :: 3]):
        size = 2**bits // method.words + (0, 4, 1, 0, 3)[i]
        assert_same_bits(
            method(rr.Generator(ours, "gpu"), size), method(rr.Generator(theirs), size)
        )
