"""rocRAND's Python package, with its numbers: write ``from rocrand_np import rocrand``."""

from ._rocrand_array import DeviceNDArray, empty
from ._rocrand_base import RNG, RocRandError
from ._rocrand_pseudo import PRNG
from ._rocrand_quasi import QRNG, direction_vectors, scramble_constants
from ._runtime import GpuError as HipError

__all__ = [
    "PRNG",
    "QRNG",
    "RNG",
    "DeviceNDArray",
    "HipError",
    "RocRandError",
    "direction_vectors",
    "empty",
    "get_version",
    "scramble_constants",
]


def get_version() -> int:
    """The version of rocRAND whose numbers these are, 3.2.0, as rocRAND writes it."""
    return 300200
