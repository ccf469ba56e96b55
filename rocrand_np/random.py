"""What ``dask.array.random.Generator`` looks for in a bit generator's package."""

from typing import Any

from . import _generator


def default_rng(seed: Any = None) -> _generator.Generator:
    """A CPU generator with one thread, as Dask has threads of its own."""
    return _generator.default_rng(seed, threads=1)
