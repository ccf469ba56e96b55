"""Dask arrays that equal, bit for bit, the arrays of one machine."""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import dask
import dask.array as da
import numpy as np
from dask.base import tokenize
from dask.layers import ArraySliceDep

from . import _generator
from ._allocation import as_shape
from ._bit_generator import Engine
from ._continuous import Continuous
from ._counts import Counts
from ._devices import device_number, find_gpu
from ._filler import plan
from ._foreign import as_host
from ._tables import Table

__all__ = ["Generator"]


def _runs(shape: tuple[int, ...], box: tuple[int, ...], words: int) -> tuple[int, list[list[int]]]:
    """The words in each run of a box, and the length and stride of each axis that repeats it."""
    axes, stride = [[words, 1]], words
    for whole, length in zip(shape[::-1], box[::-1], strict=True):
        if stride == axes[-1][0] * axes[-1][1]:
            axes[-1][0] *= length
        elif length > 1:
            axes.append([length, stride])
        stride *= whole
    return axes[0][0], axes[1:]


@dataclass(frozen=True)
class _Array:
    """What a worker needs to make any chunk."""

    engine: type[Engine]
    state: dict[str, Any]
    device: str
    name: str
    words: int
    shape: tuple[int, ...]
    dtype: np.dtype[Any]

    def __call__(self, slices: tuple[slice, ...], table: Table | None, *parameters: Any) -> Any:
        box, first = tuple(part.stop - part.start for part in slices), 0
        for whole, part in zip(self.shape, slices, strict=True):
            first = first * whole + part.start
        engine = self.engine(0)
        engine.state = self.state
        run, axes = _runs(self.shape, box, self.words)
        on_host = self.device == "cpu" or bool(axes and engine._layout.is_twister)
        generator = _generator.Generator(
            engine.advance(first * self.words), "cpu" if on_host else self.device, threads=1
        )
        if axes and 0 not in box:
            generator._use_window(run, axes)
        if self.device == "cpu":
            return generator._fill(self.name, parameters, box, self.dtype, None, None, table)

        import cupy

        with cupy.cuda.Device(find_gpu(self.device)._ordinal):
            out = None if on_host else cupy.empty(box, self.dtype)
            return cupy.asarray(
                generator._fill(self.name, parameters, box, self.dtype, out, None, table)
            )


class _Recorder(Continuous, Counts):
    """Gives a method's fill to a function, in place of making it."""

    def __init__(self, record: Callable[..., Any]) -> None:
        self._record = record

    def _fill(
        self,
        name: str,
        parameters: tuple[Any, ...],
        size: Any,
        dtype: Any,
        out: Any,
        stream: Any,
        table: Table | None = None,
        /,
    ) -> Any:
        return self._record(name, parameters, size, dtype, table)


def _host_parameter(value: Any) -> Any:
    if isinstance(value, (int, float)) or (isinstance(value, da.Array) and value.ndim):
        return value
    array = np.array(as_host(value))  # a copy, as it is read only later
    # NumPy takes reals in a list as integers where it needs those, but not reals in an array.
    if array.dtype.kind == "f" and isinstance(value, (list, tuple)):
        return array.astype(object)
    return array if array.ndim else array[()]


