from itertools import permutations

import pytest

from chiabai_engine import maubinh
from chiabai_engine.maubinh import Rules
from tests.engine.maubinh.hands import EVERY_HOUSE, as_dealt, deal, rows
from tests.support.cases import read_cases

CASES = read_cases("maubinh-scores.tsv")
STRONG = "As Qs 4h / Td 9d 8d 7s 6c / Ac Tc 9c 7c 4c"
WEAK = "Ks Jc 9s / 8c 5d 3s 3c 3d / Ah Th 9h 5h 2h"
WEAKER = "Jd 6h 4d / Qd Qh Qc 5c 3h / Ts 8s 6s 4s 2s"
FOUL = "Ks Kc 4h / 6s 6h 9d 7c 2c / Ts Th 8d 8h 3d"
BONUSES = "5s 5h 5d / Js Jd Jc Jh 2d / 9c 8c 7c 6c 5c"
SIX_PAIRS = "Qd Qc As / 4c 6s 6h 8d 8c / Ts Th 2s 2h 4d"
DRAGON = "2s 3h 4d / 5c 6s 7h 8d 9c / Ts Jh Qd Kc As"


def scores(*hands, **house):
    return maubinh.score_table(list(map(rows, hands)), Rules(**house)).scores


@pytest.mark.parametrize(("typed", "expected", "guards"), CASES, ids=[case[2] for case in CASES])
def test_the_case_table(typed, expected, guards):
    assert scores(*typed.split(" vs ")) == tuple(map(int, expected.split()))


def test_each_house_rule_turns_off_its_own_step():
    assert scores(STRONG, WEAK, WEAKER, sweep_all=False) == (12, -5, -7)
    assert scores(STRONG, WEAK, WEAKER, sweep=False) == (6, -2, -4)
    assert scores(BONUSES, WEAK) == (32, -32)
    assert scores(BONUSES, WEAK, bonuses=False) == (6, -6)
    assert scores(SIX_PAIRS, BONUSES) == (6, -6)
    assert scores(SIX_PAIRS, BONUSES, naturals=False) == (-32, 32)


def test_a_foul_counts_toward_sweeping_everyone():
    assert scores(STRONG, WEAK, FOUL) == (24, -6, -18)


def test_a_natural_blocks_sweeping_everyone():
    assert scores(STRONG, WEAK, WEAKER, SIX_PAIRS) == (6, -11, -13, 18)


def test_between_naturals_the_higher_collects_in_full():
    assert scores(SIX_PAIRS, DRAGON) == (-12, 12)
    assert scores(SIX_PAIRS, SIX_PAIRS) == (0, 0)
    assert scores(FOUL, DRAGON) == (-12, 12)


def test_the_detail_gives_each_row():
    (pair,) = maubinh.score_table([rows(WEAK), rows(BONUSES)]).pairs
    assert (pair.rows, pair.sweep, pair.sweep_all, pair.total) == ((-3, -8, -5), True, False, -32)


@pytest.mark.parametrize("rules", EVERY_HOUSE)
def test_scores_add_up_to_zero_in_any_seat_order(rules):
    first, *others = deal(EVERY_HOUSE.index(rules))
    dealt = [as_dealt(first), *(maubinh.best_arrangement(cards) for cards in others)]
    tables = [dealt, [*map(rows, (STRONG, WEAK, FOUL))], [*map(rows, (DRAGON, SIX_PAIRS, BONUSES))]]
    for table in tables:
        by_hand = dict(zip(table, maubinh.score_table(table, rules).scores, strict=True))
        assert sum(by_hand.values()) == 0
        for order in permutations(table):
            assert maubinh.score_table(order, rules).scores == tuple(map(by_hand.get, order))


@pytest.mark.parametrize("players", [0, 5])
def test_a_table_has_one_to_four_hands(players):
    with pytest.raises(ValueError, match="1 to 4"):
        scores(*[STRONG] * players)
