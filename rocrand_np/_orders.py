"""Generator's methods that put items in random order."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index
from numpy.typing import DTypeLike, NDArray

from ._broadcast import on_host
from ._device_array import fits_gpu
from ._filler import Filler, check_stream
from ._foreign import Strided, as_numpy, on_gpu
from ._indices import copy_indices, index_type, random_orders
from ._items import check_item_type, in_orders, items_of, job_for, reorder_slices, take
from ._job import Job, on_cpu
from ._operations import host_order, shuffle_sequence


def _writable(array: Any) -> Strided:
    """A NumPy or GPU array, with any strides."""
    found = on_gpu(array, written=True)
    if found is not None:
        return found
    array = as_numpy(array)
    if not isinstance(array, np.ndarray):
        raise TypeError(f"cannot write to a {type(array).__name__}")
    if not array.flags.writeable:
        raise ValueError("array is read-only")
    return on_host(array)


def _is_sequence(x: Any) -> bool:
    is_array = hasattr(x, "__dlpack__") or hasattr(x, "__cuda_array_interface__")
    return hasattr(x, "__setitem__") and not (is_array or isinstance(x, Mapping))


def _reordered(generator: Filler, array: NDArray[Any], axis: int) -> NDArray[Any]:
    """By the array's own method, which moves a mask too."""
    axis = normalize_axis_index(axis, array.ndim)
    return array.take(host_order(generator, array.shape[axis]), axis)


def _job_in(generator: Filler, array: Strided, stream: Any) -> Job:
    """For writing to an array where it lies. Any generator can do that on the host."""
    if array.gpu is None:
        return Job(on_cpu(generator), None, None if generator._gpu else stream)
    if array.gpu is not generator._gpu:
        raise ValueError(
            f"the array is on {array.gpu}, but the generator is on {generator._gpu or 'the CPU'}"
        )
    if not fits_gpu(array.dtype):
        raise TypeError(f"cannot reorder {array.dtype} on a GPU")
    return Job(generator, None, stream, array.stream)


class Orders(Filler):
    def permutation(
        self,
        x: Any,
        axis: int = 0,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """A copy of `x` in random order along `axis`, or for an integer, of ``arange(x)``.

        Every order is equally likely. `dtype` is for an integer `x`.
        """
        is_plain = self._gpu is None and dtype is None and out is None and stream is None
        if is_plain and type(x) in (np.ndarray, list):
            x = np.asarray(x)
            if x.ndim and x.size < 2**20:  # so that one move is not too long for Ctrl-C
                return _reordered(self, x, axis)
        if isinstance(x, (int, np.integer)):
            count = max(int(x), 0)
            if is_plain:
                return host_order(self, count)
            with Job(self, out, stream) as job:
                result = job.result((count,), index_type(job, dtype, count))
                copy_indices(job, result, random_orders(job, count, count))
            return job.array
        items = items_of(self, x)
        check_item_type(items, dtype)
        axis = normalize_axis_index(axis, len(items.shape))
        with job_for(self, items, out, stream) as job:
            count, result = items.shape[axis], job.result(items.shape, items.dtype)
            take(job, result, items, axis, count, count, random_orders(job, count, count))
        return job.array

    def shuffle(self, x: Any, axis: int = 0, *, stream: Any = None) -> None:
        """Put an array or a list in the order that `permutation` would give, in place."""
        if type(x) is not np.ndarray:
            if type(x) is list or _is_sequence(x):
                if axis != 0:
                    raise NotImplementedError("Axis argument is only supported on ndarray objects")
                return shuffle_sequence(self, x)
            x = as_numpy(x)
            if hasattr(x, "__dlpack__") and not isinstance(x, np.ndarray) and on_gpu(x) is None:
                x = np.from_dlpack(x)
        if isinstance(x, np.ndarray) and x.flags.writeable:
            check_stream(self._gpu, stream)
            x[...] = _reordered(self, x, axis)
            return None
        items = _writable(x)
        axis = normalize_axis_index(axis, len(items.shape))
        with _job_in(self, items, stream) as job:
            count = items.shape[axis]
            return take(job, items, items, axis, count, count, random_orders(job, count, count))

    def permuted(
        self, x: Any, *, axis: int | None = None, out: Any = None, stream: Any = None
    ) -> Any:
        """A copy of `x` with each slice along `axis`, or all its items, in an order of their own.

        `out` may be `x`, and need not be contiguous.
        """
        if self._gpu is None and type(x) is np.ndarray and out is None:
            if axis is None:
                return Orders.permutation(self, x.ravel(), stream=stream).reshape(x.shape)
            if stream is None and x.nbytes < 2**24:  # small, as it allocates after it draws
                axis = normalize_axis_index(axis, x.ndim)
                orders = host_order(self, x.size, x.shape[axis])
                return np.ascontiguousarray(in_orders(x, axis, orders))
        if np.ma.is_masked(x) or np.ma.is_masked(out):
            raise TypeError("permuted would lose the mask: use shuffle")
        into = None if out is None else _writable(out)
        items = items_of(self if into is None or into.gpu else on_cpu(self), x)
        if axis is not None:
            axis = normalize_axis_index(axis, len(items.shape))
        if into is None:
            with job_for(self, items, None, stream) as job:
                reorder_slices(job, job.result(items.shape, items.dtype), items, axis)
            return job.array
        if into.shape != items.shape:
            raise ValueError("out must have the same shape as x")
        if not np.can_cast(items.dtype, into.dtype, "equiv" if into.gpu else "safe"):
            raise TypeError(f"cannot put {items.dtype} in an out of {into.dtype}")
        with _job_in(self, into, stream) as job:
            if job.work is not None:
                job.work.follow(out, into.stream)
            reorder_slices(job, into, items, axis)
        return out
