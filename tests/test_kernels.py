"""The in-kernel API, in plain C++ and on the GPU, against the host's numbers."""

import copy
import pickle
import re
import subprocess
import sys

import numpy as np
import pytest
from compilers import COMMON, hipcc, need, nvrtc, shared_library, with_hiprtc
from helpers import ENGINES, FLOATS, ROOT, TESTS, assert_same_bits, host, run
from kernel_runner import SOURCE, OnGpu, OnHost

import rocrand_np as rr

SMALL_ENGINES = [engine for engine in ENGINES if not engine._layout.is_twister]
THREADS = 70
on_gpu = pytest.mark.hardware


@pytest.fixture(
    scope="module",
    params=[
        "c++",
        "c++ -march=native",
        pytest.param("nvrtc", marks=on_gpu),
        pytest.param("nvcc", marks=on_gpu),
    ],
)
def launch(request, tmp_path_factory):
    if request.param.startswith("c++"):
        folder = tmp_path_factory.mktemp("kernels")
        return OnHost(shared_library(request.param, SOURCE, folder, "-x", "c++"))
    if not rr.devices():
        pytest.skip("no GPU")
    pytest.importorskip("cupy")
    return OnGpu(request.param)


def draw_words(launch, bit_generator, each, threads=THREADS):
    state, out = bit_generator.kernel_state(threads, each), np.zeros(threads * each, np.uint32)
    name = f"words_{type(bit_generator).__name__}"
    return launch(name, threads, state, np.uint64(0), np.uint64(each), out=out)


@pytest.mark.parametrize("engine", SMALL_ENGINES)
def test_launches_and_fills_share_out_one_stream(launch, engine):
    bit_generator = engine(1)
    generator, parts = rr.Generator(bit_generator, launch.device), []
    for each in (1, 8, 13, 0, 2, 19):
        parts += [draw_words(launch, bit_generator, each), host(generator.words(each % 4 + 1))]
    found = np.concatenate(parts)
    assert_same_bits(found, rr.Generator(engine(1)).words(len(found)))


@pytest.mark.parametrize("engine", [rr.Philox4x32_10, rr.XORWOW, rr.Threefry2x32_20])
def test_ranks_do_not_overlap(launch, engine):
    ranks = [engine(1).jumped(rank) for rank in range(4)]
    words = [[draw_words(launch, rank, 50), rr.Generator(rank).words(500)] for rank in ranks]
    for rank, (launched, _) in enumerate(words):
        assert_same_bits(launched, rr.Generator(engine(1).jumped(rank)).words(len(launched)))
    found = np.concatenate([part for pair in words for part in pair]).astype(np.uint64)
    pairs = found[1:] << 32 | found[:-1]
    assert len(np.unique(pairs)) == len(pairs)


@pytest.mark.parametrize("engine", SMALL_ENGINES)
def test_the_furthest_shares(launch, engine):
    threads, each = 2**32 + 12345, 2**31 - 12345
    bit_generator, out = engine(1).advance(3), np.zeros((3, 5), np.uint32)
    state = bit_generator.kernel_state(threads, each)
    found = launch(
        f"words_{engine.__name__}", 3, state, np.uint64(threads - 3), np.uint64(5), out=out
    )
    for i, row in enumerate(found):
        assert_same_bits(
            row, rr.Generator(engine(1).advance(3 + (threads - 3 + i) * each)).words(5)
        )
    assert bit_generator.state == engine(1).advance(3 + threads * each).state


@pytest.mark.parametrize(("seed", "first"), [(0, 0), (2**64 - 59, 2**32 - 2)])
def test_an_engine_from_a_seed_and_an_index(launch, engine, seed, first):
    numbers = np.uint64(seed), np.uint64(first), np.uint64(9)
    found = launch(f"spawned_{engine.__name__}", 4, *numbers, out=np.zeros((4, 9), np.uint32))
    seeds = [np.random.SeedSequence(seed, spawn_key=[first + i]) for i in range(4)]
    children = [engine(x) for x in seeds] if first else engine(seed).spawn(4)
    assert_same_bits(found, np.array([rr.Generator(child).words(9) for child in children]))


def values(rng, thread, alias, cdf):
    """What the kernels draw, in 31 words."""
    reals = [("random",), ("standard_normal",), ("exponential", 2.5), ("uniform", -1.7, 3.1)]
    reals += [("normal", 0.3, 2.7), ("lognormal", 0.1, 0.9)]
    found = [getattr(rng, name)(*p, dtype=dtype) for dtype in FLOATS for name, *p in reals]
    found += [rng.integers(1000), rng.integers(-5, 2**50), rng.poisson([0.7 * thread])[0]]
    return [*found, rng.discrete(alias), rng.discrete(cdf), rng.gamma(0.5, 2)]


@pytest.mark.parametrize("engine", [rr.Philox4x32_10, rr.MRG31k3p])
def test_values_equal_the_hosts(launch, engine):
    tables = rr.Discrete([1, 0, 5, 2.5], offset=-2), rr.Discrete(np.arange(100), method="cdf")
    arguments = [engine(1).kernel_state(256, 31), *(x.kernel_table(launch.device) for x in tables)]
    found = launch(f"values_{engine.__name__}", 256, *arguments, out=np.zeros((256, 18)))
    rng = rr.Generator(engine(1))
    assert found.tolist() == [values(rng, thread, *tables) for thread in range(256)]


