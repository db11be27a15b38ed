from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import permutations

import pytest

from chiabai_engine import (
    STANDARD_DECK,
    Deck,
    EmptyDeck,
    Joker,
    NotEnoughCards,
    Rank,
    Suit,
    deal_hands,
    draw,
    parse_cards,
    poker,
    randomness,
    shuffled,
)
from chiabai_engine.goodness_of_fit import chance_of_gap, chi_squared_tail


def swapping_with_any_place(cards, chance):
    order = list(cards)
    for place in range(len(order)):
        pick = chance.below(len(order))
        order[place], order[pick] = order[pick], order[place]
    return tuple(order)


def never_staying_put(cards, chance):
    order = list(cards)
    for place in range(len(order) - 1):
        pick = place + 1 + chance.below(len(order) - place - 1)
        order[place], order[pick] = order[pick], order[place]
    return tuple(order)


@pytest.mark.parametrize(
    ("shuffle", "is_fair"),
    [(shuffled, True), (swapping_with_any_place, False), (never_staying_put, False)],
)
def test_every_order_is_equally_likely_and_a_biased_shuffle_is_caught(shuffle, is_fair):
    chance = randomness("shuffle")
    seen = Counter(shuffle("abcd", chance) for _ in range(24_000))
    gap = chance_of_gap([seen[order] for order in permutations("abcd")], [Fraction(1, 24)] * 24)
    assert (gap > 0.001) == is_fair


def test_a_seeded_stream_has_no_modulo_bias():
    # Taking words modulo this bound would put half of them in its lowest third.
    chance, bound = randomness("bias"), 3 * 2**30
    low = sum(chance.below(bound) < 2**30 for _ in range(9_000))
    assert 2_850 < low < 3_150


def test_what_a_seed_deals_never_changes():
    assert deal_hands(STANDARD_DECK, 2, 5, randomness(1)) == (
        parse_cards("3c Qh Td Qs 4d"),
        parse_cards("As Ac Kc 9h Jd"),
    )


def test_hands_are_dealt_a_card_at_a_time_round_the_table():
    order = shuffled(STANDARD_DECK, randomness("round"))
    assert deal_hands(STANDARD_DECK, 3, 3, randomness("round"))[1] == order[1:9:3]
    assert sorted(order, key=STANDARD_DECK.index) == list(STANDARD_DECK)


def test_unseeded_shuffles_differ():
    assert shuffled(STANDARD_DECK, randomness()) != shuffled(STANDARD_DECK, randomness())


def test_a_custom_deck_pairs_every_rank_with_every_suit():
    deck = Deck(frozenset({Rank.ACE, Rank.TWO}), frozenset({Suit.HEARTS, Suit.CLUBS}), jokers=2)
    assert deck.cards == (*parse_cards("2c 2h Ac Ah"), Joker.FIRST, Joker.SECOND)
    assert Deck(suits=frozenset(), jokers=1).cards == (Joker.FIRST,)
    with pytest.raises(EmptyDeck):
        Deck(ranks=frozenset())


def test_a_draw_is_capped_only_without_replacement():
    capped = draw(STANDARD_DECK, 60, randomness(1))
    assert (capped.capped, len(set(capped.cards)), len(capped.cards)) == (True, 52, 52)
    repeated = draw(STANDARD_DECK, 60, randomness(1), replace=True)
    assert (repeated.capped, len(repeated.cards)) == (False, 60)
    with pytest.raises(NotEnoughCards):
        deal_hands(STANDARD_DECK, 11, 5, randomness(1))


def test_threads_get_the_same_answers():
    def play(seed):
        return poker.showdown(deal_hands(STANDARD_DECK, 5, 5, randomness(seed)))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(play, range(400))) == list(map(play, range(400)))


@pytest.mark.parametrize(
    ("statistic", "degrees", "tail"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (7.815, 3, 0.05), (16.812, 6, 0.01), (16.919, 9, 0.05)],
)
def test_the_chi_squared_tail_matches_printed_tables(statistic, degrees, tail):
    assert chi_squared_tail(statistic, degrees) == pytest.approx(tail, rel=1e-3)


def test_too_few_hands_tell_nothing():
    assert chance_of_gap([40, 40], [Fraction(1, 2)] * 2) is None
    assert chance_of_gap([1, 199], [Fraction(1, 100), Fraction(99, 100)]) is None
    assert chance_of_gap([100, 100], [Fraction(1, 2)] * 2) == 1
