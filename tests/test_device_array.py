"""DeviceArray, Stream and the runtime's own objects, with no other array library."""

import copy
import ctypes
import gc
import weakref

import numpy as np
import pytest
from helpers import View, assert_same_bits

import rocrand_np as rr

pytestmark = pytest.mark.gpu


@pytest.fixture
def generator():
    return rr.default_rng(1, device="gpu")


@pytest.fixture
def hip():
    if rr.devices()[0].vendor != "AMD":
        pytest.skip("runs through hip-python: see test_standin.py")
    return rr.devices()[0]._runtime.api


@pytest.fixture
def second():
    if len(rr.devices()) < 2:
        pytest.skip("needs two GPUs")
    return rr.devices()[1]


def test_attributes(generator):
    array = generator.random((2, 3), np.float32)
    assert (array.shape, array.dtype, array.device) == ((2, 3), np.float32, "gpu:0")
    assert (len(array), array.ndim, array.size, array.nbytes) == (2, 2, 6, 24)
    assert repr(array) == "DeviceArray(shape=(2, 3), dtype=float32, device='gpu:0')"
    interface = array.__cuda_array_interface__
    assert (interface["data"], interface["typestr"]) == ((array.ptr, False), "<f4")
    assert interface["stream"] == 1


def test_what_an_array_refuses(generator):
    array = generator.random(3)
    for call in (np.asarray, copy.copy):
        with pytest.raises(TypeError, match=r"get\(\)"):
            call(array)
    with pytest.raises(TypeError, match="cannot hold"):
        rr.DeviceArray(3, object)
    with pytest.raises(BufferError):
        array.__dlpack__(dl_device=(1, 0), copy=False)


def test_dlpack_copies_to_the_host_on_request(generator):
    if np.lib.NumpyVersion(np.__version__) < "2.1.0":
        pytest.skip("from_dlpack has no device argument")
    array = generator.random(5)
    assert_same_bits(np.from_dlpack(array, device="cpu"), array)


@pytest.mark.parametrize("max_version", [None, (1, 1)])
def test_dlpack_capsule(generator, max_version):
    array = generator.random((2, 3), np.float32)
    capsule = array.__dlpack__(max_version=max_version)
    pointer_of = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    name, offset = (b"dltensor_versioned", 32) if max_version else (b"dltensor", 0)
    address = pointer_of(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, name) + offset
    tensor = np.frombuffer(ctypes.string_at(address, 48), "u8,i4,i4,i4,u1,u1,u2,u8,u8,u8").item()
    assert tensor[:7] == (array.ptr, *array.__dlpack_device__(), 2, 2, 32, 1)
    assert [(ctypes.c_int64 * 2).from_address(x)[:] for x in tensor[7:9]] == [[2, 3], [3, 1]]

    alive = weakref.ref(array)
    del array
    assert alive() is not None
    del capsule
    assert alive() is None


def test_memory_is_returned(generator):
    for _ in range(1000):  # more than any card holds
        rr.DeviceArray(2**30, np.uint8)
    small = [generator.random(100) for _ in range(20)]
    del small[::2]
    small += [generator.random(100) for _ in range(20)]
    assert len({array.ptr for array in small}) == 30
    generator.device.release_memory()
    assert_same_bits(small[1], rr.default_rng(1).random((4, 100))[3])


def test_an_array_keeps_its_stream(generator):
    stream = rr.Stream()
    array, handle = generator.random(1000, stream=stream), stream.ptr
    del stream
    gc.collect()
    assert array.__cuda_array_interface__["stream"] == handle
    assert_same_bits(array, rr.default_rng(1).random(1000))


def test_an_array_is_freed_before_its_stream_in_a_cycle(generator):
    stream = rr.Stream()
    cycle, alive = [stream, generator.random(2**18, stream=stream)], weakref.ref(stream)
    cycle.append(cycle)
    seen = []
    watch = weakref.ref(cycle[1], lambda _: seen.append(alive() is not None))
    del stream, cycle
    gc.collect()
    gc.collect()
    assert (seen, watch(), alive()) == ([True], None, None)


def test_fills_on_different_streams_stay_in_order(generator):
    array, streams = rr.DeviceArray(100_000), [rr.Stream(), None, rr.Stream(), 2, 0]
    for stream in streams:
        generator.normal([0.0], out=array, stream=stream)
    assert_same_bits(array, rr.default_rng(1).normal(size=(len(streams), 100_000))[-1])


@pytest.mark.parametrize("form", [lambda x: x, int, lambda x: ctypes.c_void_p(int(x))])
def test_an_array_outlives_a_borrowed_stream(generator, form):
    gpu = generator.device
    stream = gpu._call("StreamCreateWithFlags", 1)
    arrays = [
        generator.random(1000, stream=form(stream)),
        rr.DeviceArray(1000, stream=form(stream)),
    ]
    generator.random(out=arrays[1], stream=form(stream))
    gpu._call("StreamDestroy", stream)
    for array, expected in zip(arrays, rr.default_rng(1).random((2, 1000)), strict=True):
        assert_same_bits(array, expected)


@pytest.mark.parametrize(
    ("stream", "error"), [("s", TypeError), (1.0, TypeError), (-1, ValueError), (7, ValueError)]
)
def test_bad_streams(generator, stream, error):
    with pytest.raises(error):
        generator.random(3, stream=stream)
    assert generator.bit_generator.state == rr.Philox4x32_10(1).state


def test_a_fill_lands_in_memory_from_hip_malloc(engine, hip):
    error, memory = hip.hipMalloc(8000)
    assert error == hip.hipError_t.hipSuccess
    _, stream = hip.hipStreamCreateWithFlags(hip.hipStreamNonBlocking)
    generator = rr.Generator(engine(1), "gpu")
    with pytest.raises(TypeError, match="uint8"):
        generator.standard_normal(out=memory)
    memory.configure(shape=(1000,), typestr="float64")
    assert generator.standard_normal(out=memory, stream=stream) is memory
    got = np.zeros(1000)
    hip.hipMemcpyAsync(got, memory, got.nbytes, hip.hipMemcpyKind.hipMemcpyDeviceToHost, stream)
    hip.hipStreamSynchronize(stream)
    hip.hipStreamDestroy(stream)
    hip.hipFree(memory)
    assert_same_bits(got, rr.Generator(engine(1)).standard_normal(1000))


def test_a_second_gpu(engine, second):
    array = rr.Generator(engine(1), "gpu:1").normal([1.0], 1, 99, stream=rr.Stream(second))
    assert array.device == "gpu:1"
    assert_same_bits(array, rr.Generator(engine(1)).normal(1, 1, 99))
    assert second._runtime.call("GetDevice") == 0


def test_gpus_do_not_mix(generator, second):
    elsewhere = rr.DeviceArray(3, device=second)
    for options in [{"out": elsewhere}, {"out": View(elsewhere)}, {"stream": rr.Stream(second)}]:
        with pytest.raises(ValueError, match="is on"):
            generator.random(3, **options)
    stream = rr.Stream(second)
    with pytest.raises(rr.GpuError):
        generator.random(out=View(rr.DeviceArray(3), stream=None), stream=stream.ptr)
    assert generator.bit_generator.state == rr.Philox4x32_10(1).state
