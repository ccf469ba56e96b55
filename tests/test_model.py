"""Random sequences of operations, against a plain model: a list of words and a place in it."""

import copy
import json
import pickle
from functools import cache

import numpy as np
import pytest
from helpers import assert_same_bits, draw_words, host, refused, scripted
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

import rocrand_np as rr

SIZES = st.integers(0, 9) | st.integers(2040, 2056) | st.integers(0, 5000)
STEPS = 25
# Each has the words of an element. The model gives them to a scripted engine.
FILLS = [
    (1, lambda rng, n: rng.standard_normal(n, np.float32)),
    (1, lambda rng, n: rng.random(n, np.float16)),
    (2, lambda rng, n: rng.gamma(0.7, size=n)),
    (2, lambda rng, n: rng.poisson(np.full(n, 20.0))),
    (2, lambda rng, n: rng.integers(100, size=n, dtype=np.int8)),
    (2, lambda rng, n: rng.permutation(n)),
    (3, lambda rng, n: rng.integers(2**50, size=n)),
]


@cache
def subsequence(engine, number):
    """Its first words, drawn singly from an engine that nothing else has touched."""
    return draw_words(engine(1).jumped(number), 10_000 * STEPS + 1)


def machine_for(engine, device):
    class Machine(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.bits, self.number, self.place = engine(1), 0, 0
            self.saved = [(self.bits.state, 0, 0)]

        def take(self, count):
            self.place += count
            return subsequence(engine, self.number)[self.place - count : self.place]

        def doubles(self, count):
            words = self.take(2 * count)
            return ((words[::2] >> 5) * 2.0**26 + (words[1::2] >> 6)) / 2**53

        @rule(count=SIZES)
        def numpy_doubles(self, count):
            assert_same_bits(np.random.Generator(self.bits).random(count), self.doubles(count))

        @rule(count=SIZES)
        def numpy_words(self, count):
            assert_same_bits(draw_words(self.bits, count), self.take(count))

        @rule(count=SIZES, on=st.sampled_from(["cpu", device]))
        def words(self, count, on):
            assert_same_bits(rr.Generator(self.bits, on).words(count), self.take(count))

        @rule(count=SIZES, on=st.sampled_from(["cpu", device]))
        def uniforms(self, count, on):
            assert_same_bits(rr.Generator(self.bits, on).random(count), self.doubles(count))

        @rule(
            count=st.integers(0, 200),
            fill=st.sampled_from(FILLS),
            on=st.sampled_from(["cpu", device]),
        )
        def values(self, count, fill, on):
            expected = fill[1](rr.Generator(scripted(*self.take(fill[0] * count))), count)
            assert_same_bits(host(fill[1](rr.Generator(self.bits, on), count)), expected)

        @rule()
        def scalar(self):
            assert rr.Generator(self.bits, device).random() == self.doubles(1)

        @rule()
        def refusal(self):
            with refused(rng := rr.Generator(self.bits, device), ValueError):
                rng.normal(0, [1, -1])

        @rule(count=SIZES)
        def advance(self, count):
            self.bits.advance(count)
            self.take(count)

        @rule(k=st.integers(0, 1))
        def jump(self, k):
            self.bits, self.number = self.bits.jumped(k), self.number + k

        @rule(clone=st.sampled_from([copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]))
        def replace(self, clone):
            self.bits = clone(rr.Generator(self.bits)).bit_generator

        @rule()
        def save(self):
            self.saved.append((json.loads(json.dumps(self.bits.state)), self.number, self.place))

        @rule(which=st.integers(0, 99))
        def restore(self, which):
            self.bits.state, self.number, self.place = self.saved[which % len(self.saved)]

        @invariant()
        def the_state_is_at_the_next_word(self):
            twin = engine(0)
            twin.state = self.bits.state
            assert draw_words(twin, 1) == subsequence(engine, self.number)[self.place]

    return Machine


@pytest.mark.heavy
def test_any_sequence_of_operations(engine, device):
    run_state_machine_as_test(
        machine_for(engine, device), settings=settings(stateful_step_count=STEPS)
    )
