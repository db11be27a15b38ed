"""Mậu binh: thirteen cards in three rows. Only arranging a hand loads NumPy."""

from chiabai_engine.maubinh.advice import (
    Advice,
    Outlook,
    arrange,
    best_arrangement,
    expected_score,
    outlook,
)
from chiabai_engine.maubinh.arrangements import (
    HAND_SIZE,
    TOTAL_SPLITS,
    Arrangement,
    Foul,
    find_foul,
)
from chiabai_engine.maubinh.coaching import Move, Review, review
from chiabai_engine.maubinh.counting import TOTAL_HANDS, natural_counts
from chiabai_engine.maubinh.naturals import Natural, find_natural, natural_layout
from chiabai_engine.maubinh.rows import CATEGORIES, Position, RankedRow, rank_row, row_value
from chiabai_engine.maubinh.rules import Rules, Wheel
from chiabai_engine.maubinh.scoring import (
    MOST_PLAYERS,
    Hand,
    PairScore,
    TableScore,
    evaluate,
    score_table,
)

__all__ = [
    "CATEGORIES",
    "HAND_SIZE",
    "MOST_PLAYERS",
    "TOTAL_HANDS",
    "TOTAL_SPLITS",
    "Advice",
    "Arrangement",
    "Foul",
    "Hand",
    "Move",
    "Natural",
    "Outlook",
    "PairScore",
    "Position",
    "RankedRow",
    "Review",
    "Rules",
    "TableScore",
    "Wheel",
    "arrange",
    "best_arrangement",
    "evaluate",
    "expected_score",
    "find_foul",
    "find_natural",
    "natural_counts",
    "natural_layout",
    "outlook",
    "rank_row",
    "review",
    "row_value",
    "score_table",
]
