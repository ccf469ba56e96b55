"""States and pickles that earlier releases saved must open, and go on where they stopped.

`python tests/test_saved.py` saves this format version's, if they are not there. Never edit them.
"""

import json
import pickle

import numpy as np
import pytest
from helpers import ENGINES, TESTS

import rocrand_np as rr
from rocrand_np._state import FORMAT_VERSION

FOLDER = TESTS / "data/saved"
UNSAVED = {"DeviceArray", "GpuError", "Stream"}


def objects():
    found = {engine.__name__: engine(2027) for engine in ENGINES}
    for bit_generator in found.values():
        bit_generator.spawn(2)
        bit_generator.random_raw(1001)
    return found | {
        "Generator": rr.Generator(rr.MRG31k3p(1).jumped(3), threads=2),
        "NumPy's Generator": np.random.Generator(rr.Philox4x32_10(key=5)),
        "Sobol": rr.Sobol(3, bits=64, rng=1).fast_forward(77),
        "Sobol, unscrambled": rr.Sobol(2, scramble=False).fast_forward(5),
        "Discrete": rr.Discrete([1, 0, 2.5], offset=-1, method="cdf"),
        "KernelArgument": rr.XORWOW(1).kernel_state(2, 3),
    }


def sequel(saved):
    """What the object does next, by the parts of it that never change."""
    if isinstance(saved, rr.Sobol):
        return [saved.bits, saved.num_generated, saved.random(2).tolist()]
    if isinstance(saved, rr.Discrete):
        return [saved.weights.tolist(), saved.offset, saved.method]
    if isinstance(saved, rr.KernelArgument):
        return [saved.dtype.names[0], list(saved.as_ctypes().numbers)]
    rng = rr.default_rng(saved)
    return [rng.random(3).tolist(), rng.spawn(1)[0].random(), getattr(saved, "threads", None)]


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_they_open_and_continue(version):
    record = json.loads((FOLDER / f"{version}.json").read_text())
    opened = pickle.loads((FOLDER / f"{version}.pickle").read_bytes())
    assert {name: sequel(saved) for name, saved in opened.items()} == record["sequels"]
    for name, state in record["states"].items():
        bit_generator = getattr(rr, name)(0)
        bit_generator.state = state
        assert sequel(bit_generator)[0] == record["sequels"][name][0]


def test_every_class_is_saved():
    record = json.loads((FOLDER / f"{FORMAT_VERSION}.json").read_text())
    classes = {name for name in rr.__all__ if isinstance(getattr(rr, name), type)}
    assert classes - UNSAVED <= record["sequels"].keys()
    assert {engine.__name__ for engine in ENGINES} == record["states"].keys()


def test_a_later_version_is_refused():
    for saved, state in [
        (rr.XORWOW(1), rr.XORWOW(1).state),
        (rr.Sobol(1), rr.Sobol(1).__getstate__()),
    ]:
        with pytest.raises(ValueError, match="version"):
            saved.__setstate__(state | {"version": FORMAT_VERSION + 1})


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    made = objects()
    with (FOLDER / f"{FORMAT_VERSION}.pickle").open("xb") as file:
        pickle.dump(made, file, 4)
    states = {engine.__name__: made[engine.__name__].state for engine in ENGINES}
    record = {"states": states, "sequels": {name: sequel(x) for name, x in made.items()}}
    (FOLDER / f"{FORMAT_VERSION}.json").write_text(json.dumps(record) + "\n")
