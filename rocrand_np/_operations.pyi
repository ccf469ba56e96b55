from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._filler import Filler
from ._foreign import Strided
from ._gpu_work import GpuWork

_Work: TypeAlias = GpuWork | None

FACTOR_PADDING: int

def order_scratch(work: _Work, count: int) -> int: ...
def order(
    work: _Work, data: int, count: int, length: int, scratch: int, threads: int | None
) -> None: ...
def host_order(generator: Filler, count: int, length: int | None = None) -> NDArray[np.int64]: ...
def shuffle_sequence(generator: Filler, items: Any) -> None: ...
def sample_scratch(work: _Work, count: int, population: int) -> int: ...
def sample(
    work: _Work,
    out: int,
    count: int,
    population: int,
    words: int,
    scratch: int,
    threads: int | None,
) -> None: ...
def normalize(
    work: _Work,
    data: int,
    item_bytes: int,
    rows: int,
    columns: int,
    log_factor: float,
    threads: int | None,
) -> None: ...
def correlate(
    work: _Work,
    out: int,
    item_bytes: int,
    rows: int,
    columns: int,
    normals: int,
    factor: int,
    mean: int,
    pivots: int,
    threads: int | None,
) -> None: ...
def gather(
    work: GpuWork, to: Strided, source: Strided, indices: Strided | None = None, step: int = 0
) -> None: ...
