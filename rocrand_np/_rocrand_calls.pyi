from collections.abc import Sequence
from enum import IntEnum
from threading import RLock
from typing import Any, SupportsIndex

import numpy as np

from ._devices import Gpu
from ._streams import Queue

LARGEST_RATE: float

class Kind(IntEnum):
    WORDS = ...
    UNIFORM_HALF = ...
    UNIFORM_FLOAT = ...
    UNIFORM_DOUBLE = ...
    NORMAL_HALF = ...
    NORMAL_FLOAT = ...
    NORMAL_DOUBLE = ...
    POISSON = ...
    LONG_WORDS = ...

class Request:
    kind: int
    item_bytes: int
    has_table: bool
    count: int
    def take_points(
        self, table: int, dimensions: int, first: int, gpu: Gpu | None, stream: int
    ) -> None: ...

class Order:
    def __init__(
        self, engine: int, words: Sequence[int], seed: int, offset: int, gpu: Gpu | None
    ) -> None: ...
    @property
    def state_bytes(self) -> int: ...
    def start(self, states: int, stream: int) -> None: ...
    def fill(self, request: Request, stream: int) -> int: ...

class Caller:
    _gpu: Gpu | None
    _lock: RLock
    _queue: Queue | None
    _states: Any
    _order: Order | None
    def __init__(self, gpu: Gpu | None) -> None: ...
    def _fill(
        self,
        kinds: dict[np.dtype[Any], Kind],
        ary: Any,
        size: SupportsIndex | None,
        mean: float = 0,
        stddev: float = 0,
        exponentiate: bool = False,
    ) -> None: ...
