"""Counting formulas as values, so that one derivation is both evaluated and printed."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import comb, factorial, prod
from typing import TypeAlias

MOST_TERMS = 6
"""A longer sum is written with a sum sign."""


@dataclass(frozen=True, slots=True)
class Choose:
    among: int
    taken: "Formula"


@dataclass(frozen=True, slots=True)
class Power:
    base: "Formula"
    exponent: "Formula"


@dataclass(frozen=True, slots=True)
class Orders:
    """`size!`, divided by the factorial of each of `alike`."""

    size: int
    alike: tuple["Formula", ...] = ()


@dataclass(frozen=True, slots=True)
class Product:
    factors: tuple["Formula", ...]


@dataclass(frozen=True, slots=True)
class Sum:
    added: tuple["Formula", ...]
    removed: tuple["Formula", ...] = ()


@dataclass(frozen=True, slots=True)
class Sigma:
    """`term`, summed over the cases that the working states beside it."""

    term: "Formula"
    value: int
    limits: tuple[int, int] | None = None
    """The first and last k, when the cases are no more than that."""


Formula: TypeAlias = int | str | Choose | Power | Orders | Product | Sum | Sigma
"""A string is a letter, which has a value only under a `Sigma`."""


def product(factors: Iterable[Formula]) -> Formula:
    kept = tuple(factor for factor in factors if factor != 1)
    return Product(kept) if len(kept) > 1 else next(iter(kept), 1)


def total(added: Iterable[Formula], removed: Iterable[Formula] = ()) -> Formula:
    plus, minus = tuple(added), tuple(removed)
    return Sum(plus, minus) if len(plus) > 1 or minus else next(iter(plus), 0)


def power(base: Formula, exponent: Formula) -> Formula:
    return base if exponent == 1 else Power(base, exponent)


def value_of(formula: Formula) -> int:
    match formula:
        case int():
            return formula
        case str():
            raise ValueError(f"{formula} has no value of its own")
        case Choose(among, taken):
            return comb(among, value_of(taken))
        case Power(base, exponent):
            return int(value_of(base) ** value_of(exponent))
        case Orders(size, alike):
            return factorial(size) // prod(factorial(value_of(count)) for count in alike)
        case Product(factors):
            return prod(map(value_of, factors))
        case Sum(added, removed):
            return sum(map(value_of, added)) - sum(map(value_of, removed))
        case Sigma():
            return formula.value
