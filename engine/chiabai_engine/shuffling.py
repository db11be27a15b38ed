"""Where chance comes from: the operating system, or a stream derived from a seed."""

import hashlib
import itertools
import secrets
import struct
from collections.abc import Callable
from typing import Protocol

_WORD_RANGE = 2**32


class Randomness(Protocol):
    def below(self, bound: int, /) -> int:
        """A uniform whole number from 0 to `bound` − 1."""


class _Stream:
    """Numbers from blocks of 32 bytes, as docs/fairness.md specifies. That must never change."""

    def __init__(self, next_block: Callable[[], bytes]) -> None:
        self._next_block = next_block
        self._words: list[int] = []

    def below(self, bound: int, /) -> int:
        if not 0 < bound <= _WORD_RANGE:
            raise ValueError(f"bound must be from 1 to 2**32, not {bound}")
        # Words past the last whole multiple of `bound` would favour the small remainders.
        limit = _WORD_RANGE - _WORD_RANGE % bound
        while True:
            try:
                word = self._words.pop()
            except IndexError:
                self._words.extend(struct.unpack(">8I", self._next_block())[::-1])
                continue
            if word < limit:
                return word % bound


def randomness(seed: str | int | None = None) -> Randomness:
    """The system's randomness or, given a seed, a fresh stream that is the same everywhere.

    A stream advances as it is used, so make one for each deal rather than sharing it.
    """
    if seed is None:
        return _Stream(lambda: secrets.token_bytes(32))
    blocks = itertools.count()
    return _Stream(lambda: hashlib.sha256(f"chiabai:{seed}:{next(blocks)}".encode()).digest())
