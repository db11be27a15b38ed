"""Dealing instructive hands on purpose, since random ones are nearly all high card or one pair.

A pattern has a word for each hand or row, and a symbol for each card:

    2 to A    that rank
    a to j    ranks of their own, falling: `aabbc` is two pair with a low kicker
    u to z    consecutive ranks, falling: `vwxyz` is a straight
    ?         a rank that no other card of the pattern has
    P, F      any of 2 to 9, and any of J, Q, K
    *         the cards before it share a suit, and those after it have others

No word of four or more cards comes out as a straight or a flush unless it says so.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeAlias, TypeVar

from chiabai_engine.cards import Card, Rank, Suit
from chiabai_engine.decks import shuffled
from chiabai_engine.shuffling import Randomness

T = TypeVar("T")
Hands: TypeAlias = tuple[tuple[Card, ...], ...]

_RANKS = tuple(Rank)
_SUITS = tuple(Suit)
_LITERALS = {rank.code: rank for rank in Rank}
_CLASSES = {"P": _RANKS[:8], "F": _RANKS[9:12]}
_FALLING = "abcdefghij"
_RUN = "uvwxyz"
_STRAIGHTS = [frozenset((Rank.ACE, *Rank)[start : start + 5]) for start in range(10)]
_MOST_TRIES = 10_000


def pick(items: Sequence[T], chance: Randomness) -> T:
    return items[chance.below(len(items))]


def until_found(attempt: Callable[[], T | None]) -> T:
    """A pattern that nothing fits is a bug, which must not hang the caller."""
    for _ in range(_MOST_TRIES):
        if (found := attempt()) is not None:
            return found
    raise ValueError("no deal fits")


def deal(pattern: str, chance: Randomness) -> Hands:
    """One deck's cards, in the order of the symbols."""
    return until_found(lambda: try_deal(pattern, chance))


def try_deal(pattern: str, chance: Randomness, taken: Collection[Card] = ()) -> Hands | None:
    """None when the cards that came up do not fit."""
    ranks = iter(_choose_ranks(_symbols(pattern), chance))
    used = set(taken)
    hands = []
    for word in pattern.split():
        suited, suit = word.find("*"), pick(_SUITS, chance)
        hand = []
        for place in range(len(_symbols(word))):
            rank = next(ranks)
            suits = [s for s in _SUITS if suited < 0 or (s is suit) == (place < suited)]
            free = [card for s in suits if (card := Card(rank, s)) not in used]
            if not free:
                return None
            hand.append(pick(free, chance))
            used.add(hand[-1])
        if len(hand) > 3 and _is_accident(word, hand):
            return None
        hands.append(tuple(hand))
    return tuple(hands)


def rearranged(hands: Hands, pattern: str, other: str) -> Hands:
    """The cards dealt for `pattern`, laid out as `other`, which has the same symbols."""
    by_symbol = defaultdict(list)
    cards = (card for hand in hands for card in hand)
    for symbol, card in zip(_symbols(pattern), cards, strict=True):
        by_symbol[symbol].append(card)
    return tuple(tuple(by_symbol[s].pop(0) for s in _symbols(word)) for word in other.split())


def _symbols(pattern: str) -> str:
    return pattern.replace("*", "").replace(" ", "")


def _choose_ranks(symbols: str, chance: Randomness) -> list[Rank]:
    named = {symbol: _LITERALS[symbol] for symbol in symbols if symbol in _LITERALS}
    if steps := [step for step, symbol in enumerate(_RUN) if symbol in symbols]:
        top = pick(_RANKS[steps[-1] - steps[0] :], chance)
        named |= {_RUN[step]: Rank(top - step + steps[0]) for step in steps}
    letters = [symbol for symbol in _FALLING if symbol in symbols]
    unnamed = [rank for rank in _RANKS if rank not in named.values()]
    spare = list(shuffled(unnamed, chance, len(letters) + symbols.count("?")))
    named.update(zip(letters, sorted((spare.pop() for _ in letters), reverse=True), strict=True))
    return [
        named.get(symbol) or (spare.pop() if symbol == "?" else pick(_CLASSES[symbol], chance))
        for symbol in symbols
    ]


def _is_accident(word: str, hand: Sequence[Card]) -> bool:
    flush_size = min(5, len(hand))
    if max(Counter(card.suit for card in hand).values()) >= flush_size > word.find("*"):
        return True
    meant = (c for s, c in zip(_symbols(word), hand, strict=True) if s in _LITERALS or s in _RUN)
    return _has_straight(hand) and not _has_straight(meant)


def _has_straight(cards: Iterable[Card]) -> bool:
    ranks = {card.rank for card in cards}
    return any(straight <= ranks for straight in _STRAIGHTS)
