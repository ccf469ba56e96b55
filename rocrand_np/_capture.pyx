"""Other libraries' graph captures.

The GPU library refuses a stream that is itself being captured. Work on another stream would run
once, and the graph would read its numbers at every replay.
"""

import sys

from ._runtime import GpuError

from ._tensors cimport on_default_stream

cdef dict MODULES = sys.modules
# Each is found once its library has finished importing.
cdef object torch_cuda = None, cupy_stream = None


cpdef bint is_capturing(gpu=None) except -1:
    """Whether PyTorch or CuPy is recording its current stream. Naming the GPU saves time."""
    global torch_cuda, cupy_stream
    if torch_cuda is None and "torch" in MODULES:
        torch_cuda = getattr(MODULES["torch"], "cuda", None)
    if cupy_stream is None and "cupy" in MODULES:
        cupy_stream = getattr(getattr(MODULES["cupy"], "cuda", None), "get_current_stream", None)
    if torch_cuda is not None and torch_cuda.is_initialized():
        if (gpu is None or not on_default_stream(gpu)) and torch_cuda.is_current_stream_capturing():
            return True
    if cupy_stream is None:
        return False
    try:
        current = cupy_stream()
    except RuntimeError:  # it has no GPU
        return False
    return current.ptr and current.is_capturing()


def refuse_capture(gpu=None):
    if is_capturing(gpu):
        raise GpuError("a graph is being captured, and would repeat the numbers at each replay")
