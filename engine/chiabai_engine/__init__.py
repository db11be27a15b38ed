"""The rules of the games, as frozen values and plain functions.

The public names are those in `__all__` here, in `poker`, `lieng`, `maubinh` and `odds`, and in the
modules that those point to. Everything else may change between releases.
"""

from chiabai_engine.cards import Card, DeckCard, Joker, Rank, Suit, parse_card, parse_cards
from chiabai_engine.decks import STANDARD_DECK, Deck, Draw, deal_hands, draw, shuffled
from chiabai_engine.errors import (
    DuplicateCard,
    EmptyDeck,
    EngineError,
    MissingSuit,
    NotEnoughCards,
    UnknownCard,
    WrongCardCount,
)
from chiabai_engine.shuffling import Randomness, randomness
from chiabai_engine.verdicts import Reason, Showdown, Verdict

__all__ = [
    "STANDARD_DECK",
    "Card",
    "Deck",
    "DeckCard",
    "Draw",
    "DuplicateCard",
    "EmptyDeck",
    "EngineError",
    "Joker",
    "MissingSuit",
    "NotEnoughCards",
    "Randomness",
    "Rank",
    "Reason",
    "Showdown",
    "Suit",
    "UnknownCard",
    "Verdict",
    "WrongCardCount",
    "deal_hands",
    "draw",
    "parse_card",
    "parse_cards",
    "randomness",
    "shuffled",
]
