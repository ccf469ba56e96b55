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


def word_list(value: Any, name: str, count: int) -> list[int]:
    """Exactly `count` 32-bit words."""
    if isinstance(value, (str, bytes)) or not isinstance(value, (Sequence, np.ndarray)):
        raise TypeError(f"{name} must be a sequence of {count} words, not {type(value).__name__}")
    if len(value) != count:
        raise ValueError(f"{name} must have {count} words, not {len(value)}")
    return [unsigned(word, f"each word of {name}", 32) for word in value]


def split_words(value: Any, name: str, count: int) -> list[int]:
    """`count` words, lowest first, from that many or from one long integer."""
    if isinstance(value, Sequence) or np.ndim(value):
        return word_list(value, name, count)
    number = unsigned(value, name, 32 * count)
    return [number >> 32 * i & 0xFFFFFFFF for i in range(count)]


@dataclass(frozen=True)
class Layout:
    """An entry of the engine list, with the names and lengths of its state's fields."""

    index: int
    name: str
    fields: Mapping[str, int]

    def to_dict(self, words: Sequence[int]) -> dict[str, Any]:
        rest = iter(words)
        fields = {
            name: next(rest) if count == 1 else list(islice(rest, count))
            for name, count in self.fields.items()
        }
        return {"bit_generator": self.name, "version": FORMAT_VERSION, "state": fields}

    def from_dict(self, state: Any) -> list[int]:
        # Other top-level keys are allowed: RandomState adds its own.
        if not isinstance(state, Mapping):
            raise TypeError("state must be a dict")
        if state.get("bit_generator") != self.name:
            raise ValueError(f"state must be for {self.name}, not {state.get('bit_generator')!r}")
        if state.get("version") != FORMAT_VERSION:
            raise ValueError(
                f"state has format version {state.get('version')!r}; "
                f"this release reads version {FORMAT_VERSION}"
            )
        fields = state.get("state")
        if not isinstance(fields, Mapping) or fields.keys() != self.fields.keys():
            raise ValueError(f"state['state'] must be a dict with the keys {list(self.fields)}")
        words = []
        for name, count in self.fields.items():
            value = fields[name]
            words += [unsigned(value, name, 32)] if count == 1 else word_list(value, name, count)
        return words
