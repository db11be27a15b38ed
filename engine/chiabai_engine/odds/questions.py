"""What can be asked: an event of one draw, or a category of a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias

from chiabai_engine import lieng, poker
from chiabai_engine.cards import STANDARD_CARDS, DeckCard, Joker, Rank, Suit
from chiabai_engine.errors import EmptyDeck, EngineError, NotEnoughCards
from chiabai_engine.maubinh import Natural


class ImpossibleCondition(EngineError):
    """What is given never happens, so nothing has a chance given it."""


@dataclass(frozen=True, slots=True)
class Kind:
    """The cards with one of these ranks and one of these suits, and the jokers if it says so."""

    ranks: frozenset[Rank] = frozenset(Rank)
    suits: frozenset[Suit] = frozenset(Suit)
    jokers: bool = False

    def __contains__(self, card: DeckCard) -> bool:
        if isinstance(card, Joker):
            return self.jokers
        return card.rank in self.ranks and card.suit in self.suits


FACE = Kind(ranks=frozenset(rank for rank in Rank if rank.is_face))
RED = Kind(suits=frozenset(suit for suit in Suit if suit.is_red))
BLACK = Kind(suits=frozenset(Suit) - RED.suits)
JOKER = Kind(frozenset(), frozenset(), jokers=True)


@dataclass(frozen=True, slots=True)
class Condition:
    """The draw holds from `least` to `most` cards of a kind."""

    kind: Kind
    least: int = 1
    most: int | None = None

    def allows(self, count: int) -> bool:
        return self.least <= count and (self.most is None or count <= self.most)


@dataclass(frozen=True, slots=True)
class Counts:
    conditions: tuple[Condition, ...]
    given: tuple[Condition, ...] = ()
    either: bool = False
    """One of `conditions` is enough, and likewise one of `given`."""

    @property
    def every(self) -> tuple[Condition, ...]:
        return self.conditions + self.given

    def joined(self, truths: Sequence[bool]) -> bool:
        return not truths or (any(truths) if self.either else all(truths))


class Trait(Enum):
    SUIT = "suit"
    COLOUR = "colour"
    RANK = "rank"

    def of(self, card: DeckCard) -> int | None:
        """A small number for the card's suit, colour or rank. A joker has none of them."""
        if isinstance(card, Joker) or card.suit is None:
            return None
        if self is Trait.RANK:
            return card.rank - Rank.TWO
        return list(Suit).index(card.suit) if self is Trait.SUIT else int(card.suit.is_red)


@dataclass(frozen=True, slots=True)
class Relation:
    """Every card has the trait, and all share it or no two do."""

    trait: Trait
    same: bool = True


@dataclass(frozen=True, slots=True)
class DrawQuestion:
    event: Counts | Relation
    size: int
    cards: tuple[DeckCard, ...] = STANDARD_CARDS
    replace: bool = False

    def __post_init__(self) -> None:
        if not self.cards:
            raise EmptyDeck
        if self.size < 1:
            raise ValueError(f"cannot draw {self.size} cards")
        if self.size > len(self.cards) and not self.replace:
            raise NotEnoughCards(self.size, len(self.cards))

    def supply(self, kind: Kind) -> int:
        return sum(card in kind for card in self.cards)


Category: TypeAlias = poker.Category | lieng.Category | int | Natural
"""A number is that many points in Liêng."""


class Game(Enum):
    POKER = "poker"
    LIENG = "lieng"
    MAUBINH = "maubinh"

    @property
    def size(self) -> int:
        return {Game.POKER: poker.HAND_SIZE, Game.LIENG: lieng.HAND_SIZE, Game.MAUBINH: 13}[self]

    @property
    def ladder(self) -> tuple[Category, ...]:
        """Strongest first. Most Mậu binh hands are on no rung."""
        if self is Game.LIENG:
            return (*list(lieng.Category)[:-1], *range(9, -1, -1))
        return tuple(poker.Category) if self is Game.POKER else tuple(Natural)


@dataclass(frozen=True, slots=True)
class CategoryQuestion:
    """One hand from the standard deck."""

    category: Category
    or_better: bool = False
    rules: lieng.Rules = lieng.DEFAULT_RULES
    """No other game's house rules change what a hand is."""

    def __post_init__(self) -> None:
        if isinstance(self.category, int) and not 0 <= self.category <= 9:
            raise ValueError(f"a hand has 0 to 9 points, not {self.category}")

    @property
    def game(self) -> Game:
        if isinstance(self.category, poker.Category):
            return Game.POKER
        return Game.MAUBINH if isinstance(self.category, Natural) else Game.LIENG

    @property
    def size(self) -> int:
        return self.game.size

    @property
    def rungs(self) -> range:
        """The places on the game's ladder that count."""
        ladder = self.game.ladder
        if self.category is lieng.Category.POINTS:
            first, last = ladder.index(9), ladder.index(0)
        else:
            first = last = ladder.index(self.category)
        return range(0 if self.or_better else first, last + 1)


Question: TypeAlias = DrawQuestion | CategoryQuestion
