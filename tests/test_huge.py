"""Fills of more than 2**32 elements, and orders of more than 2**31."""

import ctypes
import mmap
import os

import numpy as np
import pytest
from helpers import assert_same_bits, keys_of_order

import rocrand_np as rr

COUNT = 2**32 + 100_003
PART = 2**24  # bytes


@pytest.fixture(scope="module")
def huge_host_array():
    """All but its first and last parts share their memory, so that any machine can hold it."""
    no_reserve, fixed = 0x4000, 0x10
    memory = mmap.mmap(-1, 4 * COUNT, mmap.MAP_PRIVATE | no_reserve)
    array = np.frombuffer(memory, np.float32)
    shared = os.memfd_create("part")
    os.ftruncate(shared, PART)
    map_at = ctypes.CDLL(None).mmap
    map_at.argtypes = [ctypes.c_void_p, ctypes.c_size_t, *[ctypes.c_int] * 3, ctypes.c_long]
    map_at.restype = ctypes.c_void_p
    flags = mmap.MAP_SHARED | mmap.MAP_POPULATE | fixed
    for address in range(array.ctypes.data + PART, array.ctypes.data + 2**34 - PART, PART):
        assert map_at(address, PART, mmap.PROT_READ | mmap.PROT_WRITE, flags, shared, 0) == address
    os.close(shared)
    return array


def expected(engine, start, count):
    return rr.Generator(engine(1).advance(start)).random(count, np.float32)


def test_on_the_cpu(engine, huge_host_array):
    generator = rr.Generator(engine(1))
    generator.random(out=huge_host_array)
    assert generator.bit_generator.state == engine(1).advance(COUNT).state
    for start in (0, COUNT - 200_000):
        assert_same_bits(huge_host_array[start : start + 200_000], expected(engine, start, 200_000))


@pytest.mark.hardware
@pytest.mark.parametrize("low", [0.0, [0.0]], ids=["scalar", "array"])
def test_on_the_gpu(engine, low):
    generator = rr.Generator(engine(1), "gpu")
    try:
        array = generator.uniform(low, 1, COUNT, dtype=np.float32)
    except MemoryError:
        pytest.skip("needs 16 GiB of GPU memory")
    assert generator.bit_generator.state == engine(1).advance(COUNT).state
    part = np.empty(200_000, np.float32)
    for start in [0, *range(2**29 - 100_000, COUNT - 200_000, 2**29), COUNT - 200_000]:
        array.device._copy(part.ctypes.data, array.ptr + 4 * start, part.nbytes, 0)
        array.device._call("StreamSynchronize", 0)
        assert_same_bits(part, expected(engine, start, len(part)))


@pytest.mark.hardware
@pytest.mark.exclusive
def test_an_order_of_more_parts_than_bins():
    torch = pytest.importorskip("torch")
    count = 2**31 + 2**22 + 5
    if torch.cuda.mem_get_info()[0] < 20 * count:
        pytest.skip("needs 43 GB of GPU memory")
    order = torch.from_dlpack(rr.default_rng(1, device="gpu").permutation(count))
    assert sum(int(part.sum()) for part in order.split(2**28)) == count * (count - 1) // 2
    for start in (0, 2**31 - 100, count - 200):
        indices = order[start : start + 200].tolist()
        words = [rr.Generator(rr.Philox4x32_10(1).advance(2 * i)).words(2) for i in indices]
        keys = keys_of_order(np.array(words), indices)
        assert np.diff(keys).view("i8").min() > -(2**22)  # the last bits are left to ties
        assert abs(keys[0] / 2**64 * count - start) < 10**6
