"""The exact answer to any question."""

from fractions import Fraction

from chiabai_engine.odds.categories import category_working
from chiabai_engine.odds.counts import counts_working
from chiabai_engine.odds.questions import CategoryQuestion, Counts, Question, Relation
from chiabai_engine.odds.relations import relation_working
from chiabai_engine.odds.working import Working


def work_out(question: Question) -> Working:
    if isinstance(question, CategoryQuestion):
        return category_working(question)
    if isinstance(question.event, Relation):
        return relation_working(question, question.event)
    return counts_working(question, question.event)


def probability(question: Question) -> Fraction:
    """Raises `ImpossibleCondition` if what is given cannot happen."""
    return work_out(question).probability


def chance_of_given(question: Question) -> Fraction:
    """The share of deals that count as trials."""
    if isinstance(question, CategoryQuestion) or isinstance(question.event, Relation):
        return Fraction(1)
    if not question.event.given:
        return Fraction(1)
    given = Counts(question.event.given, either=question.event.either)
    return counts_working(question, given).probability
