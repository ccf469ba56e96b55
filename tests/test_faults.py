"""Threads, forks, interrupts and exhausted memory."""

import contextlib
import os
import signal
import sys
import textwrap
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import assert_same_bits, host, refused, run

import rocrand_np as rr
from rocrand_np import rocrand

pytestmark = pytest.mark.filterwarnings(
    "ignore:.*fork:DeprecationWarning", "ignore:os.fork:RuntimeWarning"
)


def script(code):
    return run(
        sys.executable, "-c", "import numpy as np, rocrand_np as rr\n" + textwrap.dedent(code)
    )


def in_child(work):
    """Fails if `work` does, in a forked process, or if it hangs."""
    pid = os.fork()
    if pid == 0:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(60)
        try:
            work()
            os._exit(0)
        finally:
            os._exit(1)
    assert os.waitpid(pid, 0)[1] == 0


@pytest.mark.parametrize("engine", [rr.Threefry4x64_20, rr.MT19937])
def test_mixed_draws_on_many_threads_share_out_the_stream(engine, device):
    bit_generator = engine(1)
    ours, numpys = rr.Generator(bit_generator, device), np.random.Generator(bit_generator)
    draws = [lambda: host(ours.random(300_001)), lambda: numpys.random(77), lambda: [ours.random()]]
    with ThreadPoolExecutor(16) as pool:
        found = np.concatenate(list(pool.map(lambda i: draws[i % 3](), range(48))))
    assert_same_bits(np.sort(found), np.sort(rr.Generator(engine(1)).random(len(found))))


def test_threads_share_out_sobol_points_and_rocrands_stream(device):
    sobol, generator = (
        rr.Sobol(1, scramble=False, device=device),
        rocrand.PRNG(is_host=device == "cpu"),
    )
    words, expected = np.empty((32, 5000), "u4"), np.empty((32, 5000), "u4")
    with ThreadPoolExecutor(8) as pool:
        points = list(pool.map(lambda _: host(sobol.random(4096)), range(32)))
        list(pool.map(generator.generate, words))
    rocrand.PRNG(is_host=True).generate(expected)
    assert np.array_equal(np.sort(points, None) * 2**17, np.arange(2**17))
    assert sorted(words.tolist()) == sorted(expected.tolist())


LONG_FILLS = {
    "normal": lambda out: rr.default_rng(1, threads=1).standard_normal(out=out),
    "threads": lambda out: rr.default_rng(1, threads=2).gamma(0.5, out=out),
    "sobol": lambda out: rr.Sobol(1, threads=1).normal(out=out.reshape(-1, 1)),
    "rocrand": lambda out: rocrand.PRNG(is_host=True).normal(out, 0, 1),
}


@pytest.mark.parametrize("name", LONG_FILLS)
def test_the_gil_is_released(name):
    """With the GIL held, no other thread could see values that are half written."""
    out, seen = np.zeros(2**21), False
    for _ in range(200):
        out.fill(0)
        filler = threading.Thread(target=LONG_FILLS[name], args=[out])
        filler.start()
        while filler.is_alive():
            seen |= out[0] != 0 and out[-1] == 0
        if seen:
            break
    assert seen


@contextlib.contextmanager
def alarms(handler):
    before = signal.signal(signal.SIGALRM, lambda *_: handler())
    signal.setitimer(signal.ITIMER_REAL, 0.002, 0.002)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


