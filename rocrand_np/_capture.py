"""Other libraries' graph captures.

The GPU library refuses a stream that is itself being captured. Work on another stream would run
once, and the graph would read its numbers at every replay.
"""

import sys

from ._runtime import GpuError


def is_capturing() -> bool:
    """Whether PyTorch or CuPy is recording its current stream."""
    torch, cupy = sys.modules.get("torch"), sys.modules.get("cupy")
    if torch and torch.cuda.is_initialized() and torch.cuda.is_current_stream_capturing():
        return True
    try:
        current = cupy and cupy.cuda.get_current_stream()
    except RuntimeError:  # it has no GPU
        return False
    return bool(current and current.ptr and current.is_capturing())


def refuse_capture() -> None:
    if is_capturing():
        raise GpuError("a graph is being captured, and would repeat the numbers at each replay")
