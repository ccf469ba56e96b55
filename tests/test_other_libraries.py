"""Other libraries' GPU arrays and streams. A slow kernel makes a missing wait show."""

import ctypes
import gc
import sys
import weakref

import numpy as np
import pytest
from compilers import numba_cuda
from helpers import assert_same_bits, refused, run

import rocrand_np as rr
from rocrand_np import rocrand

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


CAPTURED = {
    "its own array": lambda rng, out, ours: rng.random(out=out),
    "our array": lambda rng, out, ours: rng.random(out=ours),
    "a new array": lambda rng, out, ours: rng.random(10),
    "another stream": lambda rng, out, ours: rng.random(out=ours, stream=0),
    "several steps": lambda rng, out, ours: rng.permutation(10),
    "a kernel's state": lambda rng, out, ours: rng.bit_generator.kernel_state(1, 1),
    "rocRAND's API": lambda rng, out, ours: rocrand.PRNG().uniform(ours),
}


@pytest.mark.parametrize("case", CAPTURED)
def test_a_fill_in_a_cupy_graph_is_refused(cupy, generator, case):
    with side_stream(cupy) as stream:
        out, ours = cupy.empty(COUNT), rr.DeviceArray(COUNT)
        stream.begin_capture()
        with refused(generator, rr.GpuError, "at each replay"):
            CAPTURED[case](generator, out, ours)
        stream.end_capture()


@pytest.mark.parametrize("case", CAPTURED)
def test_a_fill_in_a_torch_graph_is_refused(torch, generator, case):
    out, ours, graph = torch.zeros(COUNT).cuda(), rr.DeviceArray(COUNT), torch.cuda.CUDAGraph()
    gc.collect()  # an earlier graph must not die during this capture
    with torch.cuda.graph(graph):
        out += 1
        with refused(generator, rr.GpuError, "at each replay"):
            CAPTURED[case](generator, out, ours)
    graph.replay()
    assert out.min() == 1


def test_deleting_arrays_leaves_a_capture_whole(torch, generator):
    arrays, graph = [generator.random(n) for n in (9, 2**20, 2**20)], torch.cuda.CUDAGraph()
    out = torch.as_tensor(arrays[2], device="cuda") * 0
    gc.collect()
    with torch.cuda.graph(graph):
        arrays.clear()
        out += 1
    graph.replay()
    assert out.min() == 1
    generator.random(2**20)
    assert not generator.device._memory._postponed


@pytest.mark.parametrize("engine", [rr.Philox4x32_10, rr.MT19937])
def test_a_fill_on_a_captured_handle_is_refused(cupy, engine):
    generator, cpu = rr.Generator(engine(1), "gpu"), rr.Generator(engine(1))
    stream = side_stream(cupy)
    out = rr.DeviceArray(COUNT, stream=stream)
    for _ in range(2):  # before a Twister has its checkpoints, and after
        stream.begin_capture()
        with refused(generator, rr.GpuError, "at each replay"):
            generator.random(out=out, stream=stream.ptr)
        stream.end_capture()
        assert_same_bits(generator.random(out=out, stream=stream.ptr), cpu.random(COUNT))


@pytest.mark.parametrize("slow", ["owner", "fill"])
@pytest.mark.parametrize("form", [None, "object", "handle"])
@pytest.mark.parametrize("fortran", [False, True])
def test_torch_out_is_ordered_with_its_owner(torch, generator, expected, slow, form, fortran):
    out = torch.zeros(COUNT, dtype=torch.float64, device="cuda").fill_(-1)
    seen, owner, other = out.clone(), torch.cuda.Stream(), torch.cuda.Stream()
    torch.cuda._sleep(1)
    torch.cuda.synchronize()
    with torch.cuda.stream(owner if slow == "owner" else other if form else None):
        torch.cuda._sleep(100_000_000)
    with torch.cuda.stream(owner):
        out.fill_(-1)
        view = out.view(100, -1).T if fortran else out
        stream = {None: None, "object": other, "handle": other.cuda_stream}[form]
        assert generator.random(out=view, stream=stream) is view
        assert_same_bits(seen.copy_(out).cpu().numpy(), expected)


def test_what_a_tensor_cannot_take(torch, generator):
    out = torch.zeros(8, device="cuda")
    for bad, error, reason in [
        (out[::2], ValueError, "contiguous"),
        (out[:1].expand(4), ValueError, "contiguous"),
        (out.cpu(), ValueError, "host memory"),
        (out.clone().requires_grad_(), ValueError, "detach"),
        (out.bfloat16(), TypeError, "dtype"),
        (out.long(), TypeError, "dtype"),
    ]:
        with refused(generator, error, reason):
            generator.random(out=bad)
    generator.random(out=out[3:5])
    assert (out != 0).tolist() == [i in (3, 4) for i in range(8)]


