"""Builds the field of opponents that the Mậu binh arranger scores against.

    python scripts/build_maubinh_field.py

The first field is arranged *ambitious*. Each round then arranges fresh hands *best* against the
field before it. The deals are seeded and the arithmetic is in whole numbers, so every run gives
the same hands.
"""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path

import numpy as np

from chiabai_engine import STANDARD_DECK, deal_hands, maubinh, randomness
from chiabai_engine.maubinh.field import FIELD_FILE, Field
from chiabai_engine.maubinh.rules import DEFAULT_RULES
from chiabai_engine.maubinh.search import Splits, Strengths

ROUND_SIZES = (2_000, 4_000, 8_000, 16_000, 60_000)


def fresh_hands(round_number: int) -> Iterator[Splits]:
    """The splits of hands with no natural."""
    for deal in count():
        chance = randomness(f"maubinh-field:{round_number}:{deal}")
        for cards in deal_hands(STANDARD_DECK, maubinh.MOST_PLAYERS, maubinh.HAND_SIZE, chance):
            if not maubinh.find_natural(cards):
                yield Splits(cards, DEFAULT_RULES)


def build(round_sizes: Sequence[int]) -> Strengths:
    hands = np.empty((0, 3), dtype=np.int32)
    for number, size in enumerate(round_sizes):
        choose = Field(hands, DEFAULT_RULES).best if number else Splits.ambitious
        chosen = (splits.rows(choose(splits)) for splits in islice(fresh_hands(number), size))
        # Sorted, because that compresses well.
        hands = np.array(sorted(chosen), dtype=np.int32)
        print(f"Round {number}: {size:,} hands", flush=True)
    return hands


if __name__ == "__main__":
    target = Path(maubinh.__file__).with_name(FIELD_FILE)
    np.savez_compressed(target, rows=np.ascontiguousarray(build(ROUND_SIZES).T))
    print(f"Wrote {target.stat().st_size:,} bytes to {target}")
