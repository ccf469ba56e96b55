"""Generator.choice."""

import math
import operator
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._allocation import as_shape
from ._device_array import Size
from ._filler import Filler
from ._foreign import as_host, download, shape_of
from ._indices import Draw, copy_indices, index_type, random_sample, weighted_sample
from ._items import check_item_type, items_of, job_for, take
from ._job import Job, on_cpu
from ._preparation import extremes
from ._tables import AliasTable

MOST_INDICES = 2**21  # held at a time, for draws with replacement
TOLERANCES = {code: math.sqrt(np.finfo(code).eps) for code in "efd"}  # of a sum of probabilities


def _probabilities(p: ArrayLike, count: int) -> NDArray[np.float64]:
    given = as_host(p)
    if given.ndim != 1:
        raise (ValueError if given.ndim else TypeError)("p must be 1-dimensional")
    if given.size != count:
        raise ValueError("a and p must have same size")
    weights = np.asarray(given, np.float64)
    least, _, total = extremes(weights)
    if math.isnan(total):
        raise ValueError("Probabilities contain NaN")
    if least < 0:
        raise ValueError("Probabilities are not non-negative")
    if abs(total - 1) > TOLERANCES.get(given.dtype.char, TOLERANCES["d"]):
        raise ValueError("Probabilities do not sum to 1")
    return weights


def _drawing(job: Job, count: int, wanted: int, replace: bool, p: ArrayLike | None) -> Draw:
    """A way to draw `wanted` indices below `count`, once the request is checked."""
    if count <= 0 and wanted:
        raise ValueError("a must be positive, or not empty, unless no samples are taken")
    weights = None if p is None else _probabilities(p, count)
    if not wanted:
        return lambda into: None
    if replace and weights is None:
        return lambda into: job.fill("integers", (0, count - 1, 0, 0.0, 0.0), into)
    if replace and weights is not None:
        table = AliasTable(weights, 0)
        return lambda into: job.fill("alias", (0, table.bits, 0), into, table)
    if wanted > count:
        raise ValueError("Cannot take a larger sample than population when replace is False")
    if weights is None:
        return random_sample(job, count, wanted)
    if np.count_nonzero(weights) < wanted:
        raise ValueError("Fewer non-zero entries in p than size")
    return weighted_sample(job, weights, wanted)


class Choice(Filler):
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
        is_plain = self._gpu is None and dtype is None and out is None and type(a) is np.ndarray
        if is_plain and a.ndim == 1 and axis == 0 and type(size) is int and size < 2**12:
            return a.take(self._choose_indices(len(a), size, replace, p, None, None, stream))
        items = None if isinstance(a, int) else items_of(self, a)
        if items is None or not items.shape:
            return self._choose_indices(a, size, replace, p, dtype, out, stream)
        check_item_type(items, dtype)
        axis = normalize_axis_index(axis, len(items.shape))
        before, count, after = items.shape[:axis], items.shape[axis], items.shape[axis + 1 :]
        if size is None and out is None and len(items.shape) == 1:
            index = self._choose_indices(count, None, replace, p, None, None, stream)
            if items.gpu is None:
                return items.owner[index]
            return download(items.at(index, 1))[()]
        whole = shape_of(out)
        shape = whole[axis : len(whole) - len(after)] if size is None else as_shape(size)
        wanted = most = math.prod(shape)
        if replace:
            most = min(wanted, MOST_INDICES // (math.prod(before + after) or 1) or 1)
        with job_for(self, items, out, stream) as job:
            result = job.result(before + shape + after, items.dtype)
            take(job, result, items, axis, wanted, most, _drawing(job, count, wanted, replace, p))
        return job.array

    def _choose_indices(
        self,
        a: Any,
        size: Size | None,
        replace: bool,
        p: ArrayLike | None,
        dtype: DTypeLike | None,
        out: Any,
        stream: Any,
    ) -> Any:
        try:
            count = a if isinstance(a, int) else operator.index(as_host(a).item())
        except TypeError:
            raise ValueError("a must be a sequence or an integer") from None
        if count > 2**63:
            raise OverflowError("a must not be above 2**63")
        single = size is None and out is None
        if single and replace and p is None and dtype is None and count > 0:  # the commonest call
            return self._fill("integers", (0, count - 1, 0, 0.0, 0.0), None, None, None, stream)
        shape = shape_of(out) if size is None else as_shape(size)
        with Job(on_cpu(self), None, None) if single else Job(self, out, stream) as job:
            result = job.result(shape, index_type(job, dtype, count))
            draw = _drawing(job, count, result.size, replace, p)
            if replace:  # these fills write any dtype
                draw(result)
            else:
                copy_indices(job, result, draw)
        return job.array.item() if single else job.array
