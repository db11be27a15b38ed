from fractions import Fraction

import pytest
from hypothesis import given, settings

from chiabai_engine import STANDARD_DECK, EmptyDeck, NotEnoughCards, lieng, maubinh, poker
from chiabai_engine.odds import (
    FACE,
    RED,
    CategoryQuestion,
    Condition,
    Counts,
    DrawQuestion,
    Game,
    ImpossibleCondition,
    probability,
)
from chiabai_engine.odds.exact import work_out
from tests.engine.odds.strategies import enumerated, questions


@settings(max_examples=400)
@given(questions(most_cards=9, most_drawn=3) | questions(most_cards=4, most_drawn=5))
def test_every_answer_equals_enumeration(question):
    expected = enumerated(question)
    if expected is None:
        with pytest.raises(ImpossibleCondition):
            probability(question)
    else:
        working = work_out(question)
        assert working.probability == expected
        assert bool(working.impossible) == (expected == 0)


@pytest.mark.parametrize("replace", [False, True])
def test_the_largest_joint_counts_add_up(replace):
    def chance(*conditions, either=False):
        return probability(DrawQuestion(Counts(conditions, either=either), 26, replace=replace))

    faces, red = Condition(FACE, 7), Condition(RED, 10, 14)
    both, either = chance(faces, red), chance(faces, red, either=True)
    assert 0 < both < either < 1
    assert both + either == chance(faces) + chance(red)


def hands_by_category(game, rules):
    if game is Game.LIENG:
        return lieng.category_counts(rules) | dict(enumerate(lieng.point_counts(rules)))
    return poker.category_counts() if game is Game.POKER else maubinh.natural_counts()


@pytest.mark.parametrize("ka2", [False, True])
@pytest.mark.parametrize(
    ("game", "total"),
    [(Game.POKER, 2_598_960), (Game.LIENG, 22_100), (Game.MAUBINH, 635_013_559_600)],
)
def test_every_derivation_gives_the_enumerated_count(game, total, ka2):
    rules = lieng.Rules(ka2=ka2)
    hands = hands_by_category(game, rules)
    for category, count in hands.items():
        assert probability(CategoryQuestion(category, rules=rules)) == Fraction(count, total)
    better = 0
    for category in game.ladder:
        better += hands[category]
        assert probability(CategoryQuestion(category, True, rules)) == Fraction(better, total)


def test_a_draw_needs_enough_cards():
    event = Counts((Condition(RED),))
    with pytest.raises(NotEnoughCards):
        DrawQuestion(event, 53, STANDARD_DECK)
    with pytest.raises(EmptyDeck):
        DrawQuestion(event, 1, (), replace=True)
