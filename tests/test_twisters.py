"""The Twisters beside NumPy and rocRAND."""

import hashlib
import json
import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import FLOATS, assert_same_bits, data, draw_words, host, refused

import rocrand_np as rr


def fields(bit_generator):
    state = bit_generator.state["state"]
    return list(state["key"]), state["pos"]


@pytest.mark.parametrize("dtype", FLOATS)
def test_mt19937_is_numpys(backend, dtype):
    ours, theirs = rr.MT19937(5), np.random.MT19937(5)
    assert fields(ours) == fields(theirs)
    for size in (1, 623, 624, 312, 5000, 300_001, 3_000_000):
        expected = np.random.Generator(theirs).random(size, dtype)
        assert_same_bits(backend(ours).random(size, dtype), expected)
        assert fields(ours) == fields(theirs)


@pytest.mark.parametrize("pos", [0, 1, 623, 624])
@pytest.mark.parametrize("distance", [0, 1, 624, 2**17 + 1, 624 * 300, 624 * 300 + 1])
def test_mt19937_advances_as_numpys_steps(pos, distance):
    ours, theirs = rr.MT19937(0), np.random.MT19937(5)
    key = np.random.SeedSequence(1).generate_state(624)
    ours.state = theirs.state = {"bit_generator": "MT19937", "state": {"key": key, "pos": pos}}
    draw_words(theirs, distance)
    assert fields(ours.advance(distance)) == fields(theirs)


def test_mt19937_takes_the_states_of_random_state():
    legacy = np.random.RandomState(7)
    legacy.random(5)
    name, key, *rest = legacy.get_state()
    through_json = json.loads(json.dumps([name, key.tolist(), *rest]))
    forms = [legacy.get_state(), legacy.get_state(legacy=False), through_json]
    expected = legacy.random(700)
    for form in forms:
        ours = rr.MT19937(0)
        ours.state = form
        assert ours.state["bit_generator"] == "rocrand_np.MT19937"
        assert_same_bits(rr.Generator(ours).random(700), expected)
        wrapped = np.random.RandomState(rr.MT19937(0))
        wrapped.set_state(form)
        assert_same_bits(wrapped.random(700), expected)


def test_rocrands_mt19937_generators():
    # Its host API gives column 8g + j to generator g. These are the columns' first three rows.
    firsts = (0, 113, 170, 283, 340, 397, 510, 567)
    for case in data("mt19937")["cases"]:
        for index, value in list(case["at"].items())[::2]:
            row, column = divmod(int(index), 65536)
            generator, j = divmod(column, 8)
            offset = 7 * j + row if row else firsts[j]
            assert rr.MT19937.from_rocrand(case["seed"], generator, offset).random_raw() == value


def test_rocrands_mtgp32_streams(backend):
    for case in data("rocrand_device_streams")["engines"]["mtgp32"]["cases"]:
        bit_generator = rr.MTGP32.from_rocrand(case["seed"], case["block"])
        x = bit_generator.state["state"]["x"]
        assert {"x_first4": x[:4], "x_350": x[350]} == case["state"]
        words = host(backend(bit_generator).words((1001, case["threads"])))[:, case["thread"]]
        assert words[:16].tolist() == case["rocrand"]
        assert words[1000] == case["rocrand_at_1000"]


def test_mtgp32_parameters_are_rocrands():
    text = (Path(rr.get_include()) / "rocrand_np/engines/mtgp32_parameters.h").read_text()
    rows = [[int(x, 0) for x in row.split(",")] for row in re.findall(r"{{(.*)}}", text)]
    assert (
        hashlib.sha256(np.array(rows, "<u4")).hexdigest()
        == data("rocrand_tables")["mtgp32"]["all_sets_sha256"]
    )


def test_every_mtgp32_set_jumps_as_it_steps():
    for number in range(512):
        stepped, jumped = rr.MTGP32.from_rocrand(1, number), rr.MTGP32.from_rocrand(1, number)
        rr.Generator(stepped).words(140_000)
        assert jumped.advance(140_000).state == stepped.state


@pytest.mark.gpu
def test_more_mtgp32_sets_than_the_gpu_keeps_tables_for():
    numbers = [*range(2, 512, 23), 2]
    fills = [rr.Generator(rr.MTGP32.from_rocrand(1, n), "gpu").words(140_000) for n in numbers]
    for number, fill in zip(numbers, fills, strict=True):
        assert_same_bits(fill, rr.Generator(rr.MTGP32.from_rocrand(1, number)).words(140_000))


