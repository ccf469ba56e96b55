"""CuPy's and PyTorch's arrays and streams. A slow kernel makes a missing wait show."""

import numpy as np
import pytest
from helpers import assert_same_bits

import rocrand_np as rr

pytestmark = pytest.mark.hardware
COUNT = 100_000


@pytest.fixture
def cupy():
    return pytest.importorskip("cupy")


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


@pytest.fixture
def generator():
    generator = rr.default_rng(1, device="gpu")
    generator.random(COUNT).get()  # loading a kernel can wait for the whole device
    return rr.default_rng(1, device="gpu")


@pytest.fixture
def expected():
    return rr.default_rng(1).random(COUNT)


@pytest.fixture
def stall(cupy):
    """Keeps a stream busy for about 50 ms."""
    source = """extern "C" __global__ void spin() {
        for (long long start = clock64(); clock64() - start < 100000000;) {}
    }"""
    kernel = cupy.RawKernel(source, "spin")
    kernel((1,), (1,), ())
    array = cupy.zeros(COUNT)
    array.fill(-1)
    array.copy()
    cupy.cuda.Device().synchronize()
    return lambda stream: kernel((1,), (1,), (), stream=stream)


def side_stream(cupy):
    return cupy.cuda.Stream(non_blocking=True)


@pytest.mark.parametrize("slow", ["owner", "fill"])
@pytest.mark.parametrize("own_stream", [False, True])
def test_cupy_out_is_ordered_with_its_owner(cupy, generator, expected, stall, slow, own_stream):
    other = side_stream(cupy) if own_stream else None
    with side_stream(cupy) as owner:
        out, seen = cupy.empty(COUNT), cupy.empty(COUNT)
        stall(owner if slow == "owner" else other or cupy.cuda.Stream.null)
        out.fill(-1)
        assert generator.random(out=out, stream=other) is out
        seen[...] = out
        assert_same_bits(seen.get(), expected)


def test_a_fill_does_not_wait_for_the_gpu(cupy, generator, expected, stall):
    stream = side_stream(cupy)
    out = rr.DeviceArray(COUNT, stream=stream)
    stall(stream)
    generator.random(out=out)
    assert not stream.done
    assert_same_bits(out, expected)


@pytest.mark.parametrize("convert", ["asarray", "from_dlpack"])
def test_cupy_borrows_an_array(cupy, generator, expected, stall, convert):
    stream, reader = side_stream(cupy), side_stream(cupy)
    array = rr.default_rng(0, device="gpu").random(COUNT, stream=stream)
    stall(stream)
    generator.random(out=array)
    with reader:
        seen = cupy.empty(COUNT)
        borrowed = getattr(cupy, convert)(array)
        assert borrowed.data.ptr == array.ptr
        seen[...] = borrowed
        assert_same_bits(seen.get(), expected)

        # The memory must not go to another fill while the reader still needs it.
        stall(reader)
        seen[...] = borrowed
        del array, borrowed
        generator.random(COUNT, stream=stream)
        assert_same_bits(seen.get(), expected)


def test_cupy_views(cupy, generator, expected):
    out = cupy.zeros(COUNT + 2)
    with pytest.raises(ValueError, match="contiguous"):
        generator.random(out=out[::2])
    generator.random(out=out[:0])
    generator.random(out=out[1:-1].reshape(100, -1).T)
    assert_same_bits(out.get(), np.pad(expected, 1))


def test_dlpack_copy(cupy, generator, expected):
    array = generator.random(COUNT)
    copied = cupy.from_dlpack(array, copy=True)
    generator.random(out=array)
    assert_same_bits(copied.get(), expected)


def test_a_captured_fill_is_refused(cupy, generator):
    with side_stream(cupy) as stream:
        out = cupy.empty(COUNT)
        stream.begin_capture()
        with pytest.raises(rr.GpuError, match="same numbers at each replay"):
            generator.random(out=out)
        stream.end_capture()
    assert generator.bit_generator.state == rr.Philox4x32_10(1).state


def test_torch_out_follows_the_current_stream(torch, generator, expected):
    out = torch.zeros(COUNT, dtype=torch.float64, device="cuda").fill_(-1)
    torch.cuda._sleep(1)
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(100_000_000)
        out.fill_(-1)
        generator.random(out=out)
        assert_same_bits(out.cpu().numpy(), expected)


def test_torch_borrows_an_array(torch, generator, expected):
    array = generator.random(COUNT, stream=torch.cuda.Stream())
    tensor = torch.from_dlpack(array)
    assert tensor.data_ptr() == array.ptr
    del array
    generator.random(COUNT)
    assert_same_bits(tensor.cpu().numpy(), expected)


def test_a_parameter_is_read_in_its_owners_order(cupy, generator, stall):
    expected = rr.default_rng(1).poisson(np.full(COUNT, 7.0))
    generator.poisson(cupy.ones(3))  # loads the kernels
    generator.bit_generator.state = rr.Philox4x32_10(1).state
    with side_stream(cupy) as stream:
        rates = cupy.zeros(COUNT)
        stall(stream)
        rates.fill(7)
        got = generator.poisson(rates)
        rates.fill(0)
    assert_same_bits(got, expected)


def test_tensors_as_parameters_and_items(torch, generator):
    twin, shapes = rr.default_rng(1), torch.arange(1, 13, device="cuda").reshape(3, 4).T
    assert_same_bits(generator.gamma(shapes), twin.gamma(shapes.cpu().numpy()))
    expected = twin.permutation(shapes.cpu().numpy())
    generator.shuffle(shapes)
    assert_same_bits(shapes.cpu().numpy(), expected)
    flags = torch.from_dlpack(generator.integers(2, size=9, dtype=bool))
    assert_same_bits(flags.cpu().numpy(), twin.integers(2, size=9, dtype=bool))


def test_pinned_parameters_may_change_after_the_call(cupy, generator, stall):
    rates, stream = pytest.importorskip("cupyx").empty_pinned(COUNT), side_stream(cupy)
    rates[:] = 7
    rr.default_rng(0, device="gpu").poisson(rates, stream=stream).get()  # loads the kernel
    stall(stream)
    got = generator.poisson(rates, stream=stream)
    rates[:] = 0
    assert_same_bits(got, rr.default_rng(1).poisson(np.full(COUNT, 7.0)))


def test_fortran_points_are_lent_with_their_strides(cupy, torch):
    points, expected = (
        rr.Sobol(3, rng=1, device="gpu").random(5, order="F"),
        rr.Sobol(3, rng=1).random(5),
    )
    assert_same_bits(cupy.asarray(points).get(), expected)
    assert_same_bits(torch.from_dlpack(points).cpu().numpy(), expected)
