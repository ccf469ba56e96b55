from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ._devices import Gpu
from ._filler import Filler
from ._tables import Table

RECORD_BYTES: int

def expand(records: bytes, bits: int, random: NDArray[np.uint64] | None) -> NDArray[np.uint64]: ...

class PointFiller(Filler):
    def __init__(
        self,
        gpu: Gpu | None,
        threads: int | None,
        table_for: Callable[[int], Table],
        dimensions: int,
        fortran: bool,
        first: int,
        count: int,
        last_word: int,
    ) -> None: ...
