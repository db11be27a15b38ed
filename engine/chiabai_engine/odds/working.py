"""How an answer was reached: the counts, their formulas, and what each factor stands for."""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction

from chiabai_engine.cards import DeckCard
from chiabai_engine.odds.formulas import Choose, Formula, power, product, value_of
from chiabai_engine.odds.questions import Category, Condition, Kind

LETTERS = "abcdefgh"


@dataclass(frozen=True, slots=True)
class Group:
    """Cards that the question cannot tell apart."""

    cards: tuple[DeckCard, ...]
    inside: tuple[Kind, ...]
    outside: tuple[Kind, ...] = ()


@dataclass(frozen=True, slots=True)
class Factor:
    formula: Formula
    role: str
    """A key for what it counts, which the caller puts into words."""
    taken: Formula = 0
    among: int = 0
    each: int = 0
    group: Group | None = None


@dataclass(frozen=True, slots=True)
class Cases:
    """The values that a formula's letters take."""

    letters: str
    size: int
    """What the letters add up to, when there are several."""
    listed: tuple[tuple[int, ...], ...] = ()
    """Empty when the formula is a sum sign."""
    bounds: tuple[tuple[str, Condition], ...] = ()
    """Each condition, with the letters whose sum it bounds."""
    given: tuple[tuple[str, Condition], ...] = ()


@dataclass(frozen=True, slots=True)
class Count:
    """A number of outcomes."""

    formula: Formula
    factors: tuple[Factor, ...] = ()
    opposite: bool = False
    """The formula counts the outcomes in which the event fails."""
    cases: Cases | None = None
    parts: tuple[tuple[tuple[Category, ...], "Count"], ...] = ()
    """The categories that are added up, each with its own count."""

    def value(self, outcomes: int) -> int:
        counted = value_of(self.formula)
        return outcomes - counted if self.opposite else counted


class Obstacle(Enum):
    """Why an event cannot happen."""

    TOO_FEW_IN_DECK = "too_few_in_deck"
    TOO_FEW_DRAWN = "too_few_drawn"
    TOO_FEW_OTHERS = "too_few_others"
    CONFLICT = "conflict"
    TOO_FEW_ALIKE = "too_few_alike"
    TOO_FEW_DIFFERENT = "too_few_different"


@dataclass(frozen=True, slots=True)
class Impossibility:
    obstacle: Obstacle
    available: int = 0
    kind: Kind | None = None


@dataclass(frozen=True, slots=True)
class Working:
    outcomes: Formula
    """All the equally likely outcomes."""
    event: Count
    """With `given`, the outcomes in which both happen."""
    given: Count | None = None
    impossible: tuple[Impossibility, ...] = ()

    @property
    def probability(self) -> Fraction:
        outcomes = value_of(self.outcomes)
        return Fraction(
            self.event.value(outcomes), self.given.value(outcomes) if self.given else outcomes
        )


def draws(among: int, taken: Formula, *, replace: bool) -> Formula:
    """With replacement an outcome is a sequence; without, a set."""
    return power(among, taken) if replace else Choose(among, taken)


def multiplied(*factors: Factor) -> Count:
    return Count(product(factor.formula for factor in factors), factors)
