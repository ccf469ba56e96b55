import numpy as np
from numpy.typing import NDArray

class Distribution:
    def tabulate(
        self, scalars: bytes, most_variance: float
    ) -> tuple[NDArray[np.float64], int] | None: ...

DISTRIBUTIONS: dict[str, Distribution]