@pytest.mark.parametrize("bits", [32, 64])
@pytest.mark.parametrize("scramble", [False, True])
def test_sobol_points_equal_the_hosts(launch, bits, scramble):
    sobol = rr.Sobol(5, bits=bits, scramble=scramble, rng=1, device=launch.device)
    for skip in (0, 2 ** (bits - 1)):
        start = copy.copy(sobol.fast_forward(skip))
        table = rr.Discrete.poisson(30, "cdf").kernel_table(launch.device)
        found = launch(
            "points", THREADS, sobol.kernel_state(THREADS), table, out=np.zeros((THREADS, 5, 6))
        )
        calls = [("random", "f4"), ("random", "f8"), ("normal", "f4"), ("normal", "f8", 1, 2)]
        for i, (name, dtype, *p) in enumerate([*calls, ("lognormal", "f8"), ("poisson", "i8", 30)]):
            expected = getattr(copy.copy(start), name)(THREADS, *p, dtype=dtype)
            assert found[..., i].tolist() == host(expected).tolist()
        assert sobol.num_generated == start.num_generated + THREADS


@pytest.mark.parametrize("rate", [0, 0.3, 77.7, 10_000])
def test_a_poisson_table_gives_the_scalar_rates_values(rate):
    found = rr.default_rng(1).discrete(rr.Discrete.poisson(rate), 10_000)
    assert_same_bits(found, rr.default_rng(1).poisson(rate, 10_000))


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ("right", None),
        ("overdraw", "more than words_per_thread"),
        ("extra thread", "its index is too large"),
        ("another engine", "not from kernel_state"),
        ("negative scale", "out of range"),
    ],
)
def test_misuse_stops_the_kernel(launch, case, message):
    if launch.path == "nvcc":
        pytest.skip("NVRTC shows it sooner")
    command = [sys.executable, TESTS / "kernel_runner.py", launch.path, case]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode != 0) == bool(message), result.stderr
    assert (message or "") in result.stderr


def test_ndebug_keeps_only_the_check_of_the_engine():
    code = """#include <rocrand_np/kernel.h>
    extern "C" __global__ void draw(rocrand_np::KernelState<> state, int* out) {
      *out = state.thread(threadIdx.x).integers(*out);
    }"""
    assert [nvrtc(code, *flags).count("call.uni") for flags in ([], ["-DNDEBUG"])] == [3, 1]


@pytest.mark.parametrize(
    ("engine", "arguments", "error"),
    [
        (rr.XORWOW, (-1, 4), ValueError),
        (rr.XORWOW, (4, 1.0), TypeError),
        (rr.Philox4x32_10, (2**32, 2**31), ValueError),
        (rr.MT19937, (4, 4), TypeError),
        (rr.MTGP32, (4, 4), TypeError),
    ],
)
def test_a_refused_reservation_moves_nothing(engine, arguments, error):
    bit_generator = engine(1)
    with pytest.raises(error):
        bit_generator.kernel_state(*arguments)
    assert bit_generator.state == engine(1).state


def test_arguments_pickle_unless_they_hold_an_address():
    state = rr.XORWOW(1).kernel_state(np.int8(100), np.uint8(200))
    assert bytes(pickle.loads(pickle.dumps(state)).as_ctypes()) == state.tobytes()
    with pytest.raises(TypeError, match="address"):
        pickle.dumps(rr.Discrete([1]).kernel_table("cpu").copy())


def test_the_jump_tables_come_from_their_program(tmp_path):
    names = ["rocrand_np/tables/jumps.h", "rocrand/layer/subsequence_jumps.h"]
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True)
    run("c++", *COMMON, ROOT / "tools/make_jumps.cpp", "-o", tmp_path / "make")
    run(tmp_path / "make", tmp_path)
    for name in names:
        assert (tmp_path / name).read_text() == (ROOT / "src/include" / name).read_text()


def test_hipcc_keeps_the_generators_in_registers():
    code = hipcc("-O3", "--offload-arch=gfx90a", "--cuda-device-only", "-S", SOURCE, "-o", "-")
    stacks = dict(re.findall(r"\.name: +(\w+)\s+\.private_segment_fixed_size: +(\d+)", code))
    assert {name for name, size in stacks.items() if size != "0"} == {
        "spawned_MT19937",
        "spawned_MTGP32",
    }


def test_nvcc_compiles_the_headers(tmp_path):
    need("nvcc")
    run("nvcc", *COMMON, "-x", "cu", "-Werror=all-warnings", "-c", SOURCE, "-o", tmp_path / "a.o")
    assert b"words_XORWOW" in (tmp_path / "a.o").read_bytes()


def test_nvrtc_compiles_the_headers():
    assert ".entry points" in nvrtc(SOURCE.read_text())


@pytest.mark.parametrize(
    "source", [SOURCE, TESTS / "programs/rocrand_kernel.hip"], ids=lambda x: x.stem
)
def test_hiprtc_compiles_the_headers(source):
    code = f"""import sys; sys.path.append({str(ROOT / "examples")!r})
from kernel_hiprtc import compile_for
print(len(compile_for("gfx942", open({str(source)!r}, "rb").read())))"""
    assert int(with_hiprtc("-c", code)) > 10_000
