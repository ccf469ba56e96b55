"""The float32 normal and exponential on all 2**32 words.

The tests tie every device to two hashes. `python tests/test_every_word.py` takes some minutes to
compare the values behind them with float64 quantiles.
"""

import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import data, host
from scipy import special

import rocrand_np as rr
from rocrand_np._bit_generator import default_threads

PART, PARTS = 2**20, 2**12
REFERENCES = {
    "standard_normal": lambda p: (x := special.ndtri(p), np.maximum(1, abs(x))),
    "standard_exponential": lambda p: (x := -np.log1p(-p), x),
}


def generator(part, device):
    """With its xorshift at zero, XORWOW only adds an odd number, and so gives every word."""
    bit_generator = rr.XORWOW(0)
    bit_generator._set_words([0] * 6, None)
    return rr.Generator(bit_generator.advance(part * PART), device, threads=1)


def over_all_parts(function):
    with ThreadPoolExecutor(min(default_threads(), 16)) as pool:
        return list(pool.map(function, range(PARTS)))


def checksum(name, device):
    def of_part(part):
        return zlib.crc32(host(getattr(generator(part, device), name)(PART, dtype="f4")))

    return zlib.crc32(np.array(over_all_parts(of_part), "<u4"))


def worst_error(name):
    def of_part(part):
        exact, scale = REFERENCES[name]((generator(part, "cpu").words(PART) + 0.5) / 2**32)
        return (abs(getattr(generator(part, "cpu"), name)(PART, dtype="f4") - exact) / scale).max()

    return np.max(over_all_parts(of_part))


def test_the_words_are_all_of_them():
    steps = np.arange(1, PART + 1, dtype="u4") + (PARTS - 1) * PART
    assert (generator(PARTS - 1, "cpu").words(PART) == steps * 362437).all()


@pytest.mark.parametrize("device", ["cpu", pytest.param("gpu", marks=pytest.mark.hardware)])
@pytest.mark.parametrize("name", REFERENCES)
def test_every_device_has_the_checked_values(name, device):
    assert checksum(name, device) == data("every_word")[name]["crc32"]


if __name__ == "__main__":
    import json

    found = {x: {"crc32": checksum(x, "cpu"), "worst_error": worst_error(x)} for x in REFERENCES}
    print(json.dumps(found, indent=1))
