from collections.abc import Sequence
from typing import Any, NamedTuple, SupportsIndex, TypeVar

import numpy as np

from ._devices import Gpu
from ._streams import Queue

_Array = TypeVar("_Array", bound=Allocation)

class Target(NamedTuple):
    device: Gpu
    ptr: int
    shape: tuple[int, ...]
    size: int
    dtype: np.dtype[Any]
    fortran: bool
    stream: int | None

class Allocation:
    _lent: bool
    _queue: Queue
    _target: Target

def as_shape(size: SupportsIndex | Sequence[SupportsIndex]) -> tuple[int, ...]: ...
def allocate(
    cls: type[_Array],
    shape: tuple[int, ...],
    dtype: np.dtype[Any],
    gpu: Gpu,
    queue: Queue,
    fortran: bool = False,
) -> _Array: ...
