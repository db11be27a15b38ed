"""The derivation of every category of poker and Liêng, and of every Mậu binh natural."""

from collections.abc import Sequence
from itertools import groupby

from chiabai_engine import lieng, poker
from chiabai_engine.maubinh import Natural
from chiabai_engine.odds.formulas import MOST_TERMS, Choose, Power, Sigma, product, total, value_of
from chiabai_engine.odds.naturals import natural_count
from chiabai_engine.odds.questions import Category, CategoryQuestion, Game
from chiabai_engine.odds.working import Count, Factor, Working, multiplied

_SUIT = Factor(Choose(4, 1), "suit")
_SET_RANK = Factor(Choose(13, 1), "set_rank")
_THREE_SUITS = Factor(Choose(4, 3), "three_suits")
_PAIR_SUITS = Factor(Choose(4, 2), "pair_suits")
_NO_RUN = Factor(total([Choose(13, 5)], [10]), "no_run")
_NO_FLUSH = Factor(total([Power(4, 5)], [4]), "no_flush")

_POKER = {
    poker.Category.ROYAL_FLUSH: multiplied(Factor(Choose(4, 1), "royal_suit")),
    poker.Category.STRAIGHT_FLUSH: multiplied(Factor(9, "runs_below_royal"), _SUIT),
    poker.Category.FOUR_OF_A_KIND: multiplied(
        Factor(Choose(13, 1), "four_rank"), Factor(Choose(48, 1), "fifth_card", among=48)
    ),
    poker.Category.FULL_HOUSE: multiplied(
        _SET_RANK, _THREE_SUITS, Factor(Choose(12, 1), "pair_rank"), _PAIR_SUITS
    ),
    poker.Category.FLUSH: multiplied(_NO_RUN, _SUIT),
    poker.Category.STRAIGHT: multiplied(Factor(10, "runs"), _NO_FLUSH),
    poker.Category.THREE_OF_A_KIND: multiplied(
        _SET_RANK,
        _THREE_SUITS,
        Factor(Choose(12, 2), "kicker_ranks", taken=2),
        Factor(Power(4, 2), "any_suits", taken=2),
    ),
    poker.Category.TWO_PAIR: multiplied(
        Factor(Choose(13, 2), "two_pair_ranks"),
        Factor(Power(Choose(4, 2), 2), "two_pair_suits"),
        Factor(Choose(44, 1), "fifth_card", among=44),
    ),
    poker.Category.PAIR: multiplied(
        Factor(Choose(13, 1), "pair_rank"),
        _PAIR_SUITS,
        Factor(Choose(12, 3), "kicker_ranks", taken=3),
        Factor(Power(4, 3), "any_suits", taken=3),
    ),
    poker.Category.HIGH_CARD: multiplied(_NO_RUN, _NO_FLUSH),
}

_FACES = (
    Factor(Choose(12, 3), "three_faces"),
    Factor(product([3, Choose(4, 3)]), "faces_in_sap"),
    Factor(Power(4, 3), "faces_in_lieng"),
)
_ANH = Count(total([_FACES[0].formula], [factor.formula for factor in _FACES[1:]]), _FACES)


def category_working(question: CategoryQuestion) -> Working:
    outcomes, ladder = Choose(52, question.size), question.game.ladder
    wanted = _runs([ladder[rung] for rung in question.rungs])
    others = _runs([c for rung, c in enumerate(ladder) if rung not in question.rungs])
    # All the points together have a short formula only as what the other categories leave.
    opposite = question.category is lieng.Category.POINTS or (
        question.game is not Game.MAUBINH and len(others) < len(wanted) and _all_named(others)
    )
    parts = tuple((run, _count(run, question.rules)) for run in (others if opposite else wanted))
    if len(parts) == 1 and not opposite:
        return Working(outcomes, parts[0][1])
    formula = total(value_of(count.formula) for _, count in parts)
    if len(parts) > MOST_TERMS:
        formula = Sigma("n", value_of(formula))
    return Working(outcomes, Count(formula, opposite=opposite, parts=parts))


def _all_named(runs: Sequence[tuple[Category, ...]]) -> bool:
    return not any(isinstance(run[0], int) for run in runs)


def _runs(categories: Sequence[Category]) -> list[tuple[Category, ...]]:
    """Each category alone, but Liêng's points together."""
    return [tuple(run) for _, run in groupby(categories, lambda c: isinstance(c, int) or c)]


def _count(run: Sequence[Category], rules: lieng.Rules) -> Count:
    match run[0]:
        case poker.Category() as category:
            return _POKER[category]
        case Natural() as natural:
            return natural_count(natural)
        case lieng.Category.SAP:
            return multiplied(_SET_RANK, _THREE_SUITS)
        case lieng.Category.LIENG:
            runs = Factor(13, "short_runs_with_ka2") if rules.ka2 else Factor(12, "short_runs")
            return multiplied(runs, Factor(Power(4, 3), "any_suits", taken=3))
        case lieng.Category.ANH:
            return _ANH
    hands = sum(n for points, n in enumerate(lieng.point_counts(rules)) if points in run)
    return multiplied(Factor(hands, "enumerated_points"))
