"""Random indices, and taking items by them.

Each function that returns a `Draw` gets its memory at once. Calling the result takes the words,
and fills a contiguous int64 array.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _operations
from ._foreign import Strided, c_strides
from ._job import Job, on_cpu, part

Draw: TypeAlias = Callable[[Strided], None]


def random_orders(job: Job, count: int, length: int) -> Draw:
    """For `count` items in all, in rows of `length`. Two words an item."""
    entries = job.scratch(count + (count >> _operations.ORDER_PLACE_BITS) + 1)

    def draw(into: Strided) -> None:
        if count:
            job.fill("words", (), part(into, (2 * count,), np.uint32))
            _operations.order(
                job.work, into.ptr, count, length, entries.ptr, entries.ptr + 8 * count
            )

    return draw


def random_sample(job: Job, population: int, count: int) -> Draw:
    """Without replacement. Three words an index."""
    lists = 1 << count.bit_length()
    words, scratch = job.scratch(3 * count, np.uint32), job.scratch(2 * count + lists)

    def draw(into: Strided) -> None:
        job.fill("words", (), words)
        _operations.sample(job.work, into.ptr, count, population, words.ptr, scratch.ptr, lists)

    return draw


def weighted_sample(job: Job, weights: NDArray[np.float64], count: int) -> Draw:
    """Without replacement: the first to ring, of exponential clocks. Two words a weight.

    Efraimidis and Spirakis, "Weighted random sampling with a reservoir" (2006).
    """
    with np.errstate(divide="ignore"):
        times = 2.0**-500 / weights  # finite for even the least weight above 0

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


def take(
    job: Job, result: Strided, items: Strided, axis: int, count: int, most: int, draw: Draw
) -> None:
    """Fill `result` with `count` of the items along `axis`, drawing `most` indices at a time."""
    before, after = items.shape[:axis], items.shape[axis + 1 :]
    result, indices = part(result, (*before, count, *after)), job.scratch(most)
    if job.work is not None:
        items = job.work.read(items, (result.ptr, result.size * result.dtype.itemsize))
    elif np.may_share_memory(items.owner, result.owner):
        items = items._replace(owner=items.owner.copy())
    for first in range(0, count, most or 1):
        some = part(indices, (min(most, count - first),))
        draw(some)
        if job.work is None:
            into = result.owner[(slice(None),) * axis + (slice(first, first + most),)]
            np.asarray(items.owner).take(
                some.owner, axis, into, "clip"
            )  # the mode that does not buffer
        else:
            column = (some.size,) + (1,) * len(after)
            _operations.gather(
                job.work,
                result._replace(
                    ptr=result.ptr + first * result.strides[axis],
                    shape=(*before, some.size, *after),
                ),
                items._replace(strides=(*items.strides[:axis], 0, *items.strides[axis + 1 :])),
                some._replace(shape=column, strides=c_strides(column, 8)),
                items.strides[axis],
            )