@pytest.mark.parametrize("slow", ["owner", "fill"])
@pytest.mark.parametrize("own_stream", [False, True])
def test_numba_out_is_ordered_with_its_owner(cupy, generator, expected, stall, slow, own_stream):
    cuda = numba_cuda()
    owner, other = side_stream(cupy), side_stream(cupy)
    out = cuda.device_array(COUNT, stream=cuda.external_stream(owner.ptr))
    stall(owner if slow == "owner" else other)
    cupy.cuda.runtime.memsetAsync(out.__cuda_array_interface__["data"][0], 0, out.nbytes, owner.ptr)
    generator.random(out=out, stream=cuda.external_stream(other.ptr) if own_stream else None)
    found = out.copy_to_host()
    owner.synchronize()
    assert_same_bits(found, expected)


def test_rocrands_api_is_ordered_with_the_owner_and_itself(cupy, stall):
    generator, expected = rocrand.PRNG(seed=1), np.empty((3, COUNT))
    rocrand.PRNG(seed=1, is_host=True).uniform(expected)
    generator.uniform(cupy.empty(1))
    generator.seed, rows = 1, []
    for i in range(3):
        with side_stream(cupy) as stream:
            rows.append((cupy.empty(COUNT), stream))
            for _ in range(2 - i):
                stall(stream)
            rows[-1][0].fill(-1)
            generator.uniform(rows[-1][0])
    assert_same_bits(np.array([row.get(stream) for row, stream in rows]), expected)


def test_jax_borrows_an_array(cupy, generator, stall, monkeypatch):
    monkeypatch.setenv("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    jnp = pytest.importorskip("jax.numpy")
    (jnp.zeros(COUNT) + 0).block_until_ready()
    stream = side_stream(cupy)
    array = rr.DeviceArray(COUNT, np.float32, stream=stream)
    stall(stream)
    generator.random(out=array)
    borrowed, ptr, alive = jnp.from_dlpack(array), array.ptr, weakref.ref(array)
    del array
    found = np.asarray(borrowed + 0)
    assert borrowed.unsafe_buffer_pointer() == ptr
    assert alive()
    assert_same_bits(found, rr.default_rng(1).random(COUNT, np.float32))
    with refused(generator, ValueError, "writable"):
        generator.random(out=borrowed)


def test_a_borrowed_array_dies_with_its_borrower(cupy, torch, generator):
    for borrow in (cupy.from_dlpack, cupy.asarray, torch.from_dlpack):
        array = generator.random(10)
        borrowed, alive = borrow(array), weakref.ref(array)
        del array
        assert alive()
        del borrowed
        gc.collect()
        assert not alive()


def test_import_starts_no_driver():
    code = """import ctypes, rocrand_np, rocrand_np.rocrand
rocrand_np.default_rng(1).random(9)
print(ctypes.CDLL("libcuda.so.1").cuDeviceGetCount(ctypes.byref(ctypes.c_int())))"""
    if rr.devices()[0].vendor != "NVIDIA":
        pytest.skip("asks NVIDIA's driver")
    assert run(sys.executable, "-c", code).strip() == "3"  # not initialised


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


def test_which_of_curands_numbers_are_ours(cupy):
    source = """#include <curand_kernel.h>
    template <class State> __device__ unsigned first() {
      State state;
      curand_init(0x123456789abcdef, 77, 1001, &state);
      return curand(&state);
    }
    extern "C" __global__ void draw(unsigned* out) {
      out[0] = first<curandStatePhilox4_32_10_t>();
      out[1] = first<curandStateXORWOW_t>(), out[2] = first<curandStateMRG32k3a_t>();
    }"""
    out = cupy.empty(3, "u4")
    cupy.RawKernel(source, "draw", backend="nvcc")((1,), (1,), (out,))
    engines = rr.Philox4x32_10, rr.XORWOW, rr.MRG32k3a
    ours = [engine.from_rocrand(0x123456789ABCDEF, 77, 1001).random_raw() for engine in engines]
    assert np.isclose(out.get(), ours, 0, 300).tolist() == [True, False, False]
    assert out[0] == ours[0]

    curand = ctypes.CDLL(
        pytest.importorskip("cuda.pathfinder").load_nvidia_dynamic_lib("curand").abs_path
    )
    handle, theirs = ctypes.c_void_p(), np.zeros((20_000, 64), "u4")
    assert curand.curandCreateGeneratorHost(ctypes.byref(handle), 201) == 0
    curand.curandSetQuasiRandomGeneratorDimensions(handle, len(theirs))
    curand.curandGenerate(handle, theirs.ctypes, ctypes.c_size_t(theirs.size))
    assert np.array_equal(theirs.T / 2**32, rr.Sobol(len(theirs), scramble=False).random(64))
