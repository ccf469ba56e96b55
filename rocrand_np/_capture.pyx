"""Other libraries' graph captures.

The GPU library refuses a stream that is itself being captured. Work on another stream would run
once, and the graph would read its numbers at every replay.
"""

import sys

from ._runtime import FORKED, GpuError

from ._tensors cimport on_default_stream

cdef dict MODULES = sys.modules
# Each is found once its library is ready to be asked.
cdef object torch_cuda = None, cupy_stream = None


cpdef bint is_capturing(gpu=None) except -1:
    """Whether PyTorch or CuPy is recording its current stream. Naming the GPU saves time."""
    global torch_cuda, cupy_stream
    if torch_cuda is None and "torch" in MODULES:
        found = getattr(MODULES["torch"], "cuda", None)
        torch_cuda = found if found is not None and found.is_initialized() else None
    if cupy_stream is None and "cupy" in MODULES:
        cupy_stream = getattr(getattr(MODULES["cupy"], "cuda", None), "get_current_stream", None)
    if torch_cuda is not None:
        if (gpu is None or not on_default_stream(gpu)) and torch_cuda.is_current_stream_capturing():
            return True
    if cupy_stream is None:
        return False
    try:
        current = cupy_stream() if gpu is None else cupy_stream(gpu._ordinal)
    except RuntimeError:  # it has no GPU
        return False
    return current.ptr and current.is_capturing()


cpdef int refuse_capture(gpu=None) except -1:
    if is_capturing(gpu):
        raise GpuError("a graph is being captured, and would repeat the numbers at each replay")
    return 0


cpdef int check_ready(gpu) except -1:
    """Raise if no fill can start on the GPU now."""
    if gpu._forked:
        raise GpuError(FORKED)
    return refuse_capture(gpu)
