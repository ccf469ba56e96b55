from typing import Any

from numpy.typing import NDArray

from ._foreign import Strided

def on_host(array: NDArray[Any]) -> Strided: ...
