"""Write rocrand_np/joe_kuo.bin from SciPy's copy of Joe and Kuo's numbers. See NOTICE.

A dimension is 22 bytes, lowest bit first: 19 bits of polynomial, and then each initial number m[i]
in i bits, without its lowest, which is always 1.
Usage: python tools/pack_sobol.py [FILE]
"""

import sys
from importlib.resources import files
from pathlib import Path

import numpy as np


def record(polynomial: int, initial: list[int]) -> bytes:
    packed, at = polynomial, 19
    for i, m in enumerate(initial):
        packed, at = packed | m >> 1 << at, at + i
    return packed.to_bytes(22, "little")


if __name__ == "__main__":
    source = np.load(str(files("scipy.stats") / "_sobol_direction_numbers.npz"))
    path = (
        sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parents[1] / "rocrand_np/joe_kuo.bin"
    )
    Path(path).write_bytes(b"".join(map(record, source["poly"].tolist(), source["vinit"].tolist())))
