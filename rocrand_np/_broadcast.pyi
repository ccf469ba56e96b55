from typing import Any

from numpy.typing import NDArray

from ._foreign import Strided

def address_of(array: NDArray[Any], /) -> int: ...
def on_host(array: NDArray[Any]) -> Strided: ...
