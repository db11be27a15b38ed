"""Builds the field of opponents that the Mậu binh arranger scores against.

    python scripts/build_maubinh_field.py

The first round's hands are arranged *ambitious*. Each later round arranges fresh hands *best*
against the field so far and adds them to it, and the oldest drop out. A field that is replaced
whole each round swings between splitting two pairs and keeping them together.

The deals are seeded and the arithmetic is in whole numbers, so every run gives the same hands.
"""

from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

import numpy as np

from chiabai_engine import STANDARD_DECK, deal_hands, maubinh, randomness
from chiabai_engine.maubinh.field import FIELD_FILE, Field
from chiabai_engine.maubinh.rules import DEFAULT_RULES
from chiabai_engine.maubinh.search import Rows, Splits, Strengths

ROUNDS = 70
ROUND_SIZE = 1_000
FIELD_SIZE = 60_000


def fresh_hands(round_number: int) -> Iterator[Splits]:
    """The splits of hands with no natural."""
    for deal in count():
        chance = randomness(f"maubinh-field:{round_number}:{deal}")
        for cards in deal_hands(STANDARD_DECK, maubinh.MOST_PLAYERS, maubinh.HAND_SIZE, chance):
            if not maubinh.find_natural(cards):
                yield Splits(cards, DEFAULT_RULES)


def build(rounds: int = ROUNDS, round_size: int = ROUND_SIZE) -> Strengths:
    hands: list[Rows] = []
    for number in range(rounds):
        field = Field(np.array(hands, dtype=np.int32), DEFAULT_RULES) if hands else None
        for splits in islice(fresh_hands(number), round_size):
            hands.append(splits.rows(field.best(splits) if field else splits.ambitious()))
        del hands[:-FIELD_SIZE]
        print(f"Round {number + 1} of {rounds}", flush=True)
    # Sorted, because that compresses well.
    return np.array(sorted(map(tuple, hands)), dtype=np.int32)


if __name__ == "__main__":
    target = Path(maubinh.__file__).with_name(FIELD_FILE)
    np.savez_compressed(target, rows=np.ascontiguousarray(build().T))
    print(f"Wrote {target.stat().st_size:,} bytes to {target}")
