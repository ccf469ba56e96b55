"""Hashes of our own output. They tie every machine to the same bits, and notice any change.

`python tests/test_pins.py` adds the missing ones. Those of seeding, words, jumps, spawning and
random() must never change.
"""

import hashlib
import json

import pytest
from helpers import ENGINES, METHODS, ROCRAND_ENGINES, TESTS, Backend, from_rocrand, host

import rocrand_np as rr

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


@pytest.mark.parametrize("name", [name for name in vars(rr.Generator) if name[0] != "_"])
def test_every_method_is_covered(name):
    others = {"bit_generator", "device", "threads", "spawn"}
    assert name in others | {method.name for method in METHODS}


if __name__ == "__main__":
    pins = json.loads(PINS.read_text())
    for engine in ENGINES:
        pins[engine.__name__] = hashes(engine, Backend("cpu")) | pins.get(engine.__name__, {})
    PINS.write_text(json.dumps(pins, indent=1) + "\n")
