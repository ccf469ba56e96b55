"""Dask arrays, against the arrays of one machine."""

import copy
import os
import signal
import time

import numpy as np
import pytest
from catalogue import ELEMENTWISE
from helpers import METHODS, assert_same_bits, refused
from hypothesis import given
from hypothesis import strategies as st

import rocrand_np as rr

dask = pytest.importorskip("dask")
da = pytest.importorskip("dask.array")
import rocrand_np.dask  # noqa: E402
from rocrand_np.dask import _runs  # noqa: E402


@pytest.fixture(params=["cpu", pytest.param("gpu", marks=pytest.mark.hardware)])
def workers(request):
    if request.param == "gpu":
        pytest.importorskip("cupy")
    return request.param


def check(engine, device, call, chunks):
    """`call(rng, **options)` gives the same array lazily, and moves the stream as far."""
    lazy, eager = (
        rr.dask.Generator(engine(1).advance(1), device),
        rr.Generator(engine(1).advance(1)),
    )
    array, expected = call(lazy, chunks=chunks), np.asarray(call(eager))
    assert lazy.bit_generator.state == eager.bit_generator.state
    assert (array.shape, array.dtype) == (expected.shape, expected.dtype)
    found = array.compute(scheduler="sync")
    assert_same_bits(np.asarray(found) if device == "cpu" else found.get(), expected)


@pytest.mark.parametrize("method", METHODS + ELEMENTWISE, ids=str)
def test_every_method(method, workers):
    check(rr.Philox4x32_10, workers, lambda rng, **o: method(rng, (7, 33), **o), (4, 20))


def test_the_methods_are_the_elementwise_ones():
    ours = {name for name in dir(rr.dask.Generator) if name[0] != "_"}
    assert ours == {method.name for method in METHODS + ELEMENTWISE}


@st.composite
def chunkings(draw):
    lengths = st.lists(st.integers(0, 9), min_size=1, max_size=3).map(tuple)
    return tuple(draw(st.lists(lengths, max_size=4)))


@given(chunks=chunkings())
@pytest.mark.parametrize("engine", [rr.Philox4x32_10, rr.XORWOW])
def test_any_chunking(engine, workers, chunks):
    shape = tuple(map(sum, chunks))
    check(engine, workers, lambda rng, **o: rng.standard_normal(shape, "f4", **o), chunks)


@pytest.mark.parametrize(
    "chunks",
    [
        (2, 3000),
        (
            3,
            5000,
        ),
        (-1, 1),
        None,
    ],
)
def test_every_engine(engine, workers, chunks):
    shape = (5, 3) if chunks == (-1, 1) else (5, 8001)
    check(engine, workers, lambda rng, **o: rng.integers(2**40, size=shape, **o), chunks)


@pytest.mark.parametrize("dtype", ["f2", "f8"])
def test_a_window_far_into_a_huge_array(engine, device, dtype):
    """Without Dask, so that the stand-in GPU runs it too."""
    if device == "gpu" and engine._layout.is_twister:
        pytest.skip("a Twister's windows are made on the host")
    shape, box, words = (10**6, 10**5, 10**4), (2, 3, 700), 1 + (dtype == "f8")
    generator = rr.Generator(engine(1).advance(5), device)
    generator._use_window(*_runs(shape, box, words))
    starts = [5 + words * (i * 10**9 + j * 10**4) for i in range(2) for j in range(3)]
    rows = [rr.Generator(engine(1).advance(at)).random(700, dtype) for at in starts]
    assert_same_bits(generator.random(box, dtype), np.reshape(rows, box))


@pytest.mark.parametrize("engine", [rr.Philox4x32_10, rr.Threefry4x64_20, rr.Threefry2x32_20])
@pytest.mark.parametrize(
    ("name", "parameters", "dtype", "words"),
    [
        ("random", (), "f2", 1),
        ("random", (), "f4", 1),
        ("standard_normal", (), "f8", 2),
        ("standard_gamma", (2.5,), "f8", 2),
        ("standard_gamma", (2.5,), "f4", 2),
    ],
)
def test_a_window_of_long_runs(engine, device, name, parameters, dtype, words):
    """Rows start at every place in a block of the stream, and of memory."""
    generator = rr.Generator(engine(1), device)
    whole = getattr(rr.Generator(engine(1)), name)(*parameters, (9, 4501), dtype)
    generator._use_window(*_runs((9, 4501), (9, 4301), words))
    assert_same_bits(
        getattr(generator, name)(*parameters, (9, 4301), dtype), whole[:, :4301].copy()
    )


@pytest.mark.heavy
@pytest.mark.parametrize("box", [(3, 700, 801), (1, 70_000, 257)])
def test_a_window_of_many_runs(device, box):
    shape, generator = (box[0], box[1] + 1, box[2] + 2), rr.default_rng(1, device=device)
    generator._use_window(*_runs(shape, box, 1))
    expected = rr.default_rng(1).random(shape, "f4")[:, :-1, :-2]
    assert_same_bits(generator.random(box, "f4"), expected.copy())


@pytest.mark.heavy
def test_a_window_larger_than_one_part(device):
    generator = rr.default_rng(1, device=device, threads=2)
    generator._use_window(*_runs((3000, 3001), (3000, 3000), 2))
    expected = rr.default_rng(1).integers(9, size=(3000, 3001), dtype="i1")[:, :3000]
    assert_same_bits(generator.integers(9, size=(3000, 3000), dtype="i1"), expected.copy())


