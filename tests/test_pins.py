"""Hashes of our own output. They tie every machine to the same bits, and notice any change.

`python tests/test_pins.py` adds the missing ones. Those of seeding, words, jumps, spawning and
random() must never change.
"""

import hashlib
import json

import numpy as np
from catalogue import ELEMENTWISE, ROWS, WEIGHTS
from helpers import ENGINES, METHODS, ROCRAND_ENGINES, TESTS, Backend, from_rocrand, host

import rocrand_np as rr
from rocrand_np.rocrand import PRNG

PINS = TESTS / "data/pins.json"


def digest(array):
    return hashlib.sha256(host(array).tobytes()).hexdigest()[:24]


def hashes(engine, backend):
    found = {str(method): digest(method(backend(engine(2027)), 200_003)) for method in METHODS}
    relatives = {
        "jumped": engine(2027).jumped(5),
        "advance": engine(2027).advance(3**100),
        "spawn": engine(2027).spawn(3)[2],
        "jumped.spawn": engine(2027).jumped().spawn(1)[0],
    }
    if engine in ROCRAND_ENGINES:
        relatives["from_rocrand.spawn"] = from_rocrand(engine, 1, 2, 3).spawn(1)[0]
    return found | {name: digest(backend(x).words(100)) for name, x in relatives.items()}


def test_output_is_unchanged(engine, backend):
    assert hashes(engine, backend) == json.loads(PINS.read_text())[engine.__name__]


def method_hashes(backend):
    def rng():
        return backend(rr.Philox4x32_10(2027))

    found = {str(method): digest(method(rng(), 20_003)) for method in ELEMENTWISE + ROWS}
    ramp = np.arange(1, 20_001)
    others = {
        "poisson(array)": rng().poisson(ramp / 500),
        "binomial(array)": rng().binomial(ramp, 0.002),
        "hypergeometric(array)": rng().hypergeometric(ramp, 100, ramp % 100),
        "choice": rng().choice(1000, 5000, p=WEIGHTS / WEIGHTS.sum()),
        "choice(replace=False)": rng().choice(10**6, 5000, False),
        "choice(replace=False,p)": rng().choice(1000, 500, False, WEIGHTS / WEIGHTS.sum()),
        "Sobol": rr.Sobol(50, rng=2027, device=backend.device).random(1000),
        "Sobol(bits=64).normal": rr.Sobol(50, bits=64, rng=2027, device=backend.device).normal(
            1000
        ),
        "permutation": rng().permutation(ramp),
        "permuted": rng().permuted(ramp.reshape(40, 500), axis=0),
    }
    for name in ("XORWOW", "MRG31K3P", "THREEFRY2_32_20"):
        generator = PRNG(getattr(PRNG, name), 2027, is_host=backend.device == "cpu")
        for dtype in ("f2", "f4", "f8"):
            out = others[f"rocrand {name} lognormal {dtype}"] = np.empty(20_003, dtype)
            generator.lognormal(out, 0.5, 0.75)
    return found | {name: digest(values) for name, values in others.items()}


def test_methods_are_unchanged(backend):
    assert method_hashes(backend) == json.loads(PINS.read_text())["methods"]


if __name__ == "__main__":
    pins = json.loads(PINS.read_text())
    for engine in ENGINES:
        pins[engine.__name__] = hashes(engine, Backend("cpu")) | pins.get(engine.__name__, {})
    pins["methods"] = method_hashes(Backend("cpu")) | pins.get("methods", {})
    PINS.write_text(json.dumps(pins, indent=1) + "\n")
