"""The members of NumPy's BitGenerator protocol, and ours."""

import copy
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import ENGINES, ROCRAND_ENGINES, ROOT, draw_words, from_rocrand
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.random.bit_generator import ISeedSequence
from scipy import stats

import rocrand_np as rr

MRG31_PERIOD = (2147483647**3 - 1) * (2147462579**3 - 1) // 2
MRG32_PERIOD = (4294967087**3 - 1) * (4294944443**3 - 1) // 2
# The period in words, and the exponents of the distance between subsequences and of their number.
CYCLES = {
    "Philox4x32_10": (2**130, 66, 64),
    "MRG31k3p": (MRG31_PERIOD, 72, 112),
    "MRG32k3a": (MRG32_PERIOD, 76, 114),
    "XORWOW": (2**192 - 2**32, 67, 93),
    "LFSR113": ((2**31 - 1) * (2**29 - 1) * (2**28 - 1) * (2**25 - 1), 72, 40),
    "Xorshift128": (2**128 - 1, 72, 56),
    "Threefry2x32_20": (2**65, None, None),
    "Threefry2x64_20": (2**130, 66, 64),
    "Threefry4x32_20": (2**130, 66, 64),
    "Threefry4x64_20": (2**259, 131, 128),
    "MT19937": (2**19937 - 1, 128, 128),
    "MTGP32": (2**11213 - 1, 128, 128),
}


def cycle(engine):
    return CYCLES[engine.__name__.removeprefix("Roc")]


def words(bit_generator, count=4):
    return rr.Generator(bit_generator).words(count).tolist()


def test_every_engine_is_public_and_documented():
    for engine in ENGINES:
        assert issubclass(engine, np.random.BitGenerator)
        assert engine.__name__ in rr.__all__
        assert "period" in engine.__doc__
        assert f"`{engine.__name__}`" in (ROOT / "docs/engines.md").read_text()


def test_seeds_in_any_form(engine):
    expected = engine(7).state
    for seed in (np.uint8(7), [7], np.array([7], np.int16), np.random.SeedSequence(7)):
        assert engine(seed=seed).state == expected
    assert engine(8).state != expected
    assert engine().state != engine().state


@pytest.mark.parametrize(("seed", "error"), [(-1, ValueError), (1.5, TypeError), ("1", TypeError)])
def test_bad_seeds(engine, seed, error):
    with pytest.raises(error):
        engine(seed)


@pytest.mark.parametrize("word", [0, 2147483647, 2147462579, 2**32 - 1])
def test_no_seed_gives_a_degenerate_state(engine, word):
    class Constant(ISeedSequence):
        def generate_state(self, n_words, dtype=np.uint32):
            return np.full(n_words, word, dtype)

    bit_generator = engine(Constant())
    engine(0).state = bit_generator.state  # the setter refuses a degenerate one
    assert len(set(words(bit_generator.advance(10**6), 100))) > 90


@pytest.mark.parametrize("offset", [0, 2045, 2046, 2047])
def test_interfaces_give_the_same_words(engine, offset):
    expected = words(engine(1), offset + 10)[offset:]
    bit_generator = engine(1)
    draw_words(bit_generator, offset)
    for interface, (a, b, c, d, e) in [("ctypes", expected[:5]), ("cffi", expected[5:])]:
        calls = getattr(bit_generator, interface)
        assert calls.next_uint64(calls.state) == a << 32 | b
        assert calls.next_uint32(calls.state) == c
        assert calls.next_double(calls.state) == ((d >> 5) * 2**26 + (e >> 6)) / 2**53


def test_every_bit_is_fair(engine):
    count = 2**22
    stream = rr.Generator(engine(4)).words(count)
    ones = np.array([np.count_nonzero(stream & 1 << bit) for bit in range(32)])
    assert np.abs(ones - count / 2).max() < 5.5 * np.sqrt(count / 4)  # false alarms: 1e-6


@given(drawn=st.integers(0, 10_000) | st.integers(2**17 - 700, 2**17 + 700))
def test_advance_equals_drawing_and_the_buffer_does_not_show(engine, drawn):
    stepped, skipped = engine(2), engine(2)
    draw_words(stepped, drawn)
    assert skipped.advance(drawn) is skipped
    assert stepped.state == skipped.state
    assert stepped.advance(5).random_raw() == skipped.advance(5).random_raw()


@settings(max_examples=10)
@given(first=st.integers(0, 2**300), second=st.integers(0, 2**300))
def test_advances_add(engine, first, second):
    assert engine(3).advance(first).advance(second).state == engine(3).advance(first + second).state


