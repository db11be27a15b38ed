"""What the engine refuses. An error carries fields; the words are the caller's to choose."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from chiabai_engine.cards import Card


class EngineError(ValueError):
    """The base of every refusal."""


class UnknownCard(EngineError):
    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


class DuplicateCard(EngineError):
    """A card twice in one hand or, when `card` has no suit, its rank five times."""

    def __init__(self, card: "Card") -> None:
        super().__init__(card)
        self.card = card


class MissingSuit(EngineError):
    def __init__(self, card: "Card") -> None:
        super().__init__(card)
        self.card = card


class WrongCardCount(EngineError):
    def __init__(self, count: int, allowed: tuple[int, ...]) -> None:
        super().__init__(count, allowed)
        self.count = count
        self.allowed = allowed


class EmptyDeck(EngineError):
    pass


class NotEnoughCards(EngineError):
    def __init__(self, needed: int, available: int) -> None:
        super().__init__(needed, available)
        self.needed = needed
        self.available = available
