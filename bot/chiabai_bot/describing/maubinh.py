"""What other features say about Mậu binh."""

from chiabai_bot.describing.maubinh_advice import ToldAdvice, review, tell_advice
from chiabai_bot.describing.maubinh_rows import (
    foul_text,
    natural_name,
    row_label,
    row_name,
    rows_scene,
    rows_text,
    wheel_note,
)
from chiabai_bot.describing.maubinh_table import ToldTable, tell_table

__all__ = [
    "ToldAdvice",
    "ToldTable",
    "foul_text",
    "natural_name",
    "review",
    "row_label",
    "row_name",
    "rows_scene",
    "rows_text",
    "tell_advice",
    "tell_table",
    "wheel_note",
]