TWISTERS = [rr.MT19937, rr.MTGP32]


def check_fills(gpu, cpu, sizes, **options):
    """Odd counts of words put the float64s across checkpoints."""
    for size in sizes:
        assert_same_bits(gpu.words(size, **options), cpu.words(size))
        assert_same_bits(gpu.random(size // 3, **options), cpu.random(size // 3))


@pytest.mark.gpu
@pytest.mark.parametrize("twister", TWISTERS)
@pytest.mark.parametrize(
    "sizes",
    [
        [1, 8191, 8192, 8193, 127, 30_001, 1, 8065, 100_003, 100_003, 7, 24_576, 100_003],
        pytest.param([10**7 + 1] * 9 + [100_003, 2 * 10**7] * 6, marks=pytest.mark.heavy),
        pytest.param([2**26 + 1, 9001, 2**26, 5, 2**27 + 3, 10**6], marks=pytest.mark.heavy),
    ],
    ids=["small", "medium", "large"],
)
def test_gpu_fills_in_a_row_go_on_from_checkpoints(twister, sizes):
    gpu, cpu = rr.Generator(twister(3), "gpu"), rr.Generator(twister(3))
    check_fills(gpu, cpu, sizes)
    assert gpu.bit_generator.state == cpu.bit_generator.state


@pytest.mark.gpu
@pytest.mark.parametrize("twister", TWISTERS)
@pytest.mark.parametrize(
    "between",
    [
        lambda engine: engine.state,
        lambda engine: engine.random_raw(),
        lambda engine: engine.advance(12_001).state,
        lambda engine: engine.jumped().state,
        lambda engine: np.random.Generator(engine).random(),
        lambda engine: rr.Generator(engine).words(5000).tolist(),
        lambda engine: setattr(engine, "state", type(engine).from_rocrand(9, 1).state),
    ],
    ids=["state", "raw", "advance", "jumped", "numpy", "cpu", "assign"],
)
def test_the_host_takes_over_from_gpu_fills_and_hands_back(twister, between):
    gpu, cpu = rr.Generator(twister(3), "gpu"), rr.Generator(twister(3))
    for _ in range(2):
        check_fills(gpu, cpu, [9001, 300])
        assert between(gpu.bit_generator) == between(cpu.bit_generator)
    check_fills(gpu, cpu, [300, 9001])


@pytest.mark.gpu
@pytest.mark.parametrize("twister", TWISTERS)
def test_checkpoints_follow_a_change_of_stream_or_gpu(twister):
    engine, cpu, owned = twister(3), rr.Generator(twister(3)), rr.Stream()
    gpu = rr.Generator(engine, "gpu")
    for stream in (None, owned, owned.ptr, None, owned.ptr, owned):
        check_fills(gpu, cpu, [9001, 20_001], stream=stream)
    for device in rr.devices() * 2:
        check_fills(rr.Generator(engine, device), cpu, [9001])
    passing = rr.Stream()
    check_fills(gpu, cpu, [9001], stream=passing.ptr)
    del passing  # the checkpoints outlive it
    check_fills(gpu, cpu, [9001])


@pytest.mark.gpu
def test_another_librarys_stream_may_be_closed_after_a_fill():
    gpu, cpu = rr.Generator(rr.MT19937(3), "gpu"), rr.Generator(rr.MT19937(3))
    out, stream = rr.DeviceArray(9001), rr.Stream()
    wrapper = SimpleNamespace(__cuda_stream__=lambda handle=stream.ptr: (0, handle))
    assert_same_bits(gpu.random(out=out, stream=wrapper), cpu.random(9001))
    del stream
    assert_same_bits(gpu.random(out=out), cpu.random(9001))


@pytest.mark.gpu
def test_checkpoints_need_not_grow_when_memory_runs_out(monkeypatch):
    gpu, cpu = rr.Generator(rr.MTGP32(3), "gpu"), rr.Generator(rr.MTGP32(3))
    out, larger, stream = rr.DeviceArray(9001), rr.DeviceArray(90_001), rr.Stream()
    assert_same_bits(gpu.random(out=out, stream=stream), cpu.random(9001))
    call = gpu.device._call

    def call_without_memory(name, *arguments):
        if name == "MallocFromPoolAsync":
            raise MemoryError
        return call(name, *arguments)

    monkeypatch.setattr(gpu.device, "_call", call_without_memory)
    for _ in range(4):
        assert_same_bits(gpu.random(out=out, stream=stream), cpu.random(9001))
    with refused(gpu, MemoryError):
        gpu.random(out=larger, stream=stream)
