"""Outputs that come from other implementations."""

import json

import numpy as np
import pytest
from helpers import TESTS, host

import rocrand_np as rr

# The exponents of rocRAND's skipahead_sequence, where it differs from a subsequence.
SEQUENCE_BITS = {rr.MRG31k3p: 134}


def vectors(engine):
    return json.loads((TESTS / f"data/rocrand_{engine.__name__}.json").read_text())


def start(engine, case):
    return engine.from_rocrand(case["seed"], case["subsequence"], case["offset"])


def is_degenerate(case):
    return [0, 0, 0] in case["state"].values()


def as_rocrand_words(engine, words):
    """rocRAND scales an MRG's native output to 32 bits. We keep that output in the top 31."""
    words = host(words).astype(np.int64)
    if engine is rr.MRG31k3p:
        native = (words >> 1) + (words < 2**31)
        words = ((native - 1) * 2.000000001396983862).astype(np.int64)
    return words.tolist()


def test_rocrand_streams(engine, backend):
    cases = [case for case in vectors(engine)["cases"] if not is_degenerate(case)]
    assert len(cases) >= 13
    for case in cases:
        assert start(engine, case).state["state"] == case["state"]
        assert start(engine, case).random_raw(16).tolist() == case.get("next", case["rocrand"])
        words = as_rocrand_words(engine, backend(start(engine, case)).words(1001))
        assert words[:16] == case["rocrand"]
        assert words[1000] == case["rocrand_at_1000"]


def test_rocrand_skips(engine, backend):
    for case in vectors(engine)["skips"]:
        bit_generator = start(engine, case)
        for step in case["steps"]:
            if step["op"] == "skipahead":
                bit_generator.advance(step["n"])
            elif step["op"] == "skipahead_sequence" and engine in SEQUENCE_BITS:
                bit_generator.advance(step["n"] << SEQUENCE_BITS[engine])
            else:
                bit_generator = bit_generator.jumped(step["n"])
            assert as_rocrand_words(engine, backend(bit_generator).words(3)) == step["rocrand"]


def test_rocrand_seeds_that_zero_a_component_are_refused():
    seeds = [case["seed"] for case in vectors(rr.MRG31k3p)["cases"] if is_degenerate(case)]
    assert seeds
    for seed in [*seeds, 2147483647]:
        with pytest.raises(ValueError, match=f"seed {seed} .* component is zero"):
            rr.MRG31k3p.from_rocrand(seed)


def test_random123(backend):
    lines = (TESTS / "data/random123.txt").read_text().splitlines()
    rows = [[int(x, 16) for x in line.split()[2:]] for line in lines if line[0] != "#"]
    assert len(rows) == 3
    for row in rows:
        bit_generator = rr.Philox4x32_10(counter=row[:4], key=row[4:6])
        assert host(backend(bit_generator).words(4)).tolist() == row[6:]


@pytest.mark.parametrize("extreme", [False, True])
def test_mrg31k3p_words_follow_their_definition(backend, extreme):
    m1, m2 = 2147483647, 2147462579
    bit_generator = rr.MRG31k3p(3)
    if extreme:
        state = {"a": [m1 - 1] * 3, "b": [m2 - 1] * 3}
        bit_generator.state = bit_generator.state | {"state": state}
    a, b = bit_generator.state["state"].values()
    expected = []
    for _ in range(50_000):
        a.append((2**22 * a[-2] + 129 * a[-3]) % m1)
        b.append((2**15 * b[-1] + 32769 * b[-3]) % m2)
        z = a[-1] - b[-1] + (m1 if a[-1] <= b[-1] else 0)
        expected.append((z - 1 + (z > 2**30)) << 1 | (b[-1] * 0x9E3779B9 % 2**32) >> 31)
    assert host(backend(bit_generator).words(len(expected))).tolist() == expected
