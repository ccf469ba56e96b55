"""Endless words for test batteries."""

import signal
import sys
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from . import _engines
from ._generator import Generator

MAX_STREAMS = 2**16
SPLITS = ("spawn", "jumped", "seed")


def interleaved(engine: str, seed: int | None, count: int, by: str) -> Iterator[NDArray[np.uint32]]:
    """Pieces of `count` streams, which take turns word by word."""
    first = getattr(_engines, engine)(seed)
    if count == 1:
        streams = [first]
    elif by == "spawn":
        streams = first.spawn(count)
    elif by == "jumped":
        streams = [first]
        while len(streams) < count:
            streams.append(streams[-1].jumped())
    else:
        streams = [type(first)(first.seed_seq.entropy + i) for i in range(count)]
    generators = [Generator(stream, threads=1) for stream in streams]
    # An odd length keeps the rows in different cache sets.
    rows = np.empty((count, max(2**18 // count, 2048) + 17), np.uint32)
    while True:
        for generator, row in zip(generators, rows, strict=True):
            generator.words(out=row)
        yield rows.T.ravel()


def stream(engine: str, seed: int | None, interleave: int, by: str) -> None:
    """Write an engine's 32-bit words to standard output, until the reader closes it."""
    if sys.stdout.isatty():
        sys.exit("the output is binary and endless: pipe it into a program")
    for number in (signal.SIGPIPE, signal.SIGINT):  # end as other filters do
        signal.signal(number, signal.SIG_DFL)
    for piece in interleaved(engine, seed, interleave, by):
        sys.stdout.buffer.write(piece.data)
