"""Generator's methods that choose or reorder the items of an array."""

import math
import operator
from collections.abc import Callable, MutableSequence
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._device_array import DeviceArray, Size, as_shape
from ._filler import Filler
from ._foreign import Strided, as_host, c_strides, download, on_gpu, on_host
from ._indices import copy_indices, random_orders, random_sample, take, weighted_sample
from ._job import Job, on_cpu, part
from ._operations import gather
from ._tables import AliasTable

MOST_INDICES = 2**22  # held at a time, for draws with replacement


def _probabilities(p: ArrayLike, count: int) -> NDArray[np.float64]:
    given = as_host(p)
    if given.ndim != 1:
        raise (ValueError if given.ndim else TypeError)("p must be 1-dimensional")
    if given.size != count:
        raise ValueError("a and p must have same size")
    weights = np.ascontiguousarray(given, np.float64)
    total = weights.sum()
    if math.isnan(total):
        raise ValueError("Probabilities contain NaN")
    if weights.min(initial=0) < 0:
        raise ValueError("Probabilities are not non-negative")
    if abs(total - 1) > math.sqrt(np.finfo(given.dtype if given.dtype.char in "ef" else float).eps):
        raise ValueError("Probabilities do not sum to 1")
    return weights


def _check_index_type(dtype: np.dtype[Any], count: int) -> np.dtype[Any]:
    if count - 1 > np.iinfo(dtype).max:
        raise ValueError(f"indices below {count} do not fit {dtype}")
    return dtype


