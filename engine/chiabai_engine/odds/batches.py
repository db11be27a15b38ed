"""Dealing many trials at once. What a seed deals is specified in docs/questions.md, for ever.

The bytes are SHAKE-128's (FIPS 202). NumPy only moves cards about, so no release of it can change
a deal.
"""

import hashlib
import secrets
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

BATCH = 8_192
"""Part of the specification: each batch has streams of its own."""

Hands: TypeAlias = NDArray[np.uint8]
"""A row for each card drawn and a column for each deal, holding places in the deck."""


class Dealer:
    def __init__(self, deck_size: int, size: int, *, replace: bool, seed: str | int | None) -> None:
        if not 0 < deck_size <= 256:
            raise ValueError(f"a deck must hold from 1 to 256 cards, not {deck_size}")
        self._deck_size = deck_size
        self._size = size
        self._replace = replace
        key = secrets.token_bytes(32) if seed is None else str(seed).encode()
        self._key = hashlib.sha256(b"chiabai-lab:" + key).digest()

    def deal(self, batch: int, count: int = BATCH) -> Hands:
        """The first `count` deals of a batch, which do not depend on `count`."""
        hands = np.empty((self._size, count), np.uint8)
        if self._replace:
            for place in range(self._size):
                hands[place] = self._picks(batch, place, self._deck_size, count)
            return hands
        # Fisher–Yates on every column at once.
        decks = np.repeat(np.arange(self._deck_size, dtype=np.uint8), count)
        columns = np.arange(count)
        for place in range(self._size):
            rest = decks[place * count :]
            picks = self._picks(batch, place, self._deck_size - place, count)
            picked = picks.astype(np.intp) * count + columns
            hands[place] = rest.take(picked)
            rest[picked] = rest[:count].copy()
        return hands

    def _picks(self, batch: int, place: int, bound: int, count: int) -> NDArray[np.uint8]:
        stream = hashlib.shake_128(b"%b:%d:%d" % (self._key, batch, place))
        remainders, unfair = _reduction(bound)
        length = count * 264 // (256 - len(unfair)) + 16
        while len(picks := stream.digest(length).translate(remainders, unfair)) < count:
            length *= 2
        return np.frombuffer(picks, np.uint8, count)


@cache
def _reduction(bound: int) -> tuple[bytes, bytes]:
    """Each byte's remainder, and the bytes to skip because they would favour small ones."""
    return bytes(byte % bound for byte in range(256)), bytes(range(256 - 256 % bound, 256))
