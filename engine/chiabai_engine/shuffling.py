"""Where chance comes from: the operating system, or a stream derived from a seed."""

import hashlib
import itertools
import secrets
import struct
from collections.abc import Iterator
from typing import Protocol

_WORD_RANGE = 2**32


class Randomness(Protocol):
    def below(self, bound: int, /) -> int:
        """A uniform whole number from 0 to `bound` − 1."""


class _SystemRandomness:
    def below(self, bound: int, /) -> int:
        return secrets.randbelow(bound)


class _SeededRandomness:
    """The stream that docs/fairness.md specifies. What a seed deals must never change."""

    def __init__(self, seed: str) -> None:
        self._words = _words(seed.encode())

    def below(self, bound: int, /) -> int:
        if not 0 < bound <= _WORD_RANGE:
            raise ValueError(f"bound must be from 1 to 2**32, not {bound}")
        # Words past the last whole multiple of `bound` would favour the small remainders.
        limit = _WORD_RANGE - _WORD_RANGE % bound
        return next(word for word in self._words if word < limit) % bound


def _words(seed: bytes) -> Iterator[int]:
    for block in itertools.count():
        yield from struct.unpack(">8I", hashlib.sha256(b"chiabai:%b:%d" % (seed, block)).digest())


def randomness(seed: str | int | None = None) -> Randomness:
    """The system's randomness or, given a seed, a fresh stream that is the same everywhere.

    A stream advances as it is used, so make one for each deal rather than sharing it.
    """
    return _SystemRandomness() if seed is None else _SeededRandomness(str(seed))
