"""The engine classes. Their behaviour comes from the C++ engine of the same name."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex, TypeVar

from ._bit_generator import LAYOUTS, Engine
from ._engine_bases import CounterEngine, JumpingEngine, RocrandEngine
from ._state import FORMAT_VERSION, number_list, unsigned

E = TypeVar("E", bound=type[Engine])


def _engine(cls: E) -> E:
    cls._layout = LAYOUTS[cls.__name__]
    cls.__module__ = "rocrand_np"  # pickles must not depend on private modules
    return cls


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
class MRG31k3p(RocrandEngine):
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
class MRG32k3a(RocrandEngine):
    """The combined multiple recursive generator MRG32k3a.

    The period is about 2**191 words. `jumped` moves by 2**76 words, and offers 2**114 such
    subsequences. `random_raw` gives the native output, from 1 to 2**32 - 209. A word is that output
    stretched over 32 bits; 209 evenly spaced words never occur.

    Parameters
    ----------
    seed : None, int, sequence of ints or SeedSequence
        Sets all six words of the state. None takes entropy from the system.

    References
    ----------
    L'Ecuyer, "Good parameters and implementations for combined multiple recursive random number
    generators", Operations Research 47(1) (1999).

    Examples
    --------
    >>> rr.MRG32k3a.from_rocrand(12345).random_raw()
    3078005992
    """


@_engine
class XORWOW(RocrandEngine):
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


@_engine
class LFSR113(RocrandEngine):
    """L'Ecuyer's combined Tausworthe generator LFSR113.

    The period is about 2**113 words. `jumped` moves by 2**72 words, and offers 2**40 such
    subsequences. Every bit is linear, so it fails tests of matrix rank and linear complexity.

    `from_rocrand` takes rocRAND's seed of four words, which must be at least 2, 8, 16 and 128, and
    a `subsequence` below 2**32. Those subsequences are 2**55 words apart.

    Parameters
    ----------
    seed : None, int, sequence of ints or SeedSequence
        Sets all four words of the state. None takes entropy from the system.

    References
    ----------
    L'Ecuyer, "Tables of maximally equidistributed combined LFSR generators", Mathematics of
    Computation 68(225) (1999).

    Examples
    --------
    >>> rr.LFSR113.from_rocrand([2, 8, 16, 128]).random_raw()
    1574944
    """

    @classmethod
    def _rocrand_start(cls, seed: Any, subsequence: Any) -> tuple[Sequence[int], int]:
        return number_list(seed, "seed", 4), unsigned(subsequence, "subsequence", 32) << 55


@_engine
class Xorshift128(JumpingEngine):
    """Marsaglia's xorshift128, the engine of JavaCL's XORShiftRandom.

    The period is 2**128 - 1 words. `jumped` moves by 2**72 words, and offers 2**56 such
    subsequences. Every bit is linear and the recurrence is sparse, so it is the weakest engine
    here: use it only where you need this stream.

    Parameters
    ----------
    seed : None, int, sequence of ints or SeedSequence
        Sets all four words of the state. None takes entropy from the system.

    References
    ----------
    Marsaglia, "Xorshift RNGs", Journal of Statistical Software 8(14) (2003).

    Examples
    --------
    >>> rr.Xorshift128.from_javacl(123456789, 362436069, 521288629, 88675123).random_raw()
    3701687786
    """

    @classmethod
    def from_javacl(
        cls, x: SupportsIndex, y: SupportsIndex, z: SupportsIndex, w: SupportsIndex
    ) -> "Xorshift128":
        """The stream of the work item with this state, whose words must not all be zero.

        A word may be negative, as Java's ints are.
        """
        words = [operator.index(word) for word in (x, y, z, w)]
        words = [word + 2**32 if -(2**31) <= word < 0 else word for word in words]
        return cls._starting_at(number_list(words, "the state", 4))._derive_seed_seq()


@_engine
class Threefry2x32_20(CounterEngine):
    """The counter-based Threefry2x32-20 engine.

    The period is 2**65 words for each of 2**64 keys. That is too short to share, so `jumped(k)`
    adds k to the key, for k below 2**64. `from_rocrand` has rocRAND's 2**32 subsequences of 2**33
    words, which repeat from there on.

    Parameters
    ----------
    seed : None, int, sequence of ints or SeedSequence
        Sets the key and the upper half of the counter. None takes entropy from the system.
    key, counter : int or 2 32-bit words, optional
        As for Philox4x32_10, which also gives the reference.

    Examples
    --------
    >>> hex(rr.Threefry2x32_20(key=0).random_raw())
    '0x6b200159'
    """

    def jumped(self, k: SupportsIndex = 1) -> "Threefry2x32_20":
        """A new generator whose key is `k` greater, modulo 2**64. This one does not move."""
        low, high, *rest = self._get_words()
        high, low = divmod(((high << 32 | low) + unsigned(k, "k", 64)) % 2**64, 2**32)
        return self._starting_at([low, high, *rest])._derive_seed_seq()


@_engine
class Threefry2x64_20(CounterEngine):
    """The counter-based Threefry2x64-20 engine.

    The period is 2**130 words for each of 2**128 keys. `jumped` moves by 2**66 words, and there
    are 2**64 such subsequences. `random_raw` gives two words, the first in the high half.

    Parameters
    ----------
    seed : None, int, sequence of ints or SeedSequence
        Sets the key and the upper half of the counter. None takes entropy from the system.
    key, counter : int or 2 64-bit words, optional
        As for Philox4x32_10, which also gives the reference.

    Examples
    --------
    >>> hex(rr.Threefry2x64_20(key=0).random_raw())
    '0xc2b6e3a8c2c69865'
    """


@_engine
class RocThreefry4x32_20(CounterEngine):
    """rocRAND's variant of Threefry4x32_20, with the same arguments, period and jumps.

    It changes the pairing of its words every second round, where the published cipher does so every
    round. Use it only to reproduce rocRAND.
    """


@_engine
class RocThreefry4x64_20(CounterEngine):
    """rocRAND's variant of Threefry4x64_20, with the same arguments, period and jumps.

    It changes the pairing of its words every second round, where the published cipher does so every
    round. Use it only to reproduce rocRAND.
    """


@_engine
class Threefry4x32_20(CounterEngine):
    """The counter-based Threefry4x32-20 engine.

    The period is 2**130 words for each of 2**128 keys. `jumped` moves by 2**66 words, and there
    are 2**64 such subsequences.

    Parameters
    ----------
    seed : None, int, sequence of ints or SeedSequence
        Sets the key and the upper half of the counter. None takes entropy from the system.
    key, counter : int or 4 32-bit words, optional
        As for Philox4x32_10, which also gives the reference.

    Examples
    --------
    >>> hex(rr.Threefry4x32_20(key=0).random_raw())
    '0x9c6ca96a'
    """

    @classmethod
    def from_rocrand(  # type: ignore[override]
        cls, seed: Any, subsequence: SupportsIndex = 0, offset: SupportsIndex = 0
    ) -> RocThreefry4x32_20:
        """The stream of ``rocrand_init``, which comes from rocRAND's own variant of the cipher."""
        return RocThreefry4x32_20.from_rocrand(seed, subsequence, offset)