@pytest.fixture
def two_cores():
    """The parts of a long call grow with the threads, which rocRAND's API cannot limit."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(before)[:2])
    yield
    os.sched_setaffinity(0, before)


def repeated(value, count):
    return np.broadcast_to(value, count)


@pytest.mark.parametrize(
    "work",
    [
        *(lambda rng, fill=fill: fill(np.empty(2**27)) for fill in LONG_FILLS.values()),
        lambda rng: rng.poisson(repeated(50.0, 2**27)),
        lambda rng: rng.multinomial(100, [0.001] * 1000, 2**15),
        lambda rng: rng.multivariate_normal(np.zeros(300), np.eye(300), 2**18),
        lambda rng: rng.permutation(2**25),
        lambda rng: rng.choice(2**27, 2**25, replace=False),
        lambda rng: rng.choice(2**40, 2**24, replace=False),
        lambda rng: rocrand.PRNG(rocrand.PRNG.MT19937, is_host=True).uniform(np.empty(2**27)),
    ],
)
@pytest.mark.usefixtures("two_cores")
def test_signals_are_heard_throughout_a_long_fill(work):
    """No stretch takes a large part of the processor time. benchmarks/cpu.py has the delays."""
    times = [time.thread_time()]
    with alarms(lambda: times.append(time.thread_time())):
        work(rr.default_rng(1, threads=2))
    assert np.diff([*times, time.thread_time()]).max() < (times[-1] - times[0]) / 3


@pytest.mark.parametrize("method", ["random", "permutation"])
def test_ctrl_c_leaves_the_generator_past_what_it_used(method):
    rng, start = rr.default_rng(1, threads=2), rr.Philox4x32_10(1).state

    def interrupt():
        if rng.bit_generator.state != start:
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise KeyboardInterrupt

    with alarms(interrupt), pytest.raises(KeyboardInterrupt):
        getattr(rng, method)(2**27)
    used = rng.bit_generator.state["state"]["counter"][0] * 4
    assert 0 < used < 2**28
    with ThreadPoolExecutor(1) as pool:  # the lock is free
        assert pool.submit(rng.random).result() != rr.default_rng(1).random()


def test_a_child_fills_after_a_threaded_fill():
    rng = rr.default_rng(1, threads=4)
    rng.random(2**21)
    expected = rr.default_rng(1).random(2**22)[2**21 :]
    in_child(lambda: assert_same_bits(rng.random(2**21), expected))


def test_a_child_fills_though_another_thread_held_the_lock():
    rng, held, done = rr.default_rng(1), threading.Event(), threading.Event()

    def hold():
        with rng.bit_generator.lock:
            held.set()
            done.wait()

    threading.Thread(target=hold).start()
    held.wait()
    try:
        in_child(lambda: assert_same_bits(rng.random(9), rr.default_rng(1).random(9)))
    finally:
        done.set()


@pytest.mark.gpu
def test_a_child_is_refused_the_gpu():
    rng, sobol, prng = rr.default_rng(1, device="gpu"), rr.Sobol(2, device="gpu"), rocrand.PRNG()
    arrays = [rng.random(9), rng.random(2**20, stream=rr.Stream())]

    def work():
        for attempt in [
            lambda: rng.random(9),
            lambda: rng.random(out=arrays[0]),
            lambda: rng.normal([1, 2]),
            lambda: rng.permutation(9),
            lambda: sobol.random(4),
            lambda: prng.uniform(arrays[0]),
            lambda: arrays[0].get(),
            lambda: rr.default_rng(device="gpu"),
            rr.Stream,
        ]:
            with refused(rng, rr.GpuError, "forked"):
                attempt()
        arrays.clear()
        assert rr.devices() == []
        rr.default_rng(1).random(9)

    in_child(work)
    assert_same_bits(arrays[0], rr.default_rng(1).random(9))


HUGE_CALLS = {
    "random": lambda rng, n: rng.random(n),
    "normal": lambda rng, n: rng.normal(repeated(0.0, n)),
    "permutation": lambda rng, n: rng.permutation(n),
    "choice": lambda rng, n: rng.choice(2 * n, n, replace=False),
    "dirichlet": lambda rng, n: rng.dirichlet([1], n),
}


@pytest.mark.parametrize("name", HUGE_CALLS)
@pytest.mark.parametrize("size", [2**47, 2**59])
def test_an_impossible_size_is_refused(device, name, size):
    rng = rr.default_rng(1, device=device)
    with refused(rng, MemoryError):
        HUGE_CALLS[name](rng, size)
    assert_same_bits(rng.random(9), rr.default_rng(1).random(9))


@pytest.mark.skipif("LD_PRELOAD" in os.environ, reason="a sanitizer needs the address space")
def test_running_out_of_host_memory():
    assert script("""
        import resource
        rng, out = rr.default_rng(1, threads=64), np.zeros(2**24)
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + 2**27, -1))
        for call, size in [(rng.random, 2**25), (rng.permutation, 10**7), (rng.bytes, 2**28)]:
            try:
                call(size)
            except MemoryError:
                print("refused")
        rng.random(out=out)  # with fewer threads than it wants
        print(out[-1] == rr.Generator(rr.Philox4x32_10(1).advance(2**25 - 2)).random())
    """).split() == ["refused"] * 3 + ["True"]


@pytest.mark.gpu
@pytest.mark.exclusive
@pytest.mark.parametrize("engine", [rr.Philox4x32_10, rr.XORWOW])
def test_running_out_of_gpu_memory(engine):
    rng, out, held = rr.Generator(engine(1), "gpu"), rr.DeviceArray(2**23, "i1"), []
    for bits in (34, 30, 26, 23):
        with pytest.raises(MemoryError):  # noqa: PT012
            while True:
                held.append(rr.DeviceArray(2**bits, np.uint8))
    for attempt in (lambda: rng.random(2**24), lambda: rng.permutation(out, out=out)):
        with refused(rng, MemoryError):
            attempt()
    held.clear()
    rng.device.release_memory()
    assert_same_bits(rng.random(2**20), rr.Generator(engine(1)).random(2**20))


def resident_bytes():
    with open("/proc/self/statm") as file:
        return int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")


@pytest.mark.skipif("LD_PRELOAD" in os.environ, reason="a sanitizer holds freed memory back")
@pytest.mark.parametrize("device", ["cpu", pytest.param("gpu", marks=pytest.mark.hardware)])
def test_a_million_small_calls_leak_nothing(device):
    rng, scales = rr.Generator(rr.XORWOW(1), device), np.ones(3)

    def refusal():
        with pytest.raises(ValueError):
            rng.normal(0, -1, 3)

    usual = [lambda: rng.random(9), lambda: rng.poisson(3, 5), lambda: rng.normal()]
    rare = [
        lambda: rng.normal(0, scales),
        lambda: rng.permutation(5),
        lambda: rng.integers(9, size=3, dtype="i1").__dlpack__(),
        refusal,
        lambda: rr.XORWOW(1).kernel_state(1, 1),
    ]

    def usage(rounds):
        for _ in range(rounds):
            for call in 66 * usual + rare:
                call()
        if device == "cpu":
            return np.array([resident_bytes(), sys.getallocatedblocks(), 0])
        rng.device.release_memory()
        used = rng.device._runtime.name("MemPoolAttr.MemPoolAttrUsedMemCurrent")
        on_gpu = int(rng.device._call("MemPoolGetAttribute", rng.device._memory._pool, used))
        return np.array([resident_bytes(), sys.getallocatedblocks(), on_gpu])

    before = usage(200)
    assert (usage(5000) - before <= [2**21, 2500, 0]).all()


@pytest.mark.parametrize("device", ["cpu", pytest.param("gpu", marks=pytest.mark.hardware)])
def test_the_interpreter_exits_cleanly_with_everything_alive(device):
    assert "done" in script(f"""
        import sys, threading
        from rocrand_np import rocrand
        sys.unraisablehook = lambda *_: __import__("os")._exit(3)
        rng = rr.Generator(rr.MT19937(1), "{device}")
        stream = rr.Stream() if "{device}" == "gpu" else None
        cycle = [rng.random(2**22, stream=stream), rng.poisson(3, 9)]
        cycle += [rocrand.PRNG(is_host=not stream)]
        cycle += [cycle, cycle[0].__dlpack__(), rr.Sobol(2, device="{device}").kernel_state(4)]
        cycle[2].uniform(cycle[0])
        started, out = threading.Event(), np.empty(2**20)

        def fill():
            while True:
                rr.default_rng(1).gamma(2, out=out)
                started.set()

        threading.Thread(target=fill, daemon=True).start()
        started.wait()
        print("done")
    """)