class Selection(Filler):
    def _items(self, x: Any, out: Any, stream: Any) -> tuple[Any, Strided, Any]:
        """The generator and the stream that can work on an array's items, and the array."""
        found = on_gpu(x)
        if found is None or found.gpu is not self._gpu:
            found = on_host(np.asanyarray(x) if found is None else download(found))
        dtype = found.dtype
        if self._gpu is None or (dtype.kind in "biuf" and dtype.itemsize <= 8):
            return self, found, stream
        if found.gpu is None and out is None:
            return on_cpu(self), found, None
        raise TypeError(f"a DeviceArray cannot hold {dtype}")

    def choice(
        self,
        a: Any,
        size: Size | None = None,
        replace: bool = True,
        p: ArrayLike | None = None,
        axis: int = 0,
        shuffle: bool = True,
        *,
        dtype: DTypeLike | None = None,
        out: Any = None,
        stream: Any = None,
    ) -> Any:
        """Items of `a` along `axis`, or integers below `a`, with probabilities `p` or else equal.

        The sample is in random order whatever `shuffle` is. `dtype` is for an integer `a`. To draw
        often with the same `p`, build a `Discrete` table once.
        """
        generator, items, stream = (
            self._items(a, out, stream) if type(a) is not int else (self, None, stream)
        )
        if items is None or not items.shape:
            try:
                count, items = operator.index(as_host(a).item()), None
            except TypeError:
                raise ValueError("a must be a sequence or an integer") from None
            if count > 2**63:
                raise OverflowError("a must not be above 2**63")
            before: tuple[int, ...] = ()
            after = before
        else:
            axis = normalize_axis_index(axis, len(items.shape))
            before, count, after = items.shape[:axis], items.shape[axis], items.shape[axis + 1 :]
            if dtype is not None and np.dtype(dtype) != items.dtype:
                raise TypeError("dtype must be that of a")
        shape = () if size is None else as_shape(size)
        if size is None and out is not None:
            whole = getattr(on_gpu(out) or out, "shape", ())
            shape = whole[len(before) : len(whole) - len(after)]
        wanted = math.prod(shape)
        if count <= 0 and wanted:
            raise ValueError("a must be positive, or not empty, unless no samples are taken")
        weights = None if p is None else _probabilities(p, count)
        if not replace and wanted > max(count, 0):
            raise ValueError("Cannot take a larger sample than population when replace is False")
        if not replace and weights is not None and np.count_nonzero(weights) < wanted:
            raise ValueError("Fewer non-zero entries in p than size")

        single = size is None and out is None and not (before or after)
        if single and (items is None or items.gpu is None):
            generator, stream = on_cpu(self), None
        with Job(generator, out, stream, items and items.stream) as job:
            kind = (
                items.dtype if items else _check_index_type(job.dtype(dtype, np.int64, "iu"), count)
            )
            result = job.result(
                before + shape + after, kind.newbyteorder("=") if job.work else kind
            )
            if wanted:
                draw = _drawing(job, count, wanted, replace, weights)
                most = (
                    min(wanted, max(1, MOST_INDICES // max(1, math.prod(before + after))))
                    if replace
                    else wanted
                )
                if items is not None:
                    take(job, result, items, axis, wanted, most, draw)
                elif replace:
                    draw(result)
                else:
                    copy_indices(job, result, draw)
        if not single:
            return job.array
        value = (job.array.get() if isinstance(job.array, DeviceArray) else job.array)[()]
        return int(value) if items is None else value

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
        if isinstance(x, (int, np.integer)):
            (count,) = as_shape(max(int(x), 0))
            with Job(self, out, stream) as job:
                kind = _check_index_type(job.dtype(dtype, np.int64, "iu"), count)
                copy_indices(job, job.result((count,), kind), random_orders(job, count, count))
            return job.array
        generator, items, stream = self._items(x, out, stream)
        axis = normalize_axis_index(axis, len(items.shape))
        if dtype is not None and np.dtype(dtype) != items.dtype:
            raise TypeError("dtype must be that of x")
        with Job(generator, out, stream, items.stream) as job:
            count = items.shape[axis]
            result = job.result(
                items.shape, items.dtype.newbyteorder("=") if job.work else items.dtype
            )
            take(job, result, items, axis, count, count, random_orders(job, count, count))
        return job.array

    def shuffle(self, x: Any, axis: int = 0, *, stream: Any = None) -> None:
        """Put an array or a list in the order that `permutation` would give, in place."""
        items = on_gpu(x, written=True)
        if items is not None:
            axis = normalize_axis_index(axis, len(items.shape))
            count = items.shape[axis]
            shape = (count,) + (1,) * (len(items.shape) - axis - 1)
            return self._reorder_on_gpu(items, items, axis, shape, c_strides(shape, 8), stream)
        count = len(x)
        if isinstance(x, np.ndarray) or not isinstance(x, MutableSequence):
            if not hasattr(x, "__array__"):
                raise TypeError(f"cannot shuffle a {type(x).__name__} in place")
            array = np.array(x, copy=False, subok=True)
            axis = normalize_axis_index(axis, array.ndim)
            if not array.flags.writeable:
                raise ValueError("array is read-only")
            array[...] = array.take(on_cpu(self).permutation(array.shape[axis]), axis)
        elif axis != 0:
            raise NotImplementedError("Axis argument is only supported on ndarray objects")
        else:
            before = list(x)
            for i, j in enumerate(on_cpu(self).permutation(count).tolist()):
                x[i] = before[j]
        return None

    def permuted(
        self, x: Any, *, axis: int | None = None, out: Any = None, stream: Any = None
    ) -> Any:
        """A copy of `x` with each slice along `axis`, or all its items, in an order of their own.

        `out` may be `x`, and need not be contiguous.
        """
        generator, items, stream = self._items(x, out, stream)
        shape, dtype = items.shape, items.dtype
        into = None if out is None else on_gpu(out, written=True)
        if out is not None and into is None:
            if not isinstance(out, np.ndarray):
                raise TypeError("out must be an array")
            if not out.flags.writeable:
                raise ValueError("array is read-only")
            into, generator, items = on_host(out), on_cpu(self), on_host(as_host(x))
        if into is not None and into.shape != shape:
            raise ValueError("out must have the same shape as x")
        if into is not None and not np.can_cast(dtype, into.dtype, "equiv" if into.gpu else "safe"):
            raise TypeError(f"cannot put {dtype} in an out of {into.dtype}")
        if axis is not None:
            axis = normalize_axis_index(axis, len(shape))
        # The orders lie with `axis` last.
        moved = shape if axis is None else (*shape[:axis], *shape[axis + 1 :], shape[axis])
        length = items.size if axis is None else shape[axis]

        if generator._gpu is None and (into is None or into.gpu is None):
            with Job(generator, None, stream if self._gpu is None else None) as job:
                out = np.empty(shape, dtype) if out is None else out
                orders = job.scratch(items.size)
                random_orders(job, items.size, length)(orders)
            indices = orders.owner.reshape(moved)
            if axis is None:
                out[...] = items.owner.take(indices)
            else:
                out[...] = np.take_along_axis(items.owner, np.moveaxis(indices, -1, axis), axis)
            return out
        if into is None:
            out = DeviceArray(shape, dtype.newbyteorder("="), generator._gpu, stream)
            into = on_gpu(out)
        assert into is not None
        strides = c_strides(moved, 8)
        if axis is not None:
            strides = (*strides[:axis], 8, *strides[axis:-1])
        self._reorder_on_gpu(into, items, axis, shape, strides, stream)
        return out

    def _reorder_on_gpu(
        self,
        into: Strided,
        items: Strided,
        axis: int | None,
        shape: tuple[int, ...],
        strides: tuple[int, ...],
        stream: Any,
    ) -> None:
        """`shape` and `strides` spread the orders over the items."""
        if into.gpu is not self._gpu:
            raise ValueError(
                f"the array is on {into.gpu}, but the generator is on {self._gpu or 'the CPU'}"
            )
        if into.dtype.itemsize > 8 or into.dtype.kind not in "biuf":
            raise TypeError(f"cannot reorder {into.dtype} on a GPU")
        with Job(self, None, stream, into.stream) as job:
            assert job.work is not None
            job.work.follow(into.owner, into.stream)
            source, count = job.work.read(items, into.span), math.prod(shape)
            if axis is None:  # indices are then in C order, so the items must be too
                dense = part(job.scratch(count, source.dtype), shape)
                gather(job.work, dense, source)
                source, step, length = (
                    dense._replace(strides=(0,) * len(shape)),
                    source.dtype.itemsize,
                    count,
                )
            else:
                step, length = source.strides[axis], source.shape[axis]
                source = source._replace(
                    strides=(*source.strides[:axis], 0, *source.strides[axis + 1 :])
                )
            orders = job.scratch(count)
            random_orders(job, count, length)(orders)
            gather(job.work, into, source, orders._replace(shape=shape, strides=strides), step)


def _drawing(
    job: Job, count: int, wanted: int, replace: bool, weights: NDArray[np.float64] | None
) -> Callable[[Strided], None]:
    if not replace:
        return (
            random_sample(job, count, wanted)
            if weights is None
            else weighted_sample(job, weights, wanted)
        )
    if weights is None:
        return lambda into: job.fill("integers", (0, count - 1, 0, 0.0, 0.0), into)
    table = AliasTable(weights, 0)
    return lambda into: job.fill("alias", (0, table.bits, 0), into, table)
