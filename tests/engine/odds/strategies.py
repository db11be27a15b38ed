"""Small random questions, and their answers by listing every draw."""

from fractions import Fraction
from itertools import combinations, product

from hypothesis import strategies as st

from chiabai_engine import Deck, Joker, Rank, Suit
from chiabai_engine.odds import (
    BLACK,
    FACE,
    JOKER,
    RED,
    Condition,
    Counts,
    DrawQuestion,
    Kind,
    Relation,
    Trait,
)

RANKS = frozenset({Rank.TWO, Rank.JACK, Rank.KING, Rank.ACE})
KINDS = [
    FACE,
    RED,
    BLACK,
    JOKER,
    *(Kind(ranks=frozenset({rank})) for rank in sorted(RANKS)),
    *(Kind(suits=frozenset({suit})) for suit in Suit),
    Kind(frozenset({Rank.KING}), frozenset({Suit.HEARTS})),
    Kind(frozenset({Rank.ACE}), RED.suits),
]


@st.composite
def conditions(draw, size):
    count = draw(st.integers(0, (size + 1) // 2) | st.integers(0, size + 1))
    bounds = [(1, None), (count, None), (count, count), (0, count), (count, count + 1)]
    return Condition(draw(st.sampled_from(KINDS)), *draw(st.sampled_from(bounds)))


@st.composite
def events(draw, size):
    if draw(st.integers(0, 4)) == 4:
        return Relation(draw(st.sampled_from(Trait)), draw(st.booleans()))
    every = tuple(draw(st.lists(conditions(size), min_size=1, max_size=3)))
    asked = len(every) - draw(st.integers(0, len(every) - 1))
    return Counts(every[:asked], every[asked:], draw(st.booleans()))


@st.composite
def questions(draw, most_cards, most_drawn, ranks=RANKS):
    whole = Deck(ranks, jokers=2).cards
    cards = tuple(draw(st.permutations(whole))[: most_cards - draw(st.integers(0, most_cards - 1))])
    replace = draw(st.booleans())
    size = draw(st.integers(1, most_drawn if replace else min(most_drawn, len(cards))))
    return DrawQuestion(draw(events(size)), size, cards, replace)


def happens(event, hand):
    if isinstance(event, Relation):
        if any(isinstance(card, Joker) for card in hand):
            return False
        traits = {
            {"suit": card.suit, "colour": card.suit.is_red, "rank": card.rank}[event.trait.value]
            for card in hand
        }
        return len(traits) == (1 if event.same else len(hand))
    counts = [(c, sum(card in c.kind for card in hand)) for c in event.conditions]
    met = [c.least <= n <= (len(hand) if c.most is None else c.most) for c, n in counts]
    return any(met) if event.either else all(met)


def is_given(event, hand):
    if isinstance(event, Relation) or not event.given:
        return True
    return happens(Counts(event.given, either=event.either), hand)


def enumerated(question):
    """None if what is given never happens."""
    if question.replace:
        hands = product(question.cards, repeat=question.size)
    else:
        hands = combinations(question.cards, question.size)
    trials = [happens(question.event, hand) for hand in hands if is_given(question.event, hand)]
    return Fraction(sum(trials), len(trials)) if trials else None
