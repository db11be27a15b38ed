"""Judging a whole batch of deals at once, by looking at the cards and never at a formula."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations_with_replacement, product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from chiabai_engine import lieng
from chiabai_engine.cards import STANDARD_CARDS, Rank, Suit
from chiabai_engine.odds.batches import Hands
from chiabai_engine.odds.questions import (
    CategoryQuestion,
    Condition,
    Counts,
    DrawQuestion,
    Game,
    Question,
    Relation,
)
from chiabai_engine.poker import batch

Marks: TypeAlias = NDArray[np.bool_]
Test: TypeAlias = Callable[[Hands], Marks]

# A hand's sum of these has three bits for each rank's count, then four for each suit's.
_SUIT_SHIFT = 3 * len(Rank)
_TALLIES = np.array(
    [
        1 << 3 * rank | 1 << (_SUIT_SHIFT + 4 * suit)
        for rank in range(len(Rank))
        for suit in range(len(Suit))
    ],
    np.int64,
)
_ONE_OF_EACH_RANK = sum(1 << 3 * rank for rank in range(len(Rank)))
_IS_RED = np.array([bool(card.suit and card.suit.is_red) for card in STANDARD_CARDS], np.uint8)


def event_test(question: Question) -> Test:
    if isinstance(question, CategoryQuestion):
        wanted = np.isin(np.arange(len(question.game.ladder) + 1), question.rungs)
        return lambda hands: wanted.take(rungs(question.game, hands, question.rules))
    if isinstance(question.event, Relation):
        return _relation_test(question, question.event)
    return _counts_test(question, question.event.conditions, either=question.event.either)


def given_test(question: Question) -> Test | None:
    match question:
        case DrawQuestion(event=Counts(given=given, either=either)) if given:
            return _counts_test(question, given, either=either)
    return None


def _counts_test(question: DrawQuestion, conditions: Sequence[Condition], *, either: bool) -> Test:
    tables = [
        (
            np.array([card in condition.kind for card in question.cards], np.uint8),
            np.array([condition.allows(count) for count in range(question.size + 1)]),
        )
        for condition in conditions
    ]

    def test(hands: Hands) -> Marks:
        met = np.full(hands.shape[1], not either)
        for is_of_kind, allowed in tables:
            counts = np.zeros(hands.shape[1], np.int32)
            for row in hands:
                counts += is_of_kind.take(row)
            met = met | allowed.take(counts) if either else met & allowed.take(counts)
        return met

    return test


def _relation_test(question: DrawQuestion, relation: Relation) -> Test:
    joker = 1 << len(Rank)
    traits = map(relation.trait.of, question.cards)
    bits = np.array([joker if trait is None else 1 << trait for trait in traits], np.uint16)

    def test(hands: Hands) -> Marks:
        seen = np.zeros(hands.shape[1], np.uint16)
        for row in hands:
            seen |= bits.take(row)
        met: Marks = np.bitwise_count(seen) == (1 if relation.same else question.size)
        return met & (seen < joker)

    return test


def rungs(game: Game, hands: Hands, rules: lieng.Rules) -> NDArray[np.int8]:
    """Each hand's place on the game's ladder; one past its end for a hand with no natural."""
    if game is Game.POKER:
        return batch.category_indices(batch.strengths(hands.T)) - np.int8(1)
    if game is Game.MAUBINH:
        return _natural_rungs(hands)
    return _lieng_rungs(ka2=rules.ka2).take(rank_places(hands))


def lieng_by_ranks(*, ka2: bool) -> list[tuple[lieng.Category, int]]:
    """The category and height of every three ranks, in the order of `rank_places`."""
    return [lieng.classify(ranks, ka2=ka2) for ranks in product(Rank, repeat=lieng.HAND_SIZE)]


def rank_places(hands: NDArray[np.integer[Any]]) -> NDArray[np.intp]:
    return np.asarray(np.ravel_multi_index(tuple(hands // len(Suit)), (len(Rank),) * len(hands)))


@cache
def _lieng_rungs(*, ka2: bool) -> NDArray[np.int8]:
    categories = (
        height if category is lieng.Category.POINTS else category
        for category, height in lieng_by_ranks(ka2=ka2)
    )
    return np.fromiter(map(Game.LIENG.ladder.index, categories), np.int8)


def _natural_rungs(hands: Hands) -> NDArray[np.int8]:
    tallies = _TALLIES.take(hands).sum(axis=0)
    ranks = tallies & ((1 << _SUIT_SHIFT) - 1)
    suits = np.array([tallies >> (_SUIT_SHIFT + 4 * suit) & 15 for suit in range(4)], np.int8)
    red = _IS_RED.take(hands).sum(axis=0, dtype=np.int8)
    one_colour = np.maximum(red, 13 - red)
    dragon = ranks == _ONE_OF_EACH_RANK
    # Pairs and fours leave one rank with an odd count, which is 3 if its next bit is set too.
    odd = ranks & _ONE_OF_EACH_RANK
    paired = np.bitwise_count(odd) == 1
    strongest_first = [
        dragon & (suits.max(axis=0) == 13),
        dragon,
        one_colour == 13,
        one_colour == 12,
        paired & (ranks & odd << 1 != 0),
        paired,
        # Rows of five leave nothing over in three suits, and the front's three in the fourth.
        (suits % 5 == 0).sum(axis=0) == 3,
        np.isin(ranks, _three_runs()),
    ]
    return np.select(strongest_first, range(8), default=8).astype(np.int8)


@cache
def _three_runs() -> NDArray[np.int64]:
    """The rank tallies of every two runs of five with one of three."""
    ladder = [1 << 3 * (rank - Rank.TWO) for rank in (Rank.ACE, *Rank)]
    fives, threes = ([sum(ladder[at : at + n]) for at in range(15 - n)] for n in (5, 3))
    backs = combinations_with_replacement(fives, 2)
    return np.unique([sum(rows) + front for rows in backs for front in threes])
