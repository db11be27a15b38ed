"""Every legal split of a hand, and the search among them."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from chiabai_engine.cards import CARD_NUMBERS, Card, Rank
from chiabai_engine.maubinh.arrangements import HAND_SIZE, Arrangement
from chiabai_engine.maubinh.rows import FRONT_CATEGORIES, pack, rank_row, row_category
from chiabai_engine.maubinh.rules import Rules, Wheel
from chiabai_engine.poker import Category, batch
from chiabai_engine.poker.ranking import PATTERNS, WHEEL

Strengths: TypeAlias = NDArray[np.int32]
Rows: TypeAlias = Sequence[int]
"""The strengths of a front, a middle and a back."""

_THREES = np.array(list(combinations(range(HAND_SIZE), 3)))
_FIVES = np.array(list(combinations(range(HAND_SIZE), 5)))


def _halves() -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For each front, the 126 ways to halve the other ten cards, as places in `_FIVES`.

    Only the stronger half can be the back, so each stands for two of the 72,072 splits.
    """
    place_of = np.zeros(1 << HAND_SIZE, dtype=np.intp)
    place_of[(1 << _FIVES).sum(axis=1)] = np.arange(len(_FIVES))
    rest = 1 << np.array([sorted(set(range(HAND_SIZE)) - set(three)) for three in _THREES.tolist()])
    with_first = [(0, *four) for four in combinations(range(1, 10), 4)]
    one = rest[:, with_first].sum(axis=2)
    return place_of[one], place_of[rest.sum(axis=1, keepdims=True) - one]


def _front_strengths() -> Strengths:
    """By the three ranks, lowest first."""
    table = np.zeros((len(Rank),) * 3, dtype=np.int32)
    for ranks in combinations_with_replacement(Rank, 3):
        compared = sorted(ranks, key=lambda rank: (ranks.count(rank), rank), reverse=True)
        category = FRONT_CATEGORIES[len(set(ranks))]
        table[tuple(rank - Rank.TWO for rank in ranks)] = pack(category, compared)
    return table


_ONE_HALF, _OTHER_HALF = _halves()
_FRONT_STRENGTHS = _front_strengths()
_LOWEST_WHEEL_STRENGTHS = np.array(
    [0, *(pack(row_category(pattern.category), pattern.ranks) for pattern in PATTERNS)], np.int32
)


def with_wheel(strengths: Strengths, wheel: Wheel) -> Strengths:
    """Strengths under the default rules, as they are where the wheel ranks like this."""
    moved = strengths.copy()
    if wheel is Wheel.SECOND:
        for category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
            moved[strengths == pack(category, WHEEL)] = pack(category, sorted(WHEEL, reverse=True))
    return moved


@cache
def _five_strengths(wheel: Wheel) -> Strengths:
    """By poker strength."""
    return with_wheel(_LOWEST_WHEEL_STRENGTHS, wheel)


class Splits:
    """The legal splits of one hand, numbered. The order of its cards makes no difference."""

    def __init__(self, cards: Sequence[Card], rules: Rules) -> None:
        self._rules = rules
        self._cards = sorted(cards, key=CARD_NUMBERS.__getitem__)
        numbers = np.array([CARD_NUMBERS[card] for card in self._cards])
        threes = _FRONT_STRENGTHS[tuple((numbers // 4).take(_THREES.T))]
        fives = _five_strengths(rules.wheel).take(batch.strengths(numbers.take(_FIVES)))
        one, other = fives.take(_ONE_HALF), fives.take(_OTHER_HALF)
        legal = np.flatnonzero(np.minimum(one, other) >= threes[:, None])
        first, second = _ONE_HALF.take(legal), _OTHER_HALF.take(legal)
        middles = np.where(one.take(legal) <= other.take(legal), first, second)

        self.candidates: Sequence[Strengths] = (threes, fives, fives)
        """For each position, the strength of every set of cards that could stand there."""
        self.picks = (legal // _ONE_HALF.shape[1], middles, first + second - middles)
        """For each position, which candidate each split puts there."""

    def count(self) -> int:
        """A split whose middle and back are equal is legal either way round."""
        _, middles, backs = self._strengths()
        return len(backs) + int(np.count_nonzero(middles == backs))

    def rows(self, split: int) -> Rows:
        rows = zip(self.candidates, self.picks, strict=True)
        return [strengths.item(picks.item(split)) for strengths, picks in rows]

    def arrangement(self, split: int) -> Arrangement:
        front, middle, back = (picks[split] for picks in self.picks)
        rows = _THREES[front], _FIVES[middle], _FIVES[back]
        return Arrangement(
            *(rank_row([self._cards[at] for at in row], self._rules).cards for row in rows)
        )

    def ambitious(self) -> int:
        """The split with the strongest back, then the strongest middle."""
        _, middles, backs = self._strengths()
        return int(np.where(backs == backs.max(), middles, 0).argmax())

    def highest(self, merit: Callable[[Rows], tuple[int, ...]], ceilings: NDArray[np.int64]) -> int:
        """The split of the highest merit, found by working out the merit of only a few.

        A stronger row must never lower the merit, and no merit's first figure may be above the
        split's ceiling. Of equals, the one with the stronger back and middle is taken.
        """
        first = int(ceilings.argmax())
        rows = self.rows(first)
        top, found = (*merit(rows), *reversed(rows)), first
        (left,) = (ceilings >= top[0]).nonzero()
        ceilings = ceilings[left]
        fronts, middles, backs = self._strengths(left)
        while True:
            is_new = (fronts > rows[0]) | (middles > rows[1]) | (backs > rows[2])
            (kept,) = (is_new & (ceilings >= top[0])).nonzero()
            if not len(kept):
                return found
            left, ceilings = left[kept], ceilings[kept]
            fronts, middles, backs = fronts[kept], middles[kept], backs[kept]
            split = left.item(ceilings.argmax())
            rows = self.rows(split)
            top, found = max((top, found), ((*merit(rows), *reversed(rows)), split))

    def _strengths(self, splits: NDArray[np.intp] | slice = slice(None)) -> list[Strengths]:
        rows = zip(self.candidates, self.picks, strict=True)
        return [strengths.take(picks[splits]) for strengths, picks in rows]
