"""Five-card poker. `chiabai_engine.poker.batch` ranks many hands at once with NumPy."""

from chiabai_engine.poker.hands import HAND_SIZE, Hand, evaluate, showdown
from chiabai_engine.poker.ranking import TOTAL_HANDS, Category, category_counts, strength

__all__ = [
    "HAND_SIZE",
    "TOTAL_HANDS",
    "Category",
    "Hand",
    "category_counts",
    "evaluate",
    "showdown",
    "strength",
]
