"""Outputs that come from other implementations."""

import copy
import hashlib
import itertools
import re

import numpy as np
import pytest
from helpers import ROCRAND_ENGINES, ROOT, TESTS, data, host

import rocrand_np as rr

# The exponents of rocRAND's skips, where they are not those of `jumped`.
SUBSEQUENCE_BITS = {rr.LFSR113: 55, rr.Threefry2x32_20: 33}
SEQUENCE_BITS = SUBSEQUENCE_BITS | {rr.MRG31k3p: 134, rr.MRG32k3a: 127}
JUMPING = [e for e in ROCRAND_ENGINES if e not in (rr.MT19937, rr.MTGP32)]


def vectors(engine):
    return data("rocrand_device_streams")["engines"][engine.__name__.removeprefix("Roc").lower()]


def start(engine, case):
    return engine.from_rocrand(case["seed"], case["subsequence"], case["offset"])


def is_degenerate(case):
    return [0, 0, 0] in case["state"].values() or min(case["state"].get("z", [2])) < 2


def outputs(generator, count):
    """What rocrand() returns: 64 bits, or for an MRG its native output scaled to 32."""
    engine = type(generator.bit_generator)
    words = host(generator.words(count * engine._layout.native_words)).tolist()
    if engine is rr.MRG31k3p:
        return [int(((w >> 1) - (w >> 31)) * 2.000000001396983862) for w in words]
    if engine is rr.MRG32k3a:
        return [int(-(-(w << 32) // (2**32 + 210)) * 1.000000048661607) for w in words]
    if len(words) > count:
        return [high << 32 | low for high, low in zip(words[::2], words[1::2], strict=True)]
    return words


@pytest.mark.parametrize("engine", JUMPING)
def test_rocrand_streams(engine, backend):
    cases = [case for case in vectors(engine)["cases"] if not is_degenerate(case)]
    assert len(cases) >= 10
    for case in cases:
        state = start(engine, case).state["state"]
        if "index" in state:  # rocRAND's counts outputs
            state["index"] //= engine._layout.native_words
        assert state == case["state"]
        assert start(engine, case).random_raw(16).tolist() == case.get("next", case["rocrand"])
        found = outputs(backend(start(engine, case)), 1001)
        assert found[:16] == case["rocrand"]
        assert found[1000] == case["rocrand_at_1000"]


@pytest.mark.parametrize("engine", JUMPING)
def test_rocrand_skips(engine, backend):
    (case,) = vectors(engine)["skips"]
    bit_generator = start(engine, case)
    for step in case["steps"]:
        bits = SEQUENCE_BITS if step["op"] == "skipahead_sequence" else SUBSEQUENCE_BITS
        if step["op"] == "skipahead":
            bit_generator.advance(step["n"] * engine._layout.native_words)
        elif engine in bits:
            bit_generator.advance(step["n"] << bits[engine])
        else:
            bit_generator = bit_generator.jumped(step["n"])
        assert outputs(backend(bit_generator), 3) == step["rocrand"]


@pytest.mark.parametrize(
    ("engine", "more"),
    [(rr.MRG31k3p, [2147483647]), (rr.MRG32k3a, []), (rr.LFSR113, [[2, 8, 15, 128]])],
)
def test_rocrand_seeds_that_zero_a_component_are_refused(engine, more):
    seeds = [case["seed"] for case in vectors(engine)["cases"] if is_degenerate(case)]
    assert seeds
    for seed in seeds + more:
        with pytest.raises(ValueError, match=re.escape(f"seed {seed}") + ".* component is zero"):
            engine.from_rocrand(seed)


def test_random123(backend):
    lines = (TESTS / "data/random123.txt").read_text().splitlines()
    rows = [line.split() for line in lines if line[0] != "#"]
    assert len(rows) == 14
    for name, rounds, *row in rows:
        engine, row = getattr(rr, f"{name.capitalize()}_{rounds}"), [int(x, 16) for x in row]
        size = int(name[-4])
        generator = backend(engine(counter=row[:size], key=row[size:-size]))
        assert outputs(generator, size) == row[-size:]


def mrg31k3p(a, b):
    a.append((2**22 * a[-2] + 129 * a[-3]) % 2147483647)
    b.append((2**15 * b[-1] + 32769 * b[-3]) % 2147462579)
    z = (a[-1] - b[-1] - 1) % 2147483647 + 1
    return z, (z - 1 + (z > 2**30)) << 1 | (b[-1] * 0x9E3779B9 % 2**32) >> 31


def mrg32k3a(a, b):
    a.append((1403580 * a[-2] - 810728 * a[-3]) % 4294967087)
    b.append((527612 * b[-1] - 1370589 * b[-3]) % 4294944443)
    t = (a[-1] - b[-1] - 1) % 4294967087
    return t + 1, t + (210 * t >> 32)


@pytest.mark.parametrize(
    ("engine", "step", "moduli"),
    [
        (rr.MRG31k3p, mrg31k3p, (2147483647, 2147462579)),
        (rr.MRG32k3a, mrg32k3a, (4294967087, 4294944443)),
    ],
)
def test_mrg_words_follow_their_definition(backend, engine, step, moduli):
    # Seldom met by chance: words at the ends of the range, and sums that are exact multiples.
    corners = [corner for corner in itertools.product([0, 1, -1], repeat=3) if any(corner)]
    edges = [{k: [x % m for x in c] for k, m in zip("ab", moduli, strict=True)} for c in corners]
    for state in [engine(3).state["state"], *edges]:
        bit_generator = engine(0)
        bit_generator.state = bit_generator.state | {"state": state}
        count = 2100 if state in edges else 50_000
        natives, words = zip(*(step(*state.values()) for _ in range(count)), strict=True)
        assert tuple(copy.copy(bit_generator).random_raw(count)) == natives
        assert tuple(host(backend(bit_generator).words(count))) == words


def test_mrg32k3a_jumps_by_lecuyers_matrices():
    for bits, matrices in data("mrg32k3a_matrices")["powers"].items():
        before = rr.MRG32k3a(1).state["state"]
        after = rr.MRG32k3a(1).advance(2 ** int(bits)).state["state"]
        for name, modulus in [("a", 4294967087), ("b", 4294944443)]:
            product = np.array(matrices[name], object) @ np.array(before[name], object)
            assert (product % modulus).tolist() == after[name]


def test_xorshift128(backend):
    for case in data("xorshift128")["cases"]:
        if not any(case["state"]):
            continue  # refused below
        bit_generator = rr.Xorshift128.from_javacl(*case["state"])
        signed = np.array(case["state"], "u4").view("i4")
        assert rr.Xorshift128.from_javacl(*signed).state == bit_generator.state
        assert outputs(backend(bit_generator), 16) == case["outputs"]
        assert bit_generator.state["state"]["x"] == case["state_after"]
        assert outputs(backend(bit_generator), 985)[-1] == case["output_at_1000"]
    for bad in [(0, 0, 0, 0), (2**32, 1, 1, 1), (-(2**31) - 1, 1, 1, 1)]:
        with pytest.raises(ValueError):
            rr.Xorshift128.from_javacl(*bad)


def test_the_manuals_recipe_gives_javacls_layout():
    names = {}
    page = (ROOT / "docs/engines.md").read_text()
    exec(re.search(r"```python\n([^`]*def javacl_fill[^`]*)", page)[1], {"np": np, "rr": rr}, names)
    for layout in data("xorshift128")["layouts"]:
        items = [rr.Xorshift128.from_javacl(*state) for state in layout["states"]]
        for call in layout["calls"]:
            values = names["javacl_fill"](items, call["n"])
            if "values" in call:
                assert values.tolist() == call["values"]
            else:
                assert hashlib.sha256(values).hexdigest() == call["sha256"]
            assert [item.state["state"]["x"] for item in items] == call["states_after"]
