"""How many hands are each Mậu binh natural, once the higher ones are taken out."""

from collections.abc import Sequence

from chiabai_engine.maubinh import Natural, natural_counts
from chiabai_engine.odds.formulas import Choose, Formula, Power, power, product, total, value_of
from chiabai_engine.odds.working import Count, Factor, multiplied

_COLOUR = Factor(2, "colour")


def natural_count(natural: Natural) -> Count:
    match natural:
        case Natural.SUITED_DRAGON:
            return multiplied(Factor(Choose(4, 1), "dragon_suit"))
        case Natural.DRAGON:
            return _less([Factor(Power(4, 13), "dragon_suits")], Factor(4, "suited_dragons"))
        case Natural.COLOUR_13:
            return _less(
                [_COLOUR, Factor(Choose(26, 13), "of_that_colour", taken=13)],
                Factor(product([2, Power(2, 13)]), "dragons_of_one_colour"),
            )
        case Natural.COLOUR_12:
            return _less(
                [
                    _COLOUR,
                    Factor(Choose(26, 12), "of_that_colour", taken=12),
                    Factor(26, "odd_colour"),
                ],
                Factor(product([2, 13, Power(2, 13)]), "dragons_with_odd_colour"),
            )
        case Natural.FIVE_PAIRS_TRIPS:
            return _less(
                [Factor(13, "set_rank"), Factor(Choose(4, 3), "three_suits"), _pairs(5)],
                Factor(product([2, 13, 2, Choose(12, 5)]), "trips_in_colour"),
            )
        case Natural.SIX_PAIRS:
            odd_card = total([1, 1, product([6, 4])])
            return _less(
                [Factor(52, "single"), _pairs(6)],
                Factor(product([52, Choose(12, 6), odd_card]), "pairs_in_colour"),
            )
        case Natural.THREE_FLUSHES:
            return _three_flushes()
        case Natural.THREE_STRAIGHTS:
            return multiplied(Factor(natural_counts()[natural], "enumerated_straights"))


def _less(factors: Sequence[Factor], higher: Factor) -> Count:
    return Count(total([multiplied(*factors).formula], [higher.formula]), (*factors, higher))


def _pairs(pairs: int) -> Factor:
    """From twelve ranks, by how many of them give four of a kind."""
    terms = []
    for fours in range(pairs // 2 + 1):
        twos = pairs - 2 * fours
        factors: list[Formula] = [Choose(12, fours)] if fours else []
        if twos:
            factors += [Choose(12 - fours, twos), power(6, twos)]
        terms.append(product(factors))
    return Factor(total(terms), "pairs", taken=pairs)


def _three_flushes() -> Count:
    shapes = (
        Factor(product([12, Power(Choose(13, 5), 2), Choose(13, 3)]), "suits_553"),
        Factor(product([12, Choose(13, 8), Choose(13, 5)]), "suits_85"),
        Factor(product([12, Choose(13, 10), Choose(13, 3)]), "suits_103"),
    )
    formulas = [shape.formula for shape in shapes]
    higher = value_of(total(formulas)) - natural_counts()[Natural.THREE_FLUSHES]
    return Count(total(formulas, [higher]), (*shapes, Factor(higher, "enumerated_higher")))
