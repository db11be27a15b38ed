"""What depends on all three rows at once, tabulated coarsely.

Each row is rounded up to the next of a few dozen marks. That can only flatter a split, so the
tables give a ceiling that rules out nearly every split before it is scored against the field.
"""

import numpy as np
from numpy.typing import NDArray

from chiabai_engine.maubinh.search import Splits, Strengths

_MARKS = 56


class Grid:
    def __init__(self, rows: Strengths, worths: NDArray[np.int8]) -> None:
        """`rows` is the field's fronts, middles and backs; `worths`, what each hand sweeps for."""
        self._marks = [_marks(row) for row in rows]
        pairs = list(zip(self._marks, rows, strict=True))
        first_above = tuple(marks.searchsorted(row, "right") for marks, row in pairs)
        marks_below = tuple(marks.searchsorted(row, "left") for marks, row in pairs)

        self.swept = _running_totals(first_above, np.ones_like(worths))
        """By cell, the opponents who lose all three rows."""
        self.sweep_losses = _beating(marks_below, worths)[1:, 1:, 1:].copy()
        """By cell, the chi that doubling costs against those who win all three."""
        # At place 0 of an axis, that row may be anything.
        won = _beating(marks_below, np.ones_like(worths))
        two_rows = won[:1, 1:, 1:] + won[1:, :1, 1:] + won[1:, 1:, :1]
        self.defeats = two_rows - 2 * won[1:, 1:, 1:]
        """By cell, the opponents who win at least two rows."""

    def cells(self, splits: Splits) -> NDArray[np.intp]:
        """Each split's place in the tables, flattened."""
        front, middle, back = (
            marks.searchsorted(strengths).take(picks)
            for marks, strengths, picks in zip(
                self._marks, splits.candidates, splits.picks, strict=True
            )
        )
        return np.asarray((front * _MARKS + middle) * _MARKS + back)


def _marks(strengths: Strengths) -> Strengths:
    """Strengths with equal shares of the field between them, then one above any row."""
    places = np.arange(1, _MARKS) * len(strengths) // _MARKS
    return np.append(np.sort(strengths)[places], np.int32(np.iinfo(np.int32).max))


def _running_totals(
    places: tuple[NDArray[np.intp], ...], weights: NDArray[np.int8], size: int = _MARKS
) -> NDArray[np.int32]:
    """For each cell, the weight at or before it along all three axes."""
    totals = np.zeros((size,) * 3, dtype=np.int32)
    np.add.at(totals, places, weights.astype(np.int32))
    for axis in range(3):
        totals.cumsum(axis=axis, out=totals)
    return totals


def _beating(
    marks_below: tuple[NDArray[np.intp], ...], weights: NDArray[np.int8]
) -> NDArray[np.int32]:
    """For each cell, the weight of those who beat at least that many marks in each row."""
    mirrored = tuple(_MARKS - places for places in marks_below)
    return np.flip(_running_totals(mirrored, weights, _MARKS + 1))
