"""The reader of probability questions, from `2 aces` to a whole exercise as it was printed.

A text goes through `layout` (sentences and parts), `tokens` (word classes, from each locale's
reading/ folder), `chart` (trees, by sentences.lark and events.lark) and `questions` (a problem for
each tree). Where the grammar stops short, `stretches` lifts out what can be read apart. `reader`
gathers the problems that differ. A new word goes in a word list, and a new shape of sentence in
the grammar; only a new meaning needs Python. Before all that, `short` is given its turn.
"""

from chiabai_bot.features.odds.reading.outcome import (
    Asked,
    Choice,
    Context,
    Exercise,
    Figure,
    OpenPart,
    Outcome,
    Part,
    Readings,
    Reason,
    Refused,
    Unplaced,
    with_each_exercise,
)

__all__ = [
    "Asked",
    "Choice",
    "Context",
    "Exercise",
    "Figure",
    "OpenPart",
    "Outcome",
    "Part",
    "Readings",
    "Reason",
    "Refused",
    "Unplaced",
    "read_exercise",
    "with_each_exercise",
]


def read_exercise(text: str, context: Context | None = None) -> Outcome:
    # Lark and the grammar's modules would be a sixth of every start.
    from chiabai_bot.features.odds.reading import reader

    return reader.read_exercise(text, context)