class Generator:
    """The elementwise methods of `rocrand_np.Generator`, giving Dask arrays.

    Each array has the values that one machine would give, however it is chunked and wherever it is
    computed. A call moves the bit generator past the whole array at once, and computes nothing.

    Parameters
    ----------
    bit_generator : one of this package's engines
    device : str, optional
        Where each worker fills: "cpu", "gpu" or "gpu:N". GPU chunks are CuPy arrays.

    Notes
    -----
    Methods take ``chunks=`` as Dask's do, and neither `out` nor `stream`. By default only the
    leading axes are split, which is fastest.

    Parameters may be Dask arrays. Those are checked when a chunk is computed, except the bounds of
    `integers`, which are computed at once because they decide the words that an element takes.

    Examples
    --------
    >>> import rocrand_np.dask
    >>> x = rr.dask.Generator(rr.Philox4x32_10(1)).normal(size=(60, 50), chunks=(7, 11))
    >>> np.array_equal(x.compute(), rr.default_rng(1).normal(size=(60, 50)))
    True
    """

    def __init__(self, bit_generator: Engine, device: str = "cpu") -> None:
        self.bit_generator = _generator.Generator(bit_generator).bit_generator
        self.device = "cpu" if device == "cpu" else f"gpu:{device_number(device)}"

    def __repr__(self) -> str:
        return f"dask.Generator({type(self.bit_generator).__name__}, device='{self.device}')"

    def _lazy_fill(
        self,
        chunks: Any,
        name: str,
        given: tuple[Any, ...],
        size: Any,
        dtype: Any,
        table: Table | None,
    ) -> da.Array:
        parameters = [_host_parameter(value) for value in given]
        own = np.broadcast_shapes(*(np.shape(value) for value in parameters))
        shape = own if size is None else as_shape(size)
        if np.broadcast_shapes(own, shape) != shape:
            raise ValueError(f"size {shape} does not fit the parameters' shape {own}")
        # Parameters that broadcast to far more than they hold are checked chunk by chunk too.
        lazy = any(isinstance(value, da.Array) for value in parameters) or (
            name != "integers" and math.prod(own) > 2**20 + sum(map(np.size, parameters))
        )
        name, words, dtype = plan(name, None if lazy else tuple(parameters), dtype)
        if math.prod(shape) * words >= 2**63:
            raise ValueError("the array must take fewer than 2**63 words")
        chunks = da.core.normalize_chunks(
            _leading_chunks(shape, dtype) if chunks is None else chunks, shape, dtype=dtype
        )
        axes = tuple(range(len(shape)))
        arguments = [ArraySliceDep(chunks), axes, table and dask.delayed(table), None]
        for value in parameters:
            arguments += _spread(value, chunks)

        engine = self.bit_generator
        with engine.lock:
            make = _Array(type(engine), engine.state, self.device, name, words, shape, dtype)
            array: da.Array = da.blockwise(
                make,
                axes,
                *arguments,
                new_axes=dict(enumerate(chunks)),
                name=f"{name}-{tokenize(make, chunks, table, *parameters)}",
                align_arrays=False,
                meta=self._empty(len(shape), dtype),
            )
            engine.advance(math.prod(shape) * words)
        return array

    def _empty(self, ndim: int, dtype: np.dtype[Any]) -> Any:
        if self.device == "cpu":
            return np.empty((0,) * ndim, dtype)
        import cupy

        return cupy.empty((0,) * ndim, dtype)


def _leading_chunks(shape: tuple[int, ...], dtype: np.dtype[Any]) -> tuple[int, ...]:
    """Chunks of Dask's usual size that are each one run of the stream."""
    room = dask.utils.parse_bytes(dask.config.get("array.chunk-size")) // dtype.itemsize
    lengths = []
    for whole in shape[::-1]:
        lengths.append(max(min(whole, room), 1))
        room //= max(whole, 1)
    return tuple(lengths[::-1])


def _spread(value: Any, chunks: tuple[tuple[int, ...], ...]) -> list[Any]:
    """A parameter and its axes, as blockwise takes them."""
    if not np.ndim(value):
        return [value, None]
    axes = range(len(chunks) - value.ndim, len(chunks))
    own = tuple(chunks[axis] if n != 1 else (1,) for axis, n in zip(axes, value.shape, strict=True))
    array = value.rechunk(own) if isinstance(value, da.Array) else da.from_array(value, own)
    return [array, tuple(axes)]


def _lazy(eager: Callable[..., Any]) -> Callable[..., da.Array]:
    whole = inspect.signature(eager)
    kept = [p for p in whole.parameters.values() if p.name not in ("out", "stream")]
    option = inspect.Parameter("chunks", inspect.Parameter.KEYWORD_ONLY, default=None)
    signature = whole.replace(parameters=[*kept, option], return_annotation=da.Array)

    def method(self: Generator, *arguments: Any, chunks: Any = None, **options: Any) -> da.Array:
        named = signature.bind(self, *arguments, **options).arguments
        named["self"] = _Recorder(lambda *fill: self._lazy_fill(chunks, *fill))
        array: da.Array = eager(**named)
        return array

    method.__name__, method.__doc__ = eager.__name__, eager.__doc__
    method.__qualname__ = f"Generator.{eager.__name__}"
    method.__signature__ = signature  # type: ignore[attr-defined]
    return method


for _name, _method in (vars(Continuous) | vars(Counts)).items():
    if not _name.startswith("_") and _name != "bytes":
        setattr(Generator, _name, _lazy(_method))
