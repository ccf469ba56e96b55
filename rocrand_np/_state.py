"""The saved form of an engine's state, and checks on the integers that users give."""

import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeAlias

import numpy as np
from numpy.random.bit_generator import ISeedSequence
from numpy.typing import NDArray

Integers: TypeAlias = int | np.integer[Any] | Sequence[int] | NDArray[np.integer[Any]]
Seed: TypeAlias = Integers | ISeedSequence | None

FORMAT_VERSION = 1


def unsigned(value: Any, name: str, bits: int | None = None) -> int:
    """`value` as a Python int that is not negative and fits `bits`."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if number < 0:
        raise ValueError(f"{name} must not be negative")
    if bits is not None and number >> bits:
        raise ValueError(f"{name} must be below 2**{bits}")
    return number


def check_version(state: Any) -> None:
    if not isinstance(state, Mapping):
        raise TypeError("state must be a dict")
    if state.get("version") != FORMAT_VERSION:
        raise ValueError(
            f"state has format version {state.get('version')!r}; "
            f"this release reads version {FORMAT_VERSION}"
        )


def thread_limit(threads: Any) -> int | None:
    if threads is not None and not unsigned(threads, "threads"):
        raise ValueError("threads must be at least 1")
    return None if threads is None else operator.index(threads)


def number_list(value: Any, name: str, count: int, bits: int = 32) -> list[int]:
    """Exactly `count` words of that many bits."""
    if isinstance(value, (str, bytes)) or not isinstance(value, (Sequence, np.ndarray)):
        raise TypeError(f"{name} must be a sequence of {count} words, not {type(value).__name__}")
    if len(value) != count:
        raise ValueError(f"{name} must have {count} words, not {len(value)}")
    return [unsigned(word, f"each word of {name}", bits) for word in value]


def split_number(value: Any, name: str, count: int, bits: int) -> list[int]:
    """`count` words, lowest first, from that many or from one long integer."""
    if isinstance(value, Sequence) or np.ndim(value):
        return number_list(value, name, count, bits)
    number = unsigned(value, name, bits * count)
    return [(number >> bits * i) % 2**bits for i in range(count)]


@dataclass(frozen=True)
class Layout:
    """An entry of the engine list. engines/engine.h explains the members."""

    index: int
    name: str
    fields: Mapping[str, tuple[int, int]]  # how many numbers each has, and of how many bits
    native_words: int
    spacing_bits: int
    subsequence_bits: int
    is_twister: bool

    @property
    def label(self) -> str:
        """The name in saved states. RandomState takes a bare "MT19937" for NumPy's own."""
        return f"rocrand_np.{self.name}" if self.name == "MT19937" else self.name

    def to_dict(self, words: Sequence[int]) -> dict[str, Any]:
        rest, fields = iter(words), {}
        for name, (count, bits) in self.fields.items():
            numbers = rest if bits == 32 else (low | next(rest) << 32 for low in rest)
            fields[name] = next(numbers) if count == 1 else list(islice(numbers, count))
        return {"bit_generator": self.label, "version": FORMAT_VERSION, "state": fields}

    def from_dict(self, state: Any) -> list[int]:
        # Other top-level keys are allowed: RandomState adds its own.
        if not isinstance(state, Mapping):
            raise TypeError("state must be a dict")
        if state.get("bit_generator") != self.label:
            raise ValueError(f"state must be for {self.label}, not {state.get('bit_generator')!r}")
        check_version(state)
        fields = state.get("state")
        if not isinstance(fields, Mapping) or fields.keys() != self.fields.keys():
            raise ValueError(f"state['state'] must be a dict with the keys {list(self.fields)}")
        words = []
        for name, (count, bits) in self.fields.items():
            value = fields[name]
            numbers = (
                [unsigned(value, name, bits)]
                if count == 1
                else number_list(value, name, count, bits)
            )
            words += [number >> at & 0xFFFFFFFF for number in numbers for at in range(0, bits, 32)]
        return words
