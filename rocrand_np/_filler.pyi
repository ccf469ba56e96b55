from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._bit_generator import Engine
from ._device_array import Size
from ._devices import Gpu
from ._tables import Table

def host_array(out: Any) -> NDArray[Any]: ...
def check_stream(gpu: Gpu | None, stream: Any) -> int: ...
def plan(
    name: str, parameters: tuple[Any, ...] | None, dtype: DTypeLike | None
) -> tuple[str, int, np.dtype[Any]]: ...

class Filler:
    _engine: Engine
    _gpu: Gpu | None
    _threads: int | None
    def __init__(self, engine: Engine, gpu: Gpu | None, threads: int | None) -> None: ...
    def _fill(
        self,
        name: str,
        parameters: tuple[Any, ...],
        size: Size | None,
        dtype: DTypeLike | None,
        out: Any,
        stream: Any,
        table: Table | None = None,
        /,
    ) -> Any: ...
    def _use_window(self, run: int, axes: list[list[int]]) -> None: ...
    def _bytes(self, length: int) -> bytes: ...
