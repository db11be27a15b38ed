"""How many hands hold each natural.

A natural is a fact about either the ranks or the suits. How the suits can fall depends only on a
hand's shape (how often each rank occurs, whichever ranks they are), and there are 39 shapes.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations
from math import comb, factorial, perm, prod
from types import MappingProxyType

from chiabai_engine.cards import Rank, Suit
from chiabai_engine.maubinh.arrangements import HAND_SIZE
from chiabai_engine.maubinh.naturals import (
    Natural,
    highest,
    natural_of_shape,
    natural_of_suits,
    three_runs,
)

TOTAL_HANDS = comb(52, HAND_SIZE)

# A tally holds the number of cards in each suit, a hexadecimal digit each.
_SUIT_UNITS = {suit: 16**place for place, suit in enumerate(Suit)}


@cache
def natural_counts() -> Mapping[Natural, int]:
    """How many of the `TOTAL_HANDS` have each natural as their highest, strongest first."""
    runs = Counter(tuple(sorted(Counter(ranks).values(), reverse=True)) for ranks in three_runs())
    counts: Counter[Natural | None] = Counter()
    for shape in _shapes(HAND_SIZE, len(Suit)):
        by_suits: Counter[Natural | None] = Counter()
        for tally, ways in _suit_tallies(shape).items():
            by_suits[_natural_of_tally(tally)] += ways
        rank_choices = perm(len(Rank), len(shape)) // prod(map(factorial, Counter(shape).values()))
        for of_suits, ways in by_suits.items():
            natural = highest((of_suits, natural_of_shape(shape)))
            counts[natural or Natural.THREE_STRAIGHTS] += ways * runs[shape]
            counts[natural] += ways * (rank_choices - runs[shape])
    _suit_tallies.cache_clear()
    return MappingProxyType({natural: counts[natural] for natural in Natural})


def _shapes(cards: int, most: int) -> Iterator[tuple[int, ...]]:
    if not cards:
        yield ()
    for first in range(1, min(cards, most) + 1):
        yield from ((first, *rest) for rest in _shapes(cards - first, first))


@cache
def _suit_tallies(shape: tuple[int, ...]) -> Mapping[int, int]:
    """For given ranks in this shape, the number of hands with each tally."""
    if not shape:
        return {0: 1}
    tallies: dict[int, int] = {}
    for added in map(sum, combinations(_SUIT_UNITS.values(), shape[0])):
        for tally, ways in _suit_tallies(shape[1:]).items():
            tallies[tally + added] = tallies.get(tally + added, 0) + ways
    return tallies


@cache
def _natural_of_tally(tally: int) -> Natural | None:
    return natural_of_suits({suit: tally // unit % 16 for suit, unit in _SUIT_UNITS.items()})
