from typing import Any

from numpy.typing import ArrayLike, DTypeLike

from ._bit_generator import Engine
from ._device_array import Size
from ._devices import Gpu

class Distribution: ...

WORDS: Distribution
RANDOM: Distribution
UNIFORM: Distribution
NORMAL: Distribution
LOGNORMAL: Distribution

class Filler:
    _engine: Engine
    _gpu: Gpu | None
    _threads: int | None
    def __init__(self, engine: Engine, gpu: Gpu | None, threads: int | None) -> None: ...
    def _fill(
        self,
        distribution: Distribution,
        a: ArrayLike,
        b: ArrayLike,
        size: Size | None,
        dtype: DTypeLike | None,
        out: Any,
        stream: Any,
        /,
    ) -> Any: ...
