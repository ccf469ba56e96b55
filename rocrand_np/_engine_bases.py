"""The ways to start and to split a stream, which kinds of engine share."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, SupportsIndex, TypeVar

from ._bit_generator import Engine
from ._capture import refuse_capture
from ._kernel_argument import FIRST_ENGINE_TAG, KernelArgument, kernel_argument
from ._state import Integers, Seed, split_number, unsigned

E = TypeVar("E", bound="JumpingEngine")
R = TypeVar("R", bound="RocrandEngine")


class JumpingEngine(Engine):
    """An engine whose stream is cut into subsequences."""

    @classmethod
    def _starting_at(cls: type[E], words: Sequence[int], what: str = "state") -> E:
        self = cls(0)
        self._set_words(words, what)
        return self

    def jumped(self: E, k: SupportsIndex = 1) -> E:
        """A new generator `k` subsequences further on. This one does not move.

        The class's docstring gives the spacing and the number of subsequences. A `k` that is
        negative or would wrap round raises ValueError.
        """
        distance = unsigned(k, "k", self._layout.subsequence_bits) << self._layout.spacing_bits
        return self._starting_at(self._get_words()).advance(distance)._derive_seed_seq()

    def kernel_state(
        self, threads: SupportsIndex, words_per_thread: SupportsIndex
    ) -> KernelArgument:
        """Reserve words for one launch of your kernel, and move past them as a fill does.

        Thread i gets `words_per_thread` words from number ``i * words_per_thread``. The kernel
        takes the result by value, as a ``rocrand_np::KernelState`` of this engine. A second launch
        with it would repeat the numbers. The total must be below 2**63. A Twister's state is too
        large for each thread, so those raise TypeError.
        """
        name = self._layout.name
        if self._layout.is_twister:
            raise TypeError(f"{name}'s state is too large for each thread: use Philox4x32_10")
        threads = unsigned(threads, "threads", 63)
        each = unsigned(words_per_thread, "words_per_thread", 63)
        total = unsigned(threads * each, "threads * words_per_thread", 63)
        refuse_capture()
        with self.lock:
            words = self._get_words()
            self.advance(total)
        pairs = zip_longest(words[::2], words[1::2], fillvalue=0)
        numbers = [FIRST_ENGINE_TAG + self._layout.index, threads, each]
        return kernel_argument(name, numbers + [low | high << 32 for low, high in pairs])


class RocrandEngine(JumpingEngine):
    """An engine that rocRAND has too."""

    @classmethod
    def from_rocrand(
        cls: type[R], seed: Any, subsequence: SupportsIndex = 0, offset: SupportsIndex = 0
    ) -> R:
        """The stream of ``rocrand_init(seed, subsequence, offset)``.

        Each argument is an integer from 0 to 2**64 - 1, unless the class's docstring says
        otherwise, and `offset` counts native outputs. rocRAND's neighbouring seeds can be
        correlated, so prefer the constructor in new work. Raises ValueError for a seed that gives
        an unusable state, such as one with a component of zero.
        """
        offset = unsigned(offset, "offset", 64) * cls._layout.native_words
        words, distance = cls._rocrand_start(seed, subsequence)
        self = cls._starting_at(words, f"rocRAND's seed {seed}")
        return self.advance(distance + offset)._derive_seed_seq()

    @classmethod
    def _rocrand_start(cls, seed: Any, subsequence: Any) -> tuple[Sequence[int], int]:
        """A state's words, and how far beyond it the subsequence starts."""
        distance = unsigned(subsequence, "subsequence", 64) << cls._layout.spacing_bits
        return cls._rocrand_words(unsigned(seed, "seed", 64)), distance


class CounterEngine(RocrandEngine):
    """An engine that encrypts a counter, and so also takes an exact key and counter."""

    def __init__(
        self, seed: Seed = None, *, key: Integers | None = None, counter: Integers | None = None
    ) -> None:
        if seed is not None and key is not None:
            raise ValueError("seed and key cannot both be given")
        super().__init__(seed if key is None else 0)
        if key is None and counter is None:
            return
        state, sizes = self.state, self._layout.fields
        if key is not None:
            state["state"]["key"] = split_number(key, "key", *sizes["key"])
        start = 0 if counter is None else counter
        state["state"]["counter"] = split_number(start, "counter", *sizes["counter"])
        self.state = state
        self._derive_seed_seq()
