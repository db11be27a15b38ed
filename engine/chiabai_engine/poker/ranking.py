"""The 7,462 strengths of a five-card hand, in order, and the tables that look one up."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from itertools import combinations
from math import comb
from types import MappingProxyType
from typing import NamedTuple

from chiabai_engine.cards import RANK_KEYS, Card, Rank

TOTAL_HANDS = comb(52, 5)


class Category(Enum):
    """Strongest first."""

    ROYAL_FLUSH = "royal_flush"
    STRAIGHT_FLUSH = "straight_flush"
    FOUR_OF_A_KIND = "four_of_a_kind"
    FULL_HOUSE = "full_house"
    FLUSH = "flush"
    STRAIGHT = "straight"
    THREE_OF_A_KIND = "three_of_a_kind"
    TWO_PAIR = "two_pair"
    PAIR = "pair"
    HIGH_CARD = "high_card"

    @property
    def index(self) -> int:
        """1 for the strongest, 10 for the weakest."""
        return _INDICES[self]


_INDICES = {category: index for index, category in enumerate(Category, start=1)}

SUITED = frozenset({Category.ROYAL_FLUSH, Category.STRAIGHT_FLUSH, Category.FLUSH})
WHEEL = (Rank.FIVE, Rank.FOUR, Rank.THREE, Rank.TWO, Rank.ACE)


class Pattern(NamedTuple):
    """All the hands of one strength."""

    category: Category
    ranks: tuple[Rank, ...]
    """The five ranks in the order that they are compared."""
    hands: int


def _patterns_strongest_first() -> Iterator[Pattern]:
    falling = tuple(reversed(Rank))
    runs = [*(falling[start : start + 5] for start in range(9)), WHEEL]
    in_a_run = {tuple(sorted(run, reverse=True)) for run in runs}
    scattered = [ranks for ranks in combinations(falling, 5) if ranks not in in_a_run]
    mixed_suits = 4**5 - 4

    def sets(category: Category, size: int, many: int, rest: int, each: int) -> Iterator[Pattern]:
        """`many` ranks `size` times each, then `rest` other ranks `each` times."""
        hands = comb(4, size) ** many * comb(4, each) ** rest
        for main in combinations(falling, many):
            head = tuple(rank for rank in main for _ in range(size))
            for others in combinations([rank for rank in falling if rank not in main], rest):
                yield Pattern(category, head + others * each, hands)

    yield Pattern(Category.ROYAL_FLUSH, runs[0], 4)
    yield from (Pattern(Category.STRAIGHT_FLUSH, run, 4) for run in runs[1:])
    yield from sets(Category.FOUR_OF_A_KIND, size=4, many=1, rest=1, each=1)
    yield from sets(Category.FULL_HOUSE, size=3, many=1, rest=1, each=2)
    yield from (Pattern(Category.FLUSH, ranks, 4) for ranks in scattered)
    yield from (Pattern(Category.STRAIGHT, run, mixed_suits) for run in runs)
    yield from sets(Category.THREE_OF_A_KIND, size=3, many=1, rest=2, each=1)
    yield from sets(Category.TWO_PAIR, size=2, many=2, rest=1, each=1)
    yield from sets(Category.PAIR, size=2, many=1, rest=3, each=1)
    yield from (Pattern(Category.HIGH_CARD, ranks, mixed_suits) for ranks in scattered)


PATTERNS = tuple(_patterns_strongest_first())[::-1]
"""Weakest first: the pattern of strength `s` is `PATTERNS[s - 1]`."""


def _strengths_by_key(*, suited: bool) -> dict[int, int]:
    return {
        sum(map(RANK_KEYS.__getitem__, pattern.ranks)): place
        for place, pattern in enumerate(PATTERNS, start=1)
        if (pattern.category in SUITED) == suited
    }


FLUSH_STRENGTHS = _strengths_by_key(suited=True)
PLAIN_STRENGTHS = _strengths_by_key(suited=False)


def strength(cards: Sequence[Card]) -> int:
    """From 1 (7-5-4-3-2) to 7,462 (a royal flush), for exactly five different cards.

    This is the fast path and does not check its input; `evaluate` does.
    """
    a, b, c, d, e = cards
    if a.suit is b.suit is c.suit is d.suit is e.suit is not None:
        return FLUSH_STRENGTHS[a._key + b._key + c._key + d._key + e._key]
    return PLAIN_STRENGTHS[a._key + b._key + c._key + d._key + e._key]


def _count_categories() -> Mapping[Category, int]:
    counts: Counter[Category] = Counter()
    for pattern in reversed(PATTERNS):
        counts[pattern.category] += pattern.hands
    return MappingProxyType(dict(counts))


_COUNTS = _count_categories()


def category_counts() -> Mapping[Category, int]:
    """How many of the `TOTAL_HANDS` fall in each category, strongest first."""
    return _COUNTS