@_engine
class Threefry4x64_20(CounterEngine):
    """The counter-based Threefry4x64-20 engine.

    The period is 2**259 words for each of 2**256 keys. `jumped` moves by 2**131 words, and there
    are 2**128 such subsequences. `random_raw` gives two words, the first in the high half.

    Parameters
    ----------
    seed : None, int, sequence of ints or SeedSequence
        Sets the key and the upper half of the counter. None takes entropy from the system.
    key, counter : int or 4 64-bit words, optional
        As for Philox4x32_10, which also gives the reference.

    Examples
    --------
    >>> hex(rr.Threefry4x64_20(key=0).random_raw())
    '0x9218ebde6c85537'
    """

    @classmethod
    def from_rocrand(  # type: ignore[override]
        cls, seed: Any, subsequence: SupportsIndex = 0, offset: SupportsIndex = 0
    ) -> RocThreefry4x64_20:
        """The stream of ``rocrand_init``, which comes from rocRAND's own variant of the cipher."""
        return RocThreefry4x64_20.from_rocrand(seed, subsequence, offset)


@_engine
class MT19937(RocrandEngine):
    """The Mersenne Twister, with the same words as ``np.random.MT19937(seed)``.

    The period is 2**19937 - 1 words. `jumped` moves by exactly 2**128 words, unlike NumPy's, and
    offers 2**128 such subsequences. Every bit is linear, so it fails tests of linear complexity.

    `state` also accepts the state of NumPy's MT19937, and that of a RandomState as a dict or a
    tuple. In `from_rocrand`, `subsequence` picks one of rocRAND's 8192 generators.

    Parameters
    ----------
    seed : None, int, sequence of ints or SeedSequence
        Sets the state as NumPy does. None takes entropy from the system.

    References
    ----------
    Matsumoto and Nishimura, "Mersenne Twister: a 623-dimensionally equidistributed uniform
    pseudo-random number generator", ACM TOMACS 8(1) (1998).

    Examples
    --------
    >>> rr.MT19937(1).random_raw() == np.random.MT19937(1).random_raw()
    True
    """

    @classmethod
    def _rocrand_start(cls, seed: Any, subsequence: Any) -> tuple[Sequence[int], int]:
        distance = unsigned(subsequence, "subsequence", 13) << 1000
        return cls._rocrand_words(unsigned(seed, "seed", 64)), distance

    def _own_form(self, state: Any) -> Any:
        if isinstance(state, (tuple, list)) and len(state) in (3, 5):
            state = {"bit_generator": state[0], "state": {"key": state[1], "pos": state[2]}}
        if isinstance(state, Mapping) and state.get("bit_generator") == "MT19937":
            return {**state, "bit_generator": self._layout.label, "version": FORMAT_VERSION}
        return state


@_engine
class MTGP32(RocrandEngine):
    """The Mersenne Twister for graphics processors, with rocRAND's parameter sets.

    The period is 2**11213 - 1 words. `jumped` moves by 2**128 words, and offers 2**128 such
    subsequences. Every bit is linear, so it fails tests of linear complexity.

    In `from_rocrand`, `subsequence` picks one of the 512 parameter sets.

    Parameters
    ----------
    seed : None, int, sequence of ints or SeedSequence
        Sets all 351 words of the state, for parameter set 0. None takes entropy from the system.

    References
    ----------
    Saito and Matsumoto, "Variants of Mersenne Twister suitable for graphic processors", ACM TOMS
    39(2) (2013).

    Examples
    --------
    >>> rr.MTGP32.from_rocrand(0).random_raw()
    3549268244
    """

    @classmethod
    def _rocrand_start(cls, seed: Any, subsequence: Any) -> tuple[Sequence[int], int]:
        variant = unsigned(subsequence, "subsequence", 9)
        return cls._rocrand_words(unsigned(seed, "seed", 64), variant), 0