@pytest.mark.parametrize("form", [np.array, list, lambda x: da.from_array(np.array(x), 2)])
@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("normal", ([[1.0], [2], [3], [4], [5]], [1.0, 2, 3, 4])),
        ("poisson", ([30.0],)),
        ("binomial", ([10, 20, 30, 4000], [[0.5]])),
        ("integers", ([0], [5, 6, 7, 2**40])),  # the last makes all take three words
        ("integers", ([[0]] * 5, [5, 6, 7, 8])),
    ],
)
def test_array_parameters(workers, form, name, parameters):
    def call(rng, **options):
        given = map(form, parameters) if options else parameters
        return getattr(rng, name)(*given, size=(3, 5, 4), **options)

    check(rr.MRG31k3p, workers, call, (2, 2, 3))


def test_the_shape_can_come_from_the_parameters():
    check(rr.XORWOW, "cpu", lambda rng, **o: rng.normal([[1], [2]], [1, 2, 3], **o), 2)
    check(rr.XORWOW, "cpu", lambda rng, **o: rng.gamma(np.float32(2), **o), None)


def test_parameters_are_read_at_the_call():
    loc = np.zeros(4)
    array = rr.dask.Generator(rr.XORWOW(1)).normal(loc, 0)
    loc += 1
    assert not array.compute().any()


def test_calls_get_their_own_keys_and_copies_the_same():
    rng = rr.dask.Generator(rr.XORWOW(1))
    twin, first, second = copy.deepcopy(rng), rng.random(9), rng.random(9)
    assert twin.random(9).name == first.name != second.name
    assert (first - second).all().compute()


def test_default_chunks_are_single_runs():
    array = rr.dask.Generator(rr.XORWOW(1)).random((10**4, 10**4, 10**4))
    assert array.chunksize == (1, 1677, 10**4)


@pytest.mark.parametrize(
    ("attempt", "error"),
    [
        (lambda rng: rng.normal(0, [1, -1]), ValueError),
        (lambda rng: rng.normal([0, 1], size=3), ValueError),
        (lambda rng: rng.normal([[0], [1]], size=3), ValueError),
        (lambda rng: rng.random(3, "i8"), TypeError),
        (lambda rng: rng.random(3, out=np.empty(3)), TypeError),
        (lambda rng: rng.random(3, chunks=((1, 1),)), ValueError),
        (lambda rng: rng.random((2**31, 2**31)), ValueError),
        (lambda rng: rng.integers(300, size=3, dtype="u1"), ValueError),
    ],
)
def test_a_refusal_moves_nothing(attempt, error):
    rng = rr.dask.Generator(rr.XORWOW(1))
    with refused(rng, error):
        attempt(rng)


SHARED = {
    m.name: m.parameters for m in METHODS + ELEMENTWISE if hasattr(da.random.Generator, m.name)
}


@pytest.mark.parametrize(
    ("name", "parameters"), [*SHARED.items(), ("choice", (9,)), ("multinomial", (9, [0.5, 0.5]))]
)
def test_dasks_own_generator(name, parameters):
    first, again = (
        getattr(da.random.Generator(rr.MRG31k3p(1)), name)(
            *parameters, size=400, chunks=200
        ).compute()
        for _ in range(2)
    )
    assert_same_bits(first, again)
    assert not np.array_equal(first[:200], first[200:]) or (first == first[0]).all()


def test_dasks_own_permutation():
    found = da.random.Generator(rr.MRG31k3p(1)).permutation(50).compute().tolist()
    assert found != sorted(found) == list(range(50))


@pytest.fixture
def client():
    distributed = pytest.importorskip("distributed")
    options = {"threads_per_worker": 1, "memory_limit": "600MB", "dashboard_address": "127.0.0.1:0"}
    cluster = distributed.LocalCluster(
        n_workers=2, scheduler_kwargs={"dashboard": False}, **options
    )
    with cluster, distributed.Client(cluster) as client:
        yield client


def slowly(block):
    time.sleep(0.02)
    return block


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_a_cluster_that_loses_a_worker(client):
    table = rr.Discrete(np.arange(50))
    lazy, eager = rr.dask.Generator(rr.MRG32k3a(1)), rr.Generator(rr.MRG32k3a(1))
    array = lazy.normal(size=(500, 700), chunks=(50, 70)) + lazy.discrete(
        table, (500, 700), chunks=99
    )
    array = client.persist(array.map_blocks(slowly, meta=array._meta))
    parts, (victim, pid) = client.futures_of(array), client.run(os.getpid).popitem()
    while len([key for key in client.has_what()[victim] if "slowly" in str(key)]) < 5:
        time.sleep(0.01)
    os.kill(pid, signal.SIGKILL)
    assert not all(part.done() for part in parts)
    assert_same_bits(
        array.compute(), eager.normal(size=(500, 700)) + eager.discrete(table, (500, 700))
    )


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_reducing_more_than_the_workers_can_hold(client):
    shape = (20_000, 20_000)  # 3.2 GB
    array = rr.dask.Generator(rr.Philox4x32_10(1)).integers(1000, size=shape, chunks=1500)
    eager = rr.default_rng(1)
    expected = sum(eager.integers(1000, size=(100, shape[1])).sum(0) for _ in range(200))
    assert_same_bits(array.sum(0).compute(), expected)
    assert not any(client.run(lambda dask_worker: len(dask_worker.data.disk)).values())
