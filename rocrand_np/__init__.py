"""Random numbers that are the same on every CPU and GPU, at the speed of memory."""

import pkgutil

# In a checkout this folder shadows the installed package, which holds the compiled modules.
__path__ = pkgutil.extend_path(__path__, __name__)

from importlib.resources import files
from pathlib import Path

from numpy import arange as arange  # Dask looks for it here, as it does for `random`

from . import random as random
from ._device_array import DeviceArray
from ._devices import devices
from ._engines import (
    LFSR113,
    MT19937,
    MTGP32,
    XORWOW,
    MRG31k3p,
    MRG32k3a,
    Philox4x32_10,
    RocThreefry4x32_20,
    RocThreefry4x64_20,
    Threefry2x32_20,
    Threefry2x64_20,
    Threefry4x32_20,
    Threefry4x64_20,
    Xorshift128,
)
from ._generator import Generator, default_rng
from ._kernel_argument import KernelArgument
from ._runtime import GpuError
from ._sobol import Sobol
from ._streams import Stream
from ._tables import Discrete

__version__ = "0.1.0"
__all__ = [
    "LFSR113",
    "MT19937",
    "MTGP32",
    "XORWOW",
    "DeviceArray",
    "Discrete",
    "Generator",
    "GpuError",
    "KernelArgument",
    "MRG31k3p",
    "MRG32k3a",
    "Philox4x32_10",
    "RocThreefry4x32_20",
    "RocThreefry4x64_20",
    "Sobol",
    "Stream",
    "Threefry2x32_20",
    "Threefry2x64_20",
    "Threefry4x32_20",
    "Threefry4x64_20",
    "Xorshift128",
    "default_rng",
    "devices",
    "get_include",
]


def get_include() -> str:
    """The folder to give a compiler's -I, for ``#include <rocrand_np/kernel.h>`` and the rest."""
    # In an editable install only the files have real paths.
    header = files("rocrand_np._built") / "include" / "rocrand_np" / "config.h"
    return str(Path(str(header)).parents[1])
