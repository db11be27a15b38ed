"""The working for cards that all share a suit, colour or rank, or of which no two do."""

import itertools
from collections import Counter
from collections.abc import Mapping, Sequence

from chiabai_engine.odds.formulas import (
    MOST_TERMS,
    Choose,
    Formula,
    Orders,
    Sigma,
    power,
    product,
    total,
    value_of,
)
from chiabai_engine.odds.questions import DrawQuestion, Relation
from chiabai_engine.odds.working import (
    LETTERS,
    Cases,
    Count,
    Factor,
    Impossibility,
    Obstacle,
    Working,
    draws,
)


def relation_working(question: DrawQuestion, relation: Relation) -> Working:
    """A class is one suit, one colour or one rank."""
    outcomes = draws(len(question.cards), question.size, replace=question.replace)
    sizes = Counter(t for t in map(relation.trait.of, question.cards) if t is not None).values()
    classes_by_size = dict(sorted(Counter(sizes).items(), reverse=True))
    if relation.same:
        count = _all_alike(question, classes_by_size)
        reason = Impossibility(Obstacle.TOO_FEW_ALIKE, max(sizes, default=0))
    else:
        count = _all_different(question, classes_by_size)
        reason = Impossibility(Obstacle.TOO_FEW_DIFFERENT, len(sizes))
    return Working(outcomes, count, impossible=(reason,) if count.formula == 0 else ())


def _all_alike(question: DrawQuestion, classes_by_size: Mapping[int, int]) -> Count:
    terms, factors = [], []
    for each, classes in classes_by_size.items():
        if each < question.size and not question.replace:
            continue
        cards = draws(each, question.size, replace=question.replace)
        role = "picks_within" if question.replace else "choice_within"
        term = [Factor(cards, role, question.size, each)]
        if classes > 1:
            term.insert(0, Factor(Choose(classes, 1), "classes", 1, classes, each))
        terms.append(product(factor.formula for factor in term))
        factors += term
    return Count(total(terms), tuple(factors))


def _all_different(question: DrawQuestion, classes_by_size: Mapping[int, int]) -> Count:
    def factors(split: Sequence[Formula]) -> tuple[Factor, ...]:
        found = []
        for (each, classes), taken in zip(classes_by_size.items(), split, strict=True):
            if taken != 0:
                found.append(Factor(Choose(classes, taken), "classes", taken, classes, each))
                found.append(Factor(power(each, taken), "one_of_each", taken, each=each))
        if question.replace:
            found.append(Factor(Orders(question.size), "any_order", among=question.size))
        return tuple(found)

    def term(split: Sequence[Formula]) -> Formula:
        return product(factor.formula for factor in factors(split))

    choices = itertools.product(*(range(classes + 1) for classes in classes_by_size.values()))
    splits = tuple(split for split in choices if sum(split) == question.size)
    formula = total(map(term, splits))
    if len(splits) <= 1:
        return Count(formula, factors(splits[0]) if splits else ())
    letters = LETTERS[: len(classes_by_size)]
    if len(splits) > MOST_TERMS:
        formula, splits = Sigma(term(letters), value_of(formula)), ()
    return Count(formula, factors(letters), cases=Cases(letters, question.size, splits))
