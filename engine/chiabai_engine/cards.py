"""Ranks, suits, cards and jokers, with their short codes (`As`, `Td`, `Joker1`)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from typing import TypeAlias

from chiabai_engine.errors import DuplicateCard, MissingSuit, UnknownCard, WrongCardCount


class Rank(IntEnum):
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @property
    def code(self) -> str:
        return "23456789TJQKA"[self - 2]

    @property
    def is_face(self) -> bool:
        return Rank.JACK <= self <= Rank.KING


class Suit(Enum):
    CLUBS = "c"
    DIAMONDS = "d"
    HEARTS = "h"
    SPADES = "s"

    @property
    def is_red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


# Each is the smallest number that keeps the sums of any five ranks (none five times) distinct.
RANK_KEYS = dict(
    zip(Rank, (0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415), strict=True)
)


@dataclass(frozen=True, slots=True, repr=False)
class Card:
    """A playing card. `suit` is None when only the rank is known."""

    rank: Rank
    suit: Suit | None = None
    # Kept on the card because an attribute is the fastest thing that an evaluator can sum.
    _key: int = field(init=False, compare=False)
    code: str = field(init=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_key", RANK_KEYS[self.rank])
        code = Rank(self.rank).code + (self.suit.value if self.suit else "")
        object.__setattr__(self, "code", code)

    def __hash__(self) -> int:
        return hash(self.code)

    def __repr__(self) -> str:
        return self.code


class Joker(Enum):
    """The two jokers look alike but are two cards."""

    FIRST = "Joker1"
    SECOND = "Joker2"

    @property
    def code(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return self.code

    __str__ = __repr__


DeckCard: TypeAlias = Card | Joker

STANDARD_CARDS = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
"""2c 2d 2h 2s 3c … As. A card's place here is its number in NumPy batches."""

CARD_NUMBERS = {card: number for number, card in enumerate(STANDARD_CARDS)}

_BY_CODE = {card.code: card for card in (*STANDARD_CARDS, *map(Card, Rank))}


def parse_card(code: str) -> Card:
    """The card with exactly this code: `As`, `Td`, or a rank alone."""
    if code not in _BY_CODE:
        raise UnknownCard(code)
    return _BY_CODE[code]


def parse_cards(codes: str) -> tuple[Card, ...]:
    """The cards of codes separated by spaces."""
    return tuple(map(parse_card, codes.split()))


def check_hand(cards: Sequence[Card], sizes: tuple[int, ...]) -> None:
    """Refuses a hand that no deck could deal, or in which only some cards have suits."""
    if len(cards) not in sizes:
        raise WrongCardCount(len(cards), sizes)
    check_suits_all_or_none(cards)
    check_no_duplicates(cards)


def check_no_duplicates(cards: Sequence[Card]) -> None:
    if len({card.code for card in cards}) == len(cards):
        return
    for card, times in Counter(cards).items():
        if times > (1 if card.suit else len(Suit)):
            raise DuplicateCard(card)


def check_suits_all_or_none(cards: Sequence[Card]) -> None:
    bare = [card for card in cards if card.suit is None]
    if 0 < len(bare) < len(cards):
        raise MissingSuit(bare[0])
