"""python -m rocrand_np stream."""

import subprocess
import sys

import numpy as np
import pytest
from helpers import assert_same_bits

import rocrand_np as rr

COMMAND = [sys.executable, "-m", "rocrand_np", "stream"]


def first_words(count, *arguments):
    """Closing the pipe must end it without a word."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *arguments], **pipes) as process:
        words = np.frombuffer(process.stdout.read(4 * count), np.uint32)
        process.stdout.close()
        assert process.stderr.read() == b""
    return words


def test_one_stream():
    expected = rr.Generator(rr.MRG31k3p(5)).words(10**6)
    assert_same_bits(first_words(10**6, "MRG31k3p", "--seed", "5"), expected)


@pytest.mark.parametrize(
    ("by", "stream"),
    [
        ("spawn", lambda i: rr.XORWOW(5).spawn(3)[i]),
        ("jumped", lambda i: rr.XORWOW(5).jumped(i)),
        ("seed", lambda i: rr.XORWOW(5 + i)),
    ],
)
def test_interleaved_streams(by, stream):
    found = first_words(600_000, "XORWOW", "--seed", "5", "--interleave", "3", "--by", by)
    expected = [rr.Generator(stream(i)).words(200_000) for i in range(3)]
    assert_same_bits(found, np.ravel(expected, "F"))


def test_without_a_seed_runs_differ():
    runs = [first_words(8, "LFSR113", "--interleave", "2", "--by", "seed") for _ in range(2)]
    assert (runs[0] != runs[1]).all()


@pytest.mark.parametrize("arguments", ["PCG64", "XORWOW --seed -1", "XORWOW --interleave 0"])
def test_bad_arguments(arguments):
    result = subprocess.run([*COMMAND, *arguments.split()], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (2, "")
    assert "error:" in result.stderr
