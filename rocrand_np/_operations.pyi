from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._foreign import Strided
from ._gpu_work import GpuWork

_Work: TypeAlias = GpuWork | None

ORDER_PLACE_BITS: int
FACTOR_PADDING: int

def order(
    work: _Work, data: int, count: int, length: int, entries: int, ends: int, threads: int | None
) -> None: ...
def sample(
    work: _Work, out: int, count: int, population: int, words: int, scratch: int, lists: int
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
def condition(p: NDArray[Any], chances: NDArray[Any]) -> None: ...
def table_bits(count: int) -> int: ...
def build_table(weights: NDArray[Any], table: NDArray[Any], alias: bool) -> None: ...
def factorize(
    rest: NDArray[np.float64], upper: NDArray[np.float64], order: NDArray[np.intp]
) -> None: ...