def test_advance_wraps_at_the_period(engine):
    period, *_ = cycle(engine)
    assert words(engine(3).advance(period * 3**200 + 9), 700) == words(engine(3).advance(9), 700)
    assert words(engine(3).advance(period // 2)) != words(engine(3))


def test_threefry2x32_jumps_by_its_key():
    bit_generator = rr.Threefry2x32_20(key=2**64 - 2, counter=9).advance(1)
    for k, key in [(0, 2**64 - 2), (1, 2**64 - 1), (np.int8(5), 3), (2**64 - 1, 2**64 - 3)]:
        assert (
            bit_generator.jumped(k).state == rr.Threefry2x32_20(key=key, counter=9).advance(1).state
        )
    with pytest.raises(ValueError, match="below"):
        bit_generator.jumped(2**64)


@pytest.mark.parametrize("engine", [engine for engine in ENGINES if cycle(engine)[1]])
def test_jumped(engine):
    period, spacing, count = cycle(engine)
    assert 2 ** (spacing + count) <= period + 1
    bit_generator = engine(5)
    draw_words(bit_generator, 3)
    for k in (0, 1, np.int8(3), 2**count - 1):
        assert bit_generator.jumped(k).state == engine(5).advance(3 + (int(k) << spacing)).state
    assert bit_generator.jumped().state == bit_generator.jumped(1).state
    assert bit_generator.state == engine(5).advance(3).state
    with pytest.raises(ValueError, match="below"):
        bit_generator.jumped(2**count)


@pytest.mark.parametrize(("n", "error"), [(-1, ValueError), (1.0, TypeError), (None, TypeError)])
def test_bad_distances(engine, n, error):
    bit_generator = engine(1)
    for call in (bit_generator.advance, bit_generator.jumped):
        with pytest.raises(error):
            call(n)
    assert bit_generator.state == engine(1).state


@pytest.mark.parametrize("engine", ROCRAND_ENGINES)
def test_rocrand_arguments_are_checked(engine):
    assert (
        from_rocrand(engine, *np.array([1, 2, 3], "u8")).state
        == from_rocrand(engine, 1, 2, 3).state
    )
    subsequences = {rr.LFSR113: 2**32, rr.MT19937: 8192, rr.MTGP32: 512}.get(engine, 2**64)
    from_rocrand(engine, 1, subsequences - 1, 2**64 - 1)
    for arguments in [(2**64,), (-1,), (1, subsequences), (1, -1), (1, 0, 2**64), (1, 0, -1)]:
        with pytest.raises(ValueError, match=r"below|negative"):
            from_rocrand(engine, *arguments)
    for seed in (1.0, None):
        with pytest.raises(TypeError):
            engine.from_rocrand(seed)


def test_children_are_reproducible_and_distinct(engine):
    def family():
        parents = [engine(1), engine(1).jumped(), engine(1).jumped(2)]
        if engine in ROCRAND_ENGINES:
            parents += [from_rocrand(engine, 1, *rest) for rest in [(), (1,), (0, 1)]]
        else:
            parents += [engine.from_javacl(1, 2, 3, w) for w in (4, 5)]
        children = [child for parent in parents for child in parent.spawn(2) + parent.spawn(1)]
        return [tuple(words(x)) for x in parents + children]

    assert family() == family()
    assert len(set(family())) == len(family())


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_copies_continue_and_spawn_alike(engine, clone):
    original = engine()
    original.spawn(2)
    original.random_raw(5)
    twin = clone(original)
    assert type(twin) is engine
    assert words(twin) == words(original)
    assert twin.spawn(1)[0].state == original.spawn(1)[0].state


def test_pickles_name_only_public_classes(engine):
    assert b"rocrand_np._" not in pickle.dumps(rr.Generator(engine(1)))


def test_states_in_any_form(engine):
    source = engine(6).advance(3)
    state = source.state
    as_arrays = state | {"state": {k: np.array(v, np.uint64) for k, v in state["state"].items()}}
    for form in (state, json.loads(json.dumps(state)), as_arrays):
        target = engine(0)
        target.random_raw(1)  # leaves words in the buffer
        target.state = form
        assert words(target) == words(copy.copy(source))


def malformed_states(state):
    fields = state["state"]
    name, value = next(iter(fields.items()))
    yield from (None, [1], {}, state | {"bit_generator": "PCG64"}, state | {"version": 99})
    yield from (state | {"state": x} for x in (None, {}, fields | {"extra": 1}))
    short, rest = value[:-1], value[1:]
    for bad in (
        short,
        [*value, 1],
        5,
        "12",
        [-1, *rest],
        [2 ** (32 if max(value) < 2**32 else 64), *rest],
        [1.5, *rest],
        [value] * 2,
    ):
        yield state | {"state": fields | {name: bad}}


def test_malformed_states_are_refused(engine):
    bit_generator = engine(1)
    for state in malformed_states(engine(2).state):
        with pytest.raises((TypeError, ValueError)):
            bit_generator.state = state
    assert bit_generator.state == engine(1).state


@pytest.mark.parametrize(
    ("engine", "change"),
    [
        (rr.Philox4x32_10, {"index": 4}),
        (rr.MRG31k3p, {"a": [0, 0, 0]}),
        (rr.MRG31k3p, {"b": [0, 0, 0]}),
        (rr.MRG31k3p, {"a": [1, 2147483647, 1]}),
        (rr.MRG31k3p, {"b": [1, 1, 2147462579]}),
        (rr.MRG32k3a, {"a": [1, 4294967087, 1]}),
        (rr.MRG32k3a, {"b": [0, 0, 0]}),
        (rr.XORWOW, {"x": [0] * 5}),
        (rr.Xorshift128, {"x": [0] * 4}),
        (rr.LFSR113, {"z": [1, 8, 16, 128]}),
        (rr.LFSR113, {"z": [2, 8, 16, 127]}),
        (rr.Threefry2x32_20, {"index": 2}),
        (rr.Threefry4x64_20, {"index": 8}),
        (rr.MT19937, {"pos": 625}),
        (rr.MT19937, {"key": [2**31 - 1] + [0] * 623}),
        (rr.MTGP32, {"set": 512}),
        (rr.MTGP32, {"x": [2**19 - 1] + [0] * 350}),
    ],
)
def test_unusable_states_are_refused(engine, change):
    state = engine(1).state
    state["state"] |= change
    with pytest.raises(ValueError, match="unusable"):
        engine(1).state = state


def test_exact_key_and_counter():
    exact = rr.Philox4x32_10(key=2 << 32 | 1, counter=5 << 96 | 3)
    assert exact.state["state"] == {"key": [1, 2], "counter": [3, 0, 0, 5], "index": 0}
    same = rr.Philox4x32_10(key=np.array([1, 2], "u1"), counter=(3, 0, 0, 5))
    assert same.spawn(1)[0].state == exact.spawn(1)[0].state
    assert rr.Philox4x32_10(key=1).spawn(1)[0].state != rr.Philox4x32_10(key=2).spawn(1)[0].state
    seeded = rr.Philox4x32_10(9, counter=3).state["state"]
    assert seeded == rr.Philox4x32_10(9).state["state"] | {"counter": [3, 0, 0, 0]}
    for bad in [{"seed": 1, "key": 1}, {"key": 2**64}, {"key": [1]}, {"counter": -1}]:
        with pytest.raises(ValueError):
            rr.Philox4x32_10(**bad)


def test_64_bit_keys_and_counters():
    exact = rr.Threefry2x64_20(key=[2**64 - 1, 2], counter=5 << 64 | 2**40)
    assert exact.state["state"] == {"key": [2**64 - 1, 2], "counter": [2**40, 5], "index": 0}
    for bad in [{"key": 2**128}, {"key": [2**64, 0]}, {"counter": [0] * 4}]:
        with pytest.raises(ValueError):
            rr.Threefry2x64_20(**bad)


@pytest.fixture(scope="module")
def total():
    numba = pytest.importorskip("numba")
    return numba.njit(lambda generator: generator.random(5000).sum() + generator.normal())


def test_numba_draws_from_it(engine, total):
    ours, theirs = np.random.Generator(engine(1)), np.random.Generator(engine(1))
    assert total(ours) == pytest.approx(total.py_func(theirs), rel=1e-12)
    assert ours.bit_generator.state == theirs.bit_generator.state


def test_the_lock_is_reentrant(engine):
    bit_generator = engine(1)
    with bit_generator.lock:
        assert bit_generator.lock.acquire(blocking=False)
        bit_generator.lock.release()
        assert words(bit_generator) == words(engine(1))


def test_threads_get_disjoint_parts(engine, device):
    generator = rr.Generator(engine(1), device)
    with ThreadPoolExecutor(4) as pool:
        parts = list(pool.map(lambda _: generator.words(5000), range(40)))
    got = sorted((part if device == "cpu" else part.get()).tolist() for part in parts)
    assert got == sorted(rr.Generator(engine(1)).words((40, 5000)).tolist())


def test_random_state_and_scipy_accept_it(engine):
    legacy = np.random.RandomState(engine(1))
    legacy.standard_normal()
    saved, expected = legacy.get_state(legacy=False), legacy.standard_normal(3)
    legacy.set_state(saved)
    assert (legacy.standard_normal(3) == expected).all()
    drawn = stats.uniform.rvs(size=3, random_state=np.random.default_rng(engine(1)))
    assert (drawn == rr.Generator(engine(1)).random(3)).all()


def test_generators_pickle_and_spawn(engine, device):
    generator = rr.Generator(engine(1), device, threads=3)
    twin = pickle.loads(pickle.dumps(generator))
    for other in (twin, *generator.spawn(1)):
        assert (other.device, other.threads) == (generator.device, 3)
    assert twin.spawn(2)[1].bit_generator.state == engine(1).spawn(2)[1].state
    assert twin.random() == generator.random()


def test_default_rng():
    assert rr.default_rng(3).bit_generator.state == rr.Philox4x32_10(3).state
    bit_generator = rr.XORWOW(1)
    for seed in (bit_generator, rr.Generator(bit_generator), np.random.Generator(bit_generator)):
        assert rr.default_rng(seed).bit_generator is bit_generator
    with pytest.raises(TypeError, match="rocrand_np engine"):
        rr.default_rng(np.random.PCG64(1))
