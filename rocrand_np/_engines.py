"""The engine classes. Their behaviour comes from the C++ engine of the same name."""

from typing import TypeVar

from ._bit_generator import LAYOUTS, Engine
from ._state import Integers, Seed, split_words

E = TypeVar("E", bound=type[Engine])


def _engine(cls: E) -> E:
    cls._layout = LAYOUTS[cls.__name__]
    cls.__module__ = "rocrand_np"  # pickles must not depend on private modules
    return cls


class CounterEngine(Engine):
    """An engine that encrypts a counter, and so also takes an exact key and counter."""

    def __init__(
        self, seed: Seed = None, *, key: Integers | None = None, counter: Integers | None = None
    ) -> None:
        if seed is not None and key is not None:
            raise ValueError("seed and key cannot both be given")
        super().__init__(seed if key is None else 0)
        if key is None and counter is None:
            return
        state, lengths = self.state, self._layout.fields
        if key is not None:
            state["state"]["key"] = split_words(key, "key", lengths["key"])
        start = 0 if counter is None else counter
        state["state"]["counter"] = split_words(start, "counter", lengths["counter"])
        self.state = state
        self._derive_seed_seq()


@_engine
class Philox4x32_10(CounterEngine):
    """The counter-based Philox4x32-10 engine, and the default.

    The period is 2**130 words for each of 2**64 keys. `jumped` moves by 2**66 words, and there are
    2**64 such subsequences. Its authors report no failure in BigCrush.

    Parameters
    ----------
    seed : None, int, sequence of ints or SeedSequence
        Sets the key and the upper half of the counter. None takes entropy from the system.
    key : int or 2 words, optional
        An exact key, lowest word first, in place of `seed`. The counter then defaults to 0.
    counter : int or 4 words, optional
        The first counter to be encrypted, as in Random123 and rocRAND.

    References
    ----------
    Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3", SC11 (2011).

    Examples
    --------
    >>> hex(rr.Philox4x32_10(key=0).random_raw())
    '0x6627e8d5'
    """


@_engine
class MRG31k3p(Engine):
    """The combined multiple recursive generator MRG31k3p.

    The period is about 2**185 words. `jumped` moves by 2**72 words, and offers 2**112 such
    subsequences. `random_raw` gives the native output, from 1 to 2**31 - 1. A word is that output
    with a 32nd bit from the second component; 2**31 and 2**31 + 1 never occur.

    Parameters
    ----------
    seed : None, int, sequence of ints or SeedSequence
        Sets all six words of the state. None takes entropy from the system.

    References
    ----------
    L'Ecuyer and Touzin, "Fast combined multiple recursive generators with multipliers of the form
    a = ±2^q ± 2^r", Winter Simulation Conference (2000).

    Examples
    --------
    >>> rr.MRG31k3p.from_rocrand(12345).random_raw()
    1607905891
    """


@_engine
class XORWOW(Engine):
    """Marsaglia's XORWOW, the default engine of rocRAND and cuRAND.

    The period is 2**192 - 2**32 words. `jumped` moves by 2**67 words, and offers 2**93 such
    subsequences. Its lowest bit follows a short linear recurrence, so it fails tests of
    linearity: prefer Philox4x32_10 unless you need this stream.

    Parameters
    ----------
    seed : None, int, sequence of ints or SeedSequence
        Sets all six words of the state. None takes entropy from the system.

    References
    ----------
    Marsaglia, "Xorshift RNGs", Journal of Statistical Software 8(14) (2003).

    Examples
    --------
    >>> rr.XORWOW.from_rocrand(123, subsequence=1).random_raw()
    1048137452
    """
