"""Moving the items of a user's array by random indices, on either device."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._broadcast import on_host
from ._device_array import c_strides, fits_gpu
from ._filler import Filler
from ._foreign import Strided, download, on_gpu
from ._indices import Draw, random_orders
from ._job import Job, on_cpu, part
from ._operations import gather


def items_of(generator: Filler, x: Any) -> Strided:
    """An array on the generator's GPU, or else on the host."""
    items = on_gpu(x)
    if items is None or items.gpu is not generator._gpu:
        items = on_host(np.asarray(x) if items is None else download(items))
    return items


def check_item_type(items: Strided, dtype: DTypeLike | None) -> None:
    if dtype is not None and np.dtype(dtype) != items.dtype:
        raise TypeError(f"dtype must be that of the items, {items.dtype}")


def job_for(generator: Filler, items: Strided, out: Any, stream: Any) -> Job:
    """Items that a GPU cannot hold, such as strings, stay on the host."""
    if generator._gpu is None or fits_gpu(items.dtype):
        return Job(generator, out, stream, items.stream)
    if items.gpu is not None or out is not None:
        raise TypeError(f"a DeviceArray cannot hold {items.dtype}")
    return Job(on_cpu(generator), None, None)


def _without_stride(array: Strided, axis: int) -> Strided:
    return array._replace(strides=(*array.strides[:axis], 0, *array.strides[axis + 1 :]))


def take_on_host(items: NDArray[Any], indices: NDArray[Any], axis: int, into: NDArray[Any]) -> None:
    """In parts, so that Ctrl-C works."""
    step = 2**20 * len(indices) // (into.size or 1) + 1 if axis == 0 else len(indices) or 1
    for first in range(0, len(indices), step):
        piece = into[first : first + step] if axis == 0 else into
        items.take(indices[first : first + step], axis, piece, "clip")  # which does not buffer


def take(
    job: Job, result: Strided, items: Strided, axis: int, count: int, most: int, draw: Draw
) -> None:
    """Fill `result` with `count` of the items along `axis`, drawing `most` indices at a time.

    `result` may have any strides if it has the items' shape.
    """
    before, after = items.shape[:axis], items.shape[axis + 1 :]
    if result.shape != (*before, count, *after):
        result = part(result, (*before, count, *after))
    indices = job.scratch(most)
    if job.work is not None:
        items = job.work.read(items, result.span)
    elif np.may_share_memory(items.owner, result.owner) or not items.owner.flags.c_contiguous:
        items = on_host(items.owner.copy())  # once, where NumPy's take would at every call
    for first in range(0, count, most or 1):
        some = indices if first + most <= count else part(indices, (count - first,))
        draw(some)
        if job.work is None:
            into = result.owner[(slice(None),) * axis + (slice(first, first + most),)]
            take_on_host(items.owner, some.owner, axis, into)
        else:
            ptr, column = result.ptr + first * result.strides[axis], some.shape + (1,) * len(after)
            rows = result._replace(ptr=ptr, shape=before + some.shape + after)
            spread = some._replace(shape=column, strides=c_strides(column, 8))
            gather(job.work, rows, _without_stride(items, axis), spread, items.strides[axis])


def in_orders(items: NDArray[Any], axis: int | None, orders: NDArray[np.int64]) -> NDArray[Any]:
    """A reordered copy, with any strides. `orders` are flat indices, with `axis` last."""
    last = items.ndim - 1
    if axis is None or axis == last:
        return items.take(orders).reshape(items.shape)
    # As np.moveaxis, whose checks take longer than all of a small call.
    rows = items.transpose(*range(axis), *range(axis + 1, items.ndim), axis)
    return in_orders(rows, None, orders).transpose(*range(axis), last, *range(axis, last))


def reorder_slices(job: Job, result: Strided, items: Strided, axis: int | None) -> None:
    """Give each slice along `axis`, or all the items together, an order of its own."""
    shape, orders = items.shape, job.scratch(items.size)
    draw = random_orders(job, items.size, items.size if axis is None else shape[axis])
    if job.work is None:
        draw(orders)
        result.owner[...] = in_orders(items.owner, axis, orders.owner)
        return

    # The orders lie with `axis` last.
    strides = c_strides(shape, 8)
    if axis is not None:
        outer = c_strides(shape[:axis] + shape[axis + 1 :], 8 * shape[axis])
        strides = (*outer[:axis], 8, *outer[axis:])
    items = job.work.read(items, result.span)
    if axis is None:  # indices are then in C order, so the items must be too
        dense = part(job.scratch(items.size, items.dtype), shape)
        gather(job.work, dense, items)
        items, step = dense._replace(strides=(0,) * len(shape)), items.dtype.itemsize
    else:
        items, step = _without_stride(items, axis), items.strides[axis]
    draw(orders)
    gather(job.work, result, items, orders._replace(shape=shape, strides=strides), step)
