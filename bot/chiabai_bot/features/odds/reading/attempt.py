"""One attempt at a reading: the way it takes at each doubt, its notes, and how it fails."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field

from chiabai_bot.features.odds.reading.cues import Cues
from chiabai_bot.features.odds.reading.outcome import Context, Reason, refused
from chiabai_bot.framework.refusals import quoted
from chiabai_bot.i18n.translator import Phrase
from chiabai_engine.cards import Rank
from chiabai_engine.odds.algebra import Ace, CardSet


class Misfit(Exception):
    """The grammar allows this tree, but it is not what the words mean."""


class Unreadable(Exception):
    """The words are understood, and have no answer."""

    def __init__(self, reason: Reason, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.refused = refused(reason, key, **values)


@dataclass(slots=True)
class Attempt:
    context: Context
    inflects: bool
    """The language has plurals and articles."""
    choices: Mapping[Hashable, int]
    cues: Cues
    counts_ways: bool = False
    is_terse: bool = True
    """A lone phrase such as `2 aces`, not an exercise in sentences."""
    is_short: bool = True
    """It is terse, or would be but for its draw: `draw 5 cards, find the chance of 2 aces`."""
    ace: Ace | None = None
    worth: Mapping[Rank, int] = field(default_factory=dict)
    """The exercise's own number for each rank, which `even` and `above 10` are then about."""
    doubts: dict[Hashable, int] = field(default_factory=dict)
    """Each doubt met that `choices` does not settle, with how many ways it can go."""
    partly_removed: list[CardSet] = field(default_factory=list)
    """The kinds that lost some cards, with no word of which."""
    remarks: Sequence[str] = ()
    """The words that are taken to have no bearing on the count."""
    notes: dict[str, Phrase] = field(default_factory=dict)

    def choose(self, doubt: Hashable, ways: int = 2) -> int:
        """Which way to take, from 0 for the likeliest. Other attempts take the others."""
        if doubt not in self.choices:
            self.doubts[doubt] = ways
        return self.choices.get(doubt, 0)

    def note(self, key: str, /, **values: object) -> None:
        self.notes[key] = Phrase(f"reading.note.{key}", **values)

    def set_aside(self, remarks: Sequence[str]) -> None:
        self.remarks = remarks
        self.notes.pop("remark", None)
        if remarks:
            self.note("remark", typed=quoted(" … ".join(remarks)))
