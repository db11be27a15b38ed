"""The opponent: a field of well-arranged hands, and how three rows fare against it.

Scores are whole numbers, summed over the field, so equal ones are equal on every machine.
"""

from functools import cache, lru_cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from chiabai_engine.maubinh.grid import Grid
from chiabai_engine.maubinh.rows import LEVELS, RANK_BITS, Position, row_value
from chiabai_engine.maubinh.rules import Rules
from chiabai_engine.maubinh.search import Rows, Splits, Strengths, with_wheel

FIELD_FILE = "field.npz"


class _RowTable:
    """One position, taken by itself."""

    def __init__(self, strengths: Strengths, position: Position, rules: Rules) -> None:
        self._values = np.array([row_value(position, category, rules) for category in LEVELS])
        self._steps, counts = np.unique(strengths, return_counts=True)
        self._below = np.pad(counts.cumsum(), (1, 0))
        paid = counts * self.worth(self._steps)
        self._paid_from = np.pad(paid[::-1].cumsum()[::-1], (0, 1))

    def worth(self, mine: Strengths | np.int32) -> NDArray[np.int64]:
        return np.asarray(self._values[mine >> RANK_BITS])

    def wins(self, mine: Strengths | np.int32) -> NDArray[np.int64]:
        return self._below[self._steps.searchsorted(mine, "left")]

    def score(self, mine: Strengths | np.int32) -> NDArray[np.int64]:
        paid = self._paid_from[self._steps.searchsorted(mine, "right")]
        return np.asarray(self.worth(mine) * self.wins(mine) - paid)


class Field:
    def __init__(self, hands: Strengths, rules: Rules) -> None:
        """`hands` has a line of three strengths for each opponent, under the default rules."""
        hands = with_wheel(hands, rules.wheel)
        # Where a promoted wheel would foul, its holder would change the two rows over.
        hands[:, 1:].sort(axis=1)
        rows = np.ascontiguousarray(hands[hands[:, 0].argsort()].T)
        self.size = len(hands)
        self._sweeps_count = rules.sweep
        self._fronts, self._middles, self._backs = rows
        self._tables = [_RowTable(*each, rules) for each in zip(rows, Position, strict=True)]
        worths = [table.worth(row) for table, row in zip(self._tables, rows, strict=True)]
        self._worths = np.asarray(sum(worths), dtype=np.int8)
        self._grid = Grid(rows, self._worths)

    def best(self, splits: Splits) -> int:
        """The split with the highest score."""
        ceilings = np.zeros(len(splits.picks[0]), dtype=np.int64)
        worths = np.zeros_like(ceilings)
        for table, mine, picks in zip(self._tables, splits.candidates, splits.picks, strict=True):
            ceilings += table.score(mine).take(picks)
            worths += table.worth(mine).take(picks)
        if self._sweeps_count:
            cells = self._grid.cells(splits)
            ceilings += worths * self._grid.swept.take(cells) - self._grid.sweep_losses.take(cells)
        return splits.highest(lambda rows: (self.score(rows),), ceilings)

    def safest(self, splits: Splits) -> int:
        """The split with the fewest defeats, then the highest score."""
        fewest = self._grid.defeats.take(self._grid.cells(splits)).astype(np.int64)
        return splits.highest(lambda rows: (-self.defeats(rows), self.score(rows)), -fewest)

    def row_wins(self, rows: Rows) -> list[int]:
        """How many opponents each row beats."""
        pairs = zip(self._tables, map(np.int32, rows), strict=True)
        return [int(table.wins(row)) for table, row in pairs]

    def score(self, rows: Rows) -> int:
        """The chi won from the whole field, less the chi lost."""
        front, middle, back = mine = [np.int32(row) for row in rows]
        pairs = list(zip(self._tables, mine, strict=True))
        score = sum(int(table.score(row)) for table, row in pairs)
        if not self._sweeps_count:
            return score
        below = slice(self._fronts.searchsorted(front, "left"))
        above = slice(self._fronts.searchsorted(front, "right"), None)
        swept = np.count_nonzero((self._middles[below] < middle) & (self._backs[below] < back))
        sweepers = (self._middles[above] > middle) & (self._backs[above] > back)
        worth = sum(int(table.worth(row)) for table, row in pairs)
        return score + worth * int(swept) - int(self._worths[above].compress(sweepers).sum())

    def defeats(self, rows: Rows) -> int:
        """How many opponents win at least two rows."""
        front, middle, back = self._fronts > rows[0], self._middles > rows[1], self._backs > rows[2]
        return int(np.count_nonzero(front & (middle | back) | middle & back))


@cache
def shipped_hands() -> Strengths:
    """What scripts/build_maubinh_field.py wrote."""
    with files(__package__).joinpath(FIELD_FILE).open("rb") as file, np.load(file) as stored:
        return np.array(stored["rows"].T, dtype=np.int32)


def field_for(rules: Rules) -> Field:
    # The other house rules do not change a game of two in which nobody has a natural.
    return _field(Rules(wheel=rules.wheel, bonuses=rules.bonuses, sweep=rules.sweep))


# Each takes a few megabytes, and most chats play by the same rules.
@lru_cache(maxsize=4)
def _field(rules: Rules) -> Field:
    return Field(shipped_hands(), rules)
