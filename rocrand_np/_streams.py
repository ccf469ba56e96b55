"""Our GPU streams, and what `stream=` makes of other libraries'."""

import ctypes
import operator
import sys
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from ._devices import Gpu, find_gpu

LEGACY_STREAM, PER_THREAD_STREAM = 1, 2  # special handles; 0 is the legacy default stream too


class Stream:
    """A non-blocking GPU stream, for `stream=`.

    Attributes
    ----------
    device : str
        Its GPU.
    ptr : int
        The hipStream_t or cudaStream_t, which lives as long as this object.
    """

    __module__ = "rocrand_np"
    ptr = 0

    def __init__(self, device: str = "gpu") -> None:
        self.device = find_gpu(device)
        self.ptr = self.device._run(self.device._runtime.create_stream)

    def synchronize(self) -> None:
        """Wait for the work queued so far."""
        self.device._call("StreamSynchronize", self.ptr)

    def __cuda_stream__(self) -> tuple[int, int]:
        return 0, self.ptr

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Stream cannot be copied or pickled")

    def __del__(self, is_finalizing: Any = sys.is_finalizing) -> None:
        if self.ptr and not (self.device._forked or is_finalizing()):
            self.device._call("StreamDestroy", self.ptr)


class Queue(NamedTuple):
    """A stream's handle, with the object that keeps it valid if there is one."""

    handle: int
    owner: object

    @property
    def borrowed(self) -> bool:
        """Whether the handle could be destroyed, or mean another stream, once the call returns."""
        return self.handle == PER_THREAD_STREAM or (self.owner is None and self.handle != 0)


DEFAULT_QUEUE = Queue(0, None)


def plain_handle(handle: int | None) -> int:
    return 0 if handle is None or handle == LEGACY_STREAM else handle


def as_queue(stream: Any, gpu: Gpu) -> Queue:
    """Read a `stream=` argument."""
    if stream is None:
        return DEFAULT_QUEUE
    if isinstance(stream, Stream) and stream.device is not gpu:
        raise ValueError(f"stream is on {stream.device}, not {gpu}")
    owner = None
    if type(stream).__name__ in ("ihipStream_t", "cudaStream_t", "CUstream"):
        handle = int(stream)  # hip-python's and cuda-bindings' wrappers own nothing
    elif hasattr(stream, "__cuda_stream__"):
        handle, owner = stream.__cuda_stream__()[1], stream
    elif hasattr(stream, "wait_event"):  # older PyTorch and CuPy
        handle, owner = stream.cuda_stream if hasattr(stream, "cuda_stream") else stream.ptr, stream
    elif isinstance(stream, ctypes.c_void_p):
        handle = stream.value or 0
    elif hasattr(stream, "__index__") and not isinstance(stream, bool):
        handle = operator.index(stream)
    else:
        raise TypeError(f"stream must be a GPU stream or its handle, not {type(stream).__name__}")
    if handle < 0 or PER_THREAD_STREAM < handle < 4096:
        raise ValueError(f"{handle} is not a stream's handle")
    return Queue(plain_handle(handle), owner)


_deputies: WeakValueDictionary[tuple[Gpu, int], Stream] = WeakValueDictionary()


def lasting(queue: Queue, gpu: Gpu) -> Queue:
    """A queue that an array can keep: this one, or for a borrowed one a stream of our own."""
    if not queue.borrowed:
        return queue
    deputy = _deputies.get((gpu, queue.handle))
    if deputy is None:
        deputy = _deputies[gpu, queue.handle] = Stream(gpu)
    return Queue(deputy.ptr, deputy)
