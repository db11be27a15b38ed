"""Arranging a hand. NumPy and the field are loaded by the first call that needs them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from chiabai_engine.cards import Card
from chiabai_engine.maubinh.arrangements import HAND_SIZE, Arrangement
from chiabai_engine.maubinh.naturals import Natural
from chiabai_engine.maubinh.rows import check_cards
from chiabai_engine.maubinh.rules import DEFAULT_RULES, Rules
from chiabai_engine.maubinh.scoring import evaluate

if TYPE_CHECKING:
    from chiabai_engine.maubinh.field import Field
    from chiabai_engine.maubinh.search import Splits


@dataclass(frozen=True, slots=True)
class Outlook:
    """How an arrangement fares against one well-arranged hand that is no natural."""

    arrangement: Arrangement
    expected: float
    """In chi. A natural's is its value, whatever its rows."""
    chances: tuple[float, ...]
    """That each row wins when rows are compared, front first."""
    risk: float
    """The chance of losing at least two rows when rows are compared."""


@dataclass(frozen=True, slots=True)
class Advice:
    natural: Natural | None
    """None too where the house plays no naturals. A natural's rows are set as if it had none."""
    legal: int
    """How many of the `TOTAL_SPLITS` are no foul."""
    best: Outlook
    """The highest expected score."""
    safe: Outlook
    """The lowest risk, then the highest expected score."""
    ambitious: Outlook
    """The strongest back, then the strongest middle."""


def arrange(cards: Sequence[Card], rules: Rules = DEFAULT_RULES) -> Advice:
    splits, field = _splits(cards, rules), _field(rules)
    styles = field.best(splits), field.safest(splits), splits.ambitious()
    # Styles that agree on every row's strength get the very same cards.
    rows = [splits.rows(split) for split in styles]
    outlooks = [outlook(splits.arrangement(styles[rows.index(each)]), rules) for each in rows]
    natural = evaluate(outlooks[0].arrangement, rules).natural
    return Advice(natural, splits.count(), *outlooks)


def best_arrangement(cards: Sequence[Card], rules: Rules = DEFAULT_RULES) -> Arrangement:
    """`arrange(cards, rules).best.arrangement`, without the rest of the work."""
    splits = _splits(cards, rules)
    return splits.arrangement(_field(rules).best(splits))


def outlook(arrangement: Arrangement, rules: Rules = DEFAULT_RULES) -> Outlook:
    """Of any arrangement. A foul loses every row."""
    field, hand = _field(rules), evaluate(arrangement, rules)
    # Every real row is stronger than 0.
    rows = [0 if hand.foul else row.strength for row in hand.rows]
    return Outlook(
        arrangement,
        float(hand.natural.chi) if hand.natural else field.score(rows) / field.size,
        tuple(wins / field.size for wins in field.row_wins(rows)),
        field.defeats(rows) / field.size,
    )


def expected_score(arrangement: Arrangement, rules: Rules = DEFAULT_RULES) -> float:
    """Never above that of the best arrangement of the same cards."""
    return outlook(arrangement, rules).expected


def _splits(cards: Sequence[Card], rules: Rules) -> "Splits":
    from chiabai_engine.maubinh.search import Splits

    check_cards(cards, (HAND_SIZE,))
    return Splits(cards, rules)


def _field(rules: Rules) -> "Field":
    from chiabai_engine.maubinh.field import field_for

    return field_for(rules)
