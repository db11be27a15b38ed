from collections import Counter
from itertools import chain, combinations

import eval7
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chiabai_engine import (
    STANDARD_DECK,
    DuplicateCard,
    MissingSuit,
    Reason,
    WrongCardCount,
    parse_cards,
    poker,
)
from chiabai_engine.poker import batch

COUNTS = [4, 36, 624, 3_744, 5_108, 10_200, 54_912, 123_552, 1_098_240, 1_302_540]
PEER_DECK = [eval7.Card(card.code) for card in STANDARD_DECK]


def verdict(*hands):
    return poker.showdown([parse_cards(hand) for hand in hands]).verdict


@pytest.fixture(scope="module")
def every_strength():
    return np.fromiter(map(poker.strength, combinations(STANDARD_DECK, 5)), np.int16)


def test_every_hand_is_counted_ordered_as_the_peer_does_and_the_same_in_a_batch(every_strength):
    assert len(every_strength) == poker.TOTAL_HANDS == 2_598_960
    assert np.bincount(batch.category_indices(every_strength))[1:].tolist() == COUNTS

    theirs = np.fromiter(map(eval7.evaluate, combinations(PEER_DECK, 5)), np.int64)
    distinct, place = np.unique(theirs, return_inverse=True)
    assert len(distinct) == 7_462
    assert np.array_equal(place + 1, every_strength)

    numbers = np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.uint8)
    assert np.array_equal(batch.strengths(numbers.reshape(-1, 5)), every_strength)


def test_the_computed_counts_are_the_enumerated_ones():
    assert list(poker.category_counts().items()) == list(zip(poker.Category, COUNTS, strict=True))
    assert [category.index for category in poker.Category] == list(range(1, 11))


@given(st.permutations(range(52)), st.integers(5, 7), st.integers(5, 7))
def test_the_best_five_of_seven_agree_with_the_peer(order, first, second):
    hands = order[:first], order[first : first + second]
    theirs = [eval7.evaluate([PEER_DECK[n] for n in hand]) for hand in hands]
    result = poker.showdown([[STANDARD_DECK[n] for n in hand] for hand in hands])
    assert list(result.verdict.winners) == [n for n in (0, 1) if theirs[n] == max(theirs)]
    assert all(Counter(hand.best) <= Counter(hand.cards) for hand in result.hands)


@pytest.mark.parametrize(
    ("winner", "loser", "reason", "deciding"),
    [
        ("As 2d 3c 4h 5s", "Kc Kd Ks 9h 7c", Reason.CATEGORY, None),
        ("2c 3d 4s 5h 6c", "As 2d 3c 4h 5s", Reason.RANK, "6c 5s"),
        ("6c 6d 5h 5s 3c", "6h 6s 2c 2d Ah", Reason.RANK, "5h 2c"),
        ("5h 5s Kc 9d 7c", "5c 5d Qs 9h 7d", Reason.KICKER, "Kc Qs"),
        ("Ah Jh 8h 6h 3h", "As Js 8s 6s 2s", Reason.RANK, "3h 2s"),
        ("3s 3h 3d 2c 2d", "2s 2h 2d Ac Ad", Reason.RANK, "3s 2s"),
    ],
)
def test_a_verdict_carries_its_reason(winner, loser, reason, deciding):
    found = verdict(loser, winner)
    assert (found.winners, found.runner_up, found.decided_by) == ((1,), 0, reason)
    assert found.deciding == (deciding and parse_cards(deciding))


def test_the_reason_is_given_against_the_best_loser():
    assert verdict("2c 3d 5s 7h 9c", "As Ad 4c 8d Tc", "Ks Kd 4h 8h Th").runner_up == 2


def test_cards_with_no_suits_make_no_flush():
    assert poker.evaluate(parse_cards("T J Q K A")).category is poker.Category.STRAIGHT


@pytest.mark.parametrize(
    ("cards", "error"),
    [
        ("As As Kd Qh 2c", DuplicateCard),
        ("A A A A A", DuplicateCard),
        ("As K Q J T", MissingSuit),
        ("As Kd Qh Jc", WrongCardCount),
    ],
)
def test_an_impossible_hand_is_refused(cards, error):
    with pytest.raises(error):
        poker.evaluate(parse_cards(cards))
