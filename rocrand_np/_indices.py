"""Random indices, on either device.

Each function that returns a `Draw` gets its memory at once. Calling the result takes the words,
and fills a contiguous int64 array.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _operations
from ._foreign import Strided
from ._job import Job, on_cpu, part

Draw: TypeAlias = Callable[[Strided], None]


def index_type(job: Job, given: DTypeLike | None, count: int) -> np.dtype[Any]:
    dtype = job.dtype(given, np.int64, "iu")
    if count > 2 ** (8 * dtype.itemsize - (dtype.kind == "i")):
        raise ValueError(f"indices below {count} do not fit {dtype}")
    return dtype


def random_orders(job: Job, count: int, length: int) -> Draw:
    """For `count` items in all, in rows of `length`. Two words an item."""
    scratch = job.scratch(_operations.order_scratch(job.work, count))

    def draw(into: Strided) -> None:
        if count:
            job.fill("words", (), part(into, (2 * count,), np.uint32))
            _operations.order(
                job.work, into.ptr, count, length, scratch.ptr, job.generator._threads
            )

    return draw


def random_sample(job: Job, population: int, count: int) -> Draw:
    """Without replacement. Three words an index."""
    work, threads = job.work, job.generator._threads
    size = _operations.sample_scratch(work, count, population)
    if work is None:  # one block: glibc would return two to the system after every call
        scratch = job.scratch(size)
        words = part(scratch, (3 * count,), np.uint32)
    else:
        words, scratch = job.scratch(3 * count, np.uint32), job.scratch(size)

    def draw(into: Strided) -> None:
        job.fill("words", (), words)
        _operations.sample(work, into.ptr, count, population, words.ptr, scratch.ptr, threads)

    return draw


def weighted_sample(job: Job, weights: NDArray[np.float64], count: int) -> Draw:
    """Without replacement: the first to ring, of exponential clocks. Two words a weight.

    Efraimidis and Spirakis, "Weighted random sampling with a reservoir" (2006).
    """
    with np.errstate(divide="ignore"):
        times = 2.0**-500 / np.abs(weights)  # finite for any weight but 0 or -0

    def draw(into: Strided) -> None:
        times[:] *= on_cpu(job.generator).standard_exponential(len(times))
        early = np.flatnonzero(times <= np.partition(times, count - 1)[count - 1])
        job.copy(into, early[times[early].argsort(kind="stable")[:count]].reshape(into.shape))

    return draw


def copy_indices(job: Job, result: Strided, draw: Draw) -> None:
    """Draw into an array of any integer dtype."""
    if result.dtype.itemsize == 8:
        return draw(result)
    indices = part(job.scratch(result.size), result.shape)
    draw(indices)
    if job.work is None:
        return job.copy(result, indices.owner)
    return _operations.gather(job.work, result, indices)
