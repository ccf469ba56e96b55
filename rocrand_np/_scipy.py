"""Our Sobol engine as one of SciPy's. Only Sobol.to_scipy imports this, so SciPy stays optional."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats.qmc import QMCEngine

from ._foreign import as_host
from ._sobol import Sobol


class SobolEngine(QMCEngine):  # type: ignore[misc]
    """qmc_quad makes each replicate as ``type(engine)(seed=..., **engine._init_quad)``."""

    def __init__(self, *, seed: Any, source: Sobol, fresh: bool = True) -> None:
        super().__init__(source.d, seed=seed)
        if fresh:
            source = Sobol(source.d, bits=source.bits, rng=self.rng, device=source.device)
        self._source, self._init_quad = source, {"source": source}
        self.num_generated = source.num_generated

    def _random(self, n: int = 1, *, workers: int = 1) -> NDArray[np.float64]:
        return as_host(self._source.random(n))

    def reset(self) -> "SobolEngine":
        super().reset()
        self._source.reset()
        return self

    def fast_forward(self, n: int) -> "SobolEngine":
        self.num_generated = self._source.fast_forward(n).num_generated
        return self
